import copy
import json

import hlotext
import numpy as np
import pytest


def test_builds_a_module_from_nothing():
    module = hlotext.Module("built")
    editor = hlotext.Editor(module)
    add = editor.add_computation("sum")
    editor.add_instruction(add, "add", [editor.add_parameter(add, "f32[]") for _ in range(2)])
    x = editor.add_parameter(module.entry, "f32[2,3]", "x")
    zero = editor.add_constant(module.entry, np.float32(0))
    total = editor.add_instruction(
        module.entry,
        "reduce",
        [x, zero],
        {"dimensions": [1], "to_apply": add},
        metadata=hlotext.Metadata(op_name="total"),
    )
    assert total.is_root and total.shape == hlotext.Shape("f32[2]")
    assert total.metadata.op_name == "total" and total.source_position is None
    assert module.verify() == []
    assert hlotext.parse(str(module)).is_equivalent(module)


def test_rewrites_and_diffs(module):
    before = copy.deepcopy(module)
    editor = hlotext.Editor(module)
    exp = module.find_instruction("exp")
    added = editor.add_instruction(module.entry, "copy", [exp])
    editor.replace_all_uses(exp, added)
    diff = hlotext.diff(before, module)
    assert diff and "copy" in str(diff) and diff.header == []
    assert [change.after for change in diff.computations[0].instructions] == [added]
    assert module.fingerprint() != before.fingerprint()

    editor.replace_operand(added.users[0], 0, exp)
    editor.rename(exp, "renamed")
    assert editor.remove_dead_code() == 1
    assert not hlotext.diff(before, module) and not hlotext.diff(module, module)
    assert module.fingerprint() == before.fingerprint()


def test_sets_properties(module):
    editor = hlotext.Editor(module)
    kernel = module.find_instruction("kernel")
    editor.set_attribute(kernel, "backend_config", {**kernel.backend_config, "fast": True})
    editor.set_attribute(module.find_instruction("all"), "replica_groups", [[0, 1, 2, 3]])
    editor.remove_attribute(kernel, "control-predecessors")
    editor.set_metadata(kernel, kernel.metadata._replace(op_name="mine"))
    editor.rename_module("other")
    assert str(kernel).endswith(
        '"k", metadata={op_name="mine"}, backend_config={"tile":[8,128],"fast":true}'
    )
    assert "replica_groups={{0,1,2,3}}" in str(module) and module.name == "other"
    editor.set_shape(module.entry.root, "f32[5]")
    assert [error.line for error in module.verify()] == [28]


def test_imports_from_another_module(module):
    target = hlotext.Module()
    editor = hlotext.Editor(target)
    blank = target.entry
    editor.set_entry(editor.import_computation(module.entry))
    editor.erase(blank)
    assert target.entry.fingerprint() == module.entry.fingerprint()


def test_a_refused_edit_changes_nothing(module):
    before = str(module)
    editor = hlotext.Editor(module)
    total, exp = module.entry.root, module.find_instruction("exp")
    other = module.clone()
    for edit in [
        lambda: editor.erase(exp),
        lambda: editor.replace(exp, total),
        lambda: editor.replace_operand(exp, 0, total, allow_shape_change=True),
        lambda: editor.set_root(other.entry.root),
        lambda: editor.set_attribute(total, "to_apply", other.computations[0]),
        lambda: editor.set_attribute(total, "dimension", [0]),
        lambda: editor.add_instruction(module.entry, "frobnicate"),
        lambda: editor.add_instruction(module.entry, "add", [exp, total]),
    ]:
        with pytest.raises(hlotext.EditError):
            edit()
    assert str(module) == before


def test_finds(module):
    def found(**conditions):
        return [instruction.name for instruction in module.find(**conditions)]

    assert found(opcode="reduce") == ["all", "total"]
    assert found(opcode="^reduce", shape=r"f32\[4\]") == ["total"]
    assert found(op_name="(?<=step/)exp") == ["exp"]
    assert found(name="^t", min_bytes=20) == ["table"]


def test_reports(module):
    stats = module.stats()
    assert (stats["instructions"], stats["opcodes"]["parameter"]) == (10, 3)
    assert len(json.loads(module.to_json())["computations"]) == 2
    assert module.entry.to_dot().startswith("digraph")
    assert "kernel" in module.entry.root.to_dot(1)


def test_extracts(module):
    part = module.entry.root.extract(depth=1)
    assert part.verify() == [] and part.entry.root.operands[0].opcode == "custom-call"
    assert module.computations[0].extract().entry.root.opcode == "add"


def test_upgrades():
    old = hlotext.parse("e { a = f32[2] parameter(0) b = f32[] parameter(1) c = f32[2] add(a, b) }")
    assert old.verify() != []
    assert old.upgrade() == [] and old.verify() == []
