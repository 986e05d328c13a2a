"""Fails when a change makes a function need more memory. Delete the baseline to accept one."""

from pathlib import Path

import hlotext
import jax
import jax.numpy as jnp

BASELINE = Path("attention.json")


def attention(x: jax.Array) -> jax.Array:
    return jax.nn.softmax(x @ x.T) @ x


def test_attention_keeps_to_its_budget() -> None:
    module = hlotext.parse(jax.jit(attention).lower(jnp.ones((1024, 64))).compile())
    if not BASELINE.exists():
        hlotext.save_baseline(module, BASELINE)
    (result,) = hlotext.compare(BASELINE, module, fail_above="memory:5%,flops:0")
    assert not result["excesses"]
