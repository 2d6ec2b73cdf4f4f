"""Finishing what the player types, from what they have heard and seen at this table."""

from collections.abc import Iterable

from brelan_clients._terminal.styled import folded

KEPT = 200


class Phrases:
    def __init__(self) -> None:
        self._heard: dict[str, str] = {}

    def hear(self, phrase: str) -> None:
        self._heard.pop(folded(phrase), None)
        self._heard[folded(phrase)] = phrase
        if len(self._heard) > KEPT:
            del self._heard[next(iter(self._heard))]

    def complete(self, line: str, first: Iterable[str]) -> str | None:
        """The line with its last words made into a phrase: one of `first`, or else the latest heard."""
        if not line.strip() or line.startswith("/"):
            return None
        phrases = [(folded(phrase), phrase) for phrase in first] + [*reversed(self._heard.items())]
        starts = [at for at, letter in enumerate(line) if at == 0 or line[at - 1] in ' "']
        for start in starts:
            begun = folded(line[start:])
            for spelling, phrase in phrases:
                if begun and spelling.startswith(begun) and spelling != begun:
                    return line[:start] + phrase
        return None
