import os
import pickle

import hlotext
import numpy as np
import pytest
from hlotext import Literal, ReplicaGroups, Shape, Sharding, values


def names(parts):
    return [part.name for part in parts]


def test_walks_the_graph(module):
    total = module.entry.root
    assert names(module.computations) == names(module.post_order()) == ["sum", "main"]
    assert (total.name, total.opcode, total.shape) == ("total", "reduce", Shape("f32[4]"))
    assert total.is_root and total.parent.is_entry and total.module == module
    kernel, zero = total.operands
    assert zero.users == [total] and zero.control_successors == [kernel]
    assert kernel.control_predecessors == [zero]
    assert names(total.callees[0].callers) == ["all", "total"]
    assert names(module.find_computation("sum").parameters) == ["a", "b"]
    assert module.entry.signature == ([Shape("f32[4,6]")], Shape("f32[4]"))
    assert module.entry.find_instruction("a") is None
    assert len({*module.instructions, *module.entry.post_order()}) == 10


def test_gives_sources_and_configs(module):
    exp = module.find_instruction("exp")
    assert exp.metadata.op_name == "step/exp"
    assert exp.stack_frames == [("model.py", "step", 12, 12, 4, 9)]
    assert exp.source_position == (25, 3)
    assert exp.backend_config is None
    kernel = module.find_instruction("kernel")
    assert kernel.backend_config == {"tile": [8, 128]}
    for text in ["opaque", "[1]", "{" * 100000]:
        hlotext.Editor(module).set_attribute(kernel, "backend_config", text)
        assert kernel.backend_config == text


def test_get_falls_back_to_the_default(module):
    collective = module.find_instruction("all")
    assert "constrain_layout" not in collective.attributes
    assert collective.get("constrain_layout") is False
    assert collective.get("window") is None
    assert (module.get("num_partitions"), module.get("replica_count")) == (4, 1)
    assert module.entry.get("execution_thread") == "main"


CALL = 'custom-call(x), custom_call_target="t"'
CONVOLUTION = "convolution(x, x), dim_labels=bf_io->bf"
ATTRIBUTES = [
    (CALL, "custom_call_has_side_effect=true", True),
    (CALL, "feature_group_count=2", 2),
    (CALL, "api_version=API_VERSION_TYPED_FFI", "API_VERSION_TYPED_FFI"),
    (CALL, "api_version=API_VERSION_NEXT", hlotext.RawText("API_VERSION_NEXT")),
    (CALL, "novel={1, 2}", hlotext.RawText("{1, 2}")),
    (CALL, "operand_precision={high}", ["high"]),
    (CALL, "operand_layout_constraints={f32[2]{0}}", [Shape("f32[2]")]),
    (CALL, "literal=s8[2] {1, 2}", Literal(np.int8([1, 2]))),
    (CALL, "window={size=3 pad=0_1}", [values.WindowDimension(size=3, padding_high=1)]),
    (CALL, "dim_labels=b0f_0io->bf0", values.DimensionLabels(0, 2, [1], 1, 2, [0], 0, 1, [2])),
    (CALL, "output_to_operand_aliasing={{1}: (0, {})}", [values.Alias([1], 0, [])]),
    (CALL, 'frontend_attributes={k="\\377"}', {"k": "\udcff"}),
    (CALL, "statistics={visualizing_index=1,flops=2}", values.Statistics(1, [("flops", 2.0)])),
    (CALL, 'origin={{"a"}}', '{{"a"}}'),
    (CALL, "sharding={manual}", Sharding("{manual}")),
    ("slice(x)", "slice={[0:2:2]}", [values.SliceRange(0, 2, 2)]),
    ("pad(x, x)", "padding=1_2_3", [values.PaddingDimension(1, 2, 3)]),
    ("reverse(x)", "dimensions={0}", [0]),
    ("collective-permute(x)", "source_target_pairs={{0,1}}", [[0, 1]]),
    ("all-to-all(x)", "replica_groups=[1,2]<=[2]", ReplicaGroups("[1,2]<=[2]")),
    ("parameter(1)", "parameter_replication={true}", [True]),
    ("sine(x)", "result_accuracy={mode=highest}", values.ResultAccuracy("highest")),
    ("batch-norm-training(x, x, x), feature_index=0", "epsilon=0.5", 0.5),
    (
        CONVOLUTION,
        "sparsity_config={rhs={sparsity=2x4 dimension=0 stride=1}}",
        values.SparsityConfig(rhs=values.SparseOperand(2, 4, 0, 1)),
    ),
    (
        "domain(x)",
        'domain={kind="sharding", entry={manual}, exit={replicated}}',
        values.ShardingDomain(Sharding("{manual}"), Sharding("{replicated}")),
    ),
]
HEADERS = [
    ("input_output_alias={ {}: (0, {}, must-alias) }", [values.Alias([], 0, [], True)]),
    ("buffer_donor={ (0, {}) }", [values.BufferDonor(0, [])]),
    (
        "entry_computation_layout={(s8[])->s8[]}",
        values.ProgramShape([Shape("s8[]")], Shape("s8[]")),
    ),
]


