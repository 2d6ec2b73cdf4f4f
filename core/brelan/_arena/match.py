"""One match: the same cards played once from each seating, so that the luck of the deal cancels out."""

import time
from typing import Any, NamedTuple

from attrs import define, frozen

from brelan._errors import Overrun, Refused, RuleFault, summary
from brelan._game.bot import RANDOM_BOT
from brelan._game.position import Outcome, read_outcome
from brelan._plugins.library import Library, current_library
from brelan._search.deals import DealCounter
from brelan._table.bot_schedule import BotSeat
from brelan._table.command import Command
from brelan._table.play_commands import Act, SimpleMove
from brelan._watchdog import TimeLimit
from brelan.testing import PracticeTable

RANDOM = "random"
_THINK_SECONDS = 30
_MOST_STEPS = 20_000


@frozen
class Contest:
    game: str
    bots: tuple[str, ...]
    """A level for each seat of the first seating."""
    preset: str | None
    rules: tuple[str, ...]
    options: dict[str, Any]
    whole_games: bool

    def seatings(self) -> list[tuple[str, ...]]:
        """Each turn of the table that seats the bots in a new way."""
        bots = self.bots
        return list(dict.fromkeys(bots[-turns:] + bots[:-turns] for turns in range(len(bots))))


@define
class Effort:
    """One bot's thinking, in CPU seconds."""

    moves: int = 0
    seconds: float = 0
    longest: float = 0


class Played(NamedTuple):
    seating: tuple[str, ...]
    result: Outcome
    efforts: list[Effort]


def arena_library(game: str) -> Library:
    """Random play is the yardstick, so every game has it here, even one that seats it at no table."""
    library = current_library()
    if RANDOM not in library.game(game).bots:
        library = library.fork()
        library.add_bot(game, RANDOM, RANDOM_BOT)
    return library


class ArenaTable(PracticeTable):
    """A real table, where any failure ends the contest: figures with a stand-in's moves would mislead."""

    def __init__(self, contest: Contest, seating: tuple[str, ...], seed: int) -> None:
        self._efforts = [Effort() for _ in seating]
        self._seating = seating
        self._culprit = "The game"
        super().__init__(
            contest.game,
            bots=seating,
            preset=contest.preset,
            rules=contest.rules,
            options=contest.options,
            seed=seed,
        )

    def play(self, whole_game: bool) -> Played:
        model = self._stepper.model
        deals = DealCounter(self.game, model.chance)
        first = deals.count(self.game, model.chance)

        def has_ended() -> bool:
            if self._stepper.number > _MOST_STEPS:
                raise Refused("bad_request", f"It has not ended after {_MOST_STEPS:,} steps.")
            return self.finished or (not whole_game and deals.count(self.game, model.chance) != first)

        try:
            ended = self.run(has_ended, seconds=float(1 << 30))
        except (Exception, SystemExit, Overrun) as error:
            why = f"It took more than {_THINK_SECONDS} s." if isinstance(error, Overrun) else summary(error)
            who = "A rule" if isinstance(error, RuleFault) else self._culprit
            raise Refused("plugin_failed", f"{who} failed. {why}") from None
        if not ended:
            raise Refused("plugin_failed", "The game came to a stop: no bot has a move, and no timer is set.")
        return Played(self._seating, read_outcome(self.view(), len(self._seating)), self._efforts)

    def _think(self, bot: BotSeat) -> None:
        self._culprit = f"The bot {bot.level!r}"
        began = time.process_time()
        with TimeLimit(_THINK_SECONDS):
            super()._think(bot)
        seconds = time.process_time() - began
        effort = self._efforts[bot.seat]
        effort.seconds += seconds
        effort.longest = max(effort.longest, seconds)
        self._culprit = "The game"

    def _apply(self, command: Command) -> None:
        try:
            super()._apply(command)
        except Refused:
            if isinstance(command, Act):
                self._culprit = f"The move {command.action} of the bot {self._seating[command.seat]!r}"
            raise
        if isinstance(command, Act | SimpleMove):
            self._efforts[command.seat].moves += 1


def play_match(contest: Contest, seed: int) -> list[Played]:
    try:
        with arena_library(contest.game).in_use():
            return [ArenaTable(contest, each, seed).play(contest.whole_games) for each in contest.seatings()]
    except Refused as refusal:
        raise Refused(refusal.code, f"With seed {seed}: {refusal}") from None
