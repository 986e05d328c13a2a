# Made by `./dev stubs` from the bindings in python/.
from collections.abc import Iterable, Mapping, Sequence
import os
import re
from typing import Any, Literal as _Literal, overload

import numpy.typing

import hlotext._page
import hlotext.reports
import hlotext.values


class Shape:
    """The type of a value, such as Shape("f32[2,3]")."""

    def __init__(self, text: str) -> None: ...

    def __eq__(self, other: object, /) -> bool: ...

    def __str__(self) -> str: ...

    def __repr__(self) -> str: ...

    def __hash__(self) -> int: ...

    def __reduce__(self) -> tuple[Any, ...]: ...

    @property
    def element_type(self) -> str:
        """Such as "f32", "tuple" or "token"."""

    @property
    def dimensions(self) -> list[int | None]:
        """The sizes, with `<=8` as 8 and `?` as None."""

    @property
    def rank(self) -> int:
        """The number of dimensions."""

    @property
    def is_array(self) -> bool:
        """True of a scalar too."""

    @property
    def is_tuple(self) -> bool:
        """True of `()` too."""

    @property
    def is_static(self) -> bool:
        """Whether no dimension, at any depth, is dynamic."""

    @property
    def tuple_shapes(self) -> list[Shape]:
        """The elements of a tuple. Empty for any other shape."""

    @property
    def minor_to_major(self) -> list[int]:
        """The dimensions in memory, the one that varies fastest first."""

    @property
    def tiles(self) -> list[list[int]]:
        """The layout's `T(8,128)` as [[8, 128]], with `*` as -1."""

    @property
    def memory_space(self) -> int:
        """The layout's `S(n)`, or 0."""

    @property
    def element_count(self) -> int:
        """Of an array. Raises Error for another shape, or for `?`."""

    @property
    def byte_size(self) -> int:
        """Of all the arrays in it. Raises Error if that is not known."""

    @property
    def allocated_size(self) -> int:
        """As `byte_size`, with the padding that tiles add."""

    def to_string(self, *, layout: bool = True) -> str:
        """The text of the shape."""

    def explain(self) -> str:
        """What `hlo shape` prints: strides, bytes and padding."""

class Literal:
    """The value of a constant, from an array or from "f32[2] {1, 2}"."""

    def __init__(self, value: Literal | str | numpy.typing.ArrayLike) -> None: ...

    def __eq__(self, other: object, /) -> bool: ...

    def __str__(self) -> str: ...

    def __repr__(self) -> str: ...

    def __hash__(self) -> int: ...

    def __reduce__(self) -> tuple[Any, ...]: ...

    @property
    def shape(self) -> Shape:
        """Its type."""

    @property
    def is_known(self) -> bool:
        """False if the text left the value out with `{...}`."""

    @property
    def tuple_elements(self) -> list[Literal]:
        """The elements of a tuple. Empty for an array."""

    def to_numpy(self, dtype: Any | None = None) -> numpy.typing.NDArray[Any]:
        """
        A copy as an array. A type that NumPy lacks, such as bf16, needs the ml_dtypes package or a `dtype`.
        """

    def __array__(self, dtype: Any | None = None, copy: bool | None = None) -> numpy.typing.NDArray[Any]: ...

class Sharding:
    """
    How a value is spread over devices, such as Sharding("{devices=[2,1]<=[2]}").
    """

    def __init__(self, text: str) -> None: ...

    def __eq__(self, other: object, /) -> bool: ...

    def __str__(self) -> str: ...

    def __repr__(self) -> str: ...

    def __hash__(self) -> int: ...

    def __reduce__(self) -> tuple[Any, ...]: ...

    @property
    def kind(self) -> str:
        """
        replicated, maximal, manual, unreduced, unknown, tiled, named or tuple.
        """

    @property
    def tile_counts(self) -> list[int]:
        """If tiled: along each dimension, then along each subgroup."""

    @property
    def subgroups(self) -> list[str]:
        """If tiled: the kinds of the last of `tile_counts`."""

    @property
    def devices(self) -> list[int]:
        """If tiled or maximal: the device of each tile, in row-major order."""

    @property
    def elements(self) -> list[Sharding]:
        """If a tuple: the sharding of each leaf."""

    def expand(self) -> Sharding:
        """The same sharding with its devices listed, and so never named."""

    def shard_shape(self, shape: Shape | str) -> Shape:
        """What one device holds of a value of `shape`."""

