#!/usr/bin/env python3
"""Writes a profile of many runs of one module, as a GPU or a TPU records it.

    benchmarks/generate_profile.py [--hlo out/hlo] [--layers 200] gpu|graph|tpu MEGABYTES > FILE

The module is a chain of layers, each a fusion and a library's matrix product. As `gpu`, every
other layer runs in a command buffer, and as `graph` all do. There are two devices, and at
least two runs on each.
"""

import argparse
import itertools
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

DEVICES = 2
PROGRAM_ID = 7
TPU_STATS = ("device_offset_ps", "device_duration_ps")
STATS = ("hlo_op", "hlo_module", "program_id", "correlation_id", "Hlo Proto", *TPU_STATS)
PEAK_FLOPS, MODULE_NAME = len(STATS) + 1, len(STATS) + 2
PICOSECONDS_IN_KERNEL = 5_000_000


def varint(number: int) -> bytes:
    digits = bytearray()
    while number > 127:
        digits.append(number & 127 | 128)
        number >>= 7
    digits.append(number)
    return bytes(digits)


def integer(field: int, number: int) -> bytes:
    return varint(field << 3) + varint(number)


def nested(field: int, value: bytes | str) -> bytes:
    data = value.encode() if isinstance(value, str) else value
    return varint(field << 3 | 2) + varint(len(data)) + data


def stat(name: str, value: bytes) -> bytes:
    return integer(1, STATS.index(name) + 1) + value


def kind(field: int, number: int, name: str, rest: bytes = b"") -> bytes:
    """Returns an entry in a plane's map of the kinds of events (4) or of statistics (5)."""
    return nested(
        field, integer(1, number) + nested(2, integer(1, number) + nested(2, name) + rest)
    )


def plane(name: str, fields: bytes) -> bytes:
    names = (*STATS, "peak_teraflops_per_second", "jit_step")
    stat_kinds = b"".join(kind(5, number, each) for number, each in enumerate(names, 1))
    return nested(1, nested(2, name) + fields + stat_kinds)


def module_text(layers: int) -> str:
    lines = ["HloModule jit_step, is_scheduled=true"]
    lines += [f"f{i} {{ p{i} = f32[8,8] parameter(0) t{i} = tanh(p{i}) }}" for i in range(layers)]
    lines.append("ENTRY main { product.0 = f32[8,8] parameter(0)")
    for i in range(1, layers + 1):
        source = f'metadata={{source_file="model.py" source_line={i % 7 + 1}}}'
        lines += [
            f"fusion.{i} = f32[8,8] fusion(product.{i - 1}), kind=kLoop, calls=f{i - 1}, {source}",
            f"product.{i} = f32[8,8] custom-call(fusion.{i}, fusion.{i}),",
            '  custom_call_target="__cublas$gemm"',
        ]
    return "\n".join([*lines, "}"])


def event(number: int, step: int, steps: int = 1, stats: bytes = b"") -> bytes:
    start, duration = step * PICOSECONDS_IN_KERNEL, steps * PICOSECONDS_IN_KERNEL - 1000
    return nested(4, integer(1, number) + integer(2, start) + integer(3, duration) + stats)


def events_of_runs(stats: list[bytes], size: int) -> tuple[bytes, int]:
    """Returns the events of enough runs to fill `size` bytes, and how many runs those are."""
    events = bytearray()
    for run in itertools.count():
        if len(events) >= size and run >= 2:
            break
        for step, each in enumerate(stats):
            events += event(step + 1, run * len(stats) + step, stats=each)
    return bytes(events), run


def gpu_fields(names: list[str], size: int, is_one_graph: bool) -> Iterator[bytes]:
    labels = ["command_buffer_1" if is_one_graph or i // 2 % 2 else n for i, n in enumerate(names)]
    stats = [
        nested(4, stat("correlation_id", integer(3, step)))
        + nested(4, stat("hlo_op", nested(5, label)))
        + nested(4, stat("hlo_module", integer(7, MODULE_NAME)))
        + nested(4, stat("program_id", integer(4, PROGRAM_ID)))
        for step, label in enumerate(labels)
    ]
    yield nested(3, nested(2, "Stream #1(Compute)") + events_of_runs(stats, size)[0])
    # Equal fusions share the kernel of the first.
    for number, name in enumerate(names, 1):
        yield kind(4, number, "fusion_1" if name.startswith("fusion") else "gemm_128x128")


def tpu_fields(names: list[str], size: int) -> Iterator[bytes]:
    times = zip(TPU_STATS, (1 << 40, PICOSECONDS_IN_KERNEL), strict=True)
    stats = [b"".join(nested(4, stat(name, integer(4, time))) for name, time in times)] * len(names)
    events, runs = events_of_runs(stats, size)
    yield nested(3, nested(2, "XLA Ops") + events)
    whole_runs = (event(len(names) + 1, run * len(names), len(names)) for run in range(runs))
    yield nested(3, nested(2, "XLA Modules") + b"".join(whole_runs))
    yield kind(4, len(names) + 1, f"jit_step({PROGRAM_ID})")
    yield from (kind(4, n, f"%{name} = f32[8,8]{{1,0}} ...") for n, name in enumerate(names, 1))
    yield nested(6, integer(1, PEAK_FLOPS) + varint(2 << 3 | 1) + struct.pack("<d", 100))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("platform", choices=("gpu", "graph", "tpu"))
    parser.add_argument("megabytes", type=float)
    parser.add_argument("--hlo", default=str(Path(__file__).parent.parent / "out/hlo"))
    parser.add_argument("--layers", type=int, default=200)
    args = parser.parse_args()
    text = module_text(args.layers).encode()
    proto = subprocess.check_output([args.hlo, "convert", "--to=proto", "-"], input=text)
    program = nested(5, stat("Hlo Proto", nested(6, nested(1, proto))))
    sys.stdout.buffer.write(plane("/host:metadata", kind(4, 1, f"jit_step({PROGRAM_ID})", program)))
    names = [f"{stem}.{i + 1}" for i in range(args.layers) for stem in ("fusion", "product")]
    size, is_tpu = int(args.megabytes * 1e6) // DEVICES, args.platform == "tpu"
    fields = b"".join(
        tpu_fields(names, size) if is_tpu else gpu_fields(names, size, args.platform == "graph")
    )
    for device in range(DEVICES):
        sys.stdout.buffer.write(plane(f"/device:{'TPU' if is_tpu else 'GPU'}:{device}", fields))


if __name__ == "__main__":
    main()
