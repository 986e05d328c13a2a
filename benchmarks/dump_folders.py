#!/usr/bin/env python3
"""Times `hlo ls` and `hlo history` against `hlo check` on a dump with a file for each pass.

    benchmarks/dump_folders.py [--hlo out/hlo] [--jobs 2] FOLDER

Each time is the CPU time of the whole process, the best of several runs. Memory is its peak
resident size, beside that of `hlo check` on the folder's largest module alone. Exits 1 if a
command takes over three times as long as `hlo check`, or holds over two such modules for each job.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

MOST_TIMES_CHECK = 3
MOST_MODULES_FOR_EACH_JOB = 2
COMMANDS = (
    ["check"],
    ["ls"],
    ["history"],
    ["history", "--opcode=^copy$"],
    ["history", "--pattern=add(multiply(_, _), _)"],
)


def measure(command: list[str], runs: int) -> tuple[float, float]:
    """Returns the least CPU time in seconds, and the most memory in MiB."""
    seconds, memory = [], []
    for _ in range(runs):
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        # 1 is an answer: no match, or a module that does not verify between two passes.
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in (0, 1):
            sys.exit(f"{' '.join(command)} ended with {child.returncode}")
        seconds.append(usage.ru_utime + usage.ru_stime)
        memory.append(usage.ru_maxrss / 1024)
    return min(seconds), max(memory)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder")
    parser.add_argument("--hlo", default=str(Path(__file__).parent.parent / "out/hlo"))
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    listing = subprocess.check_output([args.hlo, "ls", "--json", args.folder]).splitlines()
    files = [stage for line in listing for stage in json.loads(line)["stages"]]
    largest = max(files, key=lambda file: file["bytes"])
    _, one_module = measure([args.hlo, "check", largest["file"]], 1)
    total = sum(file["bytes"] for file in files)
    print(f"{len(files)} files, {total / 2**20:.0f} MiB; the largest takes {one_module:.0f} MiB")
    results = [
        measure([args.hlo, *command, f"--jobs={args.jobs}", args.folder], args.runs)
        for command in COMMANDS
    ]
    check = results[0][0]
    for command, (seconds, memory) in zip(COMMANDS, results, strict=True):
        print(f"{seconds * 1000:8.0f} ms {seconds / check:5.2f}x {memory:6.0f} MiB ", *command)
    most_memory = MOST_MODULES_FOR_EACH_JOB * args.jobs * one_module
    return int(any(s > MOST_TIMES_CHECK * check or m > most_memory for s, m in results[1:]))


if __name__ == "__main__":
    sys.exit(main())