@pytest.mark.parametrize(("operation", "attribute", "expected"), ATTRIBUTES)
def test_an_attribute_is_a_natural_object_both_ways(operation, attribute, expected):
    module = hlotext.parse(f"e {{ x = f32[2] parameter(0) y = f32[2] {operation}, {attribute} }}")
    name, text = attribute.split("=", 1)
    value = module.entry.root.attributes[name]
    assert (value, type(value)) == (expected, type(expected))
    assert pickle.loads(pickle.dumps(value)) == value
    before = str(module)
    for given in [value] if isinstance(value, hlotext.RawText) else [value, text]:
        hlotext.Editor(module).set_attribute(module.entry.root, name, given)
        assert str(module) == before


@pytest.mark.parametrize(("attribute", "expected"), HEADERS)
def test_a_header_attribute_is_a_natural_object_both_ways(attribute, expected):
    module = hlotext.parse(f"HloModule m, {attribute}\ne {{ x = s8[] parameter(0) }}")
    name = attribute.split("=")[0]
    assert module.attributes == {name: expected}
    before = str(module)
    editor = hlotext.Editor(module)
    editor.remove_module_attribute(name)
    assert module.attributes == {}
    editor.set_module_attribute(name, expected)
    assert str(module) == before


def test_shapes():
    shape = Shape("bf16[3,100]{1,0:T(8,128)S(1)}")
    assert (shape.element_type, shape.dimensions, shape.rank) == ("bf16", [3, 100], 2)
    assert (shape.minor_to_major, shape.tiles, shape.memory_space) == ([1, 0], [[8, 128]], 1)
    assert (shape.element_count, shape.byte_size, shape.allocated_size) == (300, 600, 2048)
    assert shape.to_string(layout=False) == "bf16[3,100]"
    assert repr(Shape("s8[2]")) == "Shape('s8[2]{0}')"
    assert len({Shape("s8[2]"), Shape("s8[2]{0}")}) == 1
    nested = Shape("(f32[?,<=2], token[])")
    assert nested.is_tuple and not nested.is_static
    assert nested.tuple_shapes[0].dimensions == [None, 2]
    with pytest.raises(hlotext.Error):
        _ = nested.byte_size
    with pytest.raises(hlotext.ParseError):
        Shape("f32[")


def test_devices(module):
    groups = module.find_instruction("all").replica_groups
    assert (groups.group_count, groups.group_size, groups.expand()) == (2, 2, [[0, 1], [2, 3]])
    x = module.entry.parameters[0]
    assert x.sharding.shard_shape(x.shape) == Shape("f32[2,3]")
    tiled = Sharding("{mesh['x'=2,'y'=2], [{'y'}]}").expand()
    assert (tiled.kind, tiled.tile_counts, tiled.subgroups) == ("tiled", [2, 2], ["replicated"])
    assert tiled.devices == [0, 2, 1, 3]


@pytest.mark.parametrize(
    "dtype", ["bool", "int8", "uint16", "int64", "float16", "float32", ">f8", "complex64"]
)
@pytest.mark.parametrize("shape", [(), (0, 2), (2, 3)])
def test_arrays_survive_the_text(dtype, shape):
    array = np.arange(np.prod(shape, dtype=int)).reshape(shape).astype(dtype).T
    again = np.asarray(Literal(str(Literal(array))))
    assert again.dtype.name == array.dtype.name
    np.testing.assert_array_equal(again, array)
    assert again.shape == array.shape


