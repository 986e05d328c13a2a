"""Fails when a change makes a function need more memory. Set UPDATE_BASELINE to accept one."""

import os
from pathlib import Path

import hlotext
import jax
import jax.numpy as jnp

BASELINE = Path(__file__).with_name("attention.json")


def attention(x: jax.Array) -> jax.Array:
    return jax.nn.softmax(x @ x.T) @ x


def test_attention_keeps_to_its_budget() -> None:
    module = hlotext.parse(jax.jit(attention).lower(jnp.ones((1024, 64))).compile())
    if "UPDATE_BASELINE" in os.environ:
        hlotext.save_baseline(module, BASELINE)
    (result,) = hlotext.compare(BASELINE, module, fail_above="memory:5%,flops:0")
    assert not result["excesses"]
