#!/usr/bin/env python3
"""Runs clang-tidy on the C++ files named, from the repository's root.

Most of clang-tidy's time goes on the standard library's, abseil's and GoogleTest's headers, so
the files of one Bazel package are checked together, and so are packages that seem to share no
name. They are concatenated rather than included, because some checks look at the main file alone.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ENTRY_POINT = re.compile(r"^int main\(|LLVMFuzzerTestOneInput\(|^BENCHMARK_MAIN\(", re.MULTILINE)
FINDING_START = re.compile(r"^(?=\S+:\d+:\d+: (?:error|warning): )", re.MULTILINE)
# What a line at the left margin declares.
DECLARED = re.compile(
    r"^TEST\w*\((\w+)|^(?:class|struct|enum class) (\w+)"
    r"|^(?!using .*::\w+;)\w[^\n(=]*?(?<!::)\b(\w+) ?[(=\[]",
    re.MULTILINE,
)
MOST_BYTES_JOINED = 200_000


def package_of(path: Path) -> Path:
    return next(folder for folder in path.parents if (folder / "BUILD.bazel").exists())


def size_of(paths: list[Path]) -> int:
    return sum(path.stat().st_size for path in paths)


def group(paths: list[Path]) -> list[list[Path]]:
    """Splits files into units that are sure to compile, largest first."""
    units = defaultdict(list)
    has_entry_point = set()
    for path in sorted(paths, key=lambda path: (path.suffix != ".h", path)):
        unit = package_of(path)
        if ENTRY_POINT.search(path.read_text()):
            if unit in has_entry_point:
                unit = path
            has_entry_point.add(unit)
        units[unit].append(path)
    return sorted(units.values(), key=size_of, reverse=True)


def names_in(unit: list[Path]) -> set[str]:
    texts = (path.read_text() for path in unit if path.suffix != ".h")
    return {"".join(match) for text in texts for match in DECLARED.findall(text)}


def join(units: list[list[Path]]) -> list[list[list[Path]]]:
    """Puts units together. Tests and the rest stay apart, as they have other headers."""
    batches: list[tuple[list[list[Path]], set[str]]] = []
    for unit in units:
        names = names_in(unit)
        for batch, taken in batches:
            is_alike = (batch[0][0].parts[0] == "tests") == (unit[0].parts[0] == "tests")
            fits = sum(map(size_of, [*batch, unit])) <= MOST_BYTES_JOINED
            if is_alike and fits and not names & taken:
                batch.append(unit)
                taken |= names
                break
        else:
            batches.append(([unit], names))
    return [batch for batch, _ in batches]


def check(paths: list[Path], scratch: Path) -> list[str]:
    """Returns the findings in one unit, located in the original files."""
    lines = []
    origins = []
    for path in paths:
        text = f'#include "hlo/{path}"' if path.suffix == ".h" else path.read_text()
        for number, line in enumerate(text.split("\n"), start=1):
            lines.append(line)
            origins.append(f"{path}:{number}")

    with tempfile.NamedTemporaryFile("w", suffix=".cc", dir=scratch) as unit:
        unit.write("\n".join(lines))
        unit.flush()
        command = ["clang-tidy-19", "--quiet", "--config-file=.clang-tidy", unit.name]
        flags = ["-std=c++20", f"-I{scratch}"]
        result = subprocess.run([*command, "--", *flags], capture_output=True, text=True)
    if result.returncode == 0:
        return []

    report = re.sub(
        re.escape(unit.name) + r":(\d+)",
        lambda match: origins[int(match[1]) - 1],
        result.stdout or result.stderr or f"clang-tidy exited with {result.returncode}\n",
    )
    return FINDING_START.split(report.replace(f"{scratch}/hlo/", ""))


def check_batch(batch: list[list[Path]], scratch: Path) -> list[str]:
    findings = check([path for unit in batch for path in unit], scratch)
    # Units that clash after all are checked one by one.
    if len(batch) > 1 and any("[clang-diagnostic-error]" in finding for finding in findings):
        return [finding for unit in batch for finding in check(unit, scratch)]
    return findings


def main() -> int:
    batches = join(group([Path(argument) for argument in sys.argv[1:]]))
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        scratch = Path(folder)
        (scratch / "hlo").symlink_to(Path.cwd())
        reports = list(pool.map(lambda batch: check_batch(batch, scratch), batches))
    # A finding in a header is reported by every unit that includes it.
    findings = dict.fromkeys(finding for report in reports for finding in report)
    print("".join(findings), end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