class ReplicaGroups:
    """Who takes part in a collective, such as ReplicaGroups("[2,2]<=[4]")."""

    def __init__(self, text: str) -> None: ...

    def __eq__(self, other: object, /) -> bool: ...

    def __str__(self) -> str: ...

    def __repr__(self) -> str: ...

    def __hash__(self) -> int: ...

    def __reduce__(self) -> tuple[Any, ...]: ...

    @property
    def group_count(self) -> int | None:
        """0 for `{}`, which means one group of everyone."""

    @property
    def group_size(self) -> int | None:
        """None if there are no groups, or their sizes differ."""

    def expand(self) -> list[list[int]]:
        """The devices of each group, whatever the form of the text."""

class Module:
    """An HLO module. str() gives its text, losing nothing."""

    def __init__(self, name: str = 'module') -> None:
        """A module for an Editor to fill."""

    def __eq__(self, other: object, /) -> bool: ...

    @property
    def name(self) -> str:
        """Without `%`."""

    @property
    def attributes(self) -> dict[str, Any]:
        """A copy of the attributes that were written, by name."""

    def get(self, name: str) -> Any:
        """An attribute as written, or else its default, or else None."""

    def __hash__(self) -> int: ...

    def __repr__(self) -> str: ...

    @property
    def entry(self) -> Computation:
        """The computation that runs first."""

    @property
    def computations(self) -> list[Computation]:
        """In text order, in which each follows those that it calls."""

    @property
    def instructions(self) -> list[Instruction]:
        """Those of every computation, in text order."""

    def post_order(self) -> list[Computation]:
        """The computations in the order in which XLA prints them."""

    def find_computation(self, name: str) -> Computation | None:
        """None if there is none of that name."""

    def find_instruction(self, name: str) -> Instruction | None:
        """The first of that name in the text, or None."""

    @property
    def warnings(self) -> list[hlotext.values.Diagnostic]:
        """
        The parser's, such as for an old spelling. A file's first module has them.
        """

    def __str__(self) -> str: ...

    def to_string(self, style: _Literal['lossless', 'xla', 'short', 'canonical', 'full'] = 'lossless', *, keep_order: bool = False, metadata: bool = True, backend_config: bool = True, large_constants: bool = True) -> str:
        """
        The text. Any style but the first is XLA's, byte for byte.

        `keep_order` keeps the order of the text that was read. The other
        switches, if false, leave out what they name.
        """

    def __getstate__(self) -> tuple[int, bytes]: ...

    def __setstate__(self, arg: tuple[int, bytes], /) -> None: ...

    def __reduce__(self) -> tuple[Any, ...]: ...

    def to_proto(self) -> bytes:
        """
        A serialised HloModuleProto. Raises Error, which names what the proto
        cannot hold. What XLA itself leaves out gives a UserWarning.
        """

    def clone(self) -> Module:
        """An independent copy."""

    def __copy__(self) -> Module: ...

    def __deepcopy__(self, memo: Any) -> Module: ...

    def verify(self, *, layout_sensitive: bool = False, exact_precision: bool = False, max_errors: int = 20) -> list[hlotext.values.Diagnostic]:
        """
        What is wrong with its shapes and structure. Empty if it is valid.

        The options are those of `hlo check`; `max_errors=0` is no limit.
        """

    def upgrade(self) -> list[hlotext.values.Diagnostic]:
        """Rewrites old forms in place. Returns what could not be upgraded."""

    def stats(self, *, top: int = 10) -> hlotext.reports.Stats:
        """What `hlo stats --json` prints. `top` limits the longer lists."""

    def find(self, *, opcode: str | re.Pattern[str] | None | None = None, name: str | re.Pattern[str] | None | None = None, op_name: str | re.Pattern[str] | None | None = None, shape: str | re.Pattern[str] | None | None = None, min_bytes: int = 0, pattern: str | Pattern | None = None, matmul: bool = False, source: str | bytes = '') -> list[Instruction]:
        """
        The instructions that match `pattern`, and in which `re.search` finds
        every expression given.
        """

    def to_json(self) -> str:
        """What `hlo json` prints."""

    def fingerprint(self) -> str:
        """A stable hash that ignores names, order and metadata."""

    def is_equivalent(self, other: Module) -> bool:
        """Whether diff() of the two is empty."""

    def anonymize(self, *, remove_backend_configs: bool = False, remove_frontend_attributes: bool = False, remove_custom_call_targets: bool = False, remove_constants: bool = False, keep: Iterable[str] = ()) -> hlotext.values.Anonymization:
        """
        A copy with nothing private in it, as `hlo anonymize` makes it. `keep`
        names kinds that are to stay, such as "kernels" and "constants".
        """

    def distinct_fusions(self) -> list[tuple[Instruction, int]]:
        """
        The first fusion of each kind and how many there are, the commonest first.
        """

    def for_single_device(self) -> Module:
        """A copy with local stand-ins for its collectives and shardings."""

    def cost(self, *, by: str | None = None, metric: str = 'flops', peak_flops: float = 0.0, bandwidth: float = 0.0, top: int = 0) -> hlotext.reports.Cost:
        """What `hlo cost --json` prints. `top` limits the lists, unless it is 0."""

    def cost_profile(self, format: str = 'pprof', *, stacks: str | None = None, metric: str = 'flops') -> bytes:
        """What `hlo cost --profile` writes: "pprof" or "folded"."""

    def memory(self, *, at: Instruction | None = None, top: int = 0) -> hlotext.reports.Memory:
        """
        What `hlo memory --json` prints: an estimate of the peak, and the buffers
        that are live there or `at` an instruction.
        """

    def memory_profile(self, format: str = 'pprof', *, stacks: str | None = None, at: Instruction | None = None, space: int = 0) -> bytes:
        """What `hlo memory --profile` writes: "pprof" or "folded"."""

    def collectives(self, *, mesh: str | Mapping[str, int] | None = None, top: int = 0) -> hlotext.reports.Collectives:
        """
        What `hlo collectives --json` prints. `mesh` may be a JAX mesh's `shape`.
        """

    def view(self, *, mesh: str | Mapping[str, int] | None = None) -> hlotext._page.Page:
        """The page of `hlo view`, which a notebook shows and save() writes."""

