import re
from pathlib import Path

import hlotext
import pytest


@pytest.fixture
def dump(root):
    return root / "testdata/cli/dump"


def test_ls_lists_and_chooses(dump):
    assert [(m["id"], m["module"], len(m["stages"])) for m in hlotext.ls(dump)] == [
        (0, "jit_zeros", 1),
        (2, "jit_step", 6),
    ]
    assert hlotext.ls(dump, largest=True)[0]["module"] == "jit_step"
    for module in (2, "st.p$", re.compile("STEP", re.IGNORECASE)):
        (found,) = hlotext.ls(dump, module=module, stage=1)
        assert len(hlotext.parse_file(found["file"]).instructions) == found["instructions"] == 2
    with pytest.raises(hlotext.Error, match="no module"):
        hlotext.ls(dump, module="absent")


def test_dump_stats(dump):
    assert [row["output_bytes"] for row in hlotext.dump_stats(dump)] == [128, 128]


def test_history_says_which_pass_brought_a_copy(dump):
    assert hlotext.history(dump)[1]["removed"] == {"broadcast": 1, "constant": 1, "multiply": 1}
    for conditions in ({"opcode": "^copy$"}, {"pattern": "copy(_)"}, {"name": "y", "shape": "8,4"}):
        steps = hlotext.history(dump, **conditions)
        assert [(s["pass"], s["came"]) for s in steps] == [("layout-assignment", ["copy.1"])]


def test_diffs(dump):
    pairs = hlotext.diff_dumps(dump, dump.with_name("dump_edited"))
    assert [pair["status"] for pair in pairs] == ["same", "changed", "added"]
    before, after = (hlotext.parse_file(pairs[1][side]["file"]) for side in ("before", "after"))
    assert hlotext.diff(before, after).summary() == pairs[1]["summary"]


def test_a_bad_file_raises(tmp_path):
    (tmp_path / "bad.hlo").write_text("ENTRY e {")
    with pytest.raises(hlotext.ParseError, match=r"bad\.hlo:1") as raised:
        hlotext.ls(tmp_path)
    assert [(Path(d.file).name, d.line) for d in raised.value.diagnostics] == [("bad.hlo", 1)]


def test_an_expression_that_fails_raises(dump, module):
    with pytest.raises(TypeError, match="bytes pattern"):
        hlotext.history(dump, name=b"copy")
    with pytest.raises(TypeError, match="bytes pattern"):
        module.find(name=b"copy")
