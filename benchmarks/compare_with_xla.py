#!/usr/bin/env python3
"""Sets `hlo` beside XLA on the files given. Run it with a Python that has jaxlib.

Each time is the least CPU time of several runs, taken in turn. `hlo` is timed as a
whole process, and XLA only inside its own calls, with the text already in memory.
jaxlib exposes no verifier, so `hlo check` is set against XLA's parser alone.
Memory is the peak of `hlo`, from GNU time, against the growth of XLA's process.
"""

import argparse
import importlib
import math
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

PARSE = ["check", "--syntax-only"]
# The arguments of `hlo`, and whether XLA prints what it parsed.
JOBS = {
    "parse": (PARSE, False),
    "print": (["fmt", "--style=xla"], True),
    "check": (["check"], False),
}
# An element of each type, with as many digits as XLA prints.
ELEMENTS: dict[str, Callable[[random.Random], str]] = {
    "f32": lambda numbers: f"{numbers.gauss(0, 1):.9g}",
    "f64": lambda numbers: f"{numbers.gauss(0, 1):.17g}",
    "bf16": lambda numbers: f"{to_bf16(numbers.gauss(0, 1)):.4g}",
    "s32": lambda numbers: str(numbers.randrange(50_000)),
    "s8": lambda numbers: str(numbers.randrange(-128, 128)),
    "pred": lambda numbers: str(numbers.randrange(2)),
}


def to_bf16(value: float) -> float:
    significand, exponent = math.frexp(value)
    return math.ldexp(round(significand * 256), exponent - 8)


def xla() -> Any:
    return importlib.import_module("jaxlib._hlo")


def hlo_seconds(command: list[str]) -> float:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime


def xla_seconds(text: str, prints: bool) -> float:
    parse = xla().hlo_module_from_text
    before = time.process_time()
    module = parse(text)
    if prints:
        module.to_string()
    return time.process_time() - before


def milliseconds(command: list[str], path: Path, prints: bool, runs: int) -> tuple[float, float]:
    text = path.read_text(encoding="utf-8")
    rounds = [(hlo_seconds([*command, str(path)]), xla_seconds(text, prints)) for _ in range(runs)]
    return min(ours for ours, _ in rounds) * 1e3, min(theirs for _, theirs in rounds) * 1e3


def own_kilobytes(field: str) -> int:
    lines = Path("/proc/self/status").read_text(encoding="utf-8").splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field))


def xla_kilobytes(path: Path) -> int:
    """Only a fresh process has a peak of its own."""
    xla().hlo_module_from_text("warm_up { x = s32[] constant(0) }")
    resident = own_kilobytes("VmRSS")
    xla().hlo_module_from_text(path.read_text(encoding="utf-8"))
    return own_kilobytes("VmHWM") - resident


def megabytes(hlo: str, path: Path) -> tuple[float, float]:
    command = ["time", "--format=%M", hlo, *PARSE, str(path)]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return int(report.splitlines()[-1]) / 1024, pool.apply(xla_kilobytes, [path]) / 1024


def show(job: str, unit: str, figures: dict[Path, tuple[float, float]]) -> None:
    for path, (ours, theirs) in figures.items():
        both = f"hlo {ours:8.2f} {unit}  XLA {theirs:8.1f} {unit}"
        print(f"{job:7}{both}  {theirs / ours:5.1f}x  {path.name}")
    ratios = [theirs / ours for ours, theirs in figures.values() if theirs > 0]
    print(f"{job:7}geometric mean {statistics.geometric_mean(ratios or [1]):.1f}x\n")


def compare_files(hlo: str, paths: list[Path], runs: int) -> None:
    for job, (arguments, prints) in JOBS.items():
        show(job, "ms", {p: milliseconds([hlo, *arguments], p, prints, runs) for p in paths})
    show("memory", "MB", {path: megabytes(hlo, path) for path in paths})


def write_constant(folder: Path, element_type: str) -> Path:
    numbers, element = random.Random(0), ELEMENTS[element_type]
    rows = ("{ " + ", ".join(element(numbers) for _ in range(1000)) + " }" for _ in range(1000))
    path = folder / f"{element_type}.hlo"
    constant = f"{element_type}[1000,1000] constant({{ {', '.join(rows)} }})"
    path.write_text(f"ENTRY main {{\n  c = {constant}\n}}\n", encoding="utf-8")
    return path


def compare_constants(hlo: str, runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [write_constant(Path(folder), element_type) for element_type in ELEMENTS]
        show("parse", "ms", {p: milliseconds([hlo, *PARSE], p, False, runs) for p in paths})


def load_seconds(proto: bytes) -> float:
    load = xla().HloModule.from_serialized_hlo_module_proto
    before = time.process_time()
    module = load(proto)
    seconds = time.process_time() - before
    del module
    return seconds


def compare_protos(hlo: str, paths: list[Path], runs: int) -> None:
    """Both read the proto that XLA makes of each text."""
    figures = {}
    with tempfile.NamedTemporaryFile() as file:
        for path in paths:
            module = xla().hlo_module_from_text(path.read_text(encoding="utf-8"))
            proto = module.as_serialized_hlo_module_proto()
            Path(file.name).write_bytes(proto)
            command = [hlo, *PARSE, file.name]
            rounds = [(hlo_seconds(command), load_seconds(proto)) for _ in range(runs)]
            figures[path] = min(r[0] for r in rounds) * 1e3, min(r[1] for r in rounds) * 1e3
    show("load", "ms", figures)


def translation_seconds(text: str) -> float:
    translate = importlib.import_module("jaxlib._jax").mlir.mlir_module_to_xla_computation
    before = time.process_time()
    computation = translate(text, use_tuple_args=False, return_tuple=False)
    seconds = time.process_time() - before
    del computation
    return seconds


def compare_stablehlo(hlo: str, paths: list[Path], runs: int) -> None:
    """Real exports are read in a few milliseconds, so the start of a process is taken off."""
    start = min(hlo_seconds([hlo, "--version"]) for _ in range(20))
    figures = {}
    for path in paths:
        command, text = [hlo, *PARSE, str(path)], path.read_text(encoding="utf-8")
        rounds = [(hlo_seconds(command) - start, translation_seconds(text)) for _ in range(runs)]
        figures[path] = min(r[0] for r in rounds) * 1e3, min(r[1] for r in rounds) * 1e3
    show("read", "ms", figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument(
        "--constants", action="store_true", help="parse a million random elements of each type"
    )
    parser.add_argument("--protos", action="store_true", help="load the files as binary protos")
    parser.add_argument("--stablehlo", action="store_true", help="the files are StableHLO")
    parser.add_argument("--hlo", default=str(Path(__file__).parents[1] / "out" / "hlo"))
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if not options.files and not options.constants:
        parser.error("name some files, or --constants")
    if options.files:
        compare = compare_protos if options.protos else compare_files
        compare = compare_stablehlo if options.stablehlo else compare
        compare(options.hlo, options.files, options.runs)
    if options.constants:
        compare_constants(options.hlo, options.runs)


if __name__ == "__main__":
    main()
