"""What a rule returns. An effect is a value: the engine applies it, and the rule changes nothing itself.

Each checks its own fields, so that a mistake is reported at the rule's line. `who` is a seat or several;
left out, it is the player whom the hook is about, or everyone in play if it is about nobody.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal

from attrs import field, frozen

from brelan import Text
from brelan_mao._card import SUIT_NAMES, Card
from brelan_mao._phrases import MAX_PHRASES, words_of
from brelan_mao._pictures import Duty

Who = int | Iterable[int] | None
Place = int | str
_LINE = re.compile("[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]{0,400}")
_MAX_REMEMBERED = 2000


def _must_be(what: str, test: Callable[[Any], object], *, optional: bool = False) -> Any:
    def check(effect: object, attribute: Any, value: object) -> None:
        if not (optional and value is None) and not test(value):
            raise ValueError(f"`{attribute.name}` of {type(effect).__name__} must be {what}, not {value!r}")

    return check


def _is_line(value: object) -> bool:
    return isinstance(value, str) and _LINE.fullmatch(value) is not None


def _is_text(value: object) -> bool:
    return isinstance(value, Text) and _is_line(value.en) and _is_line(value.fr)


@lru_cache(maxsize=1024)
def _check_phrase(value: object) -> None:
    if not (isinstance(value, Text) and _is_text(value) and all(map(words_of, (value.en, value["fr"])))):
        raise ValueError(f"a phrase is one line of words, not {value!r}")


def _check_name(value: object) -> None:
    if value != "" and not _is_line(value):
        raise ValueError(f"`topic`, `reason` and the keys of `answers` are short strings, not {value!r}")


def _whole(low: int, high: int, *, optional: bool = False) -> Any:
    what = f"a whole number from {low} to {high}"
    return _must_be(what, lambda value: type(value) is int and low <= value <= high, optional=optional)


def _seconds(*, optional: bool = False) -> Any:
    what = "from 0.1 to 86400 seconds"
    return _must_be(
        what, lambda value: type(value) in (int, float) and 0.1 <= value <= 86400, optional=optional
    )


def _seats(who: Who) -> tuple[int, ...] | None:
    seats = None if who is None else (who,) if isinstance(who, int) else tuple(dict.fromkeys(who))
    if seats and not all(type(seat) is int for seat in seats):
        raise ValueError(f"`who` must be a seat or several seats, not {who!r}")
    return seats


def _text(words: Text | str) -> Text:
    return Text(words) if isinstance(words, str) else words


def _maybe_text(words: Text | str | None) -> Text | None:
    return None if words is None else _text(words)


def _maybe_card(name: str | None) -> Card | None:
    return None if name is None else Card(name)


def _cards(names: Iterable[str]) -> tuple[Card, ...]:
    return tuple(map(Card, [names] if isinstance(names, str) else names))


def _tags(tags: Iterable[str]) -> frozenset[str]:
    names = [tags] if isinstance(tags, str) else list(tags)
    if not all(map(_is_line, names)):
        raise ValueError(f"tags are strings, not {tags!r}")
    return frozenset(names)


def _phrases(phrases: Text | Iterable[Text | str]) -> tuple[Text, ...]:
    if isinstance(phrases, (str, Text)):
        return (_text(phrases),)
    return tuple(map(_text, phrases)) if phrases else ()


def _answers(answers: Mapping[str, Text | str]) -> tuple[tuple[str, Text], ...]:
    return tuple((str(key), _text(phrase)) for key, phrase in answers.items()) if answers else ()


def _plain(value: Any) -> Any:
    """A copy of a value, in the form that it will have after a restart."""
    budget = iter(range(_MAX_REMEMBERED))

    def copy(item: Any) -> Any:
        if next(budget, None) is None:
            raise ValueError(f"a rule remembers at most {_MAX_REMEMBERED} values under one key")
        if item is None or type(item) is bool or (type(item) is int and abs(item) < 1 << 63):
            return item
        if type(item) is float and math.isfinite(item):
            return item
        if isinstance(item, str):
            return item.encode().decode()
        if isinstance(item, list | tuple):
            return [copy(each) for each in item]
        if isinstance(item, Mapping) and all(isinstance(key, str) for key in item):
            return {copy(key): copy(each) for key, each in item.items()}
        raise ValueError(f"a rule remembers numbers, strings, lists and dicts with string keys, not {item!r}")

    return copy(value)


_NAME = _must_be("a short string", _is_line)
_FLAG = _must_be("True or False", lambda value: type(value) is bool)
_CALL = _must_be("a string or a Text", _is_text, optional=True)
_WORDS = _must_be("a string or a Text", _is_text)
_SEAT = _whole(0, 1000)
_PLACE = _must_be("a seat or a pile's name", lambda place: type(place) is int or (place and _is_line(place)))
_SUIT = "one of 'S', 'H', 'D' and 'C'"


# Interpreting and judging


@frozen
class AddCards:
    """Each pack also holds these cards."""

    cards: tuple[Card, ...] = field(
        converter=_cards, validator=_must_be("13 at most", lambda c: len(c) <= 13)
    )


@frozen
class CountAs:
    """The card counts as another: always, `only` for its "effects", or `only` once it is on the "pile"."""

    rank: int | None = field(default=None, validator=_whole(1, 13, optional=True))
    suit: str | None = field(default=None, validator=_must_be(_SUIT, SUIT_NAMES.get, optional=True))
    only: Literal["effects", "pile"] | None = field(
        default=None, validator=_must_be("'effects' or 'pile'", ("effects", "pile").count, optional=True)
    )


@frozen
class Forbid:
    """The move is a fault. Unless the reason is "out-of-turn", it ends the player's turn."""

    reason: str = field(default="bad-card", validator=_NAME)
    call: Text | None = field(default=None, converter=_maybe_text, validator=_CALL)


