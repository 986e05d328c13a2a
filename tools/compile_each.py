#!/usr/bin/env python3
"""Compiles each C++ file named on its own, since a unity build hides a missing #include.

Most of the time would go on a few headers, so those are precompiled. A file is given only headers
that it includes anyway, directly or not, and so nothing is hidden. No code is generated.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

COMPILER = ["g++", "-std=c++20", "-Wall", "-Werror"]
# A file takes the first set that it includes.
PRECOMPILED = [
    ("hlo/ir/internal/module_data.h",),
    ("hlo/ir/module.h",),
    ("absl/status/statusor.h",),
    (),
]


@cache
def included_by(header: str) -> frozenset[str]:
    path = Path(header.removeprefix("hlo/"))
    names = re.findall(r'^#include "(.+?)"', path.read_text(), re.M) if path.is_file() else []
    return frozenset(names).union(*map(included_by, names))


def main() -> int:
    # The Python extension is only ever compiled as one file, and users do not compile the tests.
    paths = [path for path in sys.argv[1:] if not path.startswith(("python/", "tests/"))]
    # A source includes its own header first.
    paths = [path for path in paths if path.endswith(".cc")]
    taken = [next(set_ for set_ in PRECOMPILED if included_by(p) >= set(set_)) for p in paths]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        Path(scratch, "hlo").symlink_to(Path.cwd())
        prefixes = {headers: Path(scratch, f"{i}.h") for i, headers in enumerate(set(taken))}

        def precompile(headers: tuple[str, ...]) -> int:
            prefixes[headers].write_text("".join(f'#include "{name}"\n' for name in headers))
            return subprocess.call([*COMPILER, "-I", scratch, prefixes[headers]])

        def check(path: str, headers: tuple[str, ...]) -> int:
            flags = ["-I", scratch, "-fsyntax-only", "-xc++", "-include", str(prefixes[headers])]
            return subprocess.call([*COMPILER, *flags, path])

        return int(any([*pool.map(precompile, prefixes), *pool.map(check, paths, taken)]))


if __name__ == "__main__":
    sys.exit(main())
