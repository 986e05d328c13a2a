#!/usr/bin/env python3
"""Times `hlo` beside XLA on the files given. Run it with a Python that has jaxlib.

Each figure is the least CPU time of several runs, taken in turn. `hlo` is timed as a
whole process, and XLA only inside its own calls, with the text already in memory.
jaxlib exposes no verifier, so `hlo check` is set against XLA's parser alone.
"""

import argparse
import importlib
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

# The arguments of `hlo`, and whether XLA prints what it parsed.
JOBS = {
    "parse": (["check", "--syntax-only"], False),
    "print": (["fmt", "--style=xla"], True),
    "check": (["check"], False),
}


def hlo_seconds(command: list[str]) -> float:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime


def xla_seconds(xla: Any, text: str, prints: bool) -> float:
    before = time.process_time()
    module = xla.hlo_module_from_text(text)
    if prints:
        module.to_string()
    return time.process_time() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--hlo", default=str(Path(__file__).parents[1] / "out" / "hlo"))
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    xla = importlib.import_module("jaxlib._hlo")
    for job, (arguments, prints) in JOBS.items():
        ratios = []
        for path in options.files:
            text = path.read_text(encoding="utf-8")
            ours = theirs = float("inf")
            for _ in range(options.runs):
                ours = min(ours, hlo_seconds([options.hlo, *arguments, str(path)]))
                theirs = min(theirs, xla_seconds(xla, text, prints))
            ratios.append(theirs / ours)
            times = f"hlo {ours * 1e3:8.2f} ms  XLA {theirs * 1e3:8.1f} ms"
            print(f"{job}  {times}  {ratios[-1]:5.1f}x  {path.name}")
        print(f"{job}  geometric mean {statistics.geometric_mean(ratios):.1f}x\n")


if __name__ == "__main__":
    main()
