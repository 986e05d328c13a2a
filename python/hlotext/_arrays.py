"""Converts between literals and NumPy. It is imported on first use, as NumPy is slow to load."""

import importlib
from typing import Any

import numpy as np
import numpy.typing as npt

from hlotext.errors import Error

_NUMPY_DTYPES = {
    "pred": "bool",
    **{f"s{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"c{bits}": f"complex{bits}" for bits in (64, 128)},
}
_NARROW_FLOATS = {
    8: ("e5m2", "e4m3", "e4m3fn", "e4m3b11fnuz", "e5m2fnuz", "e4m3fnuz", "e3m4", "e8m0fnu"),
    6: ("e3m2fn", "e2m3fn"),
    4: ("e2m1fn",),
}
# The types that NumPy lacks, as the ml_dtypes package names them.
_ML_DTYPES = {
    "bf16": "bfloat16",
    **{f"s{bits}": f"int{bits}" for bits in (1, 2, 4)},
    **{f"u{bits}": f"uint{bits}" for bits in (1, 2, 4)},
    **{f"f{bits}{f}": f"float{bits}_{f}" for bits, fs in _NARROW_FLOATS.items() for f in fs},
}
_ELEMENT_TYPES = {dtype: name for name, dtype in (_NUMPY_DTYPES | _ML_DTYPES).items()}
# A literal extends a narrow integer to its byte, and ml_dtypes does not.
_STORED_AS = {f"s{bits}": "int8" for bits in (1, 2, 4)} | {
    f"u{bits}": "uint8" for bits in (1, 2, 4)
}


def dtype_of(element_type: str) -> Any:
    if element_type in _NUMPY_DTYPES:
        return _NUMPY_DTYPES[element_type]
    try:
        return getattr(importlib.import_module("ml_dtypes"), _ML_DTYPES[element_type])
    except (ImportError, AttributeError):
        return _STORED_AS.get(element_type)


def has_dtype(element_type: str) -> bool:
    return dtype_of(element_type) is not None


def to_array(
    element_type: str, dimensions: list[int], data: bytearray, dtype: npt.DTypeLike | None
) -> npt.NDArray[Any]:
    own = dtype_of(element_type)
    array = np.frombuffer(data, _STORED_AS.get(element_type, own)).reshape(dimensions)
    return array.astype(own if dtype is None else dtype, copy=False)


def from_array(value: npt.ArrayLike) -> tuple[str, bytes]:
    """Returns the text of the shape, and the elements in row-major order."""
    array = np.asarray(value)
    if array.dtype.name not in _ELEMENT_TYPES:
        raise Error(f"HLO has no element type for {array.dtype}")
    element_type = _ELEMENT_TYPES[array.dtype.name]
    stored = _STORED_AS.get(element_type, array.dtype.newbyteorder("="))
    shape = f"{element_type}[{','.join(map(str, array.shape))}]"
    return shape, array.astype(stored, copy=False).tobytes()
