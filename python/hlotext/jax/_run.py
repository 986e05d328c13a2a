"""Compiles a module with jaxlib, and gives it its inputs."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import jax
import jax.extend.backend
import jax.extend.mlir
import numpy as np
from jax.interpreters import mlir

from hlotext._arrays import dtype_of
from hlotext._core import Module, Shape, lower_for_run
from hlotext.errors import Error


def random_inputs(module: Module, seed: int = 0) -> list[Any]:
    """Returns a value for each parameter: an array, or a tuple of values.

    Floats are standard normal. Integers are from 0 to 3, which suits an index or a count. A value
    depends only on `seed`, its shape, and how many parameters of that shape come before. So it
    stays as it is while a reduction drops other parameters.
    """
    earlier: Counter[bytes] = Counter()
    inputs = []
    for parameter in module.entry.parameters:
        key = parameter.shape.to_string(layout=False).encode()
        numbers = np.random.default_rng([seed, earlier[key], zlib.crc32(key)])
        inputs.append(_random(parameter.shape, numbers))
        earlier[key] += 1
    return inputs


def run(module: Module, *arrays: Any, seed: int = 0, device: Any = None) -> Any:
    """Returns the result as a NumPy array, or as tuples of them. A token is None.

    There is one of `arrays` for each parameter, or none for `random_inputs(module, seed)`. `device`
    is JAX's first unless given. Raises Error for a module or an input that cannot be run, and
    jaxlib's own error if compiling or running fails.
    """
    inputs = inputs_for(module, arrays, seed)
    return compiled(module, device)(*inputs)


def inputs_for(module: Module, arrays: Sequence[Any], seed: int) -> list[Any]:
    """Returns `arrays`, or random ones, if the module can be run on them."""
    _check_runnable(module)
    inputs = list(arrays) or random_inputs(module, seed)
    if len(inputs) != len(module.entry.parameters):
        raise Error(f"the module takes {len(module.entry.parameters)} inputs, not {len(inputs)}")
    return inputs


def compiled(module: Module, device: Any, **flags: Any) -> Callable[..., Any]:
    """Returns a function of the module's inputs. `flags` are XLA's."""
    device = device or jax.devices()[0]
    _load_lapack(module)
    program = _as_stablehlo(lower_for_run(module))
    options = jax.extend.backend.get_compile_options(
        num_replicas=1, num_partitions=1, env_options_overrides=flags
    )
    executable = device.client.compile_and_load(program, [device], options)

    def call(*inputs: Any) -> Any:
        leaves = [
            leaf
            for parameter, value in zip(module.entry.parameters, inputs, strict=True)
            for leaf in _leaves(value, parameter.shape, parameter.name)
        ]
        with jax.enable_x64(True):
            results = executable.execute([jax.device_put(leaf, device) for leaf in leaves])
        return _nested(iter(results), module.entry.root.shape)

    return call


def _as_stablehlo(module: Module) -> Any:
    """What was read from StableHLO may have functions of CHLO, which jaxlib expands if it sees."""
    program = jax.extend.mlir.hlo_to_stablehlo(module.to_proto())
    calls = module.find(opcode="^custom-call$")
    if not any(call.get("custom_call_target").startswith("chlo.") for call in calls):
        return program
    text = str(mlir.ir.Module.parse(program, mlir.make_ir_context()))
    return re.sub(r"stablehlo\.custom_call @(chlo\.\w+)(\(.*?\))( \{.*\})? :", r'"\1"\2 :', text)


def _check_runnable(module: Module) -> None:
    # XLA would abort the process on some of these.
    errors = [str(found) for found in module.verify() if found.severity == "error"]
    if errors:
        raise Error("".join(errors))
    devices = module.get("num_partitions") * module.get("replica_count")
    # An old dump's header does not say.
    for groups in (instruction.replica_groups for instruction in module.instructions):
        if groups is not None:
            devices = max(devices, (groups.group_count or 1) * (groups.group_size or 1))
    if devices > 1:
        raise Error(f"the module is for {devices} devices; run module.for_single_device()")


def _load_lapack(module: Module) -> None:
    """JAX loads it when it first lowers a call, and a module that comes sooner would crash."""
    calls = module.find(opcode="^custom-call$")
    if any(call.get("custom_call_target").startswith(("lapack_", "blas_")) for call in calls):
        jax.jit(jax.numpy.linalg.cholesky).trace(np.eye(2)).lower(lowering_platforms=("cpu",))


def _sizes(shape: Shape) -> list[int]:
    if not shape.is_array or not shape.is_static:
        raise Error(f"an input cannot have the shape {shape}")
    return [size or 0 for size in shape.dimensions]


def _random(shape: Shape, numbers: np.random.Generator) -> Any:
    if shape.is_tuple:
        return tuple(_random(element, numbers) for element in shape.tuple_shapes)
    sizes, kind = _sizes(shape), shape.element_type
    if kind[0] in "psu":
        most = {"pred": 1, "u1": 1, "s2": 1, "s1": 0}.get(kind, 3)
        values: Any = numbers.integers(0, most, sizes, np.int8, endpoint=True)
    else:
        values = numbers.standard_normal(sizes, np.float64 if kind == "f64" else np.float32)
    if kind[0] == "c":
        values = values + 1j * numbers.standard_normal(sizes)
    return np.asarray(values).astype(dtype_of(kind))


def _leaves(value: Any, shape: Shape, name: str) -> Iterator[Any]:
    if shape.is_tuple:
        if not isinstance(value, tuple | list) or len(value) != len(shape.tuple_shapes):
            raise Error(f"'{name}' takes a tuple of {len(shape.tuple_shapes)}, for {shape}")
        for element, element_shape in zip(value, shape.tuple_shapes, strict=True):
            yield from _leaves(element, element_shape, name)
        return
    sizes = _sizes(shape)
    array = np.asarray(value, dtype_of(shape.element_type))
    if list(array.shape) != sizes:
        raise Error(f"'{name}' takes {shape}, not an array of shape {array.shape}")
    yield array


def _nested(leaves: Iterator[Any], shape: Shape) -> Any:
    if shape.is_tuple:
        return tuple(_nested(leaves, element) for element in shape.tuple_shapes)
    leaf = next(leaves)
    return np.asarray(leaf) if shape.is_array else None
