"""Compiles and runs a module with the installed jaxlib. Nothing else in hlotext needs JAX.

>>> import hlotext.jax
>>> module = hlotext.parse("ENTRY main { x = s32[2] parameter(0) ROOT y = s32[2] add(x, x) }")
>>> hlotext.jax.run(module, [1, 2]).tolist()
[2, 4]
"""

try:
    import jax
except ImportError as missing:
    raise ImportError("hlotext.jax needs JAX: install the package `jax`") from missing

# Earlier releases lack the calls by which a module is compiled.
if jax.__version_info__ < (0, 8):
    raise ImportError(f"hlotext.jax needs JAX 0.8 or later, and this is {jax.__version__}")

from hlotext.jax._nan import NanOrigin, find_nan
from hlotext.jax._run import random_inputs, run

__all__ = ["NanOrigin", "find_nan", "random_inputs", "run"]
