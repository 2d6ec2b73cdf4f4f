"""Test a game or a rule on the real table, or a server plugin, with no socket and no sleep."""

import math
import os
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from attrs import evolve

from brelan._errors import Refused, Unrecoverable
from brelan._game.bot import Bot
from brelan._game.chance import secret_from
from brelan._game.game import Event, Game, View
from brelan._game.jobs import run_job
from brelan._game.offers import Action, check_offers
from brelan._game.past_names import add_sentences
from brelan._game.position import Position
from brelan._packing import pack, unpack
from brelan._plugins import rule_files
from brelan._plugins.entries import GAMES
from brelan._plugins.library import current_library
from brelan._plugins.packs import import_file
from brelan._rules.rule import RuleSpec
from brelan._search.levels import own_bots
from brelan._server_plugins.practice import PracticeServer
from brelan._table import door, host_commands, link_commands, play_commands, seat_commands, seating
from brelan._table.bot_schedule import BotSeat
from brelan._table.command import Command
from brelan._table.guard import NO_LIMIT
from brelan._table.hints import advice, adviser
from brelan._table.question import question_for
from brelan._table.record import seen_by
from brelan._table.recovery import Recovery
from brelan._table.result import GameResult, result_of
from brelan._table.scheduler import Scheduler
from brelan._table.setup import new_table
from brelan._table.state import SPECTATORS, Job
from brelan._table.stepper import SNAPSHOT_EVERY, Stepper
from brelan._table.updates import Splicer, Step
from brelan._table.views import NO_OFFERS
from brelan._typed import to_data
from brelan._watchdog import Watchdog

__all__ = ["PracticeServer", "PracticeTable"]

