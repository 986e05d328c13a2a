"""hlotext and the real jaxlib, in one process."""

import subprocess
import sys

import hlotext
import jax
import jax.numpy as jnp
import ml_dtypes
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


def test_reads_stablehlo_as_text_and_exported():
    jitted, x = jax.jit(step), jnp.ones((2, 2))
    for given in (jitted.lower(x).as_text(debug_info=True), jax.export.export(jitted)(x)):
        module = hlotext.parse(given)
        assert module.verify() == [] and module.warnings == []
        assert module.cost()["matrix_flops"] == 3 * 16
        assert module.find(opcode="^tanh$")[0].stack_frames[0].file == __file__


def test_takes_jax_stages_with_their_constants_and_metadata():
    weights = np.sqrt(np.arange(100, dtype=np.float32))
    lowered = jax.jit(lambda x: jnp.tanh(x * weights)).lower(weights)
    for stage in (lowered, lowered.compile(), lowered.compiler_ir(dialect="hlo")):
        module = hlotext.parse(stage)
        (constant,) = module.find(opcode="^constant$")
        assert (constant.literal.to_numpy() == weights).all()
        assert module.find(opcode="^tanh$")[0].metadata.op_name.endswith("tanh")
    with pytest.raises(TypeError, match="lower"):
        hlotext.parse(jax.jit(step))


@pytest.mark.parametrize(
    ("element_type", "dtype", "values"),
    [
        ("bf16", ml_dtypes.bfloat16, [1.5, -2]),
        ("f8e4m3fn", ml_dtypes.float8_e4m3fn, [448, -0.5]),
        ("f8e4m3b11fnuz", ml_dtypes.float8_e4m3b11fnuz, [30, -0.5]),
        ("f8e5m2", ml_dtypes.float8_e5m2, [1.25, -3]),
        ("f8e8m0fnu", ml_dtypes.float8_e8m0fnu, [0.25, 64]),
        ("f6e2m3fn", ml_dtypes.float6_e2m3fn, [7.5, -1]),
        ("f4e2m1fn", ml_dtypes.float4_e2m1fn, [6, -1.5]),
        ("s4", ml_dtypes.int4, [-8, 7]),
        ("u2", ml_dtypes.uint2, [3, 0]),
    ],
)
def test_literals_of_ml_dtypes(element_type, dtype, values):
    literal = hlotext.Literal(f"{element_type}[2] {{{values[0]}, {values[1]}}}")
    assert hlotext.Literal(np.array(values, dtype)) == literal
    assert literal.to_numpy().dtype == dtype
    assert literal.to_numpy().tobytes() == np.array(values, dtype).tobytes()
    assert literal.to_numpy("float64").tolist() == values


def test_literals_without_ml_dtypes(monkeypatch):
    monkeypatch.setitem(sys.modules, "ml_dtypes", None)
    assert hlotext.Literal("s4[1] {-8}").to_numpy().dtype == np.int8
    assert hlotext.Literal("bf16[1] {1.5}").to_numpy("float32").tolist() == [1.5]
    with pytest.raises(hlotext.Error, match="install ml_dtypes"):
        hlotext.Literal("bf16[1] {1.5}").to_numpy()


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
