#!/usr/bin/env python3
"""Writes a valid module that reads like the dump of a model, of any size.

    benchmarks/generate.py [--fused] [--metadata=lines|frames|none] MEGABYTES

Layers are called from the entry. Unfused, they are few and long, as before XLA's passes. Fused,
there are thousands of short ones and a schedule, as after them. The text depends only on the
arguments.
"""

import argparse
import random
import sys
from collections import Counter
from dataclasses import dataclass, replace

FRAME_COUNT = 200
SIZES = (8, 16, 64, 128, 512, 1024, 4096, 14336)
SCOPES = ("attention", "mlp", "pre_attention_norm", "decoder", "transpose(jvp(block))", "loss")


@dataclass(frozen=True)
class Shape:
    type: str
    dimensions: tuple[int, ...] = ()

    @property
    def plain(self) -> str:
        return f"{self.type}[{','.join(map(str, self.dimensions))}]"

    def __str__(self) -> str:
        layout = ",".join(map(str, reversed(range(len(self.dimensions)))))
        return self.plain + (f"{{{layout}}}" if layout else "")


@dataclass(frozen=True)
class Value:
    name: str
    shape: Shape


class Writer:
    """The text so far, and what its computations share."""

    def __init__(self, metadata: str) -> None:
        self.random = random.Random(0)
        self.computations: list[str] = []
        self.size = 0
        self.style = metadata
        self.counts: Counter[str] = Counter()
        self.last_metadata = ""

    def name(self, stem: str) -> str:
        self.counts[stem] += self.random.choice((1, 1, 1, 2, 5))
        return f"%{stem}.{self.counts[stem]}"

    def metadata(self, opcode: str) -> str:
        if self.style == "none" or self.random.random() < 0.15:
            return ""
        if self.random.random() < 0.6:
            scope = "/".join(self.random.sample(SCOPES, self.random.randint(1, 4)))
            line = self.random.randint(1, FRAME_COUNT)
            place = f"stack_frame_id={line}"
            if self.style == "lines":
                place = f'source_file="src/model/layers.py" source_line={line}'
                if line % 3 == 0:
                    place += f" source_end_line={line} source_column=8 source_end_column=40"
            self.last_metadata = f', metadata={{op_name="jit(step)/{scope}/{opcode}" {place}}}'
        return self.last_metadata

    def tables(self) -> str:
        ids = range(1, FRAME_COUNT + 1)
        places = "".join(
            f"{i} {{file_name_id=1 function_name_id=1 line={i} end_line={i} column=8 "
            "end_column=40}\n"
            for i in ids
        )
        frames = "".join(
            f"{i} {{file_location_id={i} parent_frame_id={i // 2 + 1}}}\n" for i in ids
        )
        return (
            'FileNames\n1 "src/model/layers.py"\n\nFunctionNames\n1 "step"\n\n'
            f"FileLocations\n{places}\nStackFrames\n{frames}\n"
        )


class Computation:
    def __init__(self, writer: Writer, stem: str) -> None:
        self.writer = writer
        self.random = writer.random
        self.name = writer.name(stem)
        self.lines: list[str] = []
        self.parameters: list[Value] = []
        self.values: dict[Shape, list[Value]] = {}

    def add(self, shape: Shape, opcode: str, *operands: Value | int, rest: str = "") -> Value:
        stems = {"convert": "convert_element_type", "multiply": "mul", "parameter": "param"}
        value = Value(self.writer.name(stems.get(opcode, opcode)), shape)
        inside = ", ".join(
            ("/*index=5*/" if i == 5 else "") + (o.name if isinstance(o, Value) else str(o))
            for i, o in enumerate(operands)
        )
        metadata = "" if opcode == "parameter" else self.writer.metadata(opcode)
        self.lines.append(f"{value.name} = {shape} {opcode}({inside}){rest}{metadata}")
        self.values.setdefault(shape, []).append(value)
        return value

    def parameter(self, shape: Shape, rest: str = "") -> Value:
        self.parameters.append(self.add(shape, "parameter", len(self.parameters), rest=rest))
        return self.parameters[-1]

    def scalar(self, element_type: str) -> Value:
        return self.add(Shape(element_type), "constant", self.random.choice((0, 0, 1, 2)))

    def some(self, shape: Shape) -> Value:
        """A value of that shape, mostly a recent one."""
        if shape in self.values and self.random.random() < 0.7:
            return self.random.choice(self.values[shape][-20:])
        return self.add(shape, "broadcast", self.scalar(shape.type), rest=", dimensions={}")

    def close(self, root: Value, keyword: str = "") -> str:
        """`root` is the last instruction."""
        self.lines[-1] = "ROOT " + self.lines[-1]
        signature = ", ".join(f"{p.name[1:]}: {p.shape.plain}" for p in self.parameters)
        body = "".join(f"  {line}\n" for line in self.lines)
        text = f"{keyword}{self.name} ({signature}) -> {root.shape.plain} {{\n{body}}}\n\n"
        self.writer.computations.append(text)
        self.writer.size += len(text)
        return self.name


