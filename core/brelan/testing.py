"""Test a game or a rule on the real table, with no socket and no sleep."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from brelan._errors import Refused, Unrecoverable
from brelan._game.game import Event, Game, View
from brelan._game.offers import Action
from brelan._game.rule import RuleSpec
from brelan._game.sentences import sentence
from brelan._packing import pack, unpack
from brelan._plugins.library import GAMES, current_library, run_job
from brelan._table import commands, hosting, seating
from brelan._table.bots import Bots, BotSeat
from brelan._table.commands import Command
from brelan._table.croupier import NO_LIMIT, SNAPSHOT_EVERY, Croupier
from brelan._table.record import seen_by
from brelan._table.setup import new_table
from brelan._table.sitting import SPECTATORS, Job
from brelan._table.views import Step
from brelan._typed import to_data
from brelan._watchdog import Watchdog

__all__ = ["PracticeTable"]

_NAMES = ("Ana", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gil", "Hana", "Ivo", "Jo", "Kim", "Lou")
_MAX_AT_ONCE = 200_000
_STEP_SECONDS = 0.25


class PracticeTable:
    """A table whose clock moves only when told. Wherever a seat reads, None is a spectator.

    `game` is a name or a class. A rule is a name, `{"name": ..., "params": ...}`, a `RuleSpec`, or a module
    or other object with hooks. `players` is a number or their names; `bots` are levels, seated after them.
    A plugin's exception reaches the test, unless `contain` asks for what a server does with it.
    """

    def __init__(
        self,
        game: str | type[Game[Any]],
        players: int | Sequence[str] | None = None,
        *,
        bots: Sequence[str] = (),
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
        self._library, self._forked, self._contain = current_library(), False, contain
        self._name = game if isinstance(game, str) else self._adopt(game)
        preset, named, chosen = self._library.unfold(self._name, preset)
        specs = {name: self._library.pin(self._name, name, params) for name, params in named.items()}
        specs |= {spec.name: spec for spec in map(self._spec, rules)}
        chosen |= {**(options or {}), **({} if deal is None else {"deal": dict(deal)})}
        croupier = new_table(
            self._library,
            code="PRACTICE",
            game=self._name,
            secret=hashlib.sha256(str(seed).encode()).digest(),
            host=b"",
            seats=None,
            preset=preset,
            options=unpack(pack(chosen)),
            rules=list(specs.values()),
            private=False,
        )
        self.faults: list[str] = []
        """What the host was told about plugins that failed."""
        self._at = 0.0
        self._records: list[bytes] = []
        self._snapshot = (0, croupier.snapshot())
        self._sent: dict[int, list[bytes]] = {SPECTATORS: [croupier.full_update(SPECTATORS, [])]}
        self._take_over(croupier)
        if players is None:
            dealt = len((deal or {}).get("hands", ())) or croupier.sitting.game_class.seats[0]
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
        self._step(commands.Act(seat, unpack(pack(whole), "en")))

    def chat(self, seat: int | None, words: str) -> None:
        self._step(commands.Chat(_viewer(seat), words, "Spectator"))

    def join(self, name: str | None = None) -> int:
        seat = seating.next_seat(self._croupier.sitting)
        self._step(seating.Join(name or _NAMES[seat % len(_NAMES)], b""))
        return seat

    def add_bot(self, level: str | None = None) -> int:
        """Bots move during `wait` and `run`."""
        seat = seating.next_seat(self._croupier.sitting)
        self._step(seating.Join("", b"", level or next(iter(self._croupier.sitting.game_class.bots))))
        return seat

    def leave(self, seat: int) -> None:
        self._step(seating.Disconnect(seat, on_purpose=True))

    def come_back(self, seat: int) -> None:
        self._step(seating.Return(seat, self._croupier.state.players[seat].name))

    def start(self) -> None:
        self._step(hosting.Start())

    def close(self) -> None:
        self._step(hosting.Close())

    def remove(self, seat: int) -> None:
        self._step(seating.Remove(seat))

    def mute(self, seat: int, muted: bool = True) -> None:
        self._step(seating.Mute(seat, muted))

    def set_options(self, **options: object) -> None:
        self._step(hosting.SetOptions(options))

    def host_act(self, action: str, /, **fields: object) -> None:
        self._step(hosting.HostAct({"type": action, **fields}))

    def load_rule(self, rule: object, /, **params: object) -> None:
        if isinstance(rule, str) and not params:
            params = hosting.kept_params(self._croupier.sitting, rule)
        spec = self._spec({"name": rule, "params": params} if isinstance(rule, str) else rule)
        self._step(hosting.LoadRule(to_data(spec) | ({"params": params} if params else {})))

    def unload_rule(self, name: str) -> None:
        self._step(hosting.UnloadRule(name))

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
        croupier, rewind = Croupier.recover(snapshot, self._records[number:], self._library)
        if rewind is not None:
            raise Unrecoverable(rewind.trouble)
        self._take_over(croupier)

    # What each seat saw

    def view(self, seat: int | None = None, language: str = "en") -> View:
        view: View = unpack(self._croupier.full_update(_viewer(seat), []), language)["view"]
        return view

    def updates(self, seat: int | None = None, language: str = "en", start: int = 0) -> list[dict[str, Any]]:
        """The messages that a seat was sent, from the `start`th on."""
        return [unpack(message, language) for message in self._sent[_viewer(seat)][start:]]

    def events(self, seat: int | None = None, kind: str | None = None, language: str = "en") -> list[Event]:
        events = (event for update in self.updates(seat, language) for event in update["events"])
        return [event for event in events if kind is None or event["kind"] == kind]

    def sentences(self, seat: int | None = None, language: str = "en") -> list[str]:
        sitting = self._croupier.sitting
        names = [player.name for player in sitting.state.players]
        return [sentence(sitting.game_class, e, language, names) for e in self.events(seat, None, language)]

    def host_offers(self) -> list[dict[str, Any]]:
        offers: list[dict[str, Any]] = unpack(pack(self._croupier.host_offers()), "en")
        return offers

    @property
    def game(self) -> Any:
        """The game itself, secrets and all. Read it afresh after each step, and change nothing in it."""
        return self._croupier.sitting.game

    @property
    def finished(self) -> bool:
        return self._croupier.state.phase == "finished"

    @property
    def now(self) -> float:
        return self._at

    def _own_library(self) -> None:
        if not self._forked:
            self._library, self._forked = self._library.fork(), True
            if hasattr(self, "_croupier"):
                self._croupier._shelf = self._croupier.sitting.table.rules._shelf = self._library

    def _adopt(self, game: type[Game[Any]]) -> str:
        for name, entry in self._library.entries[GAMES].items():
            if entry.module.partition(".")[0] == game.__module__.partition(".")[0] and entry.load() is game:
                return name
        self._own_library()
        self._library.add_game(game.__name__.lower(), game)
        return game.__name__.lower()

    def _spec(self, rule: Any) -> RuleSpec:
        if isinstance(rule, RuleSpec):
            return rule
        if isinstance(rule, Mapping):
            return self._library.pin(self._name, rule["name"], rule.get("params"))
        if isinstance(rule, str):
            return self._library.pin(self._name, rule)
        name = getattr(rule, "__name__", type(rule).__name__).rpartition(".")[2].replace("_", "-").lower()
        self._library.installed(self._name)
        self._own_library()
        self._library.add_rule(self._name, name, rule() if isinstance(rule, type) else rule)
        return self._library.pin(self._name, name)

    def _take_over(self, croupier: Croupier) -> None:
        self._croupier, self._bots = croupier, Bots(croupier)
        croupier.contain, croupier.on_step = self._contain, self._show
        croupier.on_fault = lambda rule, why: self.faults.append(why)

    def _show(self, step: Step) -> None:
        croupier = self._croupier
        self._records.append(step.record)
        self._bots.follow(step)
        for viewer in (SPECTATORS, *croupier.views.private):
            if viewer not in self._sent:
                self._sent[viewer] = [croupier.full_update(viewer, croupier.history.recent(viewer))]
            elif message := step.update(viewer, croupier.history.seq(viewer)):
                self._sent[viewer].append(message)
        if step.number % SNAPSHOT_EVERY == 0:
            self._snapshot = (step.number, croupier.snapshot())

    def _apply(self, command: Command) -> None:
        if self._contain:
            with Watchdog(_STEP_SECONDS).installed() as self._croupier.guard:
                try:
                    self._croupier.step(command, self._at)
                finally:
                    self._croupier.guard = NO_LIMIT
        else:
            self._croupier.step(command, self._at)

    def _work(self, job: Job) -> object:
        try:
            with self._library.in_use():
                return unpack(pack(run_job(job.function, unpack(job.data))))
        except Exception:
            if not self._contain:
                raise
            return None

    def _step(self, command: Command) -> None:
        self._apply(command)
        for name, job in list(self._croupier.state.jobs.items())[:1]:
            self._step(commands.JobDone(name, job.number, self._work(job)))

    def _think(self, bot: BotSeat) -> None:
        if bot.missed is not None:
            bot.events[:0], bot.missed = seen_by(bot.seat, self._records[: bot.missed]), None
        decision = None
        try:
            with self._library.in_use():
                decision = self._bots.question(bot, self._at).ask(self._croupier.sitting.game_class)
        except Exception:
            if not self._contain:
                raise
        self._bots.decided(bot, decision, self._at)

    def _move(self, bot: BotSeat) -> None:
        move = self._bots.take_move(bot)
        try:
            if move is not None:
                self._step(move)
        except Refused:
            if isinstance(move, commands.Act):
                if not self._contain:
                    raise
                bot.stale = False
                self._bots.decided(bot, None, self._at)

    def _pass_time(self, done: Callable[[], object], end: float) -> bool:
        at_once = 0
        while not done():
            while bot := self._bots.next_to_think():
                self._think(bot)
            timer, move = self._croupier.next_timer(), self._bots.next_due()
            due = min((entry[0] for entry in (timer, move) if entry is not None), default=None)
            if due is None or due > end + 1e-9:
                return False
            at_once = 0 if due > self._at else at_once + 1
            if at_once > _MAX_AT_ONCE:
                raise RuntimeError(f"The table made {at_once} steps while no time passed.")
            self._at = max(self._at, due)
            if timer is not None and timer[0] == due:
                self._step(commands.Timer(timer[1]))
            elif move is not None:
                self._move(move[1])
        return True


def _viewer(seat: int | None) -> int:
    return SPECTATORS if seat is None else seat
