#!/usr/bin/env python3
"""Compiles small programs for the CPU, and records what XLA says of their cost and memory.

Each gets NAME.txt, its module after optimizations; NAME-buffer-assignment.txt, with only the
allocations; and a row of answers.tsv. Run it with a Python that has JAX 0.10.2.
"""

import argparse
import importlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Each is a function, the shapes of its f32 arguments, and those that it donates.
Program = tuple[Callable[..., Any], list[tuple[int, ...]], tuple[int, ...]]
SQUARE = (256, 256)


def programs(jax: Any) -> dict[str, Program]:
    jnp, lax = jax.numpy, jax.lax

    def mlp(x: Any, up: Any, down: Any) -> Any:
        return (jnp.tanh(x @ up) @ down).sum()

    def layers(x: Any, weights: Any) -> Any:
        return lax.scan(lambda h, w: (jnp.tanh(h @ w), None), x, weights)[0].sum()

    def attention(q: Any, k: Any, v: Any) -> Any:
        return jax.nn.softmax(q @ k.mT) @ v

    def branches(x: Any) -> Any:
        return lax.cond(x[0, 0] > 0, lambda: jnp.exp(x) @ x, lambda: jnp.sort(x))

    def updates(x: Any) -> Any:
        return lax.fori_loop(0, 8, lambda i, y: y.at[i].set(jnp.sin(y[i])), x)

    return {
        "attention": (attention, [(4, 128, 32)] * 3, ()),
        "branches": (branches, [SQUARE], ()),
        "convolution": (
            lambda x, w: lax.conv(x, w, (1, 1), "SAME"),
            [(2, 8, 32, 32), (16, 8, 3, 3)],
            (),
        ),
        "donated": (lambda x, y: x * 0.9 + jnp.exp(y), [SQUARE] * 2, (0,)),
        "mlp_gradient": (jax.value_and_grad(mlp, (1, 2)), [(64, 128), (128, 512), (512, 128)], ()),
        "scan_gradient": (jax.grad(layers, 1), [(128, 64), (6, 64, 64)], ()),
        "scatter": (lambda x, y: x.at[jnp.arange(0, 256, 4)].add(y), [SQUARE, (64, 256)], (0,)),
        "sort": (lambda x: jnp.sort(x * 2), [SQUARE], ()),
        "updates": (updates, [SQUARE], (0,)),
    }


def matrix_flops(jaxpr: Any) -> int:
    """Counts the dots of a jaxpr, over all the trips of its scans."""
    total = 0
    for equation in jaxpr.eqns:
        if equation.primitive.name == "dot_general":
            flops = 2 * equation.outvars[0].aval.size
            for axis in equation.params["dimension_numbers"][0][0]:
                flops *= equation.invars[0].aval.shape[axis]
            total += flops
        elif inner := equation.params.get("jaxpr"):
            total += equation.params.get("length", 1) * matrix_flops(inner)
        elif choices := equation.params.get("branches"):
            total += max(map(matrix_flops, choices))
    return total


def record(jax: Any, name: str, program: Program, dump: Path, folder: Path) -> str:
    """Writes the program's files, and returns its row. A `-` is what XLA cannot count."""
    function, shapes, donated = program
    for old in dump.glob("*.txt"):
        old.unlink()
    arguments = [jax.ShapeDtypeStruct(shape, "float32") for shape in shapes]
    traced = jax.jit(function, donate_argnums=donated).trace(*arguments)
    compiled = traced.lower().compile()
    text = next(dump.glob("*after_optimizations.txt")).read_text(encoding="utf-8")
    assignment = next(dump.glob("*-buffer-assignment.txt")).read_text(encoding="utf-8")
    allocations = [line for line in assignment.splitlines(True) if line.startswith("allocation")]
    (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    (folder / f"{name}-buffer-assignment.txt").write_text("".join(allocations), encoding="utf-8")
    memory = compiled.memory_analysis()
    allocated = memory.argument_size_in_bytes + memory.output_size_in_bytes
    allocated += memory.temp_size_in_bytes - memory.alias_size_in_bytes
    costs = compiled.cost_analysis()
    can_count = not any(word in text for word in (" while(", " custom-call(", " reduce-window("))
    keys = ("flops", "transcendentals", "bytes accessed")
    counts = [int(costs.get(key, 0)) if can_count else "-" for key in keys]
    if " scatter(" in text:
        counts[-1] = "-"  # XLA counts the whole of an array that a fusion only updates.
    dots = "-" if " convolution(" in text else matrix_flops(traced.jaxpr)
    return "\t".join(map(str, [name, allocated, dots, *counts])) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as dump:
        os.environ["XLA_FLAGS"] = f"--xla_dump_to={dump} --xla_dump_hlo_as_text"
        os.environ["JAX_HLO_SOURCE_FILE_CANONICALIZATION_REGEX"] = ".*/"
        os.environ["JAX_PLATFORMS"] = "cpu"
        jax = importlib.import_module("jax")
        rows = [record(jax, *item, Path(dump), folder) for item in programs(jax).items()]
    heading = "# name\tallocated\tmatrix flops\tflops\ttranscendentals\tbytes accessed\n"
    (folder / "answers.tsv").write_text(heading + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
