"""Reads a file, or its bytes, in any form: text, a binary proto or a profile."""

import os
from pathlib import Path

from hlotext._core import Module, parse_all
from hlotext.errors import ParseError

File = str | os.PathLike[str] | bytes | bytearray | memoryview


def read_all(file: File, *, strict: bool = False, partial: bool = False) -> list[Module]:
    """Returns every module of a file, which is given by its path or its bytes.

    It may be text, an HloModuleProto, HloProto or HloSnapshot, or a profiler's .xplane.pb, each
    plain or compressed with gzip or zstd. Raises ParseError, or OSError if it cannot be read.
    """
    if isinstance(file, bytes | bytearray | memoryview):
        return parse_all(bytes(file), strict=strict, partial=partial)
    return parse_all(Path(file).read_bytes(), name=os.fspath(file), strict=strict, partial=partial)


def read(file: File, *, strict: bool = False, partial: bool = False) -> Module:
    """As read_all(), for a file that holds one module."""
    modules = read_all(file, strict=strict, partial=partial)
    if len(modules) != 1:
        raise ParseError(f"this file holds {len(modules)} modules; read_all() reads them all")
    return modules[0]