_NAMES = ("Ana", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gil", "Hana", "Ivo", "Jo", "Kim", "Lou")
_MAX_AT_ONCE = 200_000
_STEP_SECONDS = 0.25


class PracticeTable:
    """A table whose clock moves only when told. Wherever a seat reads, None is a spectator.

    `game` is a name or a class. A rule is a name, `{"name": ..., "params": ...}`, the path of a `.toml` or
    `.py` file, a `RuleSpec`, or a module, class or object with hooks. `players` is a number or their names.
    `bots` are seated after them: each is one of the game's levels, or a `Bot` of your own.

    A plugin's exception, or a malformed offer, fails the test, unless `contain` asks for what a server does.
    """

    def __init__(
        self,
        game: str | type[Game[Any]],
        players: int | Sequence[str] | None = None,
        *,
        bots: Sequence[str | Bot] = (),
        preset: str | None = None,
        rules: Iterable[object] = (),
        options: Mapping[str, Any] | None = None,
        deal: Mapping[str, Any] | None = None,
        seed: int = 0,
        start: bool = True,
        contain: bool = False,
    ) -> None:
        for argument, given in {"rules": rules, "bots": bots}.items():
            if isinstance(given, str) or not isinstance(given, Iterable):
                raise TypeError(f"`{argument}` is a list of names, not {given!r}")
        self._library = current_library()
        self._forked = False
        self._own_bots: dict[str, Bot] = {}
        self._contain = contain
        self._name = game if isinstance(game, str) else self._adopt(game)
        preset, named, chosen = self._library.unfold(self._name, preset)
        specs = {name: self._library.pin(self._name, name, params) for name, params in named.items()}
        specs |= {spec.name: spec for spec in map(self._spec, rules)}
        chosen |= {**(options or {}), **({} if deal is None else {"deal": dict(deal)})}
        stepper = new_table(
            self._library,
            code="PRACTICE",
            game=self._name,
            secret=secret_from(seed),
            host=b"",
            seats=None,
            preset=preset,
            options=unpack(pack(to_data(chosen))),
            rules=list(specs.values()),
            private=False,
        )
        self.faults: list[str] = []
        """What the host was told about plugins that failed."""
        self._at = 0.0
        self._result_id = secrets.token_hex(12)  # a server's comes from the secret, which here is the seed
        self._records: list[bytes] = []
        self._snapshot = (0, stepper.snapshot())
        self._sent: dict[int, list[bytes]] = {SPECTATORS: [stepper.full_update(SPECTATORS, [])]}
        self._run_on(stepper)
        if players is None:
            dealt = len((deal or {}).get("hands", ())) or stepper.model.game_class.seats[0]
            players = 0 if bots and not deal else dealt - len(bots)
        for name in [None] * players if isinstance(players, int) else players:
            self.join(name)
        for level in bots:
            self.add_bot(level)
        if start:
            self.start()

    # What happens at the table. Each of these raises `brelan.Refused` where a client would get an error.

    def act(self, seat: int, action: str | Action, /, **fields: object) -> None:
        """`act(0, "play", card="QS")`, or `act(0, {"type": "play", "card": "QS"})`."""
        whole = {"type": action, **fields} if isinstance(action, str) else action
        self._step(play_commands.Act(seat, unpack(pack(whole), "en")))

    def chat(self, seat: int | None, words: str) -> None:
        """Say something, as a player or as a spectator."""
        self._step(play_commands.Chat(_viewer(seat), words, "Spectator"))

    def typing(self, seat: int, on: bool = True) -> None:
        """A player begins to type or to fill in a form, or stops without sending anything."""
        command = play_commands.Typing(seat, on)
        if command.is_news(self._stepper.model):
            self._step(command)

    def reads(self, seat: int, on: bool = True) -> None:
        """A seat's client says that a person reads its screen, as the page and the terminal do."""
        self._step(play_commands.Reads(seat, on))

    def hint(self, seat: int) -> Action:
        """A player asks what the best bot would do, at a table with the option `bot_hints`."""
        level = adviser(self._stepper, seat)
        self._step(play_commands.AskHint(seat))
        question = question_for(self._stepper, seat, level, seen_by(seat, self._records), self._at)
        with self._library.in_use():
            return advice(self._stepper, seat, question.ask(self._library).action)[0]

    def join(self, name: str | None = None, seat: int | None = None) -> int:
        """Seat a person, in the seat that they choose or else the first free one, and return it."""
        taken = seating.next_seat(self._stepper.model) if seat is None else seat
        self._step(seating.Sit(seating.Join(name or _NAMES[taken % len(_NAMES)], b"", None, seat)))
        return taken

    def add_bot(self, level: str | Bot | None = None) -> int:
        """Seat a bot, of one of the game's levels or your own, and return its seat.

        Bots move during `wait` and `run`.
        """
        if isinstance(level, Bot):
            level = self._level_of(level)
        seat = seating.next_seat(self._stepper.model)
        self._step(seating.seat_bot(level or self._stepper.model.default_bot))
        return seat

    def swap_seats(self, seat: int, other: int) -> None:
        """Before the start, the host has two players change places. Either seat may be empty."""
        self._step(seating.swap(self._stepper.model, seat, other))

    def take_over(self, seat: int, name: str) -> None:
        """Someone opens the host's link to a bot's seat, or to that of a player who is away.

        Such a player takes it again with `come_back`.
        """
        self._step(link_commands.IssueLink(seat, b"link", once=True, at=self._at))
        self._step(link_commands.UseLink(seat, name, name.encode(), token_is_link=False))

    def leave(self, seat: int) -> None:
        """A player leaves on purpose. Before the start this frees the seat; after it, they are away."""
        self._step(seat_commands.Disconnect(seat, on_purpose=True))

    def drop(self, seat: int) -> None:
        """A player's connection is lost. They are away once `away_seconds` have passed."""
        self._step(seat_commands.Disconnect(seat, on_purpose=False))

    def come_back(self, seat: int) -> None:
        """A player who was away, or had lost their connection, returns to their seat."""
        state = self._stepper.state
        if state.tickets[seat].owner is None:
            self._step(seat_commands.Return(seat, state.players[seat].name))
        else:
            self._step(link_commands.TakeBack(seat))

    def start(self) -> None:
        """The host starts the game, at a table made with `start=False`."""
        self._step(host_commands.Start())

    def close(self) -> None:
        """The host ends the game."""
        self._step(host_commands.Close())

    def remove(self, seat: int) -> None:
        """The host sends a player away. In a game that needs every seat, a bot takes it."""
        self._step(seat_commands.Remove(seat))

    def mute(self, seat: int, muted: bool = True) -> None:
        """The host silences a player, or lets them speak again."""
        self._step(door.Mute(seat, muted))

    def set_options(self, **options: object) -> None:
        """The host changes options that are marked `live`."""
        self._step(host_commands.SetOptions(unpack(pack(to_data(options)))))

    def host_act(self, action: str, /, **fields: object) -> None:
        """The host takes one of `host_offers()`."""
        self._step(host_commands.HostAct({"type": action, **fields}))

    def load_rule(self, rule: object, /, **params: object) -> None:
        """The host loads a rule, given as in `rules`. One loaded again by name keeps its parameters."""
        if isinstance(rule, str) and not params:
            params = self._stepper.model.rule_set.kept_params(rule)
        spec = self._spec(rule)
        self._step(host_commands.LoadRule(to_data(spec) | ({"params": to_data(params)} if params else {})))

    def unload_rule(self, name: str) -> None:
        """The host takes a rule away."""
        self._step(host_commands.UnloadRule(name))

    def wait(self, seconds: float) -> None:
        """Let time pass: timers run out and bots move."""
        end = self._at + seconds
        self._pass_time(lambda: False, end)
        self._at = end

    def run(self, until: Callable[[], object] | None = None, seconds: float = 86400) -> bool:
        """Let time pass until `until()` holds (by default, to the game's end). False if it never does."""
        return self._pass_time(until or (lambda: self.finished), self._at + seconds)

    def restart(self) -> None:
        """Crash, and come back from the last snapshot and the journal, as a server does."""
        number, snapshot = self._snapshot
        stepper, rewind = Recovery(snapshot, self._records[number:], self._library).finish()
        if rewind is not None:
            raise Unrecoverable(rewind.trouble)
        self._run_on(stepper)

    # What each seat saw

    def view(self, seat: int | None = None, language: str = "en") -> View:
        """All that a seat sees now, with its offers in `actions`."""
        view: View = unpack(self._stepper.full_update(_viewer(seat), []), language)["view"]
        return view

    def updates(self, seat: int | None = None, language: str = "en", start: int = 0) -> list[dict[str, Any]]:
        """The messages that a seat was sent, from the `start`th on."""
        return [unpack(message, language) for message in self._sent[_viewer(seat)][start:]]

    def events(self, seat: int | None = None, kind: str | None = None, language: str = "en") -> list[Event]:
        """The events that a seat was sent, oldest first: all of them, or those of one kind."""
        events = (event for update in self.updates(seat, language) for event in update["events"])
        return [event for event in events if kind is None or event["kind"] == kind]

    def sentences(self, seat: int | None = None, language: str = "en") -> list[str]:
        """Those events as a client shows them, a sentence each."""
        model = self._stepper.model
        names = [player.name for player in model.state.players]
        events = self.events(seat, None, language)
        add_sentences(model.game_class, events, language, names)
        return [event["text"] for event in events]

    def host_offers(self) -> list[dict[str, Any]]:
        """What the game offers its host now."""
        offers: list[dict[str, Any]] = unpack(pack(self._stepper.host_offers()), "en")
        return offers

    def result(self) -> GameResult:
        """The finished game, as a server plugin is told of it. Its times count from the table's creation."""
        if (
            self._stepper.state.phase != "finished"
            or (result := result_of(self._stepper, 0, self._at)) is None
        ):
            raise Refused("bad_request", "Only a game that has finished has a result.")
        return evolve(result, id=self._result_id)

    def position(self) -> Position:
        """A copy of the game as it stands, secrets and all, to play on away from the table."""
        return self._stepper.model.position()

    @property
    def game(self) -> Any:
        """The game itself, secrets and all. Read it afresh after each step, and change nothing in it."""
        return self._stepper.model.game

    @property
    def finished(self) -> bool:
        """Whether the game is over."""
        return self._stepper.state.phase == "finished"

    @property
    def now(self) -> float:
        """The seconds that `wait` and `run` have let pass."""
        return self._at

    def _own_library(self) -> None:
        if not self._forked:
            self._library = self._library.fork()
            self._forked = True
            if hasattr(self, "_stepper"):
                self._stepper.use(self._library)

    def _adopt(self, game: type[Game[Any]]) -> str:
        for name, entry in self._library.entries[GAMES].items():
            if entry.module.partition(".")[0] == game.__module__.partition(".")[0] and entry.load() is game:
                return name
        self._own_library()
        self._library.add_game(game.__name__.lower(), game)
        return game.__name__.lower()

    def _level_of(self, bot: Bot) -> str:
        """A bot that the game lacks becomes a level of it, at this table alone."""
        levels = {**own_bots(self._stepper.model.game_class), **self._own_bots}
        for level, known in levels.items():
            if known == bot:
                return level
        name = getattr(bot.think, "__name__", "bot")
        level = name if name not in levels else f"{name}-{len(levels)}"
        self._own_library()
        self._library.add_bot(self._name, level, bot)
        self._own_bots[level] = bot
        return level

    def _spec(self, rule: Any) -> RuleSpec:
        if isinstance(rule, RuleSpec):
            return rule
        if isinstance(rule, Mapping):
            return evolve(self._spec(rule["name"]), params=to_data(dict(rule.get("params") or {})))
        if _is_file(rule):
            return self._spec_of_file(Path(rule))
        if isinstance(rule, str):
            return self._library.pin(self._name, rule)
        name = getattr(rule, "__name__", type(rule).__name__).rpartition(".")[2]
        return self._adopt_rule(name, rule() if isinstance(rule, type) else rule)

    def _spec_of_file(self, file: Path) -> RuleSpec:
        if file.suffix == ".py" and file.is_file():
            return self._adopt_rule(file.stem, import_file(file))
        data = self._library.game(self._name).parse_rule(rule_files.read(file))
        return RuleSpec(rule_files.name_of(file), data=unpack(pack(data)))

    def _adopt_rule(self, name: str, plugin: object) -> RuleSpec:
        self._library.installed(self._name)  # before the fork, so that every table shares this work
        self._own_library()
        self._library.add_rule(self._name, _rule_name(name), plugin)
        return self._library.pin(self._name, _rule_name(name))

    def _run_on(self, stepper: Stepper) -> None:
        self._stepper = stepper
        self._scheduler = Scheduler(stepper, self._apply)
        stepper.contain = self._contain
        stepper.on_step = self._show
        stepper.on_fault = lambda rule, why: self.faults.append(why)

    def _show(self, step: Step) -> None:
        stepper = self._stepper
        self._records.append(step.record)
        self._scheduler.bots.follow(step)
        # What was sent to a player follows them to their new seat. One who takes over starts afresh.
        self._sent |= {new: self._sent.pop(old) for old, new in stepper.model.moved.items()}
        for seat in stepper.model.changed_hands:
            del self._sent[seat]
        splicer = Splicer(step, stepper.history)
        for viewer in (SPECTATORS, *stepper.views.private):
            if viewer not in self._sent:
                self._sent[viewer] = [stepper.full_update(viewer, stepper.history.recent(viewer))]
            elif message := splicer.update(viewer):
                self._sent[viewer].append(message)
        if step.number % SNAPSHOT_EVERY == 0:
            self._snapshot = (step.number, stepper.snapshot())

    def _apply(self, command: Command) -> None:
        if self._contain:
            with Watchdog(_STEP_SECONDS) as self._stepper.guard:
                try:
                    self._stepper.step(command, self._at)
                finally:
                    self._stepper.guard = NO_LIMIT
        else:
            self._stepper.step(command, self._at)
            for view in self._stepper.views.private.values():
                _check_offers(view.get("actions", NO_OFFERS))

    def _work(self, job: Job) -> object:
        try:
            with self._library.in_use():
                return unpack(pack(run_job(self._stepper.model.game_class, job.function, unpack(job.data))))
        except Exception:
            if not self._contain:
                raise
            return None

    def _step(self, command: Command) -> None:
        self._apply(command)
        self._do_jobs()

    def _do_jobs(self) -> None:
        while self._stepper.state.jobs and not self._stepper.state.paused:
            name, job = next(iter(self._stepper.state.jobs.items()))
            self._scheduler.end_job(name, job, self._work(job))

    def _think(self, bot: BotSeat) -> None:
        if bot.missed is not None:
            bot.recall(seen_by(bot.seat, self._records[: bot.missed]))
        decision = None
        try:
            with self._library.in_use():
                decision = self._scheduler.bots.question(bot, self._at).ask(self._library)
        except Exception:
            if not self._contain:
                raise
        self._scheduler.bots.decided(bot, decision, self._at)

    def _pass_time(self, done: Callable[[], object], end: float) -> bool:
        at_once = 0
        while not done():
            while bot := self._scheduler.bots.next_to_think():
                self._think(bot)
            due = self._scheduler.next_due()
            if due > end + 1e-9 or due == math.inf:
                return False
            at_once = 0 if due > self._at else at_once + 1
            if at_once > _MAX_AT_ONCE:
                raise RuntimeError(f"The table made {at_once} steps while no time passed.")
            self._at = max(self._at, due)
            self._scheduler.run_due(self._at)
            self._do_jobs()
        return True


def _viewer(seat: int | None) -> int:
    return SPECTATORS if seat is None else seat


def _is_file(rule: object) -> bool:
    if isinstance(rule, str):
        return rule_files.is_meant(rule) or rule.endswith(".py")
    return isinstance(rule, os.PathLike)


def _rule_name(name: str) -> str:
    return name.replace("_", "-").lower()


@lru_cache(maxsize=256)
def _check_offers(packed: bytes) -> None:
    check_offers(unpack(packed))
