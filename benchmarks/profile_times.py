#!/usr/bin/env python3
"""Times `hlo time` against summing the same events with JAX's ProfileData.

    benchmarks/profile_times.py [--hlo out/hlo] PROFILE...

It needs a Python that has JAX, and generate_profile.py makes large profiles. Times are the CPU
time of a whole process, less JAX's import. Exits 1 if the two sums differ, or if `hlo time` is
under 10 times as fast or holds more than the file and a quarter.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import time
import warnings
from collections import Counter
from pathlib import Path

from jax.profiler import ProfileData

# On a virtual machine, the first run may spend most of its time waiting for fresh memory.
RUNS = 3
LEAST_TIMES_AS_FAST = 10
MOST_FILES_HELD = 1.25


def sum_with_jax(path: Path) -> float:
    """Returns the seconds of all instructions, each summed by itself as a report needs."""
    nanoseconds: Counter[str] = Counter()
    for plane in ProfileData.from_file(str(path)).planes:
        for line in plane.lines:
            if line.name == "XLA Ops":
                for event in line.events:
                    nanoseconds[event.name] += int(event.duration_ns)
            elif line.name.startswith("Stream"):
                for event in line.events:
                    nanoseconds[dict(event.stats).get("hlo_op", "")] += int(event.duration_ns)
    return nanoseconds.total() / 1e9


def sum_with_hlo(hlo: str, path: Path) -> tuple[float, float, int]:
    """Returns the same sum, the CPU time that it took, and the peak of memory in bytes."""
    with subprocess.Popen([hlo, "time", "--json", path], stdout=subprocess.PIPE) as child:
        total = sum(json.loads(line)["seconds"] for line in child.stdout or ())
        usage = os.wait4(child.pid, 0)[2]
    return total, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("profiles", nargs="+", type=Path)
    parser.add_argument("--hlo", default=str(Path(__file__).parent.parent / "out/hlo"))
    args = parser.parse_args()
    warnings.simplefilter("ignore", DeprecationWarning)
    # A child starts with the peak memory of its parent, so ours all run first.
    ours = [min(sum_with_hlo(args.hlo, path) for _ in range(RUNS)) for path in args.profiles]
    holds = True
    for path, (total, seconds, peak) in zip(args.profiles, ours, strict=True):
        start = time.process_time()
        agrees = math.isclose(sum_with_jax(path), total, rel_tol=1e-3)
        ratio, files = (time.process_time() - start) / seconds, peak / path.stat().st_size
        print(f"{seconds:6.2f} s {ratio:6.1f}x as fast {files:5.2f}x the file  {path}", flush=True)
        if not agrees:
            print("  the sums differ")
        holds &= agrees and ratio >= LEAST_TIMES_AS_FAST and files <= MOST_FILES_HELD
    return int(not holds)


if __name__ == "__main__":
    sys.exit(main())
