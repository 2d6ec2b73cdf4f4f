"""Options and rules' parameters, as they are typed: NAME=VALUE, where a value is JSON or else a string."""

import json
import shlex
from collections.abc import Iterable
from typing import Any


def read_pairs(pairs: Iterable[str]) -> dict[str, Any]:
    """Raises ValueError."""
    read = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not name or not equals:
            raise ValueError(f"write NAME=VALUE, not {pair!r}")
        try:
            read[name] = json.loads(value)
        except ValueError:
            read[name] = value
    return read


def read_rule(typed: str) -> tuple[str, dict[str, Any]]:
    """A rule's name, then its parameters: `skip rank=5`. Raises ValueError."""
    name, _, pairs = typed.strip().partition(" ")
    return name, read_pairs(shlex.split(pairs))
