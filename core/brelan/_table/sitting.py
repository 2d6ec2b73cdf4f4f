"""Everything there is to know about one table, and its saved form."""

from typing import Any, Literal

from attrs import define, field

from brelan._errors import Refused, Unrecoverable
from brelan._game.game import Game, options_class
from brelan._game.options import Options
from brelan._game.rule import Rule
from brelan._packing import pack, unpack
from brelan._table.chance import Chance
from brelan._table.clocks import AWAY, Clocks, ClockState
from brelan._table.rulebook import Shelf
from brelan._table.rules import Change, Rules, RulesState
from brelan._table.table import Player, Table
from brelan._table.turn import Turn, TurnState
from brelan._typed import from_data, from_saved, to_data

SPECTATORS = -1
Audience = tuple[int, ...] | None


@define
class Ticket:
    """The core's own notes on a seat. `token` is a hash, and `n` counts its player's accepted actions."""

    token: bytes = b""
    connected: bool = False
    n: int = 0
    stand_in: bool = False


@define
class Job:
    number: int
    function: str
    data: bytes


@define
class State:
    """The stored form of a table. Fields may be added, with defaults; none may change its meaning."""

    code: str
    game: str
    secret: bytes
    host: bytes
    capacity: int
    options: dict[str, Any]
    preset: str | None = None
    private: bool = False
    phase: Literal["waiting", "playing", "finished"] = "waiting"
    paused: bool = False
    trouble: str | None = None
    rematch: str | None = None
    at: float = 0
    draws: int = 0
    players: list[Player] = field(factory=list)
    tickets: list[Ticket] = field(factory=list)
    turn: TurnState = field(factory=TurnState)
    clocks: ClockState = field(factory=ClockState)
    rules: RulesState = field(factory=RulesState)
    jobs: dict[str, Job] = field(factory=dict)
    jobs_started: int = 0
    game_version: int = 1
    game_state: dict[str, Any] | None = None


class Sitting:
    """A table's state, brought to life. `events` and the fields after it belong to the current step."""

    __slots__ = ("events", "game", "game_class", "options", "seats_changed", "state", "table")

    def __init__(self, state: State, shelf: Shelf) -> None:
        self.state = state
        self.game_class = shelf.game(state.game)
        self.options: Options = from_saved(state.options, options_class(self.game_class))
        self.events: list[tuple[Audience, bytes]] = []
        self.seats_changed = False
        self.table = table = Table(self)
        table.players = state.players
        table.clocks = Clocks(state.clocks)
        table.turn = Turn(state.turn, table.clocks, lambda: self.options.turn_seconds)
        table.random = Chance(state.secret, state.draws)
        table.rules = Rules(shelf, state.game, state.rules, self._rules_changed)
        self.game: Game[Any] | None = None
        if state.game_state is not None:
            self.seat_game(from_saved(self._migrated(state.game_state), self.game_class))
        state.game_state, state.rules = None, RulesState()

    @classmethod
    def restore(cls, saved: bytes, shelf: Shelf) -> "Sitting":
        return cls(from_saved(unpack(saved), State), shelf)

    def save(self) -> bytes:
        self.state.draws = self.table.random._counter
        return pack(
            to_data(self.state)
            | {
                "rules": to_data(self.table.rules._save()),
                "game_version": self.game_class.version,
                "game_state": None if self.game is None else to_data(self.game),
            }
        )

    def _migrated(self, fields: dict[str, Any]) -> dict[str, Any]:
        saved, installed = self.state.game_version, self.game_class.version
        if saved > installed:
            raise Unrecoverable(f"it was saved by a newer {self.state.game} (state {saved}, not {installed})")
        for version in range(saved, installed):
            fields = self.game_class.migrate(fields, version)
        return fields

    def seat_game(self, game: Game[Any]) -> None:
        self.game = game
        game.table, game.options = self.table, self.options

    @property
    def running(self) -> Game[Any] | None:
        """The game, from its start to its finish."""
        return self.game if self.state.phase == "playing" else None

    def read_options(self, chosen: dict[str, Any]) -> Options:
        options = from_data(chosen, options_class(self.game_class), "options")
        self.game_class.check_options(options)
        return options

    def player(self, seat: int) -> Player:
        if not 0 <= seat < len(self.state.players) or self.state.players[seat].gone:
            raise Refused("not_found", f"Nobody has seat {seat}.")
        return self.state.players[seat]

    def bot_seats(self) -> dict[int, str]:
        """The seats that a bot plays now, with its level."""
        if self.state.phase != "playing":
            return {}
        stand_in = next(iter(self.game_class.bots))
        return {
            seat: player.bot or stand_in
            for seat, (player, ticket) in enumerate(zip(self.state.players, self.state.tickets, strict=True))
            if not player.gone
            and (player.bot or ticket.stand_in or (player.away and not self.game_class.drop_in))
        }

    def finish(self) -> None:
        game, state = self.running, self.state
        if state.phase == "finished":
            return
        state.phase, state.paused, self.seats_changed = "finished", False, True
        if game is not None:
            game.closing()
        self.table.turn.give()
        state.clocks.deadlines.clear()
        state.clocks.frozen.clear()
        state.jobs.clear()
        self.table.emit("finished")

    def give_up(self, seat: int) -> None:
        player = self.state.players[seat]
        player.gone, self.state.tickets[seat], self.seats_changed = True, Ticket(), True
        self.table.clocks.cancel(f"{AWAY}{seat}")
        self.table.emit("left", seat=seat, name=player.name)
        if game := self.running:
            game.gone(seat)
            self.table.turn.sit_out(seat)

    def start_job(self, name: str, function: str, data: bytes) -> None:
        self.state.jobs_started += 1
        self.state.jobs[name] = Job(self.state.jobs_started, function, data)

    def _rules_changed(self, rule: Rule | None, change: Change) -> None:
        self.seats_changed = True
        if rule is None or (game := self.running) is None:
            return
        named: dict[str, Any] = {} if game.secret_rules else {"rule": rule.name}
        if change in ("added", "reloaded"):
            self.table.emit("rule_added", **named | ({"again": True} if change == "reloaded" else {}))
            game.rule_added(rule)
        else:
            self.table.emit("rule_removed", **named)
            game.rule_removed(rule, change == "failed")
