"""Converts between backend configs and dictionaries."""

import json
from typing import Any


def load(text: str) -> dict[str, Any] | str:
    """Returns a dictionary if the text is a JSON object, and otherwise the text."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, dict) else text


def dump(value: dict[str, Any]) -> str:
    return json.dumps(value, separators=(",", ":"))
