import gc

import hlotext
import pytest

TEXT = """// RUN: tool
ENTRY main {
  x    = f32[4] parameter(0)  // é
  ones = f32[4] negate( x )
}
"""


def test_lookups_go_both_ways():
    module, source_map = hlotext.parse_with_map(TEXT)
    x = module.find_instruction("x")
    [use] = source_map.uses_of(x)
    assert (use.kind, use.text, use.start) == ("use", "x", TEXT.encode().index(b"x )"))
    assert source_map.at(use.start) == use
    assert use.instruction == x
    assert [child.kind for child in source_map.node_of(x).children] == [
        "definition",
        "shape",
        "opcode",
        "literal",
    ]
    assert source_map.node_of(module.entry).parent is None


def test_comments_outlive_the_module_and_the_map():
    comments = hlotext.parse_with_map(TEXT)[1].comments
    gc.collect()
    assert [(c.text, c.placement, c.owner.kind) for c in comments] == [
        ("// RUN: tool", "before", "computation"),
        ("// é", "after", "instruction"),
    ]


def test_an_edit_changes_only_what_it_must():
    module, source_map = hlotext.parse_with_map(TEXT)
    hlotext.Editor(module).rename(module.entry.root, "minus")
    assert source_map.print_minimal() == TEXT.replace("ones", "minus")
    assert "%x = f32[4]{0} parameter(0)  // é\n" in source_map.print_with_comments()


def test_the_prints_of_several_modules_are_the_file():
    text = f"HloModule a\n{TEXT}\n// -----\nHloModule b\n{TEXT}"
    assert "".join(m.print_minimal() for _, m in hlotext.parse_all_with_maps(text)) == text
    with pytest.raises(hlotext.ParseError, match="2 modules"):
        hlotext.parse_with_map(text)