class Computation:
    """A function in a module, which it keeps alive."""

    def __eq__(self, other: object, /) -> bool: ...

    @property
    def name(self) -> str:
        """Without `%`."""

    @property
    def attributes(self) -> dict[str, Any]:
        """A copy of the attributes that were written, by name."""

    def get(self, name: str) -> Any:
        """An attribute as written, or else its default, or else None."""

    def __hash__(self) -> int: ...

    def __repr__(self) -> str: ...

    @property
    def module(self) -> Module:
        """The module that holds it."""

    @property
    def is_erased(self) -> bool:
        """If so, nearly everything else raises ErasedError."""

    @property
    def callees(self) -> list[Computation]:
        """The computations that it calls."""

    @property
    def source_position(self) -> hlotext.values.SourcePosition | None:
        """Where the text defines it. None if an edit made it."""

    @property
    def is_entry(self) -> bool:
        """Whether it is its module's ENTRY."""

    @property
    def instructions(self) -> list[Instruction]:
        """In text order, in which each follows its operands."""

    @property
    def parameters(self) -> list[Instruction]:
        """By number."""

    @property
    def root(self) -> Instruction:
        """The instruction that gives its result."""

    @property
    def callers(self) -> list[Instruction]:
        """The instructions that call it, each once."""

    @property
    def signature(self) -> hlotext.values.ProgramShape:
        """The shapes of its parameters and root."""

    def post_order(self) -> list[Instruction]:
        """The instructions in the order in which XLA prints them."""

    def find_instruction(self, name: str) -> Instruction | None:
        """None if there is none of that name."""

    def __str__(self) -> str: ...

    def to_string(self, style: _Literal['lossless', 'xla', 'short', 'canonical', 'full'] = 'lossless', *, keep_order: bool = False, metadata: bool = True, backend_config: bool = True, large_constants: bool = True) -> str:
        """
        The text. Any style but the first is XLA's, byte for byte.

        `keep_order` keeps the order of the text that was read. The other
        switches, if false, leave out what they name.
        """

    def extract(self) -> Module:
        """A module of its own, of which it is the entry."""

    def to_dot(self) -> str:
        """A Graphviz graph of it."""

    def fingerprint(self) -> str:
        """As Module.fingerprint(), of it and its callees."""

    def cost(self) -> hlotext.reports.PartCost:
        """The FLOPs and bytes of one execution, with its callees."""

