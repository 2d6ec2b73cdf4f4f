"""A made-up moment. Whatever a word reads from it is a fact for the search to decide."""

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, cast

from attrs import frozen

from brelan import Text
from brelan.cards import card_name
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.supposing.memory import Reach
from brelan_mao._builder.supposing.search import Fact, Facts
from brelan_mao._builder.word import CARD, PERSON, PHRASE, PLACES, TIME_CAUGHT, Thing, counted
from brelan_mao._card import Card
from brelan_mao._effects import Remember
from brelan_mao._facts import Happening
from brelan_mao._scene import Scene

PLAYER = 0
"""The others are known by how many seats on they are. They are never taken to be the same person."""
PILE = ("card", "below", "two-below", "three-below")
_SEATS = 1000
_DEALER = 100
_HAND_SIZES = (5, 4, 6, 3, 7, 2, 1, *range(8, 100))
_PLAYERS = (4, 3, 5, 2, *range(6, 13), 1, 0)
# A rule may count the letters of a name.
_NAMES = (
    "Ana",
    "Cleo",
    "Jo",
    "Karim",
    "Sophie",
    "Camille",
    "007",
    *("A" * length for length in range(1, 65)),
)
_HOLDING_CARDS = ("draw", "turn", "timeout", "deal")
_IN_TURN = ("turn", "deal")
_MOVES = {
    "played": Text("a play", "une carte jouée"),
    "drew": Text("a draw", "une pioche"),
    "timed_out": Text("a timeout", "un temps écoulé"),
}
_HOLDERS = {
    PLAYER: Text("{n} in hand", "{n} en main"),
    1: Text("the next player holds {n}", "le suivant a {n}"),
    _SEATS - 1: Text("the previous player holds {n}", "le précédent a {n}"),
    _DEALER: Text("the dealer holds {n}", "le donneur a {n}"),
}
_ANOTHER_HOLDER = Text("another holds {n}", "un autre a {n}")


class Unknown(Exception):
    """A word has read something that is not made up here."""


@frozen
class Setting:
    """What the moments of one search have in common."""

    when: str
    reach: Reach
    cards: Sequence[Card]
    """Those that a place may have, in the order in which to try them."""
    names: dict[str, Text | None]
    """What the occasion may be called: a penalty's reason, an event's name."""
    cards_sought: int
    """How many conditions look for a card in the hand. So many cards can satisfy them all."""


def card_fact(place: str, setting: Setting) -> Fact:
    cards: Sequence[Card | None] = setting.cards
    is_to_come = setting.when == "deal" and place in (*PILE[1:], "own", "drawn", "received")
    if is_to_come or (place == "kept" and not setting.reach.has("remember")):
        cards = [None]
    elif place != "card" and (place, setting.when) != ("received", "receive"):
        cards = [*cards, None]

    def tell(card: Card | None) -> Text | None:
        if place in PILE:
            return None
        name = Text("none", "aucune") if card is None else card_name(card)
        return Text("{place}: {card}", "{place} : {card}").format(place=PLACES[place], card=name)

    return Fact(place, cards, tell)


def _either(name: str, values: Sequence[Any], usual: Text, other: Text) -> Fact:
    return Fact(name, values, lambda value: usual if value == values[0] else other)


def _counting(name: str, values: Sequence[int], told: Text, thing: Thing) -> Fact:
    return Fact(name, values, lambda number: told.format(n=counted(number, thing)))


class _Hand:
    """Only its size is made up, but for the few cards that a condition looks for."""

    def __init__(self, facts: Facts, setting: Setting, seat: int, *, searched: bool) -> None:
        self._facts = facts
        self._setting = setting
        self._seat = seat
        self._searched = searched

    def __len__(self) -> int:
        if self._is_empty():
            return 0
        told = _HOLDERS.get(self._seat, _ANOTHER_HOLDER)
        return int(self._facts[_counting(f"hand {self._seat}", _HAND_SIZES, told, CARD)])

    def _is_empty(self) -> bool:
        """Apart from the size, so that looking through a hand does not try every size."""
        when = self._setting.when if self._seat == PLAYER else ""
        values = [True] if when == "out" else [False] if when in _HOLDING_CARDS else [False, True]
        told = _HOLDERS.get(self._seat, _ANOTHER_HOLDER)
        fact = Fact(
            f"empty {self._seat}", values, lambda none: told.format(n=counted(0, CARD)) if none else None
        )
        return bool(self._facts[fact])

    def __reversed__(self) -> NoReturn:
        raise Unknown

    def __iter__(self) -> Iterator[Card]:
        if not self._searched:
            raise Unknown
        cards = self._setting.cards
        held = Text("holds: {card}", "a en main : {card}")
        for number in range(0 if self._is_empty() else self._setting.cards_sought):
            if number and number >= len(self):
                return
            yield self._facts[Fact(f"held {number}", cards, lambda card: held.format(card=card_name(card)))]


