"""Compiles one training step of a small transformer. make_dumps.sh runs it for the guide."""

import sys

import jax
import jax.numpy as jnp

LAYERS, BATCH, TOKENS, WIDTH = 12, 8, 2048, 512


def attend(x: jax.Array, w: dict[str, jax.Array]) -> jax.Array:
    scores = jnp.einsum("bqd,bkd->bqk", x @ w["attend"], x)
    return jax.nn.softmax(scores) @ x


def layer(x: jax.Array, w: dict[str, jax.Array]) -> tuple[jax.Array, None]:
    x = x + attend(x, w)
    hidden = jax.nn.relu(x @ w["up"])
    return x + hidden @ w["down"], None


def loss(weights: dict[str, jax.Array], x: jax.Array) -> jax.Array:
    body = jax.checkpoint(layer) if "--remat" in sys.argv else layer
    y, _ = jax.lax.scan(body, x, weights)
    return jnp.mean(y**2)


@jax.jit
def step(weights: dict[str, jax.Array], x: jax.Array) -> object:
    gradients = jax.grad(loss)(weights, x)
    return jax.tree.map(lambda w, g: w - 0.01 * g, weights, gradients)


def array(*shape: int) -> jax.ShapeDtypeStruct:
    return jax.ShapeDtypeStruct(shape, jnp.float32)


weights = {
    "attend": array(LAYERS, WIDTH, WIDTH),
    "up": array(LAYERS, WIDTH, 4 * WIDTH),
    "down": array(LAYERS, 4 * WIDTH, WIDTH),
}
x = array(BATCH, TOKENS, WIDTH)
print(step.lower(weights, x).compile().memory_analysis())

if "--profile" in sys.argv:
    # One short sequence, so that a step takes under a second on a CPU.
    inputs = jax.tree.map(lambda a: jnp.full(a.shape, 1e-3), (weights, array(1, 256, WIDTH)))
    jax.block_until_ready(step(*inputs))
    options = jax.profiler.ProfileOptions()
    options.python_tracer_level = 0
    with jax.profiler.trace("trace", profiler_options=options):
        for _ in range(3):
            jax.block_until_ready(step(*inputs))

# Some of JAX has no types.
# mypy: disable-error-code="no-untyped-call"