class Instruction:
    """An operation in a module, which it keeps alive."""

    def __eq__(self, other: object, /) -> bool: ...

    @property
    def name(self) -> str:
        """Without `%`."""

    @property
    def attributes(self) -> dict[str, Any]:
        """A copy of the attributes that were written, by name."""

    def get(self, name: str) -> Any:
        """An attribute as written, or else its default, or else None."""

    def __hash__(self) -> int: ...

    def __repr__(self) -> str: ...

    @property
    def module(self) -> Module:
        """The module that holds it."""

    @property
    def is_erased(self) -> bool:
        """If so, nearly everything else raises ErasedError."""

    @property
    def callees(self) -> list[Computation]:
        """The computations that it calls."""

    @property
    def source_position(self) -> hlotext.values.SourcePosition | None:
        """Where the text defines it. None if an edit made it."""

    @property
    def parent(self) -> Computation:
        """The computation that holds it."""

    @property
    def is_root(self) -> bool:
        """Whether it is its computation's result."""

    @property
    def operands(self) -> list[Instruction]:
        """In order."""

    @property
    def users(self) -> list[Instruction]:
        """Those that have it as an operand, each once."""

    @property
    def control_predecessors(self) -> list[Instruction]:
        """Those that must run before it."""

    @property
    def control_successors(self) -> list[Instruction]:
        """Those that must run after it."""

    @property
    def async_wrapped(self) -> Instruction | None:
        """Of an async-start, -update or -done: the operation that it runs."""

    @property
    def opcode(self) -> str:
        """Its spelling, such as "all-reduce"."""

    @property
    def is_collective(self) -> bool:
        """Whether it exchanges data. True of a `-start`, not its `-done`."""

    @property
    def shape(self) -> Shape:
        """Of its result."""

    @property
    def backend_config(self) -> dict[str, Any] | str | None:
        """A dict if it is a JSON object, or else its text."""

    @property
    def literal(self) -> Literal | None:
        """The value of a constant; `literal.to_numpy()` is an array."""

    @property
    def sharding(self) -> Sharding | None:
        """None if it has none."""

    @property
    def replica_groups(self) -> ReplicaGroups | None:
        """None if its opcode takes none."""

    @property
    def metadata(self) -> hlotext.values.Metadata:
        """Where it came from in the program that was compiled."""

    @property
    def stack_frames(self) -> list[hlotext.values.StackFrame]:
        """The program's calls that made it, innermost first."""

    def __str__(self) -> str: ...

    def to_string(self, style: _Literal['lossless', 'xla', 'short', 'canonical', 'full'] = 'lossless', *, keep_order: bool = False, metadata: bool = True, backend_config: bool = True, large_constants: bool = True) -> str:
        """
        The text. Any style but the first is XLA's, byte for byte.

        `keep_order` keeps the order of the text that was read. The other
        switches, if false, leave out what they name.
        """

    def extract(self, depth: int = 0) -> Module:
        """
        A module of it and `depth` levels of operands. The rest are parameters.
        """

    def to_dot(self, depth: int = 2) -> str:
        """A Graphviz graph of what lies within `depth` edges of it."""

    def extract_from(self, inputs: Sequence[Instruction], depth: int | None = None) -> Module:
        """
        A module of it and all that it needs, up to `inputs`, which are the first
        parameters.
        """

    def cost(self) -> hlotext.reports.PartCost:
        """The FLOPs and bytes of one execution, with its callees."""

def parse(text: str | bytes | Any, *, name: str = '<input>', strict: bool = False, partial: bool = False) -> Module:
    """
    Reads one module, or raises ParseError. Other threads run meanwhile.

    `text` is HLO or StableHLO, a jax.export.Exported, or what
    jax.jit(f).lower(...) or its compile() returns.
    `name` is the file name in diagnostics. `strict` reads only
    what jaxlib 0.10.2 reads. `partial` reads what is whole of a text
    that is cut short; `warnings` then says what is missing.
    """

def parse_all(text: str | bytes | Any, *, name: str = '<input>', strict: bool = False, partial: bool = False) -> list[Module]:
    """As parse(), for a text that may hold several modules."""

def parse_descriptor(descriptor: int, *, name: str | bytes, strict: bool, partial: bool) -> list[Module]:
    """As parse_all(), from a file that was just opened."""

