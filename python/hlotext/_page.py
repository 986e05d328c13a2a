"""The page of `hlo view`, as a value that a notebook shows."""

import html
import os
from dataclasses import dataclass, field

from hlotext._core import write_file


@dataclass
class Page:
    """One self-contained HTML page, as Module.view() gives it.

    Attributes:
        html: The whole page.
        height: Of its frame in a notebook, in pixels.
    """

    html: str = field(repr=False)
    height: int = 720

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file, whole or not at all, which opens in any current browser.

        Raises OSError, which is FileExistsError if the file holds a module.
        """
        write_file(os.fsencode(path), self.html)

    def _repr_html_(self) -> str:
        # In a sandboxed frame, the page and the notebook cannot reach each other.
        return (
            f'<iframe title="hlo view" sandbox="allow-scripts" srcdoc="{html.escape(self.html)}" '
            f'style="width: 100%; height: {self.height:d}px; border: 1px solid #8884"></iframe>'
        )
