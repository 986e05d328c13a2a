"""A training step whose loss is NaN. It saves its module and its inputs in the current folder."""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np

LAYERS, TOKENS, WIDTH = 6, 128, 64


def layer(x: jax.Array, w: jax.Array) -> tuple[jax.Array, None]:
    scores = jnp.exp(x @ w @ x.T)
    attention = scores / scores.sum(axis=1, keepdims=True)
    return x + attention @ x, None


def loss(weights: jax.Array, x: jax.Array) -> jax.Array:
    y, _ = jax.lax.scan(layer, x, weights)
    return jnp.mean(y**2)


@jax.jit
def step(weights: jax.Array, x: jax.Array) -> tuple[jax.Array, jax.Array]:
    value, gradients = jax.value_and_grad(loss)(weights, x)
    return value, weights - 0.01 * gradients


numbers = np.random.default_rng(0)
weights = numbers.standard_normal((LAYERS, WIDTH, WIDTH), np.float32) / 16
x = numbers.standard_normal((TOKENS, WIDTH), np.float32)

if __name__ == "__main__":
    Path("step.mlir").write_text(step.lower(weights, x).as_text(debug_info=True), encoding="utf-8")
    np.savez("inputs.npz", weights=weights, x=x)
