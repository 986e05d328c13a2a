#!/usr/bin/env python3
"""Times each `hlo` command against `hlo fmt`, and two threads against one.

    benchmarks/commands.py [--hlo out/hlo] [--threads] FILE_OR_FOLDER...

On a file, each command's CPU time (user and system, the whole process) is divided by that of
`hlo fmt`. On a folder, or on a file with --threads, the elapsed time with --jobs=1 is divided by
that with --jobs=2. Each time is the best of several runs. Exits 1 if a command takes over ten times
as long as `hlo fmt` (three times for cost, memory and collectives), or if two threads are under 1.7
times as fast as one on a folder, or 1.4 times on a file.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

MOST_TIMES_FMT = 10
TIGHTER_LIMITS = {"cost": 3, "memory": 3, "collectives": 3}
LEAST_SPEEDUP_ON_FOLDER = 1.7
LEAST_SPEEDUP_ON_FILE = 1.4


@dataclass
class Timer:
    hlo: Path
    runs: int

    def once(self, arguments: list[str]) -> tuple[float, float]:
        """Returns the CPU time and the elapsed time, in seconds."""
        start = time.perf_counter()
        child = subprocess.Popen(
            [self.hlo, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        elapsed = time.perf_counter() - start
        # 1 is an answer: no match, a difference, or a module that does not verify.
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in (0, 1):
            sys.exit(f"hlo {' '.join(arguments)} ended with {child.returncode}")
        return usage.ru_utime + usage.ru_stime, elapsed

    def best(self, commands: list[list[str]], *, elapsed: bool = False) -> list[float]:
        """Takes the commands in turn, so that a busy moment does not fall on one alone."""
        rounds = [[self.once(command)[elapsed] for command in commands] for _ in range(self.runs)]
        return [min(times) for times in zip(*rounds, strict=True)]


def commands_for(hlo: Path, file: str) -> dict[str, list[str]]:
    """Each command, asked for as much as it can give."""
    written = subprocess.run([hlo, "json", file], stdout=subprocess.PIPE, check=True).stdout
    module = json.loads(written.partition(b"\n")[0])
    entry = next(c for c in module["computations"] if c["name"] == module["entry"])
    return {
        "fmt": ["fmt", file],
        "check": ["check", file],
        "upgrade": ["upgrade", file],
        "stats": ["stats", file],
        "cost": ["cost", file],
        "memory": ["memory", file],
        "collectives": ["collectives", file],
        "find": ["find", "--json", "--name=.", "--op-name=.*", "--shape=.", file],
        "extract": ["extract", f"--instruction={entry['root']}", "--depth=1000000", file],
        "diff": ["diff", file, file],
        "json": ["json", file],
        "dot": ["dot", file],
        "view": ["view", "--output=-", file],
    }


def compare_with_fmt(timer: Timer, files: list[Path]) -> bool:
    within_limits = True
    for index, file in enumerate(files):
        commands = commands_for(timer.hlo, str(file))
        if index == 0:
            print("  fmt ms", *(f"{name:>7.7}" for name in list(commands)[1:]))
        fmt, *others = timer.best(list(commands.values()))
        print(f"{fmt * 1000:8.1f}", *(f"{other / fmt:6.1f}x" for other in others), file.name)
        for name, other in zip(list(commands)[1:], others, strict=True):
            within_limits &= other <= fmt * TIGHTER_LIMITS.get(name, MOST_TIMES_FMT)
    return within_limits


def compare_threads(timer: Timer, path: Path) -> bool:
    if path.is_dir():
        commands, least = ["check", "stats", "find --opcode=all-"], LEAST_SPEEDUP_ON_FOLDER
    else:
        commands, least = ["check", "fmt", "fmt --style=xla"], LEAST_SPEEDUP_ON_FILE
    speedups = []
    for command in commands:
        both = [[*command.split(), f"--jobs={jobs}", str(path)] for jobs in (1, 2)]
        one, two = timer.best(both, elapsed=True)
        speedups.append(one / two)
        print(f"{command:20}{one * 1000:8.1f} ms, on two threads {one / two:.2f}x  {path}")
    return min(speedups) >= least


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE_OR_FOLDER")
    parser.add_argument("--hlo", type=Path, default=Path(__file__).parent.parent / "out/hlo")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--threads", action="store_true")
    args = parser.parse_args()
    timer = Timer(args.hlo.resolve(), args.runs)
    threaded = [path for path in args.paths if args.threads or path.is_dir()]
    results = [compare_with_fmt(timer, [path for path in args.paths if path not in threaded])]
    results += [compare_threads(timer, path) for path in threaded]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
