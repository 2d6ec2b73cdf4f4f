"""The make-believe table on which a bot's shadow game is played: no clocks, audience or chance."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Any

from attrs import define, field

import brelan_mao._effects as effects
from brelan import Player, Rule, Rules
from brelan_mao._bots import unseen
from brelan_mao._verdicts import Allow

# The table tells everyone of these as they happen, so a bot has no need to work them out.
_SHOWN = (
    effects.Move, effects.Take, effects.Swap, effects.Show, effects.Hide, effects.Reshuffle, effects.Announce,
    effects.SitOut, effects.StopPlay, effects.ResumePlay, effects.Reward, effects.ComeBack,
    effects.NewCard, effects.Rotate, effects.Peek, effects.ShowDie, effects.Score, effects.GoOut,
)  # fmt: skip


def after(order: Sequence[int], seat: int, steps: int) -> int:
    """The seat so many places up the order, or down it. `seat` need not be in it."""
    if not order or not steps:
        return seat
    start = bisect_right(order, seat) - 1 if steps > 0 else bisect_left(order, seat)
    return order[(start + steps) % len(order)]


@define
class ShadowTurn:
    """What the engine needs of a `brelan.Turn`. It also notes how far the known rules moved the turn."""

    order: tuple[int, ...] = ()
    seats: tuple[int, ...] = ()
    last: int = -1
    direction: int = 1
    skips: int = 0
    once_more: bool = False
    steps: int = 1

    def __contains__(self, seat: object) -> bool:
        return seat in self.seats

    def give(self, *seats: int) -> None:
        self.seats = seats
        self.skips = 0
        self.once_more = False
        self.last = seats[0] if seats else self.last

    def after(self, seat: int, steps: int = 1) -> int:
        return after(self.order, seat, steps * self.direction)

    def advance(self) -> None:
        if self.once_more and self.last in self.order:
            self.seats = (self.last,)
            self.once_more = False
            self.steps = 0
        else:
            self.steps = 1 + self.skips
            self.give(*([self.after(self.last, self.steps)] if self.order else ()))

    def skip(self, count: int = 1) -> None:
        self.skips += count

    def again(self) -> None:
        self.once_more = True

    def reverse(self) -> None:
        self.direction *= -1

    def sit_out(self, seat: int) -> None:
        self.order = tuple(other for other in self.order if other != seat)
        if seat in self:
            self.advance()

    def sit_in(self, seat: int) -> None:
        self.order = tuple(sorted({*self.order, seat}))

    def stop_clock(self) -> None:
        """The real table keeps the time."""


class KnownRules:
    """The rules that a bot knows, less the effects that it is going to see for itself."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.has = rules.has
        self.withheld: list[object] = []
        self.guessing: list[tuple[str, str]] = []
        """Each rule that has had to guess, with the hook in which it did."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rules, name)

    def __iter__(self) -> Any:
        return iter(self._rules)

    def __contains__(self, name: object) -> bool:
        return name in self._rules

    def __getitem__(self, name: str) -> Rule:
        return self._rules[name]

    def call(self, hook: str, /, **arguments: Any) -> list[tuple[Rule, Any]]:
        kept: list[tuple[Rule, Any]] = []
        for rule, effect in self._watched(hook, **arguments):
            if not isinstance(effect, _SHOWN):
                kept.append((rule, effect))
                continue
            self.withheld.append(effect)
            if hook == "phrase_heard":
                kept.append((rule, Allow()))
        return kept

    def _watched(
        self, hook: str, /, *, skip: Callable[[Rule], bool] | None = None, **arguments: Any
    ) -> list[tuple[Rule, Any]]:
        guesses: dict[str, list[None]] = {}

        def before_each(rule: Rule) -> bool:
            unseen.guesses.set(guesses.setdefault(rule.name, []))
            return skip is not None and skip(rule)

        outer = unseen.guesses.set(None)
        try:
            return self._rules.call(hook, skip=before_each, **arguments)
        finally:
            unseen.guesses.reset(outer)
            self.guessing += [(name, hook) for name, made in guesses.items() if made]


@define
class ShadowTable:
    """A shadow game's `table`. It is its own `random` and `clocks` too."""

    simulated = True

    rules: KnownRules
    turn: ShadowTurn
    players: Sequence[Player]
    now: float
    made_for: object
    guessed: bool = field(default=False, init=False)
    """Whether a rule has rolled a die, which no player can see."""
    face: int | None = field(default=None, init=False)
    """What the die was seen to show, for the event that is being followed."""
    _label: str = field(default="", init=False)
    version: int = field(default=2, init=False)
    """A shadow game is never replayed from a journal."""

    @property
    def random(self) -> "ShadowTable":
        return self

    clocks = random

    @property
    def seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.gone]

    def fork(self, label: str) -> "ShadowTable":
        self._label = label
        return self

    def below(self, sides: int) -> int:
        if self.face is not None and self._label.endswith(":die"):
            return self.face - 1
        self.guessed = True
        unseen.note_guess()
        return sides // 2

    def _unseen(self, *arguments: object, **fields: object) -> None:
        """Nobody watches a shadow game."""

    emit = remark = shuffle = set = cancel = freeze = thaw = _unseen
