"""Runs a module, or finds the instruction that makes a NaN in its result.

With --find-nan it exits 0 if there is a NaN and 1 if there is none, so it can be the test of
`hlo reduce`. Without, it exits 0 if the module runs. It exits 2 on any error.
"""

import argparse
import sys
import zipfile
from typing import Any

import jax
import numpy as np

import hlotext
from hlotext._arrays import dtype_of
from hlotext.jax import find_nan, run


def stored_inputs(module: hlotext.Module, path: str) -> list[Any]:
    """Arrays go by their argument's or parameter's name, or else by position."""
    inputs = []
    if not zipfile.is_zipfile(path):
        raise hlotext.Error(f"{path} is no file that np.savez() wrote")
    with np.load(path) as stored:
        # Positions mean nothing once a reduction has dropped a parameter.
        is_in_order = len(stored) == len(module.entry.parameters)
        for number, parameter in enumerate(module.entry.parameters):
            names = [parameter.metadata.op_name, parameter.name] + [f"arr_{number}"] * is_in_order
            name = next((name for name in names if name in stored), None)
            if name is None:
                wanted = " or ".join(repr(name) for name in names if name)
                raise hlotext.Error(f"{path} has no array {wanted}; it has {list(stored)}")
            array = stored[name]
            # NumPy stores bfloat16 and its like as bare bytes.
            is_bare = array.dtype.kind == "V" and parameter.shape.is_array
            inputs.append(array.view(dtype_of(parameter.shape.element_type)) if is_bare else array)
    return inputs


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m hlotext.jax",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", help="a module, in any form")
    parser.add_argument("--inputs", metavar="X.npz", help="its arguments (default: random ones)")
    parser.add_argument("--find-nan", action="store_true", help="say what made a NaN")
    args = parser.parse_args()
    try:
        module = hlotext.read(args.file)
        inputs = stored_inputs(module, args.inputs) if args.inputs else []
        if args.find_nan:
            found = find_nan(module, *inputs)
            print(found or "The result has no NaN.")
            return 0 if found else 1
        for result in jax.tree.leaves(run(module, *inputs)):
            print(f"{result.dtype}{list(result.shape)}", np.array2string(result, threshold=16))
    except Exception as error:  # Python's own exit code would say that there is no NaN.
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
