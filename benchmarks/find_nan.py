#!/usr/bin/env python3
"""Times hlotext.jax.find_nan() on examples/nan_step.py, against compiling and running it once.

It needs a Python that has hlotext and JAX. Each time is the least of several rounds, taken in turn.
Exits 1 if it takes over five times as long.
"""

import runpy
import sys
import timeit
from functools import partial
from pathlib import Path

import hlotext
import hlotext.jax

ROUNDS = 5
MOST_TIMES_AS_LONG = 5


def main() -> int:
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "nan_step.py"))
    inputs = example["weights"], example["x"]
    module = hlotext.parse(example["step"].lower(*inputs))
    jobs = [partial(job, module, *inputs) for job in (hlotext.jax.run, hlotext.jax.find_nan)]
    rounds = [[timeit.timeit(job, number=1) for job in jobs] for _ in range(ROUNDS)]
    once, search = map(min, zip(*rounds, strict=True))
    print(f"run {once:.3f} s  find_nan {search:.3f} s  {search / once:.1f}x as long")
    return int(search > MOST_TIMES_AS_LONG * once)


if __name__ == "__main__":
    sys.exit(main())