def test_constants_that_numpy_cannot_hold(module):
    assert module.find_instruction("table").literal.to_numpy().tolist() == list(range(12))
    assert Literal("s4[2] {-8, 7}").to_numpy().tolist() == [-8, 7]
    assert Literal("bf16[2] {1.5, -2}").to_numpy("float32").tolist() == [1.5, -2]
    for text in ["f32[20] {...}", "(s8[], s8[]) (1, 2)"]:
        with pytest.raises(hlotext.Error):
            Literal(text).to_numpy()
    with pytest.raises(hlotext.Error):
        Literal(["text"])


def test_a_parse_error_carries_every_diagnostic():
    with pytest.raises(hlotext.ParseError) as raised:
        hlotext.parse("e {\n a = f32[] negate(x)\n b = f32[] negate(y)\n}", name="bad.hlo")
    for error in [raised.value, pickle.loads(pickle.dumps(raised.value))]:
        found = [(d.code, d.severity, d.file, d.line, d.column) for d in error.diagnostics]
        assert found == [("undefined-name", "error", "bad.hlo", line, 19) for line in (2, 3)]
        assert str(error).startswith(str(error.diagnostics[0]))


def test_reading_modes():
    newer = b"HloModule m\nENTRY e { a = f32[] new-op() }\n"
    assert [warning.code for warning in hlotext.parse(newer).warnings] == ["unknown-opcode"]
    assert len(hlotext.parse_all(newer * 2)) == 2
    with pytest.raises(hlotext.ParseError, match="new-op"):
        hlotext.parse(newer, strict=True)
    with pytest.raises(hlotext.ParseError, match="parse_all"):
        hlotext.parse(newer * 2)


def test_a_file_that_cannot_be_read_raises_what_open_does(tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        hlotext.parse_file(tmp_path / "missing.hlo")
    assert raised.value.filename == str(tmp_path / "missing.hlo")
    with pytest.raises(IsADirectoryError):
        hlotext.parse_file(tmp_path)


def test_a_file_may_be_a_pipe():
    reading, writing = os.pipe()
    os.write(writing, b"HloModule piped\nENTRY e { a = f32[] parameter(0) }\n")
    os.close(writing)
    assert hlotext.parse_file(f"/dev/fd/{reading}").name == "piped"
    os.close(reading)


def test_styles(module):
    assert "10, 11" in str(module) and "{...}" in module.to_string("xla")
    assert "step/exp" not in module.to_string(metadata=False)
    assert str(module.entry.root).startswith("%total = ")
    with pytest.raises(hlotext.Error):
        module.to_string("fancy")


def test_the_repr_of_a_literal_is_short():
    assert repr(Literal("s32[2] {1, 2}")) == "Literal('s32[2]{0} {1, 2}')"
    assert repr(Literal([0.5] * 1000)) == "<Literal f64[1000]>"


def test_verify_has_the_modes_of_check():
    module = hlotext.parse("""e {
      x = f32[2,3]{1,0} parameter(0)
      y = bf16[2,3]{1,0} parameter(1)
      sum = f32[2,3]{1,0} add(x, y)
      ROOT both = (f32[2,3]{0,1}) tuple(sum)
    }""")
    assert module.verify() == []
    assert [d.line for d in module.verify(exact_precision=True)] == [4]
    assert [d.line for d in module.verify(layout_sensitive=True)] == [5]


def test_partial_reads_what_is_whole():
    text = "ENTRY e {\n  x = f32[] parameter(0)\n  y = f32[] negate(x)\n  z = f32[] add(x,"
    with pytest.raises(hlotext.ParseError, match="cut short"):
        hlotext.parse(text)
    module = hlotext.parse(text, partial=True)
    assert [i.name for i in module.instructions] == ["x", "y"]
    assert [w.code for w in module.warnings] == ["unexpected-end"]


def test_a_diagnostic_has_its_subject_and_its_fixes():
    text = "ENTRY main { value = f32[] parameter(0) ROOT y = f32[] negate(valeu) }"
    with pytest.raises(hlotext.ParseError) as raised:
        hlotext.parse(text)
    (diagnostic,) = raised.value.diagnostics
    assert (diagnostic.computation, diagnostic.instruction) == ("main", "y")
    ((begin, end, name),) = diagnostic.fixes
    (fault,) = hlotext.parse(
        text[:begin] + name + text[end:].replace("}", "z = s32[] abs(y) }")
    ).verify()
    assert fault.instruction == "z"
