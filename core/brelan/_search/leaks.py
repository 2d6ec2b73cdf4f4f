"""Finding the secrets that a game keeps outside its places, where dealing again would not reach them.

A game is played at random, and steps are made again in twins: with other cards in the places that one
seat cannot see, another move, or other luck. If the seat is told the very same things in a twin, it cannot
tell the two apart. What its bot would be given must then be the same too; a field that differs is a secret.

Only games of its own making are played here, so what is found says nothing about any real table.
"""

from collections.abc import Callable, Iterator, MutableSequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

import attrs

from brelan._errors import Refused
from brelan._game.chance import CountedChance
from brelan._game.offers import Action
from brelan._game.parts import part_fields
from brelan._game.table import Table
from brelan._packing import pack
from brelan._search.simulation import Simulation
from brelan._search.unseen import places_in

_STARTS_EVERY = 40
_ANY_STEP_EVERY = 20
_STEPS_A_TRIAL = 25
"""Twins are dear, and mostly kept for steps that change a plain field. So many steps earn it a trial."""
_MOVES_LISTED = 8


class Leak(NamedTuple):
    """A field of the game, or else a rule's memory."""

    name: str
    is_rule: bool = False


class _TwinChance(CountedChance):
    """It shuffles as its original does, but swaps the `unseen` cards about. Its other luck is `luck`'s."""

    __slots__ = ("_luck", "_pack", "_unseen")

    def __init__(self, secret: bytes, luck: int, cards: set[str], unseen: set[str]) -> None:
        super().__init__(secret)
        self._luck = Random(luck)
        self._pack = cards
        self._unseen = unseen

    def below(self, limit: int) -> int:
        return self._luck.randrange(limit)

    def random(self) -> float:
        return self._luck.random()

    def shuffle(self, items: MutableSequence[Any]) -> None:
        if not all(isinstance(item, str) and item in self._pack for item in items):
            self._luck.shuffle(items)
            return
        super().shuffle(items)
        _swap_about(
            [(items, at) for at, card in enumerate(items) if card in self._unseen], Random(self.draws)
        )


def _swap_about(slots: list[tuple[MutableSequence[Any], int]], random: Random) -> None:
    cards = [items[at] for items, at in slots]
    random.shuffle(cards)
    for (items, at), card in zip(slots, cards, strict=True):
        items[at] = card


def _cards(position: Simulation, unseen_by: int | None = None) -> set[str]:
    return {
        card
        for place in places_in(position.game)
        for card, mask in zip(place.cards, place.seen, strict=True)
        if unseen_by is None or not mask >> unseen_by & 1
    }


def _swap_hidden_cards(position: Simulation, seat: int, among: set[str], random: Random) -> None:
    """Two at a time, so that each stays where it is known that it may be."""
    slots = [
        (place, at)
        for place in places_in(position.game)
        for at, (card, mask) in enumerate(zip(place.cards, place.seen, strict=True))
        if card in among and not mask >> seat & 1
    ]
    random.shuffle(slots)
    for (one, at), (other, there) in zip(slots[::2], slots[1::2], strict=False):
        if one.cards[at] not in other.lacks and other.cards[there] not in one.lacks:
            one.cards[at], other.cards[there] = other.cards[there], one.cards[at]


def _told(position: Simulation, seat: int) -> bytes:
    events = [event for audience, event in position.events if audience is None or seat in audience]
    return pack([events, position.view(seat), position.offers(seat), position.turn, position.finished])


def _contents(position: Simulation) -> dict[Leak, object]:
    game: Any = position.game
    fields = {Leak(field.name): getattr(game, field.name) for field in attrs.fields(type(game))}
    return fields | {Leak(rule.name, is_rule=True): rule.memory for rule in game.table.rules}


def _given(position: Simulation, seat: int) -> dict[Leak, object]:
    return _contents(position.deal_again(seat, Random(0)))


def _differences(real: Simulation, twins: Iterator[Simulation], seat: int) -> Iterator[Leak]:
    told = _told(real, seat)
    given = None
    for twin in twins:
        if _told(twin, seat) == told:
            given = given or _given(real, seat)
            yield from (leak for leak, value in _given(twin, seat).items() if given.get(leak) != value)


class _Prober:
    def __init__(self, like: Simulation, random: Random, trials: int) -> None:
        self._random = random
        self.first = like.copy(setting=attrs.evolve(like.setting, table_class=Table)).new_game(0)
        self._pack = _cards(self.first)
        parts = {Leak(field.name) for field in part_fields(like.game.__class__)}
        self._trials_left = {leak: trials for leak in _contents(self.first) if leak not in parts}

    def _is_worth_trying(self, before: Simulation, after: Simulation) -> bool:
        was, now = _contents(before), _contents(after)
        changed = [
            leak for leak, left in self._trials_left.items() if left and was.get(leak) != now.get(leak)
        ]
        for leak in changed:
            self._trials_left[leak] -= 1
        return bool(changed)

    def _chances(self) -> Callable[..., _TwinChance]:
        secret = self._random.randbytes(32)
        luck = self._random.getrandbits(32)
        return lambda unseen=frozenset(), other_luck=0: _TwinChance(
            secret, luck + other_luck, self._pack, unseen
        )

    def start(self, seat: int) -> Iterator[Leak]:
        chance = self._chances()
        real = self.first.start_again(chance())
        unseen = _cards(real, seat) | (self._pack - _cards(real))
        twins = (self.first.start_again(each) for each in (chance(unseen), chance(other_luck=1)))
        return _differences(real, twins, seat)

    def step(self, before: Simulation, seat: int, anyway: bool) -> tuple[Simulation, set[Leak]]:
        """Make a move at random. Where there is none to make, the next game begins."""
        moves = before.moves(most=_MOVES_LISTED)
        if not moves:
            return self.first.new_game(self._random.getrandbits(32)), set()
        move = self._random.choice(moves)
        chance = self._chances()
        real = before.copy(chance())
        real.play(move)
        if not (self._is_worth_trying(before, real) or anyway):
            return real, set()
        unseen = _cards(real, seat)

        def twins() -> Iterator[Simulation]:
            swapped = before.copy(chance(unseen))
            _swap_hidden_cards(swapped, seat, unseen, self._random)
            tries: list[tuple[Simulation, Action]] = [
                (swapped, move),
                (before.copy(chance(other_luck=1)), move),
            ]
            if before.turn[0] != seat:
                tries.append((before.copy(chance()), self._random.choice(moves)))
            for twin, its_move in tries:
                with suppress(Refused):
                    twin.play(its_move)
                    yield twin

        return real, set(_differences(real, twins(), seat))


def find_leaks(like: Simulation, steps: int, seed: int = 0) -> list[Leak]:
    """The secrets that show in so many steps of games with this position's seats, options and rules."""
    random = Random(seed)
    prober = _Prober(like, random, trials=1 + steps // _STEPS_A_TRIAL)
    position = prober.first
    found: set[Leak] = set()
    for step in range(steps):
        seat = random.choice(like.seats)
        if step % _STARTS_EVERY == 0:
            found.update(prober.start(seat))
        position, leaks = prober.step(position, seat, anyway=step % _ANY_STEP_EVERY == 0)
        found |= leaks
    return sorted(found)
