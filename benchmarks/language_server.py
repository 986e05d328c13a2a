#!/usr/bin/env python3
"""Times `hlo lsp` on a large module against `hlo check`, and watches its memory.

    benchmarks/language_server.py [--hlo out/hlo] FILE

Each edit breaks an instruction or mends it again, and is timed until its diagnostics arrive. Then
a hover and a jump are timed, at an operand and at a callee. `hlo check` runs on the sound file
between the edits, so that a busy moment falls on both. All are elapsed times. Exits 1 if, by their
medians, diagnostics take over three times as long as `hlo check` or a request over a tenth as
long, or if the resident memory grows by a tenth. It needs Linux.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

MOST_TIMES_CHECK = {"diagnostics": 3, "hover": 0.1, "definition": 0.1}
MOST_GROWTH = 1.1
DOCUMENT = {"uri": "file:///benchmark.hlo"}
PLACES = {"operand": re.compile(r" [a-z-]+\(%"), "callee": re.compile(r"(calls|to_apply|body)=%")}

Json = dict[str, Any]


class Server:
    def __init__(self, hlo: Path) -> None:
        self.process = subprocess.Popen([hlo, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, method: str, params: Json, **more: int) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        size = int(self.process.stdout.readline().split(b":")[1])
        return json.loads(self.process.stdout.read(size + 2))

    def ask(self, method: str, params: Json) -> Any:
        self.send(method, params, id=1)
        return self.receive()["result"]

    def replace(self, line: int, start: int, end: int, text: str) -> list[Json]:
        """Returns the diagnostics that follow."""
        ends = {
            "start": {"line": line, "character": start},
            "end": {"line": line, "character": end},
        }
        change = {"range": ends, "text": text}
        self.send("textDocument/didChange", {"textDocument": DOCUMENT, "contentChanges": [change]})
        return list(self.receive()["params"]["diagnostics"])

    def resident_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1024


@contextmanager
def timed(times: list[float]) -> Iterator[None]:
    start = time.perf_counter()
    yield
    times.append(time.perf_counter() - start)


def measure(hlo: Path, file: Path, edits: int) -> tuple[dict[str, list[float]], list[float]]:
    """Returns the times, and the memory after each edit."""
    text = file.read_text()
    places = {
        kind: [
            {"line": number, "character": match.end()}
            for number, line in enumerate(text.split("\n"))
            if (match := pattern.search(line))
        ]
        for kind, pattern in PLACES.items()
    }
    server = Server(hlo)
    server.ask("initialize", {"capabilities": {}})
    server.send("textDocument/didOpen", {"textDocument": {**DOCUMENT, "text": text}})
    faults = len(server.receive()["params"]["diagnostics"])
    times: dict[str, list[float]] = defaultdict(list)
    memory = []
    choose = random.Random(1).choice
    for _ in range(edits // 2):
        with timed(times["hlo check"]):
            subprocess.run([hlo, "check", file], capture_output=True, check=False)
        line, at = choose(places["operand"]).values()
        for label, end, new in (("broken", at, "("), ("mended", at + 1, "")):
            with timed(times[f"diagnostics, {label}"]):
                diagnostics = server.replace(line, at, end, new)
            assert (len(diagnostics) > faults) == bool(new)
            memory.append(server.resident_mib())
        for kind, positions in places.items():
            for method in ("hover", "definition"):
                params = {"textDocument": DOCUMENT, "position": choose(positions)}
                with timed(times[f"{method}, {kind}"]):
                    assert server.ask(f"textDocument/{method}", params)
    server.process.communicate()
    return times, memory


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--hlo", type=Path, default=Path(__file__).parent.parent / "out/hlo")
    parser.add_argument("--edits", type=int, default=200)
    args = parser.parse_args()
    times, memory = measure(args.hlo.resolve(), args.file, args.edits)
    check = statistics.median(times["hlo check"])
    within_limits = True
    print(f"{'':22}median ms  times check  slowest ms")
    for name, each in times.items():
        median = statistics.median(each)
        print(f"{name:22}{median * 1000:9.2f}{median / check:13.3f}{max(each) * 1000:12.2f}")
        within_limits &= median <= check * MOST_TIMES_CHECK.get(name.partition(",")[0], 1)
    tenth = max(len(memory) // 10, 1)
    early, late = max(memory[:tenth]), max(memory[-tenth:])
    print(f"resident: {early:.0f} MiB in the first tenth of the edits, {late:.0f} MiB in the last")
    return 0 if within_limits and late <= early * MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
