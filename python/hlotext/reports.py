"""The types of the dicts that the analyses return, which are what the commands' `--json` prints.

docs/cli.md, docs/costs.md and docs/dumps.md explain each key.
"""

from typing import Literal, TypedDict


class _OfModule(TypedDict):
    module: str
    file: str


class _Named(TypedDict):
    name: str
    computation: str


class Identity(_Named):
    """An instruction, and the operation and line of Python that it is blamed on."""

    op_name: str
    source: str | None


class Tensor(_Named):
    """The arrays of one shape, and the first instruction that makes one."""

    shape: str
    count: int
    bytes: int
    allocated_bytes: int


class Loop(_Named):
    """A `while`, with its number of trips if that is known."""

    trip_count: int | None


class CountedCollective(_Named):
    """A collective as `stats` lists it, with the loops around it."""

    opcode: str
    wrapper: str | None
    shape: str
    bytes: int | None
    group_size: int | None
    loops: list[Loop]
    executions: int | None


class SourceLine(TypedDict):
    """How many instructions a line of Python is blamed for."""

    file: str
    line: int
    count: int
    function: str


class Stats(_OfModule):
    """What Module.stats() returns."""

    instructions: int
    computations: int
    parameter_bytes: int | None
    output_bytes: int | None
    constant_bytes: int | None
    padding_bytes: int | None
    opcodes: dict[str, int]
    custom_call_targets: dict[str, int]
    largest_tensors: list[Tensor]
    most_padded_tensors: list[Tensor]
    loops: list[Loop]
    collectives: list[CountedCollective]
    source_lines: list[SourceLine]


class PartCost(TypedDict):
    """What Instruction.cost() and Computation.cost() return."""

    flops: int
    matrix_flops: int
    transcendentals: int
    bytes_accessed: int
    is_lower_bound: bool


class CostGroup(PartCost):
    """The cost of one source line, scope, opcode or instruction."""

    name: str


class MatrixProducts(Identity):
    """The matrix products of one size and type."""

    flops: int
    count: int
    batch: int
    m: int
    n: int
    k: int
    lhs_type: str
    rhs_type: str
    result_type: str


class Kernel(Identity, PartCost):
    """The least time that an instruction can take."""

    seconds: float
    is_memory_bound: bool


class Roofline(TypedDict):
    """The least time that a run can take."""

    seconds: float
    memory_bound_seconds: float
    kernels: list[Kernel]


class Gap(Identity):
    """Something that the cost leaves out."""

    kind: Literal[
        "trip_count", "operation", "unknown_size", "missing_callee", "missing_text", "shard_count"
    ]
    executions: int
    what: str


class Cost(_OfModule, PartCost):
    """What Module.cost() returns."""

    awaits_partitioning: bool
    by: str
    conventions: list[str]
    roofline: Roofline | None
    groups: list[CostGroup]
    matrix_products: list[MatrixProducts]
    not_counted: list[Gap]


class Buffer(Identity):
    """An array in memory, and the steps between which it lives."""

    shape: str
    kind: Literal["argument", "donated", "output", "temporary", "callee"]
    bytes: int
    padding_bytes: int
    first_step: int
    last_step: int


class Donation(Identity):
    """An argument whose buffer an output could take."""

    index: list[int]
    shape: str
    bytes: int


class _SpaceFigures(TypedDict):
    allocated_bytes: int | None
    peak_bytes: int
    argument_bytes: int
    output_bytes: int
    aliased_bytes: int
    temporary_bytes: int
    peak_step: int
    peak_instruction: Identity
    step: int
    buffers: list[Buffer]
    live_bytes: list[int]


class MemorySpace(_SpaceFigures):
    """The use of a memory other than the main one."""

    space: int


class Memory(_OfModule, _SpaceFigures):
    """What Module.memory() returns."""

    is_scheduled: bool
    awaits_partitioning: bool
    has_unknown_sizes: bool
    is_lower_bound: bool
    constant_bytes: int
    donation_saving_bytes: int
    donations: list[Donation]
    other_spaces: list[MemorySpace]


class ReportedBuffer(TypedDict):
    """A buffer as an out-of-memory report lists it."""

    bytes: int
    is_rounded: bool
    padding_bytes: int
    shape: str | None
    space: str | None
    kind: str | None
    label: str | None
    op_name: str | None
    source: str | None


class MemoryReport(TypedDict):
    """What memory_report() returns."""

    file: str
    needed_bytes: int | None
    available_bytes: int | None
    refused_bytes: int | None
    listed_bytes: int
    padding_bytes: int
    buffers: list[ReportedBuffer]


class _Traffic(TypedDict):
    wire_bytes: int
    executions: int
    is_lower_bound: bool


class TrafficTotal(_Traffic):
    """The traffic of one kind of collective, or along one axis."""

    name: str
    count: int