class SourceNode:
    """A piece of a module's text."""

    def __eq__(self, other: object, /) -> bool: ...

    @property
    def start(self) -> int:
        """In bytes of UTF-8."""

    @property
    def end(self) -> int:
        """Just past it."""

    @property
    def text(self) -> str:
        """As it is written."""

    def __hash__(self) -> int: ...

    def __repr__(self) -> str: ...

    @property
    def kind(self) -> str:
        """Such as 'instruction', 'definition', 'use' or 'shape'."""

    @property
    def parent(self) -> SourceNode | None:
        """None at the top of the tree."""

    @property
    def children(self) -> list[SourceNode]:
        """In the order of the text."""

    @property
    def instruction(self) -> Instruction | None:
        """The one that it is, defines or names."""

    @property
    def computation(self) -> Computation | None:
        """The one that it is, defines or names."""

class SourceComment:
    """A comment, and what it belongs to."""

    @property
    def start(self) -> int:
        """In bytes of UTF-8."""

    @property
    def end(self) -> int:
        """Just past it."""

    @property
    def text(self) -> str:
        """As it is written."""

    @property
    def owner(self) -> SourceNode | None:
        """A header, computation or instruction; None at the end of the file."""

    @property
    def placement(self) -> str:
        """'before', 'inside' or 'after' its owner."""

class SourceMap:
    """Where everything stands in a module's text. Edits do not change it."""

    @overload
    def node_of(self, part: Instruction) -> SourceNode | None:
        """None if it has no text of its own."""

    @overload
    def node_of(self, part: Computation) -> SourceNode | None: ...

    @overload
    def uses_of(self, part: Instruction) -> list[SourceNode]:
        """Each use of its name, in the order of the text."""

    @overload
    def uses_of(self, part: Computation) -> list[SourceNode]: ...

    def at(self, offset: int) -> SourceNode | None:
        """The innermost node at an offset, in bytes of UTF-8."""

    @property
    def comments(self) -> list[SourceComment]:
        """In the order of the text."""

    def print_with_comments(self) -> str:
        """The module as it is now, formatted, with its comments."""

    def print_minimal(self, *, modernize: bool = False) -> str:
        """
        The text that was read, changed only where the module was.

        `modernize` also prints anew whatever is in another dialect.
        """

def parse_with_map(text: str | bytes, *, name: str = '<input>', strict: bool = False) -> tuple[Module, SourceMap]:
    """As parse(), and also where everything stands in the text."""

def parse_all_with_maps(text: str | bytes, *, name: str = '<input>', strict: bool = False) -> list[tuple[Module, SourceMap]]:
    """The same for a text that may hold several modules."""

def write_file(path: str | bytes, contents: str | bytes) -> None:
    """Writes a file whole or not at all, and never over a module."""

