"""Plain values: structured attributes, metadata, diagnostics and the parts of a diff.

They are copies, so changing one changes no module. Where a module is given one, a plain tuple of
all the fields will do too.
"""

# The extension fills these in by position: keep them in step with python/records.h.

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from hlotext._core import Computation, Instruction, Module, Shape, Sharding


class RawText(str):
    """An attribute or value of another dialect, as it is written."""

    __slots__ = ()


class WindowDimension(NamedTuple):
    """One dimension of `window={size=3x3 stride=2x2}`."""

    size: int = 1
    stride: int = 1
    padding_low: int = 0
    padding_high: int = 0
    base_dilation: int = 1
    window_dilation: int = 1
    is_reversed: bool = False


class PaddingDimension(NamedTuple):
    """One dimension of `padding=1_2_0x0_0_1`."""

    low: int = 0
    high: int = 0
    interior: int = 0


class SliceRange(NamedTuple):
    """One dimension of `slice={[0:8:2], [1:3]}`."""

    start: int
    limit: int
    stride: int = 1


class DimensionLabels(NamedTuple):
    """`dim_labels=b01f_01io->b01f`: which dimension plays which part in a convolution."""

    input_batch: int
    input_feature: int
    input_spatial: list[int]
    kernel_input_feature: int
    kernel_output_feature: int
    kernel_spatial: list[int]
    output_batch: int
    output_feature: int
    output_spatial: list[int]


class SparseOperand(NamedTuple):
    """`{sparsity=2x4 dimension=0 stride=1}`."""

    nonzero_count: int
    block_size: int
    dimension: int
    stride: int


class SparsityConfig(NamedTuple):
    """The `sparsity_config` of a convolution."""

    lhs: SparseOperand | None = None
    rhs: SparseOperand | None = None


class ResultAccuracy(NamedTuple):
    """`mode` is "default", "highest" or "tolerance"."""

    mode: str = "default"
    absolute_tolerance: float = 0
    relative_tolerance: float = 0
    ulps: int = 0


class Statistics(NamedTuple):
    """`statistics={visualizing_index=1,flops=33}`."""

    visualizing_index: int
    values: list[tuple[str, float]]


class Alias(NamedTuple):
    """Part of the output shares memory with part of an operand or, in a header, a parameter."""

    output_index: list[int]
    operand: int
    operand_index: list[int]
    must_alias: bool = False


class BufferDonor(NamedTuple):
    """Part of a parameter whose memory may be reused."""

    parameter: int
    parameter_index: list[int]


class ShardingDomain(NamedTuple):
    """The attribute of `domain`."""

    entry: Sharding
    exit: Sharding


class ProgramShape(NamedTuple):
    """A signature, such as `entry_computation_layout`."""

    parameters: list[Shape]
    result: Shape


class Metadata(NamedTuple):
    """`metadata={...}`. A field that is zero or empty was not written."""

    op_type: str = ""
    op_name: str = ""
    source_file: str = ""
    source_line: int = 0
    source_end_line: int = 0
    source_column: int = 0
    source_end_column: int = 0
    profile_type: Sequence[int] = ()
    deduplicated_name: str = ""
    scheduling_name: str = ""
    stack_frame_id: int = 0
    metadata_payload: str | None = None
    unknown_fields: Sequence[str] = ()


class StackFrame(NamedTuple):
    """A place in the program that was compiled."""

    file: str
    function: str
    line: int
    end_line: int
    column: int
    end_column: int


class SourcePosition(NamedTuple):
    """A place in the HLO text. Both count from 1."""

    line: int
    column: int


class Fix(NamedTuple):
    """An edit that puts `text` between two offsets of the file, in bytes of UTF-8."""

    begin: int
    end: int
    text: str


class Diagnostic(NamedTuple):
    """An error or a warning. `str()` gives it as a compiler prints it, notes included.

    `computation` and `instruction` name what it is about. Each of `fixes` would mend it alone.
    """

    code: str
    severity: str
    message: str
    file: str
    line: int | None
    column: int | None
    text: str
    computation: str | None = None
    instruction: str | None = None
    fixes: tuple[Fix, ...] = ()

    def __str__(self) -> str:
        return self.text


class FieldChange(NamedTuple):
    """A shape, operand or attribute that differs. What was added has no `before`."""

    field: str
    before: str | None
    after: str | None


class InstructionChange(NamedTuple):
    """An instruction that was added (no `before`), removed (no `after`) or changed."""

    before: Instruction | None
    after: Instruction | None
    fields: list[FieldChange]


class Rerouting(NamedTuple):
    """Operands that moved to an added instruction, or away from a removed one."""

    before: Instruction
    after: Instruction
    users: list[Instruction]


class ComputationChange(NamedTuple):
    """A computation that was added, removed or changed. `caller` is in the second module."""

    before: Computation | None
    after: Computation | None
    caller: Instruction | None
    fields: list[FieldChange]
    instructions: list[InstructionChange]
    reroutings: list[Rerouting]


class NameChange(NamedTuple):
    """A name that anonymize() replaced. `computation` is an instruction's, by its old name."""

    kind: str
    before: str
    after: str
    computation: str


class Leftover(NamedTuple):
    """Text or data that anonymize() left, and in how many places."""

    kind: str
    text: str
    uses: int


class Removal(NamedTuple):
    """A kind of content that anonymize() took out, and the new names of what held it."""

    kind: str
    places: list[str]


class _AnonymizedModule(NamedTuple):
    module: Module
    names: list[NameChange]
    leftovers: list[Leftover]


class Anonymization(_AnonymizedModule):
    """What Module.anonymize() gives. It unpacks as `module, names, leftovers`.

    Attributes:
        removals: What went that may change how the module compiles.
    """

    removals: list[Removal]