class MeshAxis(TypedDict):
    """An axis of the mesh of devices."""

    name: str
    size: int


class Overlap(PartCost):
    """The work between the start and the end of an asynchronous collective."""

    start: str
    done: str
    instructions: int


class Collective(Identity, _Traffic):
    """A collective, and what each device sends for one execution of it."""

    kind: str
    shape: str
    bytes: int
    group_size: int | None
    axes: list[str]
    along: str
    exposed_bytes: int
    moves: str | None
    needed_by: Identity | None
    overlap: Overlap | None


class Collectives(_OfModule, _Traffic):
    """What Module.collectives() returns."""

    count: int
    exposed_bytes: int | None
    is_scheduled: bool
    awaits_partitioning: bool
    mesh: list[MeshAxis]
    by_kind: list[TrafficTotal]
    by_axis: list[TrafficTotal]
    collectives: list[Collective]


class TimeGroup(TypedDict):
    """The measured time of one source line, scope, opcode or instruction."""

    name: str
    seconds: float
    calls: int
    flops_per_second: int | None
    bytes_per_second: int | None
    is_lower_bound: bool
    roofline_percent: float | None
    candidates: list[str]


class DeviceTime(TypedDict):
    """The time of one module on one device."""

    name: str
    runs: int | None
    elapsed_seconds: float
    working_seconds: float


class ModuleTime(TypedDict):
    """An element of what time() returns."""

    module: str
    program_id: str
    has_module: bool
    seconds: float
    runs: int | None
    seconds_per_run: float | None
    first_run_seconds: float | None
    later_run_seconds: float | None
    elapsed_seconds: float
    idle_seconds: float
    matrix_seconds: float | None
    kernel_seconds: float
    unknown_kernel_seconds: float
    copy_seconds: float
    exposed_collective_seconds: float
    peak_flops: float | None
    bandwidth: float | None
    by: str
    groups: list[TimeGroup]
    devices: list[DeviceTime]


class Finding(TypedDict):
    """An element of what lint() returns."""

    code: str
    source: str | None
    file: str
    module: str
    instruction: str | None
    amount: int
    unit: Literal[
        "bytes-held", "bytes-copied", "bytes-sent", "flops", "round-trips", "instructions"
    ]
    is_lower_bound: bool
    count: int
    message: str
    advice: str


class FigureChange(TypedDict):
    """One figure in two builds. Time is in seconds."""

    figure: str
    before: int | float
    after: int | float
    percent: float | None
    before_is_lower_bound: bool
    after_is_lower_bound: bool


class LineChange(FigureChange):
    """The figure that one line of Python moved most."""

    before_source: str | None
    source: str | None
    function: str


class Comparison(TypedDict):
    """An element of what compare() returns."""

    module: str
    status: Literal["same", "changed", "added", "removed"]
    excesses: list[str]
    notes: list[str]
    figures: list[FigureChange]
    lines: list[LineChange]


class ChangeGroup(TypedDict):
    """Like changes, counted together."""

    kind: Literal["added", "removed", "changed"]
    field: str
    before: str | None
    after: str | None
    count: int
    example: str
    line: int | None


class DiffSummary(TypedDict):
    """What Diff.summary() returns."""

    added: int
    removed: int
    changed: int
    uncompared_constants: int
    ignored_moves: int
    groups: list[ChangeGroup]


# A class could not have the key `pass`, which is a keyword.
Stage = TypedDict(
    "Stage",
    {
        "file": str | None,
        "stage": Literal["stablehlo", "before", "pass", "other", "after"] | None,
        "step": int | None,
        "pipeline": str | None,
        "pass": str | None,
        "bytes": int,
    },
)


class StoredModule(Stage):
    """One module of a dump, at one stage."""

    id: int | None
    module: str


class ListedModule(StoredModule):
    """An element of what ls() returns."""

    instructions: int | None
    stages: list[Stage]


class ModuleFigures(StoredModule):
    """An element of what dump_stats() returns."""

    instructions: int
    computations: int
    fusions: int
    loops: int
    collectives: int
    custom_calls: int
    parameter_bytes: int | None
    output_bytes: int | None
    largest_tensor_bytes: int | None
    padding_bytes: int | None


class _Matches(TypedDict, total=False):
    matches: int
    came: list[str]
    went: list[str]


class HistoryStep(StoredModule, _Matches):
    """An element of what history() returns. Only a search gives `matches`, `came` and `went`."""

    is_start: bool
    instructions: int
    added: dict[str, int]
    removed: dict[str, int]


class ModulePair(TypedDict):
    """An element of what diff_dumps() returns."""

    status: Literal["same", "changed", "removed", "added", "unreadable"]
    before: StoredModule | None
    after: StoredModule | None
    unmatched_stages: list[str]
    summary: DiffSummary | None