class Editor:
    """
    Changes a module. An edit that would corrupt it raises EditError, and
    changes nothing. Whether shapes agree is left to Module.verify().
    """

    def __init__(self, module: Module) -> None: ...

    def add_computation(self, name: str | None = None) -> Computation:
        """Until set_root(), its root is the last instruction that was added."""

    def add_instruction(self, computation: Computation, opcode: str, operands: Sequence[Instruction] = (), attributes: Mapping[str, Any] | None = None, *, shape: Shape | str | None = None, name: str | None = None, metadata: hlotext.values.Metadata | None = None) -> Instruction:
        """
        Infers the shape and makes a name, unless they are given.

        Each attribute's value is as for set_attribute().
        """

    def add_parameter(self, computation: Computation, shape: Shape | str, name: str | None = None) -> Instruction:
        """It gets the next number."""

    def add_constant(self, computation: Computation, value: Literal | str | numpy.typing.ArrayLike, name: str | None = None) -> Instruction:
        """From an array, or from text such as "f32[2] {1, 2}"."""

    def import_computation(self, computation: Computation) -> Computation:
        """Copies it from another module, with all that it calls."""

    def replace_all_uses(self, old: Instruction, replacement: Instruction, *, allow_shape_change: bool = False) -> None:
        """In every user but `replacement` itself, and as the root."""

    def replace(self, old: Instruction, replacement: Instruction, *, allow_shape_change: bool = False) -> None:
        """Hands over the uses and control edges, and erases `old`."""

    def replace_operand(self, user: Instruction, index: int, replacement: Instruction, *, allow_shape_change: bool = False) -> None:
        """Changes one operand of one instruction."""

    def move_before(self, instruction: Instruction, position: Instruction) -> None:
        """Unless it is earlier already, moves it and what it depends on."""

    def set_root(self, instruction: Instruction) -> None:
        """Makes it its computation's result."""

    def inline(self, caller: Instruction) -> Instruction:
        """Puts the body of a call or fusion in its place. Returns its result."""

    def set_entry(self, computation: Computation) -> None:
        """Drops what the header said of the old entry."""

    def erase_parameters(self, parameters: Sequence[Instruction]) -> None:
        """Unused ones of one computation. Its callers lose those operands."""

    def erase_tuple_elements(self, tuple: Instruction, indices: Sequence[int]) -> None:
        """Unread ones, from all that must agree with it, such as a loop's state."""

    def remove_debug_information(self) -> None:
        """Drops all metadata, stack frames and origins."""

    def remove_dead_code(self) -> int:
        """Erases what has no use or effect. Returns how many instructions went."""

    @overload
    def clone(self, target: Instruction) -> Instruction:
        """A copy under a new name."""

    @overload
    def clone(self, target: Computation) -> Computation: ...

    @overload
    def erase(self, target: Instruction) -> None:
        """Nothing may refer to it."""

    @overload
    def erase(self, target: Computation) -> None: ...

    @overload
    def rename(self, target: Instruction, name: str) -> None:
        """The name must be legal and free."""

    @overload
    def rename(self, target: Computation, name: str) -> None: ...

    @overload
    def set_attribute(self, target: Instruction, name: str, value: Any) -> None:
        """`value` is what reading the attribute would give, or else its text."""

    @overload
    def set_attribute(self, target: Computation, name: str, value: Any) -> None: ...

    @overload
    def remove_attribute(self, target: Instruction, name: str) -> None:
        """It is no error if the attribute is not there."""

    @overload
    def remove_attribute(self, target: Computation, name: str) -> None: ...

    def set_shape(self, instruction: Instruction, shape: Shape | str) -> None:
        """The shapes of its users stay as they are."""

    def set_metadata(self, instruction: Instruction, metadata: hlotext.values.Metadata) -> None:
        """Replaces all of it."""

    def rename_module(self, name: str) -> None:
        """The name must be legal."""

    def set_module_attribute(self, name: str, value: Any) -> None:
        """As set_attribute(), in the header."""

    def remove_module_attribute(self, name: str) -> None:
        """As remove_attribute(), in the header."""

class Match:
    """An instruction that matches a Pattern. `match[name]` is a capture."""

    @property
    def instruction(self) -> Instruction:
        """What the whole pattern matched."""

    @property
    def captures(self) -> dict[str, Instruction]:
        """The instruction that each name stands for."""

    def __getitem__(self, arg: str | bytes, /) -> Instruction: ...

    def __repr__(self) -> str: ...

class Pattern:
    """HLO with holes, such as `add(multiply(x, x), _)`."""

    def __init__(self, text: str | bytes) -> None:
        """Raises ParseError if it is no pattern."""

    def match(self, instruction: Instruction) -> Match | None:
        """None unless this very instruction matches."""

    def find_all(self, module: Module) -> list[Match]:
        """Every match, in the order of the text."""

    def explain_mismatch(self, instruction: Instruction) -> str:
        """Which part does not match, and what stands there. Empty if all does."""

    def __str__(self) -> str: ...

    def __repr__(self) -> str: ...

    def __reduce__(self) -> tuple[type[Pattern], tuple[str]]: ...

class Diff:
    """
    What differs between two modules. It is false if nothing does,
    and str() gives what `hlo diff` prints.
    """

    def __bool__(self) -> bool: ...

    def __str__(self) -> str: ...

    def summary(self) -> hlotext.reports.DiffSummary:
        """Like changes counted together, as `hlo diff --json` gives them."""

    @property
    def header(self) -> list[hlotext.values.FieldChange]:
        """The changes in the module's attributes."""

    @property
    def computations(self) -> list[hlotext.values.ComputationChange]:
        """Callers first. A change in a callee is not one in its caller."""

    @property
    def uncompared_constants(self) -> int:
        """How many constants are `{...}` in both modules, and so may differ."""

    @property
    def ignored_moves(self) -> int:
        """How many instructions moved in a schedule that was not compared."""

def diff(before: Module, after: Module, *, metadata: bool = False, schedule: bool = False, names: bool = False) -> Diff:
    """
    Matches instructions by their place in the graph, ignoring names and order.

    With `schedule`, the order of scheduled modules counts, and with `names` every name.
    """

