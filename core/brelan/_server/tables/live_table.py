"""One table in this server's memory, with its audience.

A live table is in one of three states, and never goes back:

    open      it takes steps. Each is handed to the committer, with the messages that show it
    closed    it takes no more, as it is leaving memory: it was idle, it expired, or the server is stopping.
              What it had done is still stored and shown
    broken    closed, and its journal has `failed`: a commit was refused, or a step could not be undone. It
              may be ahead of the store, so nothing more of it is stored or shown. The registry reads another
              from the store, and moves the audience over

While it is open, its time runs if anyone is connected, or for a while if only bots are playing.
"""

import logging
import math
import time
from collections.abc import Callable, Collection, Sequence
from typing import Protocol

import trio

from brelan._errors import Overrun, Refused, summary
from brelan._protocol import frames
from brelan._protocol.replies import Notice
from brelan._server.limits import Limiter
from brelan._server.meter import Meter
from brelan._server.metrics import Metrics
from brelan._server.tables import journal_bound
from brelan._server.tables.alarms import Alarms
from brelan._server.tables.committer import UNAVAILABLE, Committer, Recipient
from brelan._server.tables.from_store import Opened, past_events
from brelan._server.tables.journal_buffer import JournalBuffer
from brelan._server.tables.slow_work import SlowWork, WorkedTable
from brelan._server.tables.stay import Stay, bots_play_alone
from brelan._server.tables.table_host import Person, TableHost
from brelan._server.tables.table_time import TableTime
from brelan._server.tables.telling import updates_for
from brelan._server.tasks import Tasks
from brelan._server.wording import UNSENDABLE
from brelan._store.store import Store
from brelan._table.command import Command
from brelan._table.host_commands import Pause
from brelan._table.play_commands import Tick
from brelan._table.scheduler import SLACK, Scheduler
from brelan._table.seat_commands import Disconnect
from brelan._table.state import SPECTATORS
from brelan._table.updates import Step
from brelan._text import Text

logger = logging.getLogger("brelan")

RETURN_SECONDS = 30
"""After a restart, those who were connected have this long to come back before they count as dropped."""
_REST_SECONDS = 0.1
_APPOINT_AGAIN_SECONDS = 5
_NO_SEAT = Text("You no longer have a seat.", "Vous n’avez plus de place.")
_TAKEN_OVER = Text("{name} now has this seat.", "{name} occupe maintenant cette place.")


class Viewer(Recipient, Person, Protocol):
    """A client, as far as a table needs to know it."""

    table: "LiveTable | None"
    name: str
    seat_hash: bytes
    numbers_actions: bool

    def tell(self, packed: bytes) -> None: ...

    def reset_idle_limit(self) -> None: ...

    def dismiss(self) -> None: ...


class Owner(Protocol):
    """The registry, as a table reports to it."""

    def table_finished(self, table: "LiveTable") -> None: ...

    def table_is_idle(self, table: "LiveTable") -> None: ...

    def table_broke(self, table: "LiveTable") -> None: ...


