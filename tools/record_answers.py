#!/usr/bin/env python3
"""Records what XLA prints for HLO files, as answers/NAME.STYLE.txt for each NAME.hlo.

Its proto is answers/NAME.pb, and what it prints of that, if it can load it, answers/NAME.pb.txt.

Of NAME.mlir, answers/NAME.txt is XLA's translation and answers/NAME.mlir is MLIR's generic form.

Run it with a Python that has jaxlib 0.10.2. Tests never rewrite these answers.
"""

import argparse
import contextlib
import importlib
from pathlib import Path
from typing import Any


def styles(xla: Any) -> dict[str, Any]:
    """XLA's print options for each of our presets."""
    full = xla.HloPrintOptions()
    full.print_large_constants = True
    full.print_operand_shape = True
    return {
        "xla": xla.HloPrintOptions(),
        "short": xla.HloPrintOptions.short_parsable(),
        "canonical": xla.HloPrintOptions.canonical(),
        "full": full,
        "fingerprint": xla.HloPrintOptions.fingerprint(),
    }


def record_hlo(xla: Any, path: Path) -> None:
    module = xla.hlo_module_from_text(path.read_text(encoding="utf-8"))
    for name, options in styles(xla).items():
        answer = path.parent / "answers" / f"{path.stem}.{name}.txt"
        answer.write_text(module.to_string(options), encoding="utf-8")
    proto = path.parent / "answers" / f"{path.stem}.pb"
    proto.write_bytes(module.as_serialized_hlo_module_proto())
    with contextlib.suppress(RuntimeError):
        loaded = xla.HloModule.from_serialized_hlo_module_proto(proto.read_bytes())
        text = loaded.to_string(styles(xla)["full"])
        proto.with_suffix(".pb.txt").write_text(text, encoding="utf-8")


def record_stablehlo(xla: Any, path: Path) -> None:
    text, answer = path.read_text(encoding="utf-8"), path.parent / "answers" / path.name
    translate = importlib.import_module("jaxlib._jax").mlir.mlir_module_to_xla_computation
    module = translate(text, use_tuple_args=False, return_tuple=False).as_hlo_module()
    answer.with_suffix(".txt").write_text(module.to_string(styles(xla)["full"]), encoding="utf-8")
    mlir = importlib.import_module("jax.interpreters.mlir")
    operation = mlir.ir.Module.parse(text, mlir.make_ir_context()).operation
    answer.write_text(operation.get_asm(print_generic_op_form=True), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    xla = importlib.import_module("jaxlib._hlo")
    for path in parser.parse_args().files:
        (record_stablehlo if path.suffix == ".mlir" else record_hlo)(xla, path)


if __name__ == "__main__":
    main()
