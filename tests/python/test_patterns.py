import gc
import pickle

import hlotext
import pytest

TEXT = """ENTRY e {
  x = f32[4] parameter(0)
  y = f32[4] parameter(1)
  square = f32[4] multiply(x, x)
  product = f32[4] multiply(x, y)
  ROOT sum = f32[4] add(product, square)
}"""


def test_a_match_has_its_captures():
    module = hlotext.parse(TEXT)
    match = hlotext.Pattern("add(multiply(a, a), rest)").match(module.entry.root)
    assert match.instruction == module.entry.root
    assert {name: i.name for name, i in match.captures.items()} == {"a": "x", "rest": "product"}
    assert match["rest"] == module.find_instruction("product")
    assert repr(match) == "<Match sum a=x rest=product>"
    with pytest.raises(KeyError):
        match["b"]


def test_a_mismatch_is_none_and_can_be_explained():
    product = hlotext.parse(TEXT).find_instruction("product")
    pattern = hlotext.Pattern("multiply(a, a)")
    assert pattern.match(product) is None
    assert pattern.explain_mismatch(product).startswith("`a` cannot be both 'x' and 'y'")


def test_matches_keep_their_module_alive():
    matches = hlotext.Pattern("multiply(_, b)").find_all(hlotext.parse(TEXT))
    gc.collect()
    assert [match["b"].name for match in matches] == ["x", "y"]


def test_find_takes_a_pattern_beside_its_other_conditions():
    module = hlotext.parse(TEXT)
    assert [i.name for i in module.find(pattern="multiply(...)", name="^p")] == ["product"]
    assert [i.name for i in module.find(pattern=hlotext.Pattern("_(a, a)"))] == ["square"]


def test_a_bad_pattern_has_a_caret_and_a_hint():
    with pytest.raises(hlotext.ParseError, match=r"(?s)did you mean 'multiply'.*\^"):
        hlotext.Pattern("multiplie(_, _)")


def test_patterns_pickle():
    pattern = pickle.loads(pickle.dumps(hlotext.Pattern("negate(x)")))
    assert repr(pattern) == "Pattern('negate(x)')"
