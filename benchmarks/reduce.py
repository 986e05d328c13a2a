#!/usr/bin/env python3
"""Times what `hlo reduce` itself spends on a test, in runs of `hlo fmt` on the same file.

One test asks only for an opcode, so the module soon shrinks. The other lets nothing but the input
pass, so the module stays whole, and ends the search after so many tests. Times are CPU time without
that of the tests, from Linux's /proc.
"""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

# The first run passes and leaves a mark. `$0` is the file of marks, and `$1` the most tests.
NOTHING_PASSES = 'echo >>"$0"; n=$(wc -l <"$0"); [ "$n" -lt "$1" ] || kill $PPID; [ "$n" = 1 ]'


def own_seconds(command: list[str]) -> tuple[float, str]:
    with tempfile.TemporaryFile("w+") as errors:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors) as process:
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            nanoseconds = Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]
        errors.seek(0)
        return int(nanoseconds) / 1e9, errors.read()


def measure(hlo: str, path: Path, test: list[str], output: Path) -> str:
    fmt = min(own_seconds([hlo, "fmt", str(path)])[0] for _ in range(5))
    seconds, report = own_seconds([hlo, "reduce", str(path), f"--output={output}", "--", *test])
    summary = re.search(r"has (\d+) of \d+ instructions?, after (\d+) test", report)
    if summary is None:
        return report.partition("\n")[0]
    left, tests = map(int, summary.groups())
    return f"{left:6} left after {tests:3} tests, {seconds / tests / fmt:4.1f} x fmt each"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--hlo", default=str(Path(__file__).parents[1] / "out" / "hlo"))
    parser.add_argument("--opcode", default="reduce")
    parser.add_argument("--tests", type=int, default=100, help="for the test that nothing passes")
    options = parser.parse_args()
    for path in options.files:
        with tempfile.TemporaryDirectory() as folder:
            easy = ["grep", "-q", f" {options.opcode}("]
            hard = ["sh", "-c", NOTHING_PASSES, f"{folder}/marks", str(options.tests)]
            results = [measure(options.hlo, path, t, Path(folder, "out")) for t in (easy, hard)]
        print(" | ".join([*results, path.name]), flush=True)


if __name__ == "__main__":
    main()
