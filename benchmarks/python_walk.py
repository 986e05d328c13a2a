#!/usr/bin/env python3
"""Times a Python walk over every instruction of the files given, in hlotext and in jaxlib.

Run it with a Python that has both. Parsing is not timed. Each time is the least CPU time of
several runs, taken in turn, and includes the loop. jaxlib's instructions have no shape, so its
nearest call is to_string(), whose text holds it.
"""

import argparse
import importlib
import statistics
import sys
import time
import timeit
from pathlib import Path
from typing import Any, NamedTuple


class Both(NamedTuple):
    """The same job for each library, as Python source."""

    ours: str
    theirs: str


LISTING = Both(
    "[i for c in module.computations for i in c.instructions]",
    "[i for c in module.computations() for i in c.instructions()]",
)
FIELDS = {
    "name": Both("i.name", "i.name"),
    "opcode": Both("i.opcode", "i.opcode"),
    "operands": Both("i.operands", "i.operands()"),
    "shape": Both("i.shape", "i.to_string()"),
}


def whole_walk(*fields: str) -> Both:
    """Lists the instructions too, which the walk for one field is given."""
    sides = zip(LISTING, *(FIELDS[field] for field in fields), strict=True)
    return Both(*(f"for i in {listing}: {'; '.join(reads)}" for listing, *reads in sides))


WALKS = {
    **{name: Both(*(f"for i in listed: {read}" for read in both)) for name, both in FIELDS.items()},
    "all but shape": whole_walk("name", "opcode", "operands"),
    "all": whole_walk(*FIELDS),
}


def nanoseconds(walk: Both, modules: tuple[Any, Any], count: int, runs: int) -> tuple[float, float]:
    """For each instruction. The collector is on, as it is in a program."""
    timers = []
    for statement, listing, module in zip(walk, LISTING, modules, strict=True):
        setup = "import gc; gc.enable()" + (
            f"; listed = {listing}" if "listed" in statement else ""
        )
        timers.append(timeit.Timer(statement, setup, time.process_time, {"module": module}))
    rounds = [[timer.timeit(1) * 1e9 / count for timer in timers] for _ in range(runs)]
    return min(ours for ours, _ in rounds), min(theirs for _, theirs in rounds)


def compare(path: Path, runs: int) -> dict[str, tuple[float, float]]:
    text = path.read_text(encoding="utf-8")
    ours = importlib.import_module("hlotext").parse(text)
    theirs = importlib.import_module("jaxlib._hlo").hlo_module_from_text(text)
    count = len(ours.instructions)
    if count != sum(len(c.instructions()) for c in theirs.computations()):
        sys.exit(f"{path}: the two libraries do not see the same instructions")
    return {name: nanoseconds(walk, (ours, theirs), count, runs) for name, walk in WALKS.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    figures = [compare(path, options.runs) for path in options.files]
    print("Geometric means over the files, for each instruction:")
    for name in WALKS:
        times = [figure[name] for figure in figures]
        ours, theirs = map(statistics.geometric_mean, zip(*times, strict=True))
        least = min(theirs / ours for ours, theirs in times)
        both = f"hlotext {ours:5.0f} ns  jaxlib {theirs:5.0f} ns"
        print(f"{name:14}{both}  {theirs / ours:5.2f}x, and {least:5.2f}x on the worst file")


if __name__ == "__main__":
    main()
