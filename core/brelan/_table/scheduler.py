"""What happens at a table that nobody asked for, and what is done when it fails.

A server and a `PracticeTable` both go through this, so a test sees what players would. Each brings its own
clock, and its own way to have bots think and jobs run.
"""

import math
from collections.abc import Callable

from brelan._errors import Refused
from brelan._game.offers import is_judged, match
from brelan._packing import unpack
from brelan._table.bot_schedule import BotSchedule, BotSeat
from brelan._table.command import Command
from brelan._table.host_commands import Pause
from brelan._table.play_commands import Act, JobDone, Timer
from brelan._table.state import Job
from brelan._table.stepper import Stepper
from brelan._table.views import NO_OFFERS

# Times are sums of floats, so one that is due may fall short by a hair.
SLACK = 1e-6


class Scheduler:
    """`step` applies a command at the present time, or raises `Refused`."""

    __slots__ = ("_on_refused_bot", "_step", "_stepper", "bots")

    def __init__(
        self,
        stepper: Stepper,
        step: Callable[[Command], None],
        on_refused_bot: Callable[[BotSeat, str], None] = lambda bot, why: None,
    ) -> None:
        self._stepper = stepper
        self._step = step
        self._on_refused_bot = on_refused_bot
        self.bots = BotSchedule(stepper)

    def has_work(self) -> bool:
        """Whether there is any timer, job or bot. Among people who play with no clock, there is none."""
        state = self._stepper.model.state
        return bool(state.clocks.deadlines or state.jobs or self.bots.seats)

    def next_due(self) -> float:
        """When a timer next runs out or a bot next acts, in the table's time. Infinity if never."""
        timer = self._stepper.next_timer()
        due = math.inf if timer is None else timer.at
        if self.bots.seats and (move := self.bots.next_due()):
            return min(due, move.at)
        return due

    def run_due(self, now: float) -> None:
        """Do one thing that is due, if anything is. A timer comes before a bot."""
        timer = self._stepper.next_timer()
        if timer is not None and timer.at <= now + SLACK:
            self._step_or_pause(Timer(timer.name, told=True))
            return
        move = self.bots.next_due()
        if move is not None and move.at <= now + SLACK:
            self._move_bot(move.bot, now)

    def end_job(self, name: str, job: Job, result: object) -> None:
        self._step_or_pause(JobDone(name, job.number, result))

    def _step_or_pause(self, command: Command) -> None:
        """If the game fails at what nobody asked for, trying again would fail for ever."""
        try:
            self._step(command)
        except Refused as refusal:
            if not self._stepper.contain:
                raise
            if (
                refusal.code in ("unavailable", "not_found", "rate_limited")
                or self._stepper.state.phase == "finished"
            ):
                return
            self._pause(f"The game failed at a {type(command).__name__}, so the table is paused.")

    def _pause(self, trouble: str) -> None:
        try:
            self._step(Pause(True, trouble))
        except Refused:
            return
        self._stepper.on_fault(None, trouble)

    def _move_bot(self, bot: BotSeat, now: float) -> None:
        move = self.bots.take_move(bot)
        if move is None:
            return
        try:
            self._step(move)
        except Refused:
            # The game's own simple move may find nothing to do. A bot's own choice should have been legal.
            if not isinstance(move, Act):
                return
            if not self._was_a_guess(move):
                if not self._stepper.contain:
                    raise
                self._on_refused_bot(bot, "its move was refused")
            self.bots.was_refused(bot, now)

    def _was_a_guess(self, move: Act) -> bool:
        """Where the game judges the cards, a bot has no way to know but to try."""
        offers = unpack(self._stepper.views.private.get(move.seat, {}).get("actions", NO_OFFERS))
        return any(is_judged(offer) and match([offer], move.action) for offer in offers)
