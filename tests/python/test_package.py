import doctest
import re
import subprocess
import sys

import hlotext
import pytest
import stubs


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(("page", "least"), [("docs/python.md", 20), ("README.md", 3)])
def test_the_manual_is_true(root, monkeypatch, page, least):
    monkeypatch.chdir(root)
    text = re.sub(r"(?m)^```.*$", "", (root / page).read_text())
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted >= least and result.failed == 0


def test_the_docstrings_are_true(root, monkeypatch):
    monkeypatch.chdir(root)
    assert doctest.testmod(hlotext).failed == 0


def test_the_example_lists_collectives(root):
    examples = root / "examples"
    assert output_of(
        sys.executable, examples / "list_collectives.py", examples / "normalize.hlo"
    ) == (
        "total: all-reduce, 131072 bytes, [[0, 1, 2, 3], [4, 5, 6, 7]]\n"
        "all: all-gather, 262144 bytes, [[0, 4], [1, 5], [2, 6], [3, 7]]\n"
    )


def test_the_command_comes_with_the_package():
    assert output_of("hlo", "--version") == f"hlo {hlotext.__version__}\n"


def test_the_stubs_are_current(root):
    assert (root / "python/hlotext/_core.pyi").read_text() == stubs.generate(), "run ./dev stubs"


def test_every_public_name_has_a_docstring():
    for name in set(hlotext.__all__) - {"__version__"}:
        public = getattr(hlotext, name)
        assert public.__doc__, name
        if isinstance(public, type) and public.__module__ == "hlotext._core":
            for key, member in vars(public).items():
                # A method's first paragraph is its signature.
                is_documented = member.__doc__ and (
                    not callable(member) or "\n\n" in member.__doc__
                )
                assert key.startswith("_") or is_documented, f"{name}.{key}"


@pytest.mark.skipif(sys.platform != "linux", reason="reads an ELF file")
def test_the_extension_exports_one_symbol_and_needs_no_re2():
    path = hlotext._core.__file__
    assert output_of("nm", "--dynamic", "--defined-only", path).split()[2::3] == ["PyInit__core"]
    assert "re2" not in output_of("readelf", "--dynamic", path)