def reducer(writer: Writer, element_type: str) -> str:
    region = Computation(writer, f"region_{len(writer.computations)}")
    a, b = (region.parameter(Shape(element_type)) for _ in range(2))
    return region.close(region.add(a.shape, "add", a, b))


# Each step uses `x`, and gives a value of its shape.


def arithmetic(c: Computation, x: Value) -> Value:
    opcode = c.random.choice(("add", "add", "multiply", "multiply", "subtract", "divide"))
    return c.add(x.shape, opcode, x, c.some(x.shape))


def activation(c: Computation, x: Value) -> Value:
    wide = c.add(replace(x.shape, type="f32"), "convert", x)
    opcode = c.random.choice(("exponential", "negate", "rsqrt", "tanh"))
    return c.add(x.shape, "convert", c.add(wide.shape, opcode, wide))


def mask(c: Computation, x: Value) -> Value:
    shape = replace(x.shape, type="pred")
    chosen = c.add(shape, "compare", x, c.some(x.shape), rest=", direction=LT")
    return c.add(x.shape, "select", chosen, x, c.some(x.shape))


def norm(c: Computation, x: Value) -> Value:
    rest = f", dimensions={{2}}, to_apply={reducer(c.writer, x.shape.type)}"
    shape = replace(x.shape, dimensions=x.shape.dimensions[:2])
    total = c.add(shape, "reduce", x, c.scalar(shape.type), rest=rest)
    return c.add(x.shape, "broadcast", total, rest=", dimensions={0,1}")


def projection(c: Computation, x: Value) -> Value:
    weights = c.some(replace(x.shape, dimensions=x.shape.dimensions[2:] * 2))
    rest = ", lhs_contracting_dims={2}, rhs_contracting_dims={0}"
    return c.add(x.shape, "dot", x, weights, rest=rest)


def rearrangement(c: Computation, x: Value) -> Value:
    i, j, k = x.shape.dimensions
    turned = Shape(x.shape.type, (j, i, k))
    return c.add(x.shape, "reshape", c.add(turned, "transpose", x, rest=", dimensions={1,0,2}"))


def exchange(c: Computation, x: Value) -> Value:
    rest = (
        f", channel_id={len(c.writer.computations) + 1}, replica_groups=[1,8]<=[8], "
        f"use_global_device_ids=true, to_apply={reducer(c.writer, x.shape.type)}"
    )
    return c.add(x.shape, "all-reduce", x, rest=rest)


def layer(writer: Writer, shape: Shape, *, fused: bool) -> Computation:
    c = Computation(writer, "fused_computation" if fused else "closed_call")
    x = c.parameter(shape)
    for _ in range(c.random.randint(0, 7)):
        x = c.add(shape, "add", x, c.parameter(shape))
    steps = [arithmetic] * 8 + [activation] * 3 + [rearrangement] * 2 + [mask, norm, projection]
    length = c.random.randint(1, 30 if fused else c.random.choice((20, 20, 100, 2000)))
    for step in c.random.choices(steps if fused else [*steps, exchange], k=length):
        x = step(c, x)
    c.close(x)
    return c


def module(size: float, *, fused: bool, metadata: str) -> str:
    writer = Writer(metadata)
    entry = Computation(writer, "main")
    shapes = [Shape("bf16", tuple(writer.random.choices(SIZES, k=3))) for _ in range(40)]
    for shape in shapes * 5:
        x = entry.parameter(shape, rest=", sharding={devices=[1,1,8]<=[8]}")
    while writer.size < size:
        shape = writer.random.choice(shapes)
        callee = layer(writer, shape, fused=fused)
        operands = [entry.some(shape) for _ in callee.parameters]
        if fused:
            x = entry.add(shape, "fusion", *operands, rest=f", kind=kLoop, calls={callee.name}")
        else:
            x = entry.add(shape, "call", *operands, rest=f", to_apply={callee.name}")
    entry.close(x, "ENTRY ")
    inputs = ", ".join(str(parameter.shape) for parameter in entry.parameters)
    header = (
        f"HloModule generated{', is_scheduled=true' if fused else ''}, "
        f"entry_computation_layout={{({inputs})->{x.shape}}}, num_partitions=8\n\n"
    )
    return header + (writer.tables() if metadata == "frames" else "") + "".join(writer.computations)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("megabytes", type=float)
    parser.add_argument("--fused", action="store_true")
    parser.add_argument("--metadata", choices=("lines", "frames", "none"), default="frames")
    args = parser.parse_args()
    sys.stdout.write(module(args.megabytes * 1e6, fused=args.fused, metadata=args.metadata))


if __name__ == "__main__":
    main()
