"""Converts between literals and NumPy. It is imported on first use, as NumPy is slow to load."""

from typing import Any

import numpy as np
import numpy.typing as npt

from hlotext.errors import Error

_DTYPES = {
    "pred": "bool",
    **{f"s{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"c{bits}": f"complex{bits}" for bits in (64, 128)},
}
# JAX's arrays may have a type that NumPy itself lacks.
_ELEMENT_TYPES = {dtype: name for name, dtype in _DTYPES.items()} | {"bfloat16": "bf16"}
# A literal extends a narrow integer to its byte.
_DTYPES |= {f"s{bits}": "int8" for bits in (1, 2, 4)} | {f"u{bits}": "uint8" for bits in (1, 2, 4)}


def has_dtype(element_type: str) -> bool:
    return element_type in _DTYPES


def to_array(element_type: str, dimensions: list[int], data: bytearray) -> npt.NDArray[Any]:
    return np.frombuffer(data, _DTYPES[element_type]).reshape(dimensions)


def from_array(value: npt.ArrayLike) -> tuple[str, bytes]:
    """Returns the text of the shape, and the elements in row-major order."""
    array = np.asarray(value)
    if array.dtype.name not in _ELEMENT_TYPES:
        raise Error(f"HLO has no element type for {array.dtype}")
    shape = f"{_ELEMENT_TYPES[array.dtype.name]}[{','.join(map(str, array.shape))}]"
    return shape, array.astype(array.dtype.newbyteorder("="), copy=False).tobytes()
