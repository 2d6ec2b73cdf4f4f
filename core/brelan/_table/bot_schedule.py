"""When each bot at a table is to think, and when to move. The thinking itself is done elsewhere.

A bot goes round four states:

    stale       something happened that it has not seen. `next_to_think` picks it, if it has an offer
    thinking    from `question` to `decided`. What happens meanwhile makes it stale again
    due         it has a move to make, or wants to be woken, at the time `due`. `take_move` ends this
    idle        none of these: it waits for the next event
"""

from typing import Any, NamedTuple

from attrs import define, field

from brelan._errors import Lacking
from brelan._game.bot import Decision, Level
from brelan._packing import pack
from brelan._table.command import Command
from brelan._table.play_commands import Act, SimpleMove
from brelan._table.question import Question, question_for
from brelan._table.stepper import Stepper
from brelan._table.updates import Step
from brelan._table.views import NO_OFFERS

_CHAT = pack("kind") + pack("chat")
_SOONEST_WAKE = 0.05
_MAX_UNREAD = 5000


@define(eq=False)
class BotSeat:
    seat: int
    level: str
    missed: int | None
    """The last step of the journal that it has yet to be told about."""
    memory: Any = None
    version: Level | None = None
    """The code that made its memory, which it keeps to if its pack is upgraded."""
    events: list[bytes] = field(factory=list)
    stale: bool = True
    """Something happened since it last thought."""
    move: Command | None = None
    due: float | None = None
    moves: int = 0
    thinking: bool = False

    def plan(self, move: Command | None, due: float | None) -> None:
        self.move = move
        self.due = due

    def recall(self, past: list[bytes]) -> None:
        """Give it the events that it `missed`, ahead of those that came since."""
        self.events[:0] = past
        self.missed = None


class DueBot(NamedTuple):
    at: float
    bot: BotSeat


class BotSchedule:
    __slots__ = ("_stepper", "seats")

    def __init__(self, stepper: Stepper) -> None:
        self._stepper = stepper
        self.seats: dict[int, BotSeat] = {}
        self._recount()

    def _recount(self) -> None:
        levels = self._stepper.model.bot_seats()
        self.seats = {
            seat: self.seats.get(seat) or BotSeat(seat, level, self._stepper.number)
            for seat, level in levels.items()
        }

    def follow(self, step: Step) -> None:
        for bot in self.seats.values():
            events = step.seen_by(bot.seat)
            bot.events += events
            del bot.events[:-_MAX_UNREAD]
            if step.public or bot.seat in step.private or any(not e.startswith(_CHAT, 1) for e in events):
                bot.stale = True
        if step.table_changed:
            self._recount()

    def next_to_think(self) -> BotSeat | None:
        if self._stepper.state.paused:
            return None
        for bot in self.seats.values():
            if bot.stale:
                if self._stepper.views.private[bot.seat].get("actions") != NO_OFFERS:
                    return bot
                bot.stale = False
                bot.plan(None, None)
        return None

    def _installed(self, level: str) -> Level:
        """The game's default plays for a bot whose pack has gone, or is broken now."""
        model = self._stepper.model
        try:
            return model.source.level(model.state.game, level)
        except Lacking:
            return model.source.level(model.state.game, model.default_bot)

    def question(self, bot: BotSeat, at: float) -> Question:
        """What to ask a bot at this time. It is thinking from now until `decided`."""
        stepper = self._stepper
        seat = bot.seat
        if bot.version is None or bot.memory is None:
            bot.version = self._installed(bot.level)
        question = question_for(stepper, seat, bot.version, bot.events, at)
        question = question._replace(memory=bot.memory, stand_in=not stepper.state.players[seat].bot)
        if not bot.version.simulates:
            chance = stepper.model.chance.fork(f":bot:{seat}:{stepper.history.seq(seat)}:{bot.moves}")
            question = question._replace(seed=chance.below(1 << 62))
        bot.events = []
        bot.stale = False
        bot.thinking = True
        if self.seats.pop(seat, None):
            self.seats[seat] = bot  # to the back of the queue
        return question

    def decided(self, bot: BotSeat, decision: Decision | None, at: float) -> None:
        """Plan what a bot decided when asked at `at`. None means that it failed."""
        model = self._stepper.model
        pause = model.options.bot_seconds
        was_due = bot.due if bot.move else None
        bot.thinking = False
        bot.memory = None if decision is None else decision.memory
        if decision is None:
            bot.events = []
            bot.missed = self._stepper.number
            bot.plan(SimpleMove(bot.seat), at + pause)
        elif decision.action is not None:
            bot.plan(Act(bot.seat, decision.action, by_bot=True, told=True), at + pause * decision.pause)
        elif decision.wake is not None:
            bot.plan(None, at + max(decision.wake, _SOONEST_WAKE))
        elif model.game_class.out_of_turn:
            bot.plan(None, None)
        else:
            bot.plan(SimpleMove(bot.seat), at + pause)  # it has the turn, and the others are waiting
        # Thinking again must not put a move off for ever.
        if was_due is not None and bot.move and bot.due is not None:
            bot.due = min(bot.due, was_due)

    def was_refused(self, bot: BotSeat, at: float) -> None:
        """Asking again would only bring the same move, so this counts as a failure."""
        bot.stale = False
        self.decided(bot, None, at)

    def next_due(self) -> DueBot | None:
        if self._stepper.state.paused:
            return None
        ready = (bot for bot in self.seats.values() if not bot.stale and not bot.thinking)
        waiting = [DueBot(bot.due, bot) for bot in ready if bot.due is not None]
        return min(waiting, key=lambda due: due.at, default=None)

    def take_move(self, bot: BotSeat) -> Command | None:
        """The move that is due, or None if the bot only asked to be woken."""
        move = bot.move
        bot.plan(None, None)
        bot.moves += 1
        bot.stale = not isinstance(move, SimpleMove)
        return move
