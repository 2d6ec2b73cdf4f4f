"""Phrases with blanks: "8 Knar" on the 8 of hearts is taken for "<rank> Knar"."""

import re
from functools import lru_cache

from brelan_mao._card import CARDS, SUIT_NAMES, Card
from brelan_mao._phrases import words_of

_PAUSE = re.compile(r"[.,;:!?…]+")
_WORD = re.compile(r"\d+|[^\W\d_]+")
_BLANK = re.compile("\x00([a-z]+)")
_NUMBERS = {
    "en": "one two three four five six seven eight nine ten",
    "fr": "un deux trois quatre cinq six sept huit neuf dix",
}
_SUITS = {word: suit for suit, name in SUIT_NAMES.items() for word in words_of(f"{name.en} {name.fr}")}


def pieces(line: str) -> list[str]:
    """A line, cut wherever its speaker paused."""
    return [piece.strip() for piece in _PAUSE.split(line) if words_of(piece)]


def suit_named(piece: str) -> str | None:
    """The suit, if that is all that was said."""
    words = words_of(piece)
    return _SUITS.get(words[0]) if len(words) == 1 else None


@lru_cache(maxsize=len(CARDS) + 1)
def _blanks(card: Card | None) -> dict[str, str]:
    """What each blank stands for on this card."""
    if card is None or not card.rank:
        return {}
    blanks = {"rank": card.rank_name.en, "rang": card.rank_name["fr"]}
    return blanks | {"suit": SUIT_NAMES[card.suit].en, "enseigne": SUIT_NAMES[card.suit].fr}


def with_blanks(piece: str, card: Card | None) -> str:
    """The phrase, with a blank for each word that names the card."""
    blanks = {words_of(word): f"\x00{blank}" for blank, word in reversed(_blanks(card).items())}
    if card is not None and 2 <= card.rank <= 10:
        for numbers in _NUMBERS.values():
            blanks[(numbers.split()[card.rank - 1],)] = "\x00rank"
    return _WORD.sub(lambda word: blanks.get(words_of(word[0]), word[0]), piece)


def filled(pattern: str, card: Card | None) -> str | None:
    """What the phrase would be on this card, if it has what the blanks need."""
    if "\x00" not in pattern:
        return pattern
    if not (blanks := _blanks(card)):
        return None
    words = _BLANK.sub(lambda blank: blanks[blank[1]], pattern)
    return words[0].upper() + words[1:]


def has_own_words(pattern: str) -> bool:
    return bool(words_of(_BLANK.sub("", pattern)))


def is_same(pattern: str, other: str) -> bool:
    return pattern.count("\x00") == other.count("\x00") and words_of(pattern) == words_of(other)