@frozen
class Allow:
    """Lift what the rules with one of these tags forbid. For a phrase that was heard: it is not talking."""

    tags: frozenset[str] = field(default="match", converter=_tags)


@frozen
class Reword:
    """The table hears this call in place of the penalty's own, and nothing of its reason or phrase."""

    call: Text = field(converter=_text, validator=_WORDS)


# Duties and penalties


@frozen
class _Owe:
    en: str | Text
    fr: str = ""
    who: tuple[int, ...] | None = field(default=None, converter=_seats, kw_only=True)
    also: tuple[Text, ...] = field(default=(), converter=_phrases, kw_only=True)
    answers: tuple[tuple[str, Text], ...] = field(factory=dict, converter=_answers, kw_only=True)
    topic: str = field(default="", kw_only=True)
    about: int | None = field(default=None, kw_only=True)
    holding: int | None = field(default=None, kw_only=True)
    last: bool = field(default=False, kw_only=True)
    holds: bool = field(default=True, kw_only=True)
    reason: str = field(default="", kw_only=True)
    call: Text | None = field(default=None, converter=_maybe_text, kw_only=True)
    phrase: Text = field(init=False)

    def __attrs_post_init__(self) -> None:
        phrase = self.en if isinstance(self.en, Text) else Text(self.en or self.fr, self.fr)
        object.__setattr__(self, "phrase", phrase)
        if len(self.also) + len(self.answers) >= MAX_PHRASES:
            raise ValueError(f"a duty has at most {MAX_PHRASES} wordings")
        for each in (phrase, *self.also):
            _check_phrase(each)
        for key, answer in self.answers:
            _check_phrase(answer)
            _check_name(key)
        _check_name(self.topic)
        _check_name(self.reason)
        if self.call is not None and not _is_text(self.call):
            raise ValueError(f"`call` must be a string or a Text, not {self.call!r}")
        for number in (self.about, self.holding):
            if number is not None and not (type(number) is int and 0 <= number < 1000):
                raise ValueError(f"`about` is a seat and `holding` a number of cards, not {number!r}")
        if type(self.last) is not bool or type(self.holds) is not bool:
            raise ValueError("`last` and `holds` are True or False")


class Say(_Owe):
    """Owe a phrase: `Say("Ahoy", "Ohé")`, or `Say(text)`."""

    __slots__ = ()


class Do(_Owe):
    """Owe a gesture: `Do("knock", "toc toc")`. It takes what `Say` takes."""

    __slots__ = ()


@frozen
class Miss:
    """An open duty is missed now, without waiting for its grace to run."""

    duty: Duty = field(validator=_must_be("a Duty", lambda duty: isinstance(duty, Duty)))


@frozen
class Renew:
    """A duty that was missed is owed again."""

    duty: Duty = field(validator=_must_be("a Duty", lambda duty: isinstance(duty, Duty)))


@frozen
class Penalise:
    """A fault. `call` and `cards` default to the reason's own."""

    reason: str = field(default="other", validator=_NAME)
    call: Text | None = field(default=None, converter=_maybe_text, validator=_CALL)
    cards: int | None = field(default=None, validator=_whole(0, 52, optional=True))
    who: tuple[int, ...] | None = field(default=None, converter=_seats, kw_only=True)
    linked: bool = field(default=False, validator=_FLAG, kw_only=True)


# The order of play


@frozen
class Skip:
    """Pass over so many players when the turn next moves on."""

    count: int = field(default=1, validator=_whole(0, 1000))


@frozen
class Again:
    """The player who has the turn keeps it for another move."""


@frozen
class Reverse:
    """Play goes the other way round."""


@frozen
class Hurry:
    """The next turn has this many seconds."""

    seconds: float = field(validator=_seconds())


