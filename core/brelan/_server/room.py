"""One table in this server's memory: its audience, its time, and the steps that await a commit."""

import logging
import math
import time
import zlib
from typing import TYPE_CHECKING

import attrs
import trio

from brelan._errors import Refused, Unrecoverable
from brelan._protocol import frames
from brelan._protocol.replies import Notice
from brelan._server.errands import Errands
from brelan._server.journal import UNAVAILABLE
from brelan._server.limits import BURST_SECONDS
from brelan._store.store import Listing, Snapshot, Write
from brelan._table.commands import Command, Tick, Timer
from brelan._table.croupier import SNAPSHOT_EVERY, Croupier
from brelan._table.hosting import Pause
from brelan._table.seating import Disconnect, Join
from brelan._table.sitting import SPECTATORS
from brelan._table.views import Step
from brelan._text import Text

if TYPE_CHECKING:
    from brelan._server.hall import Hall
    from brelan._server.session import Session

logger = logging.getLogger("brelan")

RETURN_SECONDS = 30
"""After a restart, those who were connected have this long to come back before they count as gone."""
_BREATHER_SECONDS = 0.1
_FINISHED_SECONDS = 1
_EMPTY_SECONDS = 120
_BOTS_ALONE_SECONDS = 600


class Room:
    """A room that is `closed` takes no more steps.

    One whose commit failed is also `broken`: nothing more of it is stored or shown, and the hall builds
    another from what the store has.
    """

    def __init__(
        self, hall: "Hall", croupier: Croupier, listing: Listing | None, snapshot_number: int
    ) -> None:
        self.hall, self.croupier, self.code = hall, croupier, croupier.state.code
        self.sessions: dict[Session, int] = {}
        """Each with its seat, or SPECTATORS."""
        self.closed = self.broken = False
        self.saved = croupier.number
        self.errands = Errands(self)
        self._records: list[bytes] = []
        self._snapshot: Snapshot | None = None
        self._snapshot_number = snapshot_number
        self._listing, self._new_listing = listing, False
        self._origin: float | None = None
        self._alarm, self._resting_until = math.inf, -math.inf
        self._own_steps = hall.doorman.allowance(hall.settings.limits.requests_per_second, BURST_SECONDS)
        self._emptied = trio.current_time()
        self._returns_by = self._emptied + RETURN_SECONDS if self._missing() else math.inf
        croupier.guard, croupier.on_step, croupier.on_fault = hall.watchdog, self._show, self.tell_host

    # Steps

    def now(self) -> float:
        """The table's time, which runs only while somebody is there."""
        return self.croupier.state.at if self._origin is None else trio.current_time() - self._origin

    def step(self, command: Command) -> None:
        if self.closed:
            raise Refused("unavailable", UNAVAILABLE)
        try:
            self.croupier.step(command, self.now())
        except Unrecoverable as error:
            logger.error("table %s cannot be rolled back, and is read again: %s", self.code, error)
            self.break_down()
            raise Refused("unavailable", UNAVAILABLE) from None
        finally:
            self.plan()

    def step_or_halt(self, command: Command) -> None:
        """For what nobody asked for. If the game fails at it, asking again would fail for ever."""
        try:
            self.step(command)
        except Refused as refusal:
            if refusal.code not in ("unavailable", "not_found") and self.croupier.state.phase != "finished":
                trouble = f"The game failed at a {type(command).__name__}, so the table is paused."
                self.attempt(Pause(True, trouble))
                self.tell_host(None, trouble)

    def attempt(self, command: Command) -> bool:
        try:
            self.step(command)
        except Refused:
            return False
        return True

    def _show(self, step: Step) -> None:
        croupier, journal = self.croupier, self.hall.journal
        self._records.append(step.record)
        journal.unsaved[self] = None
        journal.wake()
        self.hall.metrics.steps += 1
        seq, held = croupier.history.seq, journal.held
        for session, viewer in self.sessions.items():
            if message := step.update(viewer, seq(viewer)):
                held.append((self, session, session.translate(message, croupier.sitting), None))
        self.errands.bots.follow(step)
        if step.seats_changed:
            self._seats_changed()
        if step.number - self._snapshot_number >= SNAPSHOT_EVERY:
            self.take_snapshot()

    def _seats_changed(self) -> None:
        players = self.croupier.state.players
        for session, seat in list(self.sessions.items()):
            if seat != SPECTATORS and (players[seat].gone or players[seat].bot):
                self.unseat(session, Text("You no longer have a seat.", "Vous n’avez plus de place."))
        was, listing = self._listing, self.listing()
        if listing != was:
            self._listing, self._new_listing = listing, True
            if listing.phase == "finished" and (was is None or was.phase != "finished"):
                self.hall.finished(self.code)
                self.take_snapshot()

    # Storage

    def listing(self) -> Listing:
        sitting, state = self.croupier.sitting, self.croupier.state
        try:
            is_open = bool(Join("?", b"").check(sitting))
        except Refused:
            is_open = False
        return Listing(
            self.code,
            state.game,
            state.phase,
            state.private,
            is_open,
            state.capacity,
            [player.name for player in state.players],
            [player.name for player in state.players if not player.gone],
            state.host,
            [ticket.token for ticket in state.tickets],
            state.trouble,
        )

    def take_snapshot(self) -> None:
        if self.closed:
            return
        self._snapshot_number = self.croupier.number
        try:
            # zlib's checksum is what tells a damaged snapshot from a whole one.
            self._snapshot = Snapshot(self.croupier.number, zlib.compress(self.croupier.snapshot(), 1))
        except Exception:
            logger.exception("table %s: the game's state cannot be saved; its journal goes on", self.code)
        self._listing, self._new_listing = self.listing(), True
        self.hall.journal.unsaved[self] = None
        self.hall.journal.wake()

    def put_away(self) -> None:
        """Leave the store with a snapshot of the last step, which any later version of the game can open."""
        if self._origin is not None and self.croupier.next_timer():
            self.attempt(Tick())
        if self._snapshot_number != self.croupier.number:
            self.take_snapshot()

    @property
    def unsaved(self) -> bool:
        return self.saved != self.croupier.number or self in self.hall.journal.unsaved

    def take_write(self) -> Write:
        listing = (
            attrs.evolve(self._listing, touched=time.time()) if self._listing and self._new_listing else None
        )
        first = self.croupier.number - len(self._records) + 1
        write = Write(self.code, first, self._records, self._snapshot, listing)
        self._records, self._snapshot, self._new_listing = [], None, False
        return write

    def break_down(self) -> None:
        was_closed, self.closed, self.broken = self.closed, True, True
        if not was_closed:
            self.hall.spawn(self.hall.mend, self)

    async def committed(self) -> None:
        await self.hall.journal.settled()
        if self.broken:
            raise Refused("unavailable", UNAVAILABLE)

    # The audience

    def send(self, session: "Session", message: bytes, request_id: int | None = None) -> None:
        journal = self.hall.journal
        journal.held.append((self, session, session.translate(message, self.croupier.sitting), request_id))
        journal.wake()

    def enter(self, session: "Session", viewer: int) -> None:
        session.room, self.sessions[session] = self, viewer
        self.plan()

    def exit(self, session: "Session", *, on_purpose: bool) -> None:
        seat = self.sessions.pop(session)
        session.room, self._emptied = None, trio.current_time()
        if seat != SPECTATORS:
            self._new_listing = True  # a table is abandoned from when its last player left
            self.attempt(Disconnect(seat, on_purpose))
        self.plan()

    def unseat(self, session: "Session", why: Text) -> None:
        del self.sessions[session]
        session.room, self._emptied = None, trio.current_time()
        session.mind_the_lobby()
        self.send(session, frames.notice(Notice("unseated", self.code, why)))
        self.hall.spawn(self._confirm_unseated, session)

    async def _confirm_unseated(self, session: "Session") -> None:
        """If the step is lost, so is the notice, and the seat is still theirs to come back to."""
        await self.hall.journal.settled()
        if self.broken:
            session.dismiss()

    def tell_host(self, rule: str | None, message: str) -> None:
        for session in self.sessions:
            if session.host_token == self.croupier.state.host:
                self.send(session, frames.notice(Notice("fault", self.code, Text(message), rule)))

    def _missing(self) -> list[int]:
        """The seats whose players were connected when the table was last saved, and are not here."""
        state, here = self.croupier.state, set(self.sessions.values())
        seats = enumerate(zip(state.players, state.tickets, strict=True))
        return [
            seat
            for seat, (player, ticket) in seats
            if ticket.connected and not player.bot and seat not in here
        ]

    # Time

    def _leaves_at(self) -> tuple[float, bool]:
        """When an empty room is put away, and whether its bots play on until then."""
        state = self.croupier.state
        if state.phase == "finished":
            return self._emptied + _FINISHED_SECONDS, False
        alone = state.phase == "playing" and all(player.bot or player.gone for player in state.players)
        return self._emptied + (_BOTS_ALONE_SECONDS if alone else _EMPTY_SECONDS), alone

    def plan(self) -> None:
        """Start or stop the table's time, send off its errands, and set the alarm for whatever is next."""
        if self.closed:
            return
        when, awake = (math.inf, True) if self.sessions else self._leaves_at()
        if not awake:
            self._origin = None
        else:
            if self._origin is None:
                self._origin = trio.current_time() - self.croupier.state.at
            if timer := self.croupier.next_timer():
                when = min(when, timer[0] + self._origin)
            when = min(when, self.errands.plan() + self._origin)
        when = max(min(when, self._returns_by), self._resting_until)
        if when < self._alarm:
            self._alarm = self.hall.alarms.set(self.code, when)

    def ring(self, alarm: float) -> None:
        if alarm != self._alarm or self.closed:
            return
        self._alarm, now = math.inf, trio.current_time()
        if self._returns_by <= now:
            self._returns_by = math.inf
            for seat in self._missing():
                self.attempt(Disconnect(seat, on_purpose=False))
        if not self.sessions and self._leaves_at()[0] <= now:
            self._emptied = math.inf
            self.hall.spawn(self.hall.put_away, self)
        elif not self.hall.doorman.allows_step(self.code, self._own_steps):
            self._resting_until = now + _BREATHER_SECONDS
        elif self._origin is not None:
            timer = self.croupier.next_timer()
            if timer is not None and timer[0] + self._origin <= now:
                self.step_or_halt(Timer(timer[1]))
            else:
                self.errands.move_bot(now - self._origin)
        self.plan()

    def visited(self) -> None:
        """Somebody asked about this table, so it is worth keeping at hand."""
        self._emptied = trio.current_time()
        self.plan()
