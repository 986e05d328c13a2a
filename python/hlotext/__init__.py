"""Reads, checks, edits and writes HLO, the text form of XLA's compiler IR.

>>> import hlotext
>>> module = hlotext.parse("ENTRY main { ROOT x = f32[2,3] parameter(0) }")
>>> module.entry.root.shape.dimensions
[2, 3]
"""

import copyreg
import operator

from hlotext import reports, values
from hlotext._core import (
    Computation,
    Diff,
    Editor,
    Instruction,
    Literal,
    Match,
    Module,
    Pattern,
    ReplicaGroups,
    Shape,
    Sharding,
    SourceComment,
    SourceMap,
    SourceNode,
    __version__,
    compare,
    diff,
    diff_dumps,
    dump_stats,
    history,
    lint,
    ls,
    memory_report,
    parse,
    parse_all,
    parse_all_with_maps,
    parse_with_map,
    save_baseline,
    time,
    time_profile,
)
from hlotext._forms import parse_file, read, read_all
from hlotext._page import Page
from hlotext._reduce import reduce
from hlotext.errors import EditError, ErasedError, Error, ParseError
from hlotext.values import Diagnostic, Metadata, RawText

# So that a process pool can be given `parse` or `Module.stats`: they pickle by name.
for _function in (parse, Module.verify):
    copyreg.pickle(type(_function), operator.attrgetter("__qualname__"))

__all__ = [
    "Computation",
    "Diagnostic",
    "Diff",
    "EditError",
    "Editor",
    "ErasedError",
    "Error",
    "Instruction",
    "Literal",
    "Match",
    "Metadata",
    "Module",
    "Page",
    "ParseError",
    "Pattern",
    "RawText",
    "ReplicaGroups",
    "Shape",
    "Sharding",
    "SourceComment",
    "SourceMap",
    "SourceNode",
    "__version__",
    "compare",
    "diff",
    "diff_dumps",
    "dump_stats",
    "history",
    "lint",
    "ls",
    "memory_report",
    "parse",
    "parse_all",
    "parse_all_with_maps",
    "parse_file",
    "parse_with_map",
    "read",
    "read_all",
    "reduce",
    "reports",
    "save_baseline",
    "time",
    "time_profile",
    "values",
]
