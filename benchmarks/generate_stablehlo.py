#!/usr/bin/env python3
"""Writes a valid StableHLO module of any size, which reads like what JAX prints with locations.

    benchmarks/generate_stablehlo.py MEGABYTES

The entry calls layers of 10 to 2,000 blocks each. The text depends only on the argument.
"""

import argparse
import random
import re
import sys

SIZES = (8, 16, 64, 128, 512, 1024)
PLACE_COUNT = 2000
# X is the block's input, and $0 and so on are its values; the last is its result. T is the type of
# X, R that of its rows' sums, W that of the weights, and S that of a scalar.
BLOCKS = (
    ["multiply X, X : T", "add $0, X : T", "tanh $1 : T"],
    [
        "constant dense<5.000000e-01> : S",
        "broadcast_in_dim $0, dims = [] : (S) -> T",
        "subtract X, $1 : T",
    ],
    [
        "dot_general X, %arg1, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT]"
        " : (T, W) -> T"
    ],
    [
        "constant dense<0.000000e+00> : S",
        "reduce(X init: $0) applies stablehlo.add across dimensions = [2] : (T, S) -> R",
        "broadcast_in_dim $1, dims = [0, 1] : (R) -> T",
        "divide X, $2 : T",
    ],
    ["transpose X, dims = [1, 0, 2] : (T) -> T", "exponential $0 : T", "maximum $1, X : T"],
)


def layer(name: str, types: dict[str, str], numbers: random.Random) -> str:
    def with_types(text: str) -> str:
        return re.sub(r"\b[TRWS]\b", lambda letter: types[letter[0]], text)

    blocks = [[with_types(operation) for operation in block] for block in BLOCKS]
    lines: list[str] = []
    value = "%arg0"
    for block in numbers.choices(blocks, k=numbers.choice((10, 10, 100, 2000))):
        first = len(lines)
        for operation in block:
            text = operation.replace("X", value)
            for index in range(len(block)):
                text = text.replace(f"${index}", f"%{first + index}")
            place = numbers.randrange(PLACE_COUNT)
            lines.append(f"    %{len(lines)} = stablehlo.{text} loc(#loc{place})\n")
        value = f"%{len(lines) - 1}"
    head = with_types(f"  func.func private @{name}(%arg0: T, %arg1: W) -> T {{\n")
    return f"{head}{''.join(lines)}    return {value} : {types['T']}\n  }}\n"


def module(size: float) -> str:
    numbers = random.Random(0)
    layers: list[str] = []
    body = []
    while size > 0:
        rows, width = numbers.choices(SIZES, k=2)
        sizes = {"T": f"{rows}x{rows}x{width}x", "R": f"{rows}x{rows}x", "W": f"{width}x{width}x"}
        types = {letter: f"tensor<{sizes.get(letter, '')}f32>" for letter in "TRWS"}
        i, x, w = len(layers), types["T"], types["W"]
        layers.append(layer(f"layer_{i}", types, numbers))
        size -= len(layers[-1])
        body.append(
            f"    %x{i} = stablehlo.iota dim = 0 : {x}\n"
            f"    %w{i} = stablehlo.iota dim = 1 : {w}\n"
            f"    %y{i} = call @layer_{i}(%x{i}, %w{i}) : ({x}, {w}) -> {x}\n"
            f"    stablehlo.custom_call @use(%y{i}) {{has_side_effect = true}} : ({x}) -> ()\n"
        )
    places = "".join(
        f'#loc{i} = loc("jit(step)/block_{i % 50}/op"(callsite("block"("layers.py":{i + 1}:8'
        ' to :40) at "step"("train.py":9:4 to :30))))\n'
        for i in range(PLACE_COUNT)
    )
    entry = f"  func.func public @main() {{\n{''.join(body)}    return\n  }}\n"
    return f"module @generated {{\n{entry}{''.join(layers)}}}\n{places}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("megabytes", type=float)
    sys.stdout.write(module(parser.parse_args().megabytes * 1e6))


if __name__ == "__main__":
    main()
