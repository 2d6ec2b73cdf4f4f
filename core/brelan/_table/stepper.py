"""The one place where a command is applied to a table.

A step is whole or undone, wherever it is interrupted. It goes through these stages:

    checking      the command is checked. Nothing changes, so a failure needs no repair
    applying      plugin code changes the model, and each viewer's view is packed
    publishing    the step is numbered, added to the history and handed to `on_step`.
    rolling back  after a failure in applying, the model is rebuilt from its last saved form and the commands
                  since. That is slow, but rare, and spares every other move a copy of the state

`whole` is false from the first change until publishing or rolling back has ended. If one of those two fails
in turn, it stays false, and the stepper refuses all further use: its owner must read the table again from
the journal, which has only whole steps.
"""

import logging
import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from brelan._bounds import bounds_lifted
from brelan._errors import Lacking, Overrun, Refused, RuleFault, Unrecoverable, summary
from brelan._game.offers import Offer
from brelan._game.table import Audience
from brelan._packing import pack, unpack, unpack_all
from brelan._table.command import Command
from brelan._table.guard import NO_LIMIT, Guard, Lenient
from brelan._table.history import History
from brelan._table.host_commands import DropRules, Rewind
from brelan._table.hosts import follow_absence
from brelan._table.model import CodeSource, TableModel
from brelan._table.play_commands import Act, Timer, Typing, Upgrade
from brelan._table.reading import follow_readers
from brelan._table.record import COMMANDS, Record, pack_command, pack_record
from brelan._table.state import TableState
from brelan._table.updates import Step, full_update
from brelan._table.views import NO_VIEWS, Changes, Views, look
from brelan._text import Text
from brelan._typed import from_saved, to_data

logger = logging.getLogger("brelan")

SNAPSHOT_EVERY = 200
_FIRED_KEPT = 20
_WITHIN_THE_GAME = {Act, Timer, Typing}
_Applied = tuple[Views, Changes, list[str]]
"""A step that waits to be published: the new views, what changed in them, and the rules that fired."""
_GAME_FAILED = Text(
    "The game failed, and nothing was changed. The server’s log has the details.",
    "Le jeu a rencontré une erreur et rien n’a changé. Les détails sont dans le journal du serveur.",
)


class DueTimer(NamedTuple):
    at: float
    name: str


