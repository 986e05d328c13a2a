"""A small step with common wastes, for `hlo lint` to find."""

import jax
import jax.numpy as jnp

LAYERS, WIDTH = 24, 512


@jax.jit
def step(x: jax.Array, weights: jax.Array) -> tuple[jax.Array, jax.Array]:
    x = x * jnp.linspace(0, 1, WIDTH)
    for w in weights:
        x = x + jax.nn.gelu(x @ w)
    return x, weights * 0.99


for tokens in (100, 200, 300, 400):
    step(jnp.ones((tokens, WIDTH), jnp.bfloat16), jnp.ones((LAYERS, WIDTH, WIDTH), jnp.bfloat16))
