"""usage: registry.py FOLDER MODULE_FILE... -- SOURCE...

Writes a Bazel registry with each module that the files ask for, in the version asked for. A module
is a copy of the SOURCE folder of its name, and is empty if there is none.
"""

import json
import re
import shutil
import sys
from pathlib import Path

# Bazel's own copy of `platforms` lacks this line of the registry's.
HOST_PLATFORM = (
    'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")\n'
)

folder, *arguments = sys.argv[1:]
split = arguments.index("--")
sources = {Path(path).name: path for path in arguments[split + 1 :]}
asked = "".join(Path(path).read_text() for path in arguments[:split])

for name, version in set(re.findall(r'bazel_dep\(name = "(.+?)", version = "(.+?)"', asked)):
    entry = Path(folder, "modules", name, version).absolute()
    source = entry / "source"
    if name in sources:
        shutil.copytree(sources[name], source, symlinks=True)
    source.mkdir(parents=True, exist_ok=True)
    module = f'module(name = "{name}", version = "{version}")\n'
    if name == "platforms":
        module += HOST_PLATFORM
    for place in (entry, source):
        (place / "MODULE.bazel").write_text(module)
    (entry / "source.json").write_text(json.dumps({"type": "local_path", "path": str(source)}))
Path(folder, "bazel_registry.json").write_text("{}")
