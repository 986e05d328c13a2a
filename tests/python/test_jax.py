"""hlotext and the real jaxlib, in one process."""

import subprocess
import sys

import hlotext
import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jaxlib import _hlo


def step(x):
    return jax.lax.fori_loop(0, 3, lambda _, y: jnp.tanh(y @ y.T) + np.float32([1, 2]), x).sum()


def test_reads_what_jax_compiles():
    module = hlotext.parse(jax.jit(step).lower(jnp.ones((2, 2))).compile().as_text())
    assert module.verify() == [] and module.warnings == []
    assert module.entry.parameters[0].shape == hlotext.Shape("f32[2,2]")
    (tanh,) = module.find(opcode="^tanh$")
    assert tanh.stack_frames[0].file == __file__
    assert [1, 2] in [i.literal.to_numpy().tolist() for i in module.find(opcode="constant")]


def test_xla_reads_what_the_editor_writes(module):
    editor = hlotext.Editor(module)
    weights = editor.add_constant(module.entry, jnp.arange(4, dtype=jnp.bfloat16))
    editor.set_root(editor.add_instruction(module.entry, "tuple", [module.entry.root, weights]))
    from_xla = _hlo.hlo_module_from_text(str(module)).to_string()
    assert "bf16[4]{0} constant({0, 1, 2, 3})" in from_xla
    assert from_xla == module.to_string("xla")


@pytest.mark.parametrize("order", ["hlotext, jax", "jax, hlotext"])
def test_either_may_be_loaded_first_with_global_symbols(order):
    program = f"""
import os, sys
sys.setdlopenflags(os.RTLD_GLOBAL | os.RTLD_NOW)
import {order}
print(hlotext.parse(jax.jit(abs).lower(1.0).compile().as_text()).verify())
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=300)
    assert result.stdout == b"[]\n", result.stderr
