#!/usr/bin/env python3
"""A test for `hlo reduce`: exits with 0 if a module makes an infinity or NaN of harmless inputs.

hlo reduce examples/overflow.hlo -- python examples/not_finite.py
"""

import sys

import hlotext
import hlotext.jax
import jax
import numpy as np


def shows_fault(module: hlotext.Module) -> bool:
    # Any value may become a parameter. If inputs could be negative or tiny, a lone `rsqrt` or
    # `divide` would pass the test, and that is not the fault we are after.
    inputs = jax.tree.map(lambda x: np.abs(x) + 2, hlotext.jax.random_inputs(module))
    results = jax.tree.leaves(hlotext.jax.run(module, *inputs))
    return not all(np.isfinite(result).all() for result in results)


if __name__ == "__main__":
    sys.exit(0 if shows_fault(hlotext.read(sys.argv[1])) else 1)
