"""A table as commands change it: its stored state, with its game and its rules brought to life."""

from collections.abc import Callable
from typing import Any, Protocol

from brelan._bounds import bounds_lifted
from brelan._errors import Refused, Unrecoverable
from brelan._game.bot import Bot, Level
from brelan._game.chance import CountedChance
from brelan._game.clocks import AWAY, Clocks
from brelan._game.game import Game, options_class
from brelan._game.options import Options, check_bounds
from brelan._game.parts import winners_of
from brelan._game.table import Audience, Player, Table
from brelan._game.turn import Turn
from brelan._packing import pack, unpack
from brelan._rules.rule import Rule
from brelan._rules.rule_set import Change, RuleSet, RulesState
from brelan._rules.rulebook import RuleSource
from brelan._rules.rules import Rules
from brelan._search.levels import own_bots
from brelan._search.simulation import Simulation
from brelan._table.reading import begin_reading
from brelan._table.state import Job, TableState, Ticket
from brelan._text import Text
from brelan._typed import from_accepted, from_data, from_saved, to_data


class CodeSource(RuleSource, Protocol):
    """Where a table finds its game and its bots, as well as its rules."""

    def game(self, name: str) -> type[Game[Any]]: ...

    def level(self, game: str, name: str) -> Level: ...

    def bot(self, game: str, level: Level) -> Bot: ...


