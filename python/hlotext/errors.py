"""The exceptions of hlotext. All of them pickle, so they cross process boundaries."""

from collections.abc import Sequence

from hlotext.values import Diagnostic


class Error(ValueError):
    """The base of hlotext's exceptions."""


class ParseError(Error):
    """The text is not HLO. The message is what `hlo check` would print.

    `diagnostics` has each error and warning of a module. It is empty for a lone value, such as a
    shape.
    """

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


class EditError(Error):
    """An edit was refused, and nothing has changed."""


class ErasedError(Error):
    """The instruction or computation has been erased from its module."""