class Stepper:
    """Runs one table. Each step goes to `on_step`, which must store its record before showing it."""

    _checksum: int

    def __init__(
        self, model: TableModel, source: CodeSource, history: History | None = None, number: int = 0
    ) -> None:
        self.model = model
        self.number = number
        self.history = history or History()
        self.views = look(model, NO_VIEWS)[0]
        self.whole = True
        self.journal_bytes = 0
        """The size of all its records."""
        self.fired: list[tuple[bytes, list[str]]] = []
        """For the latest steps in which the host's rules had an effect: the first event, and those rules."""
        self.guard = NO_LIMIT
        self.contain = True
        """False lets a plugin's exception through, for its author's tests."""
        self.on_step: Callable[[Step], None] = lambda step: None
        self.on_fault: Callable[[str | None, str], None] = lambda rule, why: None
        """Told of each plugin failure, with the rule's name if the host may know it."""
        self._source = source
        self._rebase()
        self.opening = self._base if number == 0 else None
        """The table before its first step, for replays. Format 1 did not keep it."""

    @property
    def state(self) -> TableState:
        return self.model.state

    def use(self, source: CodeSource) -> None:
        """Find code in another place from now on."""
        self._source = source
        self.model.source = source
        self.model.rule_set.source = source

    def snapshot(self) -> bytes:
        self._rebase()
        return pack(
            {
                "number": self.number,
                "state": self._base,
                "history": to_data(self.history),
                "journal_bytes": self.journal_bytes,
                "opening": self.opening,
            }
        )

    @classmethod
    def restore(cls, snapshot: bytes, source: CodeSource, guard: Guard = NO_LIMIT) -> "Stepper":
        saved = unpack(snapshot)
        with Lenient(guard):
            model = TableModel.restore(saved["state"], source)
            stepper = cls(model, source, from_saved(saved["history"], History), saved["number"])
        stepper.journal_bytes = saved.get("journal_bytes", 0)
        stepper.opening = saved.get("opening") or stepper.opening
        stepper.guard = guard
        return stepper

    def replay(self, record: Record) -> str | None:
        """Make a stored step again, showing nobody. If it goes otherwise now, undo it and say how."""
        self.whole = False
        try:
            with Lenient(self.guard):
                with bounds_lifted():
                    command = record.command.check(self.model)
                self._run(command, record.at)
            is_same = _same_events(self.model.events, record.events, self.model.game_class.advisory_events)
            how = None if is_same else "gives other events"
        except (Lacking, Unrecoverable):
            raise
        except (Exception, SystemExit) as error:
            how = f"fails ({type(error).__name__})"
        if how is None:
            self._record(([], {}))
            self.whole = True
        else:
            self._roll_back()
        return how

    def end_replay(self, skipped: int) -> None:
        """Get ready to show the table. The journal's last `skipped` steps keep their numbers."""
        self.number += skipped
        with Lenient(self.guard):
            self.views = look(self.model, NO_VIEWS)[0]

    def next_timer(self) -> DueTimer | None:
        """The next timer to run out, and when, on the scale of `at`."""
        state = self.model.state
        deadlines = state.clocks.deadlines
        if not deadlines or state.paused:
            return None
        name = min(deadlines, key=deadlines.__getitem__)
        return DueTimer(state.at + deadlines[name] - state.clocks.now, name)

    def full_update(self, viewer: int, events: list[bytes]) -> bytes:
        return full_update(events, self.views.whole(viewer), self.history.seq(viewer))

    def host_offers(self) -> list[Offer]:
        game = self.model.running
        try:
            try:
                self.guard.start()
                offers: list[Offer] = unpack(pack(game.host_offers())) if game else []
            finally:
                self.guard.stop()
        except (Exception, Overrun) as error:
            raise self._game_failed(error) from None
        return offers

    def step(self, command: Command, at: float) -> None:
        """Apply a command at time `at`, or raise `Refused`. Either may come after unloading faulty rules.

        Whatever it raises, `whole` tells whether the table can still be used.
        """
        installed = self.model.game_class.version
        # A `Rewind` counts the records just before it, so nothing may come in between.
        if self.model.state.played_version != installed and not isinstance(command, Rewind | Upgrade):
            self.step(Upgrade(installed), at)
        overran: set[str | None] = set()
        faults: list[tuple[str, str]] = []
        while True:
            try:
                if faults:
                    self._drop(faults, at)
                    faults = []
                applied = self._apply(command, at)
                break
            except RuleFault as fault:
                if not self.contain or any(fault.rule == name for name, _ in faults):
                    raise self._game_failed(fault) from None
                # The first overrun may be a collection of the whole server's garbage, or a cold cache.
                if isinstance(fault.__cause__, Overrun) and fault.rule not in overran:
                    overran.add(fault.rule)
                else:
                    logger.warning("table %s: %s", self.state.code, fault, exc_info=fault.__cause__)
                    faults.append((fault.rule, fault.why))
            except Overrun as overrun:
                if None in overran:
                    raise self._game_failed(overrun) from None
                overran.add(None)
        self._publish(applied)

    def _drop(self, faults: list[tuple[str, str]], at: float) -> None:
        secret = {rule.name for rule in self.model.table.rules if rule.spec.author is not None}
        self._publish(self._apply(DropRules(faults), at))
        for name, why in faults:
            if name in secret:
                self.on_fault(None, "A player's rule failed, and was unloaded.")
            else:
                self.on_fault(name, f"Rule {name!r} {why}. It was unloaded.")

    def _apply(self, command: Command, at: float) -> _Applied:
        """Check and apply a command, or leave the table as it was."""
        if not self.whole:
            raise Unrecoverable("a step was left half done")
        try:
            try:
                self.guard.start()
                command = command.check(self.model)
                self.whole = False
                self._run(command, at)
                fired = self.model.rule_set.fired.copy()  # before the views call hooks of their own
                views, changes = look(self.model, self.views)
                return views, changes, fired
            finally:
                self.guard.stop()
        except (Exception, SystemExit, Overrun) as error:
            if not self.whole:
                self._roll_back()
            if isinstance(error, Refused | RuleFault | Overrun):
                raise
            raise self._game_failed(error) from None

    def _publish(self, applied: _Applied) -> None:
        self.views, changes, fired = applied
        step = self._record(changes)
        if fired:
            self._note_fired(step, fired)
        self.on_step(step)
        self.whole = True

    def _game_failed(self, error: BaseException) -> Refused:
        if not self.contain:
            raise error
        logger.error("table %s: the game failed: %s", self.state.code, summary(error), exc_info=error)
        # An exception's own words may name a hidden card, so only its type leaves the log.
        self.on_fault(None, f"The game failed ({type(error).__name__}). The server's log has the details.")
        return Refused("plugin_failed", _GAME_FAILED)

    def _run(self, command: Command, at: float) -> None:
        model = self.model
        state = model.state
        if not state.paused:
            state.clocks.now += at - state.at
        state.at = at
        model.events = []
        model.table_changed = type(command) not in _WITHIN_THE_GAME
        model.moved.clear()
        model.changed_hands.clear()
        model.rule_set.fired.clear()
        # The game may keep or change what it is given; the journal needs the command as it came.
        self._pending = pack_command(command, at)
        command.apply(model)
        if model.table_changed:
            follow_absence(state)
        if state.reading is not None:
            follow_readers(state, state.reading)

    def _record(self, changes: Changes) -> Step:
        model = self.model
        events = pack(model.events)
        self._since += self._pending
        self._checksum = zlib.crc32(events, self._checksum)
        self.number += 1
        for seat in model.changed_hands:
            self.history.hide_private(seat)
        self.history.add(model.events)
        record = pack_record(self._pending, events)
        self.journal_bytes += len(record)
        for_all, for_one = changes
        return Step(self.number, record, model.events, for_all, for_one, model.table_changed)

    def _note_fired(self, step: Step, fired: list[str]) -> None:
        for audience, event in step.events:
            if audience is None:
                self.fired.append((event, fired))
                del self.fired[:-_FIRED_KEPT]
                return

    def _rebase(self) -> None:
        self._base = self.model.save()
        self._since = bytearray()
        self._checksum = 0

    def _roll_back(self) -> None:
        checksum = 0
        try:
            with Lenient(self.guard):
                self.model = TableModel.restore(self._base, self._source)
            for at, kind, fields in unpack_all(self._since):
                with Lenient(self.guard):
                    self._run(COMMANDS[kind](*fields), at)
                checksum = zlib.crc32(pack(self.model.events), checksum)
        except (Exception, SystemExit, Overrun) as error:
            self.guard.stop()
            raise Unrecoverable(f"its moves no longer replay: {summary(error)}") from error
        if checksum != self._checksum:
            raise Unrecoverable("its moves give other events when they are replayed")
        self._rebase()  # so that a run of refused moves pays for one replay only
        self.whole = True


def _same_events(
    made: list[tuple[Audience, bytes]], stored: list[tuple[Audience, bytes]], advisory: Sequence[str]
) -> bool:
    """The bytes may differ where the values do not: 20 and 20.0 are one number to every client."""

    def value(packed: bytes) -> object:
        event = unpack(packed)
        return event["kind"] if event["kind"] in advisory else event

    def values(events: list[tuple[Audience, bytes]]) -> list[tuple[Audience, object]]:
        return [(audience, value(event)) for audience, event in events]

    return made == stored or values(made) == values(stored)