class TableModel:
    __slots__ = (
        "chance",
        "changed_hands",
        "events",
        "game",
        "game_class",
        "moved",
        "on_event",
        "on_remark",
        "options",
        "rule_set",
        "source",
        "state",
        "table",
        "table_changed",
    )  # fmt: skip

    def __init__(self, state: TableState, source: CodeSource) -> None:
        self.state = state
        self.source = source
        self.game_class = source.game(state.game)
        with bounds_lifted():
            self.options: Options = from_accepted(state.options, options_class(self.game_class))
        self.events: list[tuple[Audience, bytes]] = []
        """Those of the current step."""
        self.table_changed = False
        """Whether the current step changed more than the game's own state: seats, options, rules or phase."""
        self.moved: dict[int, int] = {}
        """The players whom the current step gave other seats: from the old number to the new."""
        self.changed_hands: list[int] = []
        """The seats that the current step gave to another person."""
        self.on_event: Callable[[Audience, bytes], None] | None = None
        """Lets `brelan check` look at the game at the very moment of each event."""
        self.on_remark: Callable[[Text], None] | None = None
        """Only a replay listens to remarks."""
        self.chance = CountedChance(state.secret, state.draws)
        self.rule_set = RuleSet(
            source, state.game, state.rules, waits=self.game_class.rules_wait, on_change=self._rules_changed
        )
        clocks = Clocks(state.clocks)
        turn = Turn(state.turn, clocks, lambda: self.options.turn_seconds)
        self.table = Table(self, state.players, turn, clocks, self.chance, Rules(self.rule_set))
        if state.played_version is None:
            state.played_version = state.game_version
        self.game: Game[Any] | None = None
        if state.game_state is not None:
            self.attach_game(from_saved(self._migrated(state.game_state), self.game_class))
        # These two now live in the objects above, until `save` gathers them again.
        state.game_state = None
        state.rules = RulesState()

    @classmethod
    def restore(cls, saved: bytes, source: CodeSource) -> "TableModel":
        return cls(from_saved(unpack(saved), TableState), source)

    def save(self) -> bytes:
        self.state.draws = self.chance.draws
        return pack(
            to_data(self.state)
            | {
                "rules": to_data(self.rule_set.save()),
                "game_version": self.game_class.version,
                "game_state": None if self.game is None else to_data(self.game),
            }
        )

    def _migrated(self, fields: dict[str, Any]) -> dict[str, Any]:
        saved = self.state.game_version
        installed = self.game_class.version
        if saved > installed:
            raise Unrecoverable(f"it was saved by a newer {self.state.game} (state {saved}, not {installed})")
        for version in range(saved, installed):
            fields = self.game_class.migrate(fields, version)
        return fields

    def attach_game(self, game: Game[Any]) -> None:
        self.game = game
        game.table = self.table
        game.options = self.options

    @property
    def running(self) -> Game[Any] | None:
        """The game, from its start to its finish."""
        return self.game if self.state.phase == "playing" else None

    def position(self) -> Simulation:
        """A copy of the game, secrets and all, to play on away from the table."""
        if self.game is None:
            raise Refused("bad_request", Text("The game has not started.", "La partie n’a pas commencé."))
        state = self.state
        position = Simulation.of(self.game, state.turn, state.clocks, self.rule_set, self.chance)
        if state.phase == "finished":
            position.mark_finished(state.winners)
        return position

    def read_options(self, chosen: dict[str, Any]) -> Options:
        """The table's options with these changes. Only the changes are held to today's bounds."""
        cls = options_class(self.game_class)
        with bounds_lifted():
            from_data(self.state.options | chosen, cls, "options")  # refuses what is wrong
            options = from_accepted(self.state.options | chosen, cls)  # the very values that a restart gives
        check_bounds(options, chosen)
        self.game_class.check_options(options)
        return options

    def player(self, seat: int) -> Player:
        if not 0 <= seat < len(self.state.players) or self.state.players[seat].gone:
            raise Refused(
                "not_found",
                Text("Nobody has seat {seat}.", "Personne n’occupe la place {seat}.").format(seat=seat),
            )
        return self.state.players[seat]

    def names(self) -> list[str]:
        """By seat, with those that were given up."""
        return [player.name for player in self.state.players]

    @property
    def default_bot(self) -> str:
        return next(iter(own_bots(self.game_class)))

    def bot_seats(self) -> dict[int, str]:
        """The seats that a bot plays now, with its level."""
        if self.state.phase != "playing":
            return {}
        return {
            seat: player.bot or self.default_bot
            for seat, (player, ticket) in enumerate(zip(self.state.players, self.state.tickets, strict=True))
            if not player.gone
            and (player.bot or ticket.stand_in or (player.away and not self.game_class.drop_in))
        }

    # What a game may ask through its `Table`

    @property
    def now(self) -> float:
        return self.state.clocks.now

    @property
    def version(self) -> int:
        return self.state.played_version or self.game_class.version

    def add_event(self, audience: Audience, event: bytes) -> None:
        self.events.append((audience, event))
        if self.on_event is not None:
            self.on_event(audience, event)

    def add_remark(self, words: Text) -> None:
        if self.on_remark is not None:
            self.on_remark(words)

    def wait_for_readers(self, timer: str, longest: float, label: Text | None) -> None:
        begin_reading(self.state, timer, longest, label)

    def stand_in(self, seat: int) -> None:
        self.state.tickets[seat].stand_in = True
        self.table_changed = True

    def finish(self, winners: list[int] | None = None) -> None:
        game = self.running
        state = self.state
        if state.phase == "finished":
            return
        state.phase = "finished"
        state.paused = False
        self.table_changed = True
        if game is not None:
            game.closing()
            state.winners = winners_of(game) if winners is None else winners
            if state.winners is not None:
                self.table.emit("won", seats=state.winners)
        self.table.turn.give()
        state.clocks.deadlines.clear()
        state.clocks.frozen.clear()
        state.jobs.clear()
        self.table.emit("finished")

    def give_up(self, seat: int) -> None:
        player = self.state.players[seat]
        player.gone = True
        self.state.tickets[seat] = Ticket()
        self.table_changed = True
        self.table.clocks.cancel(f"{AWAY}{seat}")
        self.table.emit("left", seat=seat, name=player.name)
        if game := self.running:
            game.gone(seat)
            self.table.turn.sit_out(seat)

    def start_job(self, name: str, function: str, data: bytes) -> None:
        self.state.jobs_started += 1
        self.state.jobs[name] = Job(self.state.jobs_started, function, data)

    def _rules_changed(self, rule: Rule | None, change: Change) -> None:
        self.table_changed = True
        if rule is None or (game := self.running) is None:
            return
        named: dict[str, Any] = {} if game.secret_rules else {"rule": rule.name}
        if change in ("added", "reloaded"):
            self.table.emit("rule_added", **named | ({"again": True} if change == "reloaded" else {}))
            game.rule_added(rule)
        else:
            self.table.emit("rule_removed", **named)
            game.rule_removed(rule, change == "failed")
