import base64
import html
import json
import re
import zlib
from pathlib import Path

import hlotext
import pytest

TESTDATA = Path(__file__).parents[2] / "testdata"


def data_of(page):
    return json.loads(zlib.decompress(base64.b64decode(re.search('id="data">(.*)<', page.html)[1])))


def test_page_is_saved_and_shown(tmp_path):
    page = hlotext.parse_file(TESTDATA / "viewer/hostile.hlo").view()
    page.save(tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text(encoding="utf-8") == page.html
    assert html.unescape(re.search('srcdoc="([^"<]*)"', page._repr_html_())[1]) == page.html
    assert "alert(1)" not in page.html
    assert repr(page) == "Page(height=720)"


def test_saving_replaces_no_module_and_raises_as_open_does(tmp_path):
    module = hlotext.parse_file(TESTDATA / "cli/tiny.hlo")
    assert data_of(module.view())["file"] == "tiny.hlo"
    (tmp_path / "m").write_text(str(module))
    with pytest.raises(FileExistsError, match="holds a module"):
        module.view().save(tmp_path / "m")
    with pytest.raises(FileNotFoundError):
        module.view().save(tmp_path / "none" / "m.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == [str(module)]


def test_page_has_the_mesh_that_is_given():
    module = hlotext.parse_file(TESTDATA / "cli/step.hlo")
    communication = data_of(module.view(mesh={"a": 2, "b": 4}))["communication"]
    assert [one["along"] for one in communication["collectives"]] == ["b", "a"]
    with pytest.raises(hlotext.Error, match="runs on 8"):
        module.view(mesh="a=3")


def test_page_follows_edits():
    module = hlotext.parse("ENTRY e { x = f32[] parameter(0) y = f32[] abs(x) ROOT z = negate(x) }")
    hlotext.Editor(module).erase(module.find_instruction("y"))
    data = data_of(module.view())
    assert data["instructions"]["name"] == ["x", "z"]
    assert data["operands"] == {"counts": [0, 1], "targets": [1]}
