#!/usr/bin/env python3
"""Lists the collectives of a module, each with the bytes of its result and its groups.

python examples/list_collectives.py examples/normalize.hlo
"""

import sys

import hlotext


def groups_of(collective: hlotext.Instruction) -> object:
    if collective.replica_groups is None:
        return collective.get("source_target_pairs")
    return collective.replica_groups.expand() or "all devices"


def main(path: str) -> None:
    for instruction in hlotext.parse_file(path).instructions:
        if instruction.is_collective:
            size = instruction.shape.byte_size
            print(
                f"{instruction.name}: {instruction.opcode}, {size} bytes, {groups_of(instruction)}"
            )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: list_collectives.py FILE")
    try:
        main(sys.argv[1])
    except (OSError, hlotext.Error) as error:
        sys.exit(str(error))
