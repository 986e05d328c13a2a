"""Uses an installed hlotext, and checks that it needs only the machine's C and C++ libraries."""

import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import hlotext

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/normalize.hlo"
COMPRESSED = [ROOT / "testdata/forms" / name for name in ("small.pb.gz", "small.pb.zst")]
EXTENSION = Path(hlotext._core.__file__).resolve()
COMMAND = Path(sys.prefix) / "bin/hlo"
PLATFORM = re.compile(r"(lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)|ld)[-.]")


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def is_packaged(path):
    return EXTENSION.parent in Path(path).resolve().parents


def check_package():
    assert EXTENSION.is_relative_to(Path(sys.prefix).resolve()), EXTENSION
    assert EXTENSION.name.endswith(".abi3.so") == (sys.version_info >= (3, 12)), EXTENSION
    assert hlotext.__version__ == metadata.version("hlotext")
    module = hlotext.parse_file(EXAMPLE)
    assert module.verify() == []
    assert module.find_instruction("total").shape.byte_size == 131072
    assert "<html" in module.view().html
    for path in COMPRESSED:
        assert "to_apply=%sum" in str(hlotext.read(path))
    try:
        hlotext.Editor(module).erase(module.entry.root)
    except hlotext.EditError:
        return
    raise AssertionError("no C++ exception came through")


def check_command():
    assert output_of(COMMAND, "--version") == f"hlo {hlotext.__version__}\n"
    assert "total" in output_of(COMMAND, "find", "--opcode=^all-r.*e$", EXAMPLE)
    for path in COMPRESSED:
        assert "to_apply=%sum" in output_of(COMMAND, "fmt", path)
    assert "matrix products" in output_of(COMMAND, "time", ROOT / "examples/trace")
    assert "No findings" in output_of(COMMAND, "lint", EXAMPLE)
    output_of(COMMAND, "check", EXAMPLE)


def check_libraries():
    for binary in (EXTENSION, COMMAND):
        if binary == COMMAND and "NEEDED" not in output_of("readelf", "--dynamic", binary):
            continue
        needed = dict(re.findall(r"(\S+) => (\S+)", output_of("ldd", binary)))
        assert "libc.so.6" in needed
        for name, path in needed.items():
            assert PLATFORM.match(Path(name).name) or is_packaged(path), f"{binary} needs {path}"
    mapped = set(re.findall(r"(?m)/.*$", Path("/proc/self/maps").read_text()))
    assert str(EXTENSION) in mapped
    for path in mapped:
        assert is_packaged(path) or not re.search("libabsl|libre2", path), f"{path} was loaded"


check_package()
check_command()
check_libraries()
print(f"Python {sys.version.split()[0]} runs {EXTENSION.name} and {COMMAND.name}")
