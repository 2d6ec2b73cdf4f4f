"""When each bot at a table is to think, and when to move. The thinking itself is done elsewhere."""

from typing import Any, NamedTuple

from attrs import define, field

from brelan._game.bot import Decision, Sight
from brelan._game.game import Game
from brelan._game.rule import RuleSpec
from brelan._packing import map_header, pack, unpack
from brelan._table.commands import Act, Command, SimpleMove
from brelan._table.croupier import Croupier
from brelan._table.views import NO_OFFERS, Step

_CHAT = pack("kind") + pack("chat")
_SOONEST_WAKE = 0.05
_MAX_UNREAD = 5000


class Question(NamedTuple):
    """What a worker needs to run a bot. Events and view are the very bytes that its seat is sent."""

    level: str
    memory: Any
    seat: int
    events: list[bytes]
    view: bytes
    seed: int
    now: float
    rules: list[RuleSpec]
    stand_in: bool

    def ask(self, game: type[Game[Any]]) -> Decision:
        events = [unpack(event, "en") for event in self.events]
        view = unpack(self.view, "en")
        sight = Sight(self.seat, events, view, self.seed, self.now, self.rules, self.stand_in)
        decision = game.bots[self.level].think(self.memory, sight)
        if not isinstance(decision, Decision):
            raise TypeError(f"a bot returns a Decision, not {type(decision).__name__}")
        return decision


@define(eq=False)
class BotSeat:
    seat: int
    level: str
    missed: int | None
    """The last step of the journal that it has yet to be told about."""
    memory: Any = None
    events: list[bytes] = field(factory=list)
    stale: bool = True
    """Something happened since it last thought."""
    move: Command | None = None
    due: float | None = None
    moves: int = 0
    thinking: bool = False


class Bots:
    __slots__ = ("_croupier", "seats")

    def __init__(self, croupier: Croupier) -> None:
        self._croupier = croupier
        self.seats: dict[int, BotSeat] = {}
        self._recount()

    def _recount(self) -> None:
        levels = self._croupier.sitting.bot_seats()
        self.seats = {
            seat: self.seats.get(seat) or BotSeat(seat, level, self._croupier.number)
            for seat, level in levels.items()
        }

    def follow(self, step: Step) -> None:
        for bot in self.seats.values():
            events = step.seen_by(bot.seat)
            bot.events += events
            del bot.events[:-_MAX_UNREAD]
            if step.public or bot.seat in step.private or any(not e.startswith(_CHAT, 1) for e in events):
                bot.stale = True
        if step.seats_changed:
            self._recount()

    def next_to_think(self) -> BotSeat | None:
        if self._croupier.state.paused:
            return None
        for bot in self.seats.values():
            if bot.stale:
                if self._croupier.views.private[bot.seat].get("actions") != NO_OFFERS:
                    return bot
                bot.stale, bot.move, bot.due = False, None, None
        return None

    def question(self, bot: BotSeat, at: float) -> Question:
        croupier, seat = self._croupier, bot.seat
        sitting, state = croupier.sitting, croupier.state
        game = sitting.game_class
        told = not game.secret_rules or game.bots[bot.level].knows_rules
        # A rule that a player's secretly replaced is still in force, for all that this bot may know.
        specs = [rule.spec for rule in sitting.table.rules]
        specs += [former.spec for former in sitting.table.rules._former if former.fault is None]
        known = [s for s in specs if not game.secret_rules or s.author == seat or (told and s.author is None)]
        rules = list({spec.name: spec for spec in reversed(known)}.values())[::-1]
        seed = sitting.table.random.fork(f":bot:{seat}:{croupier.history.seq(seat)}:{bot.moves}").below(
            1 << 62
        )
        entries = croupier.views.whole(seat)
        view = map_header(len(entries)) + b"".join(entries)
        events, bot.events, bot.stale, bot.thinking = bot.events, [], False, True
        if self.seats.pop(seat, None):
            self.seats[seat] = bot  # to the back of the queue
        now = state.clocks.now + at - state.at
        return Question(
            bot.level, bot.memory, seat, events, view, seed, now, rules, not state.players[seat].bot
        )

    def decided(self, bot: BotSeat, decision: Decision | None, at: float) -> None:
        """Plan what a bot decided when asked at `at`. None means that it failed."""
        pause, planned = self._croupier.sitting.options.bot_seconds, bot.due if bot.move else None
        bot.thinking = False
        if decision is None:
            bot.memory, bot.events, bot.missed = None, [], self._croupier.number
            bot.move, bot.due = SimpleMove(bot.seat), at + pause
        elif decision.action is not None:
            bot.move, bot.due = Act(bot.seat, decision.action, by_bot=True), at + pause * decision.pause
        elif decision.wake is not None:
            bot.move, bot.due = None, at + max(decision.wake, _SOONEST_WAKE)
        else:
            idle = not self._croupier.sitting.game_class.out_of_turn
            bot.move, bot.due = (SimpleMove(bot.seat), at + pause) if idle else (None, None)
        if decision is not None:
            bot.memory = decision.memory
        # Thinking again must not put a move off for ever.
        if planned is not None and bot.move and bot.due is not None:
            bot.due = min(bot.due, planned)

    def next_due(self) -> tuple[float, BotSeat] | None:
        if self._croupier.state.paused:
            return None
        ready = (bot for bot in self.seats.values() if not bot.stale and not bot.thinking)
        waiting = [(bot.due, bot) for bot in ready if bot.due is not None]
        return min(waiting, key=lambda entry: entry[0], default=None)

    def take_move(self, bot: BotSeat) -> Command | None:
        """The move that is due, or None if the bot only asked to be woken."""
        move, bot.move, bot.due = bot.move, None, None
        bot.moves += 1
        bot.stale = not isinstance(move, SimpleMove)
        return move
