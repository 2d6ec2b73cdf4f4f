"""What to call the things in a view or an offer, knowing only the game's labels."""

from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase
from typing import Any

from attrs import frozen

from brelan import Text
from brelan_clients._terminal import words
from brelan_clients._terminal.cards import Notation, in_order, is_card, is_suit
from brelan_clients._terminal.styled import folded

_SEAT_KEYS = ("seat", "seats")
_SUIT_KEYS = ("suit", "trump", "trumps", "bid")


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

    def worded(self, text: str) -> str:
        """A game's words: a sentence as it is, and a plain word by its label."""
        return self.label(text) if text in self.labels or (text.isidentifier() and text.islower()) else text

    def ordered(self, cards: Sequence[Any]) -> list[Any]:
        """In the order of the hand, where that is the game's own; else by suit and rank."""
        view = self.view()
        hand = view.get("hand", []) if view.get("in_order") is True else []
        return sorted(in_order([*cards]), key=lambda card: hand.index(card) if card in hand else len(hand))

    def _place(self, value: Any, key: str) -> str | None:
        """The name on the cloth of a meld or a column, which an offer counts from 0."""
        if type(value) is not int or value < 0:
            return None
        if key == "meld" and "melds" in self.view():
            return f"m{value + 1}"
        if key == "column" and isinstance(self.view().get("board"), dict):
            return ascii_lowercase[value : value + 1] or None
        return None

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
        if key in _SUIT_KEYS and is_suit(value):
            return self.labels.get(value) or self.notation.suit_spellings(value)[0]
        if key in ("pile", "from", "to") and isinstance(value, str) and value in words.USUAL:
            return self.label(value)
        if isinstance(value, str):
            return self.labels.get(value, value)
        if place := self._place(value, key):
            return place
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
            return {said.en, said.fr, folded(self(said)), str(value).lower()}
        shown = self.value(value, key)
        if key in _SUIT_KEYS and is_suit(value) and value not in self.labels:
            return set(map(folded, self.notation.suit_spellings(value)))
        if key in _SEAT_KEYS or self._place(value, key):
            return {folded(shown)}
        return {folded(shown), folded(str(value))}
