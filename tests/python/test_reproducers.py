import doctest
import runpy
import subprocess
import sys

import hlotext
import hlotext.jax
import jax
import jax.numpy as jnp
import numpy as np
import pytest


def model(x, w):
    y = jax.lax.fori_loop(0, 3, lambda _, y: jnp.tanh(y @ w).T.reshape(4, 4), x)
    return jax.nn.softmax(y).sum(0), (jnp.argmax(y), jnp.sort(y.T.ravel()))


def assert_same(actual, expected):
    actual, expected = jax.tree.leaves(actual), jax.tree.leaves(expected)
    for one, other in zip(actual, expected, strict=True):
        np.testing.assert_allclose(one, other, rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize("stage", [lambda it: it, lambda it: it.as_text(), lambda it: it.compile()])
def test_a_module_runs_as_in_jax_also_when_anonymized_or_inlined(stage):
    module = hlotext.parse(stage(jax.jit(model).lower(*np.ones((2, 4, 4), np.float32))))
    expected = model(*hlotext.jax.random_inputs(module))
    assert_same(hlotext.jax.run(module), expected)
    changed = module.anonymize().module
    while callers := changed.find(opcode="^(call|fusion)$"):
        hlotext.Editor(changed).inline(callers[0])
    assert_same(hlotext.jax.run(changed), expected)


def test_run_takes_tuples_wide_types_bitcasts_and_async_calls():
    module = hlotext.parse("""ENTRY e {
      p = (s64[2,3]{0,1}, bf16[]) parameter(0)
      a = s64[2,3]{0,1} get-tuple-element(p), index=0
      b = u64[6] bitcast(a)
      h = get-tuple-element(p), index=1
      s = ((bf16[]), bf16[], s32[]) negate-start(h)
      d = bf16[] negate-done(s)
      k = after-all()
      t = tuple(d, k)
      ROOT r = tuple(b, t) }""")
    flat, (negated, token) = hlotext.jax.run(module, ([[1, 2, 3], [4, 5, 2**40]], 1.5))
    assert (flat.tolist(), float(negated), token) == ([1, 4, 2, 5, 3, 2**40], -1.5, None)
    first, again, other = (hlotext.jax.run(module, seed=seed)[1][0] for seed in (1, 1, 2))
    assert first == again != other
    assert doctest.testmod(hlotext.jax) == (0, 3)


def test_run_says_what_it_cannot_do(root):
    sharded = hlotext.parse_file(root / "testdata/cli/layer.hlo")
    with pytest.raises(hlotext.Error, match="for 4 devices"):
        hlotext.jax.run(sharded)
    local = sharded.for_single_device()
    x, w, bias = hlotext.jax.random_inputs(local)
    np.testing.assert_allclose(hlotext.jax.run(local), np.maximum(x @ w + bias, 0), atol=1e-4)
    with pytest.raises(hlotext.Error, match="takes 3 inputs, not 1"):
        hlotext.jax.run(local, x)
    with pytest.raises(hlotext.Error, match=r"'bias' takes f32\[512\]"):
        hlotext.jax.run(local, x, w, x)
    with pytest.raises(hlotext.Error, match="result-shape"):
        hlotext.jax.run(hlotext.parse("e { x = f32[2] parameter(0) y = f32[3] abs(x) }"))


def test_run_loads_lapack_in_a_fresh_process():
    module = hlotext.parse(jax.jit(jnp.linalg.det).lower(np.eye(4, dtype=np.float32)))
    assert "lapack_" in str(module)
    program = """import sys, numpy, hlotext.jax
print(hlotext.jax.run(hlotext.parse(sys.stdin.read()), numpy.eye(4) * 2))"""
    output = subprocess.check_output([sys.executable, "-c", program], input=str(module), text=True)
    assert float(output) == pytest.approx(16)


def test_jax_is_optional():
    program = "import sys; sys.modules['jax'] = None; import hlotext; print(1); import hlotext.jax"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == "1\n" and "hlotext.jax needs JAX" in result.stderr


def test_the_example_reduces_to_the_overflow(root):
    shows_fault = runpy.run_path(root / "examples/not_finite.py")["shows_fault"]
    small = hlotext.reduce(hlotext.read(root / "examples/overflow.hlo"), shows_fault)
    text = small.to_string(keep_order=True)
    assert text == (root / "examples/overflow.reduced.hlo").read_text()
    assert text[text.index("ENTRY") :].strip() in (root / "docs/reproducers.md").read_text()


def test_reduce_reports_each_gain_and_does_not_depend_on_jobs(module):
    def test(candidate):
        return candidate.find(opcode="^all-reduce$")

    gains = []
    small = hlotext.reduce(module, test, on_smaller=gains.append)
    assert str(gains[-1]) == str(small) == str(hlotext.reduce(module, test, jobs=3))
    assert len(small.instructions) < len(gains[0].instructions) < len(module.instructions)
    with pytest.raises(hlotext.Error, match="does not pass"):
        hlotext.reduce(module, lambda _: False)


def test_parts_and_names(root):
    module = hlotext.parse_file(root / "testdata/cli/layer.hlo")
    assert module.distinct_fusions() == [(module.entry.root, 1)]
    part = module.entry.root.extract_from([module.find_instruction("total")])
    assert [parameter.name for parameter in part.entry.parameters] == ["total", "bias"]
    assert ("instruction", "weights", "parameter.12", "main") in module.anonymize().names
    kernel = hlotext.parse('e { k = f32[] custom-call(), custom_call_target="mine" }')
    anonymized, _, leftovers = result = kernel.anonymize()
    assert "mine" not in str(anonymized)
    assert (leftovers, result.removals) == ([], [("custom-call-target", ["custom-call.1"])])
    for keep in ["custom-call-targets", {"kernels", "custom-call-target"}]:
        assert kernel.anonymize(keep=keep).leftovers == [("custom-call-target", "mine", 1)]
    with pytest.raises(hlotext.Error, match="the kinds are"):
        kernel.anonymize(keep=["weights"])


def test_the_editor_erases_positions():
    module = hlotext.parse("""e { a = f32[] parameter(0), metadata={op_name="a"}
      b = s8[] parameter(1), metadata={op_name="b"} t = tuple(a, b) }""")
    editor = hlotext.Editor(module)
    editor.erase_tuple_elements(module.entry.root, [0])
    editor.erase_parameters(module.entry.parameters[:1])
    editor.remove_debug_information()
    assert str(module.entry.parameters[0]) == "%b = s8[] parameter(0)"
    assert module.entry.root.shape == hlotext.Shape("(s8[])")