class _Moves:
    """The last few moves can be asked for, but not the whole deal's."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def __getitem__(self, latest: slice) -> list[Happening]:
        return [Happening(self._facts[self._fact(back)], 1, None, "", 0, 0) for back in range(latest.stop)]

    @staticmethod
    def _fact(back: int) -> Fact:
        told = Text("after {it}", "après {it}") if back == 0 else Text("before that {it}", "avant, {it}")
        return Fact(f"move {back}", list(_MOVES), lambda kind: told.format(it=_MOVES[kind]))

    def __iter__(self) -> NoReturn:
        raise Unknown


class _Table:
    """Stands for a `Scene`."""

    turns = 0

    def __init__(self, facts: Facts, when: str) -> None:
        self._facts = facts
        self._when = when

    def __getattr__(self, name: str) -> NoReturn:
        raise Unknown

    def after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % _SEATS

    def name(self, seat: int) -> str:
        names = _NAMES if seat == PLAYER else (*_NAMES[1:], _NAMES[0])
        told = Text("named {name}", "s’appelle {name}")
        fact = Fact(f"name {seat}", names, lambda name: told.format(name=name) if seat == PLAYER else None)
        return str(self._facts[fact])

    @property
    def seats(self) -> tuple[int, ...]:
        sizes = _PLAYERS[:-1] if self._when in ("play", "draw", "turn") else _PLAYERS
        return tuple(range(self._facts[_counting("players", sizes, Text("{n}"), PERSON)]))

    bound = seats

    @property
    def dealer(self) -> int:
        seats = [PLAYER] if self._when == "deal" else [_DEALER, PLAYER]
        told = {PLAYER: Text("the dealer", "le donneur"), _DEALER: Text("not the dealer", "pas le donneur")}
        return int(self._facts[Fact("dealer", seats, told.get)])

    @property
    def die(self) -> int:
        return int(
            self._facts[
                Fact("die", range(1, 7), lambda n: Text("the die shows {n}", "le dé fait {n}").format(n=n))
            ]
        )

    @property
    def history(self) -> list[Happening]:
        """Only the player's penalties in this turn are read from it."""
        counts = range(self._when in ("penalty", "missed"), 100)
        told = Text("penalised {n} in this turn", "{n} dans ce tour")
        count = self._facts[_counting("penalties", counts, told, TIME_CAUGHT)]
        return [Happening("penalty", PLAYER, None, "", 0, self.turns)] * int(count)


class MadeUp(Moment):
    """Its other fields are left unset, so that reading one comes to `__getattr__`."""

    corrected = True

    def __init__(self, facts: Facts, setting: Setting, *, searching_hand: bool = False) -> None:
        self._facts = facts
        self._setting = setting
        self._searching_hand = searching_hand
        self.when = setting.when
        self.table = cast(Scene, _Table(facts, setting.when))
        self.seat = PLAYER
        self.topic = self.address = self.label = ""
        self.acting = self.echo = self.rolled = False
        self.changed = {}

    def __getattr__(self, name: str) -> Any:
        if name == "name":
            return self._facts[Fact("name", list(self._setting.names), self._setting.names.get)]
        if name == "owed":
            owes = Text("owes {n}", "doit {n}")
            return self._facts[_counting("owed", range(100), owes, PHRASE)]
        if name == "in_turn":
            values = [True] if self.when in _IN_TURN else [True, False]
            out_of_turn = Text("out of turn", "hors de son tour")
            return self._facts[_either("in turn", values, Text("in turn", "à son tour"), out_of_turn)]
        if name == "cards" and self.when not in ("draw", "penalty", "missed", "receive"):
            return None
        raise Unknown

    def card_at(self, depth: int) -> Card | None:
        return self.card_in(PILE[depth], PLAYER)

    def card_in(self, place: str, seat: int) -> Card | None:
        is_a_players = place in ("highest", "lowest", "drawn", "received", "own")
        if (is_a_players and seat != PLAYER) or (place == "kept" and "card" in self.changed):
            raise Unknown
        if place in ("highest", "lowest") and not self.hand(seat):
            return None
        return cast(Card | None, self._facts[card_fact(place, self._setting)])

    def hand(self, seat: int) -> list[Card]:
        return cast(list[Card], _Hand(self._facts, self._setting, seat, searched=self._searching_hand))

    def playable(self, seat: int) -> NoReturn:
        raise Unknown

    def this_deal(self) -> NoReturn:
        raise Unknown

    def earlier_moves(self) -> list[Happening]:
        return [] if self.when == "deal" else cast(list[Happening], _Moves(self._facts))

    def keep(self, key: str, value: object, lasts: str, *, late: bool = False) -> Remember:
        self.changed[key] = value
        return Remember(key, None)

    def kept(self, key: str, default: Any = 0) -> Any:
        if (fact := self._setting.reach.fact(key, PLAYER)) is None:
            raise Unknown
        return self._facts[fact] or default
