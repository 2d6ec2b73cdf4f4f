"""What to call the things in a view or an offer, knowing only the game's labels."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen

from brelan import Text
from brelan_clients._terminal import words
from brelan_clients._terminal.cards import Notation, is_card
from brelan_clients._terminal.styled import folded

_SEAT_KEYS = ("seat", "seats")


class Mistake(Exception):
    """What the player typed cannot be used. The message is in their language."""


@frozen
class Names:
    notation: Notation
    labels: Mapping[str, str]
    view: Callable[[], Mapping[str, Any]]

    def __call__(self, text: Text, /, **fields: object) -> str:
        """One of the client's own phrases."""
        return text[self.notation.language].format(**fields)

    def label(self, name: str) -> str:
        if name in self.labels:
            return self.labels[name]
        if name in words.USUAL:
            return self(words.USUAL[name])
        return name[:1].upper() + name[1:].replace("_", " ")

    def pair(self, name: str, value: str) -> str:
        return self(words.PAIR, name=name, value=value)

    def offer(self, offer: Mapping[str, Any]) -> str:
        return str(offer.get("label") or self.label(offer["type"]))

    def value(self, value: Any, key: str = "") -> str:
        players = self.view().get("players", [])
        if isinstance(value, bool):
            return self(words.YES if value else words.NO)
        if key in _SEAT_KEYS and isinstance(value, int) and 0 <= value < len(players):
            return str(players[value]["name"])
        if is_card(value):
            return self.notation.shown(value)
        if isinstance(value, str):
            return self.labels.get(value, value)
        if value is None or value in ([], {}):
            return "-"
        if isinstance(value, list):
            nested = any(isinstance(item, list | dict) for item in value)
            between = " " if all(map(is_card, value)) else "; " if nested else ", "
            return between.join(self.value(item, key) for item in value)
        if isinstance(value, dict):
            pairs = (self.pair(self.label(name), self.value(item, name)) for name, item in value.items())
            return f"({', '.join(pairs)})"
        return f"{value:g}" if isinstance(value, float) else str(value)

    def spellings(self, value: Any, key: str = "") -> set[str]:
        """The ways of typing a value, folded."""
        if is_card(value):
            return set(map(folded, self.notation.spellings(value)))
        if isinstance(value, bool):
            said = words.YES if value else words.NO
            return {said.en, said.fr, str(value).lower()}
        shown = self.value(value, key)
        return {folded(shown)} if key in _SEAT_KEYS else {folded(shown), folded(str(value))}