class Reducer:
    """The search behind hlotext.reduce(), for one thread."""

    def __init__(self, module: Module) -> None: ...

    def propose(self, most: int) -> list[Module]: ...

    def judge(self, passed: Sequence[bool]) -> None: ...

    def best(self) -> Module: ...

    def kept_count(self) -> int: ...

def lower_for_run(module: Module) -> Module:
    """The copy that hlotext.jax.run() gives to jaxlib."""

def ls(path: str | os.PathLike[str], *, module: int | str | re.Pattern[str] | None | None = None, stage: int | str | None | None = None, largest: bool = False) -> list[hlotext.reports.ListedModule]:
    """
    The modules in a folder or a profile, as `hlo ls --json` gives them.

    `module` is an id, or a pattern for re.search. `stage` is "before",
    "after", a pass or the number of a step.
    """

def dump_stats(path: str | os.PathLike[str], *, module: int | str | re.Pattern[str] | None | None = None, stage: int | str | None | None = None) -> list[hlotext.reports.ModuleFigures]:
    """The main figures of each module that ls() gives."""

def history(path: str | os.PathLike[str], *, module: int | str | re.Pattern[str] | None | None = None, stage: int | str | None | None = None, opcode: str | re.Pattern[str] | None | None = None, name: str | re.Pattern[str] | None | None = None, op_name: str | re.Pattern[str] | None | None = None, shape: str | re.Pattern[str] | None | None = None, min_bytes: int = 0, pattern: str | Pattern | None | None = None) -> list[hlotext.reports.HistoryStep]:
    """
    The passes of a dump that changed a module, as `hlo history --json`.

    With the conditions of Module.find(), those at which matches came or went.
    """

def diff_dumps(before: str | os.PathLike[str], after: str | os.PathLike[str], *, module: int | str | re.Pattern[str] | None | None = None, stage: int | str | None | None = None, metadata: bool = False, schedule: bool = False, names: bool = False) -> list[hlotext.reports.ModulePair]:
    """Pairs the modules of two folders by name, and compares each pair."""

def time(path: str | os.PathLike[str], *, by: str | None = None, dump: str | os.PathLike[str] | None | None = None, peak_flops: float = 0.0, bandwidth: float = 0.0, top: int = 0) -> list[hlotext.reports.ModuleTime]:
    """
    What `hlo time --json` prints for a profile or its folder, the busiest module
    first. Its notes are warnings.
    """

def time_profile(path: str | os.PathLike[str], format: str = 'pprof', *, stacks: str | None = None, dump: str | os.PathLike[str] | None | None = None) -> bytes:
    """What `hlo time --profile` writes: "pprof" or "folded"."""

def shadowed(module: Module) -> tuple[Module, int, int]:
    """
    The copy that traces NaNs, the offset of infinities, and the most trips that it can count.
    """

def origin_of(module: Module, number: int) -> tuple[Instruction, Instruction | None, int, int, bool] | None:
    """
    The instruction, caller, element and count of loops that a number stands for,
    and whether that is elementwise.
    """

def probed(module: Module, number: int) -> Module:
    """The copy that gives the trips and the operands at that origin."""

def lint(source: Module | str | os.PathLike[str], *, select: Iterable[str] = (), ignore: Iterable[str] = (), module: int | str | re.Pattern[str] | None | None = None, stage: int | str | None | None = None) -> list[hlotext.reports.Finding]:
    """What `hlo lint --json` prints for a module, a file or a dump folder."""

def compare(before: Module | str | os.PathLike[str], after: Module | str | os.PathLike[str], *, fail_above: str | None | None = None, module: int | str | re.Pattern[str] | None | None = None, stage: int | str | None | None = None, top: int = 0) -> list[hlotext.reports.Comparison]:
    """
    What `hlo compare --json` prints. With limits such as "memory:5%", each
    module's `excesses` say which it breaks.
    """

def save_baseline(source: Module | str | os.PathLike[str], path: str | os.PathLike[str], *, module: int | str | re.Pattern[str] | None | None = None, stage: int | str | None | None = None) -> None:
    """Writes the figures that compare() needs, as `hlo compare --save` does."""

def memory_report(text: str | bytes) -> hlotext.reports.MemoryReport:
    """
    What `hlo memory --json` prints for an out-of-memory report.

    `text` may be the message of JAX's exception. Raises ParseError if it is none.
    """

__version__: str