@frozen
class SitOut:
    """The player takes no turn until they do something."""

    who: tuple[int, ...] | None = field(default=None, converter=_seats, kw_only=True)


# Cards


@frozen
class Take:
    """Take cards from the stock now. It is neither a move nor a penalty."""

    count: int = field(default=1, validator=_whole(0, 52))
    who: tuple[int, ...] | None = field(default=None, converter=_seats, kw_only=True)


@frozen
class Debt:
    """The next player owes these cards, on top of those of this kind that the player owed."""

    count: int = field(validator=_whole(0, 52))
    kind: str = field(validator=_NAME)


@frozen
class Move:
    """Move a card, firing nothing. A place is a seat, "stock", "discard" or the name of a face-up pile."""

    source: Place = field(validator=_PLACE)
    target: Place = field(validator=_PLACE)
    card: Card | None = field(default=None, converter=_maybe_card)


@frozen
class Swap:
    """Two players exchange hands."""

    seat: int = field(validator=_SEAT)
    other: int = field(validator=_SEAT)


@frozen
class Show:
    """Show the table these cards of a hand, or all of it."""

    cards: tuple[Card, ...] = field(default=(), converter=_cards)
    who: tuple[int, ...] | None = field(default=None, converter=_seats, kw_only=True)


@frozen
class Hide:
    """A hand lies face down, hidden from its holder, until their turn or until it changes."""

    who: tuple[int, ...] | None = field(default=None, converter=_seats, kw_only=True)


@frozen
class Follow:
    """This is the suit to follow until the top card is covered."""

    suit: str = field(validator=_must_be(_SUIT, SUIT_NAMES.get))


@frozen
class Reshuffle:
    """Shuffle the discard, less its top cards, into the stock."""


@frozen
class AsIfPlayed:
    """The top card fires its rules as if this player had just laid it."""

    who: tuple[int, ...] | None = field(default=None, converter=_seats, kw_only=True)


# Memory, time and other rules


@frozen
class Remember:
    """Keep a value in the rule's `memory`: for good, for so many turns after this one, or so many seconds."""

    key: str = field(validator=_NAME)
    value: Any = field(default=True, converter=_plain)
    turns: int | None = field(default=None, validator=_whole(0, 10_000, optional=True), kw_only=True)
    seconds: float | None = field(default=None, validator=_seconds(optional=True), kw_only=True)


@frozen
class Alarm:
    """Have this rule's `alarm_rang` called later. It replaces the rule's alarm of the same name."""

    name: str = field(validator=_NAME)
    seconds: float = field(validator=_seconds())


@frozen
class Announce:
    """A table event: everyone reads `words`, and every rule's `table_event` gets `name`."""

    name: str = field(validator=_NAME)
    words: Text = field(converter=_text, validator=_WORDS)


@frozen
class Suspend:
    """For the next turns, suspend the rules with one of `tags` (none: all), bar those with one of `keep`."""

    tags: frozenset[str] = field(default=(), converter=_tags)
    keep: frozenset[str] = field(default=(), converter=_tags, kw_only=True)
    turns: int = field(default=1, validator=_whole(1, 100), kw_only=True)


@frozen
class Proposal:
    """An effect that a rule has returned and that is yet to be applied."""

    effect: "Effect"
    rule: str
    tags: frozenset[str]


@frozen
class Cancel:
    """Another rule's effect does not apply."""

    proposal: Proposal = field(validator=_must_be("a Proposal", lambda it: isinstance(it, Proposal)))


# Points of order, and going out


@frozen
class StopPlay:
    """Open a point of order in the player's name, for this long at most."""

    seconds: float = field(default=90, validator=_seconds())


@frozen
class ResumePlay:
    """End the point of order."""


@frozen
class Reward:
    """The player may "invent" one more rule while out, or may "repeal" one instead of inventing.

    They are told the phrase with which to `announce` their rule, and the gesture with which to `decline`.
    """

    right: Literal["invent", "repeal"] = field(
        default="invent", validator=_must_be("'invent' or 'repeal'", ("invent", "repeal").count)
    )
    announce: Text | None = field(default=None, converter=_maybe_text, validator=_CALL, kw_only=True)
    decline: Text | None = field(default=None, converter=_maybe_text, validator=_CALL, kw_only=True)


@frozen
class ComeBack:
    """A player who is out takes a new hand. With `enact`, only if they have a rule ready: it binds."""

    enact: bool = field(default=False, validator=_FLAG)


Effect = (
    Say | Do | Miss | Renew | Penalise
    | Skip | Again | Reverse | Hurry | SitOut
    | Take | Debt | Move | Swap | Show | Hide | Follow | Reshuffle | AsIfPlayed
    | Remember | Alarm | Announce | Suspend
    | StopPlay | ResumePlay | Reward | ComeBack
)  # fmt: skip
