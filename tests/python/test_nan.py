"""hlotext.jax.find_nan(), its command, and the bitcasts that run() spells out."""

import os
import re
import subprocess
import sys
from pathlib import Path

import hlotext
import hlotext.jax
import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hlotext.jax import _nan

ROOT = Path(__file__).parents[2]
STAGES = [lambda it: it, lambda it: it.as_text(debug_info=True), lambda it: it.compile()]


def find(function, *arrays, stage=STAGES[0]):
    arrays = [jnp.asarray(array) for array in arrays]
    return hlotext.jax.find_nan(hlotext.parse(stage(jax.jit(function).lower(*arrays))), *arrays)


@pytest.mark.parametrize("stage", STAGES)
def test_an_element_that_is_masked_is_not_the_cause(stage):
    found = find(lambda x: jnp.where(x > -3, jnp.sqrt(jnp.log(x)), 0), [-5.0, 2, 0.5], stage=stage)
    assert (found.instruction.opcode, found.index, found.overflow) == ("sqrt", (2,), None)
    assert "-0.693" in str(found)


@pytest.mark.parametrize("stage", STAGES)
def test_it_descends_into_loops_and_branches(stage):
    def inner(i, j, total):
        x = jnp.float32(7 - 3 * i - j)
        return total + jax.lax.cond(j == 2, lambda: jnp.log(x), lambda: 0.0)

    def outer(i, total):
        return jax.lax.fori_loop(0, 4, lambda j, total: inner(i, j, total), total)

    found = find(lambda total: jax.lax.fori_loop(0, 5, outer, total), 0.0, stage=stage)
    assert (found.instruction.opcode, found.trips) == ("log", (2, 2))
    assert "is -1.0" in str(found)


def test_a_trip_that_is_dropped_is_not_the_cause():
    found = find(lambda xs: jax.lax.map(jnp.sqrt, xs)[2:], [-1.0, 1, 1, -4])
    assert found.trips == (3,)


def test_a_product_hands_on_only_its_row():
    def model(x, y):
        return (jnp.concatenate([jnp.log(x), jnp.sqrt(y)]) @ jnp.ones((2, 3)))[1]

    assert find(model, [[-1.0, 1]], [[1.0, -1]]).instruction.opcode == "sqrt"


@pytest.mark.parametrize("dtype", [jnp.float16, jnp.bfloat16, jnp.float32, jnp.complex64])
def test_the_overflow_is_named(dtype):
    found = find(lambda x, y: jnp.exp(x) * y, jnp.array([1, 200], dtype), jnp.zeros(2, dtype))
    assert (found.instruction.opcode, found.overflow.opcode) == ("multiply", "exponential")


@pytest.mark.parametrize("stage", STAGES)
def test_the_overflow_is_that_of_this_nan(stage):
    def model(x, y, z):
        other, quotient = jnp.exp(x), 1 / y
        return quotient - quotient * z, other * (z - 1)

    found = find(model, 200.0, 0.0, 1.0, stage=stage)
    pair = found.instruction.opcode, found.overflow.opcode
    assert pair in [("subtract", "divide"), ("multiply", "exponential")]


def test_what_is_overwritten_is_not_the_cause():
    found = find(lambda x, i: jnp.log(x).at[i].set(jnp.sqrt(x)), [-1.0], [0])
    assert found.instruction.opcode == "sqrt"


@pytest.mark.parametrize("stage", STAGES)
def test_prints_and_functions_of_chlo_do_not_stop_it(stage):
    def model(x):
        jax.debug.print("{}", x)
        return jnp.sqrt(jax.scipy.special.erfc(x) - 1 + jnp.arcsin(x) * 0)

    assert find(model, [-0.5, 0.5], stage=stage).index == (1,)


def test_an_argument_or_a_choice_may_be_the_origin():
    assert "was given by x, at [1]" in str(find(lambda x: x.sum(), [1.0, np.nan]))
    assert find(lambda x: jnp.where(x > 0, x, np.nan) + 1, [-1.0]).instruction.opcode == "select"
    assert find(lambda x: x / 0, [1.0]) is None


def test_the_compiler_is_suspected_if_watching_hides_it(monkeypatch):
    answers = iter([True])
    monkeypatch.setattr(_nan, "_has_nan", lambda _: next(answers))
    found = find(jnp.sqrt, 4.0)
    assert found.instruction is None and "compiler" in str(found)


def test_the_guide_shows_what_the_command_prints(tmp_path):
    def run(*words):
        environment = {**os.environ, "JAX_HLO_SOURCE_FILE_CANONICALIZATION_REGEX": ".*/"}
        return subprocess.run(
            [sys.executable, *words],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )

    run(ROOT / "examples/nan_step.py")
    command = ["-m", "hlotext.jax", "step.mlir", "--find-nan"]
    found = run(*command, "--inputs=inputs.npz")
    assert found.returncode == 0, found.stderr
    without_numbers = re.compile(r"\d+")
    guide = (ROOT / "docs/guide/nan.md").read_text()
    assert without_numbers.sub("", found.stdout) in without_numbers.sub("", guide)
    np.savez(tmp_path / "zeros.npz", np.zeros((6, 64, 64)), np.zeros((128, 64)))
    assert run(*command, "--inputs=zeros.npz").returncode == 1
    np.savez(tmp_path / "few.npz", x=np.zeros((128, 64)))
    lacking = run(*command, "--inputs=few.npz")
    assert lacking.returncode == 2 and "no array 'weights'" in lacking.stderr


@pytest.mark.parametrize(
    ("shape", "count", "place"),
    [
        ("[3,5]{0,1}", 15, lambda i, j: 3 * j + i),
        ("[3,5]{1,0:T(2,4)}", 32, lambda i, j: i // 2 * 16 + j // 4 * 8 + i % 2 * 4 + j % 4),
        ("[4,4]{1,0:T(4,4)(2,1)}", 16, lambda i, j: i // 2 * 8 + 2 * j + i % 2),
        ("[5]{0:T(2,4)}", 16, lambda j: j // 4 * 8 + j % 4),
        ("[]{:T(4)}", 4, lambda: 0),
    ],
)
def test_a_bitcast_follows_layouts_and_tiles(shape, count, place):
    source = hlotext.Shape(f"s32{shape}")
    there = f"x = {source} parameter(0) y = s32[{count}] bitcast(x)"
    x = np.arange(1, source.element_count + 1).reshape(source.dimensions)
    row = hlotext.jax.run(hlotext.parse(f"e {{ {there} }}"), x)
    for index in np.ndindex(x.shape):
        assert row[place(*index)] == x[index]
    back = hlotext.parse(f"e {{ {there} z = {source} bitcast(y) }}")
    assert (hlotext.jax.run(back, x) == x).all()


def test_a_bitcast_may_change_the_width():
    module = hlotext.parse(
        "e { x = u16[2] parameter(0) y = u8[4] bitcast(x) z = u32[] bitcast(y) }"
    )
    assert hlotext.jax.run(module, [1, 2]) == 0x20001


def test_an_elided_constant_says_how_to_get_its_values():
    with pytest.raises(hlotext.Error, match="xla_dump_large_constants"):
        hlotext.jax.run(hlotext.parse("e { c = f32[20] constant({...}) }"))
