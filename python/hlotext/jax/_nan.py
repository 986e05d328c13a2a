"""Finds the instruction that made a NaN, by running the copies that passes/watch.h makes."""

import math
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np

from hlotext._arrays import dtype_of
from hlotext._core import Instruction, Module, origin_of, probed, shadowed
from hlotext.errors import Error
from hlotext.jax._run import compiled, inputs_for


@dataclass(frozen=True)
class NanOrigin:
    """Where a NaN began. `str()` of it tells the whole story."""

    #: It is None if the NaN vanished when values were watched.
    instruction: Instruction | None
    #: The trip of each loop around it, outermost first and counted from 0.
    trips: tuple[int, ...]
    #: The element of its result.
    index: tuple[int, ...]
    #: What made an infinity that led to it, if one did.
    overflow: Instruction | None
    text: str

    def __str__(self) -> str:
        return self.text


# A watched copy runs at most twice, and so is not worth the best code.
_QUICKLY = {"xla_backend_optimization_level": 0}

_VANISHED = NanOrigin(
    None,
    (),
    (),
    None,
    "The result has a NaN, but has none when each value is watched. So the compiler is the "
    "suspect:\nit fused, reordered or widened something. `hlo reduce` can find what.",
)


def find_nan(module: Module, *arrays: Any, seed: int = 0, device: Any = None) -> NanOrigin | None:
    """Returns what made the earliest NaN that reaches the result, or None if that has none.

    It takes the arguments of run(), and compiles at most three times.
    """
    inputs = inputs_for(module, arrays, seed)
    if not any(map(_has_nan, jax.tree.leaves(compiled(module, device)(*inputs)))):
        return None
    watched, infinity_offset, most_trips = shadowed(module)
    trace = compiled(watched, device, **_QUICKLY)
    number, trips = map(int, trace(*inputs, -1))
    if trips > most_trips:
        raise Error(f"the loops made {trips} trips, and only {most_trips} can be told apart")
    origin = origin_of(module, number)
    if origin is None:
        return _VANISHED
    instruction, caller, element, loop_count, is_elementwise = origin
    record = compiled(probed(module, number), device, **_QUICKLY)(*inputs)
    loop_trips = tuple(map(int, record[:loop_count]))
    figures = record[loop_count:-1].reshape(-1, 2)
    index = _index_in(instruction, element)
    lines = _heading("The NaN was made", instruction, caller, index)
    if loop_trips:
        lines.append(f"  on trip {', '.join(map(str, loop_trips))} of {_loops(loop_trips)}")
    lines += _operand_lines(instruction, figures, is_elementwise=is_elementwise)
    overflow = None
    if np.isinf(figures).any() and (earlier := int(trace(*inputs, number)[0])) < 0:
        first = origin_of(module, earlier + infinity_offset)
        assert first is not None  # A negative number is an origin less the offset.
        overflow = first[0]
        lines += _heading("An infinity led to it, made", *first[:2], _index_in(overflow, first[2]))
    return NanOrigin(instruction, loop_trips, index, overflow, "\n".join(map(_printable, lines)))


def _has_nan(array: Any) -> bool:
    return bool((array != array).any())


def _loops(trips: tuple[int, ...]) -> str:
    return "its loop, counted from 0" if len(trips) == 1 else "its loops, outermost first, from 0"


def _printable(line: str) -> str:
    """Names and paths are the module's, and may hold a terminal's control codes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def _index_in(instruction: Instruction, element: int) -> tuple[int, ...]:
    """Elements are counted through all the arrays of a tuple."""
    if instruction.opcode == "bitcast":  # Its elements are numbered as they lie in memory.
        return ()
    waiting = [instruction.shape]
    while True:
        part = waiting.pop()
        if part.is_tuple:
            waiting += reversed(part.tuple_shapes)
        elif part.is_array:
            sizes = [size or 0 for size in part.dimensions]
            if element < math.prod(sizes):
                return tuple(map(int, np.unravel_index(element, sizes)))
            element -= math.prod(sizes)


def _heading(
    start: str, instruction: Instruction, caller: Instruction | None, index: tuple[int, ...]
) -> list[str]:
    """A function that JAX traced once may be called from many lines, so its caller is shown too."""
    shape = instruction.shape.to_string(layout=False)
    what = f"%{instruction.name} = {shape} {instruction.opcode}"
    if instruction.opcode == "parameter":
        start, what = start.replace("made", "given"), instruction.metadata.op_name or what
    lines = [f"{start} by {what}" + (f", at {list(index)}" if index else "")]
    frames = instruction.stack_frames
    if caller is not None and (not frames or len(instruction.parent.callers) > 1):
        frames += [frame for frame in caller.stack_frames if frame not in frames]
    for frame in reversed(frames):
        function = f", in {frame.function}" if frame.function else ""
        lines.append(f'  File "{frame.file}", line {frame.line}{function}')
    return lines


def _operand_lines(instruction: Instruction, figures: Any, *, is_elementwise: bool) -> list[str]:
    lines = []
    for operand, (first, second) in zip(instruction.operands, figures, strict=True):
        if not operand.shape.is_array:
            continue
        kind = np.dtype(dtype_of(operand.shape.element_type))
        if is_elementwise:
            value = str(
                np.asarray(complex(first, second) if kind.kind == "c" else first).astype(kind)
            )
        else:
            value = f"from {first:g} to {second:g}"
        lines.append(f"  operand %{operand.name} is {value}")
    return lines