class LiveTable:
    def __init__(
        self,
        opened: Opened,
        owner: Owner,
        *,
        store: Store,
        committer: Committer,
        alarms: Alarms,
        limiter: Limiter,
        meter: Meter,
        metrics: Metrics,
        tasks: Tasks,
        make_work: Callable[[WorkedTable], SlowWork],
    ) -> None:
        self.stepper = opened.stepper
        self.code = self.stepper.state.code
        self.viewers: dict[Viewer, int] = {}
        """Each with its seat, or SPECTATORS."""
        self.closed = False
        self.journal = JournalBuffer(opened, self._on_failure)
        self._owner = owner
        self._store = store
        self._committer = committer
        self._limiter = limiter
        self._meter = meter
        self._metrics = metrics
        self._tasks = tasks
        self._time = TableTime(self.stepper, alarms)
        self.stay = Stay(self.viewers)
        self.host = TableHost(self, limiter.limits.host_away_seconds)
        self.work = make_work(self)
        self.scheduler = Scheduler(self.stepper, self.step, self.work.bot_failed)
        self._finished = self.stepper.state.phase == "finished"
        self._own_steps = limiter.client_allowance()
        self._resting_until = -math.inf
        self._step_began = 0.0
        self._returns_by = trio.current_time() + RETURN_SECONDS if self._missing() else math.inf
        self.stepper.on_step = self._show
        self.stepper.on_fault = self.host.tell

    # Steps

    def now(self) -> float:
        return self._time.now()

    def step(self, command: Command) -> None:
        """Apply a command now, or raise `Refused`. It is shown once it is committed."""
        if self.closed:
            raise Refused("unavailable", UNAVAILABLE)
        stepper = self.stepper
        limit = self._limiter.journal_bytes
        if stepper.journal_bytes >= limit:
            self._pause_as_full()
            journal_bound.check_past_limit(command, stepper.journal_bytes, limit)
        self._step(command)

    def _step(self, command: Command) -> None:
        self._step_began = time.perf_counter()
        try:
            self.stepper.step(command, self._time.now())
        except (Exception, Overrun) as error:
            if self.stepper.whole and not isinstance(error, Overrun):
                raise
            logger.error(
                "table %s is read again, as a step was left half done: %s", self.code, summary(error)
            )
            self.journal.fail()
            raise Refused("unavailable", UNAVAILABLE) from None
        finally:
            if self.stepper.model.table_changed or self.scheduler.has_work():
                self.plan()

    def _pause_as_full(self) -> None:
        state = self.stepper.state
        if state.phase != "finished" and not state.paused:
            self._step(Pause(True, journal_bound.TROUBLE))
            self.host.tell(None, journal_bound.TROUBLE)

    def attempt(self, command: Command) -> None:
        """For a step whose refusal matters to nobody."""
        try:
            self.step(command)
        except Refused:
            return

    def step_unseen_by(self, viewer: Viewer, command: Command) -> None:
        """As `step`, but one viewer is sent no update for it."""
        seat = self.viewers.pop(viewer, None)
        try:
            self.step(command)
            seat = None if seat is None else self.stepper.model.moved.get(seat, seat)
        finally:
            if seat is not None:
                self.viewers[viewer] = seat

    def _show(self, step: Step) -> None:
        seconds = time.perf_counter() - self._step_began
        journal = self.journal
        ousted = self._follow_seats() if step.table_changed else ()
        viewers = self.viewers | dict.fromkeys(ousted, SPECTATORS) if ousted else self.viewers
        updates = updates_for(viewers, step, self.stepper)
        journal.add(step.record, seconds)
        self._meter.count_step(len(updates), len(step.record))
        self._committer.save(journal, updates)
        self._metrics.steps += 1
        self.scheduler.bots.follow(step)
        if step.table_changed:
            self._table_changed(ousted)

    def _follow_seats(self) -> Collection[Viewer]:
        """Give those who were moved their new seats. Returns those whose seat is no longer theirs."""
        model = self.stepper.model
        if model.moved:
            self.viewers.update(
                {viewer: model.moved.get(seat, seat) for viewer, seat in self.viewers.items()}
            )
        tickets = model.state.tickets
        return [
            viewer
            for viewer, seat in self.viewers.items()
            if seat != SPECTATORS and tickets[seat].token != viewer.seat_hash
        ]

    def _table_changed(self, ousted: Collection[Viewer]) -> None:
        state = self.stepper.state
        for viewer in ousted:
            seat = self.viewers[viewer]
            taken_over = state.tickets[seat].connected and not state.players[seat].bot
            why = _TAKEN_OVER.format(name=state.players[seat].name) if taken_over else _NO_SEAT
            self.unseat(viewer, why)
        self.journal.update_listing()
        if state.phase == "finished" and not self._finished:
            self._finished = True
            self.journal.add_result()
            self._owner.table_finished(self)
            self.take_snapshot()

    # Storage

    @property
    def broken(self) -> bool:
        return self.journal.failed

    def take_snapshot(self) -> None:
        if not self.closed:
            self.journal.take_snapshot()
            self._committer.save(self.journal)

    def save_all(self) -> None:
        """Leave the store with a snapshot of the last step, which any later version of the game can open."""
        if self._time.running and self.stepper.next_timer():
            self.attempt(Tick())
        if not self.journal.snapshot_is_current:
            self.take_snapshot()

    def close(self) -> None:
        self.closed = True
        self.work.drop_all()

    def _on_failure(self) -> None:
        if not self.closed:
            self.close()
            self._owner.table_broke(self)

    async def committed(self) -> None:
        """Wait until the steps so far are stored and shown. Raises `Refused` if they never will be."""
        await self._committer.settled()
        if self.broken:
            raise Refused("unavailable", UNAVAILABLE)

    async def past_events(self, viewer: int, last: int) -> list[bytes]:
        await self.committed()
        return await past_events(self._store, self.code, viewer, last)

    # The audience

    def send(self, viewer: Viewer, message: bytes, request_id: int | None = None) -> None:
        """The message leaves once the steps so far are committed."""
        self._committer.hold(self.journal, {viewer: viewer.wording.ready(message)}, request_id)

    def send_ok(self, viewer: Viewer, request_id: int, reply: object) -> None:
        message = viewer.wording.ok(request_id, reply)
        self._committer.hold(self.journal, {viewer: message}, request_id)

    def send_whole(self, viewer: Viewer, events: list[bytes], earlier: Sequence[bytes] = ()) -> None:
        """The whole view with these events, and before those some `earlier` ones that are worded already."""
        stepper = self.stepper
        update = stepper.full_update(self.viewers[viewer], events)
        try:
            message = viewer.wording.full_update(update, stepper.model, earlier)
        except UNSENDABLE:
            viewer.cannot_be_told()
        else:
            self._committer.hold(self.journal, {viewer: message})

    def enter(self, viewer: Viewer, seat: int) -> None:
        viewer.table = self
        self.stay.extend()
        self.viewers[viewer] = seat
        self.plan()

    def _let_go(self, viewer: Viewer) -> int:
        viewer.table = None
        self.stay.extend()
        return self.viewers.pop(viewer)

    def exit(self, viewer: Viewer, *, on_purpose: bool) -> None:
        seat = self._let_go(viewer)
        if seat != SPECTATORS:
            self.journal.touch()  # a table is abandoned from when its last player left
            self.attempt(Disconnect(seat, on_purpose))
        self.plan()

    def unseat(self, viewer: Viewer, why: Text) -> None:
        self._let_go(viewer)
        viewer.reset_idle_limit()
        self.send(viewer, frames.notice(Notice("unseated", self.code, why)))
        self._tasks.spawn(self._confirm_unseated, viewer)

    async def _confirm_unseated(self, viewer: Viewer) -> None:
        """If the step is lost, so is the notice, and the seat is still theirs to come back to."""
        await self._committer.settled()
        if self.broken:
            viewer.dismiss()

    def _missing(self) -> list[int]:
        """The seats whose players were connected when the table was last saved, and are not here."""
        state = self.stepper.state
        here = set(self.viewers.values())
        return [
            seat
            for seat, player in enumerate(state.players)
            if state.tickets[seat].connected and not player.bot and seat not in here
        ]

    # Time

    def plan(self) -> None:
        """Start or stop the table's time, send off its slow work, and set the alarm for whatever is next."""
        if self.closed:
            return
        state = self.stepper.state
        play_due = host_due = math.inf
        if self.viewers or bots_play_alone(state):
            origin = self._time.run()
            self.work.start()
            play_due = origin + self.scheduler.next_due()
            host_due = origin + self.host.acting_due()
        else:
            self._time.stop()
            self.work.drop_unwanted()
        when = min(play_due, host_due, self.stay.ends_at(state), self._returns_by)
        self._time.wake_by(when if when > self._resting_until else self._resting_until)

    def ring(self, alarm: float) -> None:
        if self.closed or not self._time.take_alarm(alarm):
            return
        now = trio.current_time()
        if self._returns_by <= now:
            self._returns_by = math.inf
            for seat in self._missing():
                self.attempt(Disconnect(seat, on_purpose=False))
        if self.stay.ends_at(self.stepper.state) <= now:
            self.stay.end()
            self._owner.table_is_idle(self)
        elif not self._limiter.allows_step(self.code, self._own_steps):
            self._resting_until = now + _REST_SECONDS
        elif self.host.acting_due() <= self._time.now() + SLACK:
            try:
                self.host.appoint_acting()
            except Refused:
                self._resting_until = now + _APPOINT_AGAIN_SECONDS
        elif self._time.running:
            self._meter.start()
            self.scheduler.run_due(self._time.now())
            self._meter.bill(self._limiter.creator(self.code))
        self.plan()

    def visited(self) -> None:
        """Somebody asked about this table, so it is worth keeping at hand."""
        self.stay.extend()
        self.plan()
