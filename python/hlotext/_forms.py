"""Reads a file, or its bytes, in any form: text, a binary proto or a profile."""

import os
from pathlib import Path

from hlotext._core import Module, parse_all, parse_descriptor
from hlotext.errors import ParseError

File = str | os.PathLike[str] | bytes | bytearray | memoryview


def read_all(file: File, *, strict: bool = False, partial: bool = False) -> list[Module]:
    """Returns every module of a file, which is given by its path or its bytes.

    It may be text, an HloModuleProto, HloProto or HloSnapshot, or a profiler's .xplane.pb, each
    plain or compressed with gzip or zstd. Raises ParseError, or OSError if it cannot be read.
    """
    if isinstance(file, bytes | bytearray | memoryview):
        return parse_all(bytes(file), strict=strict, partial=partial)
    with Path(file).open("rb", buffering=0) as opened:
        name = os.fspath(file)
        return parse_descriptor(opened.fileno(), name=name, strict=strict, partial=partial)


def read(file: File, *, strict: bool = False, partial: bool = False) -> Module:
    """As read_all(), for a file that holds one module."""
    modules = read_all(file, strict=strict, partial=partial)
    if len(modules) != 1:
        name = file if isinstance(file, str | os.PathLike) else "this file"
        raise ParseError(f"{name} holds {len(modules)} modules; read_all() reads them all")
    return modules[0]


def parse_file(
    path: str | os.PathLike[str], *, strict: bool = False, partial: bool = False
) -> Module:
    """As parse(), from a file. Raises OSError if it cannot be read."""
    return read(Path(path), strict=strict, partial=partial)
