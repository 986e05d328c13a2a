"""Prints the type stubs of the extension, which `./dev stubs` stores in the package."""

from hlotext import _core
from nanobind.stubgen import StubGen

HEADER = """\
# Made by `./dev stubs` from the bindings in python/.
"""


def generate():
    generator = StubGen(_core)
    generator.put(_core)
    return f"{HEADER}{generator.get()}\n__version__: str\n"


if __name__ == "__main__":
    print(generate(), end="")
