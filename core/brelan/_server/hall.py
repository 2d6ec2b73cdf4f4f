"""All the tables of one server, and what they share."""

import logging
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, TypeVarTuple

import trio

from brelan._errors import Lacking, Refused, Unrecoverable, summary
from brelan._plugins.library import Library
from brelan._server.alarms import Alarms
from brelan._server.journal import UNAVAILABLE, Journal
from brelan._server.limits import Doorman
from brelan._server.metrics import Metrics
from brelan._server.room import Room
from brelan._server.scanner import Scanner
from brelan._server.settings import Settings
from brelan._server.tokens import place_among
from brelan._server.workers import Workers
from brelan._store.store import Damaged, Listing, Store, StoreError
from brelan._table.croupier import Croupier
from brelan._table.record import seen_by
from brelan._table.sitting import SPECTATORS
from brelan._text import Text
from brelan._watchdog import Watchdog

if TYPE_CHECKING:
    from brelan._server.relay import Relay

logger = logging.getLogger("brelan")

Ts = TypeVarTuple("Ts")
_RETRY_ASIDE_SECONDS = 5
_MEND_SECONDS = 0.25
_MENDED_AT_ONCE = 4


class Elsewhere(Exception):
    """Another server holds the table."""

    def __init__(self, code: str, holder: str) -> None:
        self.code, self.holder = code, holder


class SetAside(Exception):
    """The table cannot be opened here. `why` may name its rules, and so is for its host alone."""

    def __init__(self, why: str, host: bytes, *, lacking: bool) -> None:
        self.why, self.host, self.lacking, self.when = why, host, lacking, trio.current_time()


class Hall:
    def __init__(
        self,
        settings: Settings,
        library: Library,
        store: Store,
        watchdog: Watchdog,
        nursery: trio.Nursery,
        admin_tokens: list[bytes],
    ) -> None:
        self.settings, self.library, self.store, self.watchdog = settings, library, store, watchdog
        self.nursery, self.admin_tokens = nursery, admin_tokens
        self.games = library.games()
        self.rooms: dict[str, Room] = {}
        self.aside: dict[str, SetAside] = {}
        self.relays: set[Relay] = set()
        self.running_tables = 0
        self.stopping = False
        self.journal = Journal(self)
        self.alarms = Alarms(self._ring)
        self.doorman = Doorman(settings)
        self.metrics = Metrics()
        self.scanner = Scanner(library)
        self.bot_workers = Workers(library, settings.workers, settings.limits.think_seconds)
        self.job_workers = Workers(library, settings.job_workers, settings.limits.job_seconds)
        self._mending = trio.Semaphore(_MENDED_AT_ONCE)
        self._busy: dict[str, trio.Event] = {}
        self._complained: dict[str, float] = {}

    def complain(self, topic: str, message: str) -> None:
        """Log a trouble that may come back many times a second."""
        if trio.current_time() >= self._complained.get(topic, 0):
            self._complained[topic] = trio.current_time() + 10
            logger.warning("%s", message)

    async def healthy(self) -> bool:
        try:
            await self.store.listing("")
        except StoreError:
            return False
        return trio.current_time() >= self.journal.failing_until

    def _ring(self, code: str, alarm: float) -> None:
        try:
            if room := self.rooms.get(code):
                room.ring(alarm)
        except Exception:
            logger.exception("table %s failed", code)

    def spawn(self, task: Callable[[*Ts], Awaitable[None]], *arguments: *Ts) -> None:
        """Start a task whose failure is one table's or one client's, and must not stop the server."""

        async def contained() -> None:
            try:
                await task(*arguments)
            except Exception:
                logger.exception("%s failed", task.__qualname__)

        self.nursery.start_soon(contained)

    @asynccontextmanager
    async def alone_with(self, code: str) -> AsyncIterator[None]:
        """Opening, closing and deleting one table take turns."""
        while code in self._busy:
            await self._busy[code].wait()
        self._busy[code] = trio.Event()
        try:
            yield
        finally:
            self._busy.pop(code).set()

    async def find(self, code: str) -> Room | None:
        """The table's room, opened if need be. Raises `Elsewhere`, `SetAside` or `StoreError`."""
        if code in self._busy or code not in self.rooms:
            # A client that hangs up must not leave a table claimed but unopened.
            with trio.CancelScope(shield=True):
                async with self.alone_with(code):
                    if code not in self.rooms and await self._open(code) is None:
                        return None
        room = self.rooms[code]
        if room.closed:
            raise Refused("unavailable", UNAVAILABLE)
        room.visited()
        return room

    async def _open(self, code: str) -> Room | None:
        listing = None
        try:
            if (listing := await self.store.listing(code)) is None:
                return None
            aside = self.aside.get(code)
            if aside is not None and trio.current_time() < aside.when + _RETRY_ASIDE_SECONDS:
                holder = (await self.store.holders([code]))[0]
                raise Elsewhere(code, holder) if holder else aside.with_traceback(None)
            if self.stopping:
                raise StoreError("the server is stopping")
            if holder := await self.store.claim(code):
                raise Elsewhere(code, holder)
            room = await self._recover(listing)
        except (Damaged, Refused, Unrecoverable) as error:
            raise await self._set_aside(code, listing, error) from None
        self.aside.pop(code, None)
        return room

    async def _recover(self, listing: Listing) -> Room:
        snapshot = await self.store.snapshot(listing.code)
        records = await self.store.records(listing.code, snapshot.number)
        try:
            croupier, rewind = Croupier.recover(zlib.decompress(snapshot.data), records, self.library)
            room = Room(self, croupier, listing, snapshot.number)
        except (Refused, Unrecoverable):
            raise
        except (Exception, SystemExit) as error:
            logger.debug("table %s cannot be read", listing.code, exc_info=error)
            raise Damaged(f"what is stored cannot be read: {summary(error)}") from None
        self.rooms[room.code] = room
        if rewind is not None:
            logger.warning("table %s: %s", room.code, rewind.trouble)
            room.attempt(rewind)
            room.take_snapshot()
        room.plan()
        return room

    async def _set_aside(self, code: str, listing: Listing | None, error: Exception) -> SetAside:
        lacking = isinstance(error, Lacking)
        why = (
            f"This server lacks what it needs. {error}"
            if lacking
            else f"It is set aside, untouched: {error}."
        )
        if code not in self.aside:
            logger.warning("table %s cannot be opened. %s", code, why)
        self.aside[code] = SetAside(why, listing.host if listing else b"", lacking=lacking)
        if lacking:
            self.spawn(self.scanner.refresh)  # the very pack may have been installed since the last scan
        await self.store.release([code], wanted=lacking)
        return self.aside[code]

    def admit(self, croupier: Croupier) -> Room:
        """Give a room to a new table, whose code this server has claimed."""
        room = self.rooms[croupier.state.code] = Room(self, croupier, None, 0)
        self.running_tables += 1
        room.take_snapshot()
        room.plan()
        logger.info("table %s opens for %s", room.code, croupier.state.game)
        return room

    def finished(self, code: str) -> None:
        self.running_tables -= 1
        self.doorman.ended(code)
        logger.info("table %s has finished", code)

    async def put_away(self, room: Room) -> None:
        async with self.alone_with(room.code):
            room.put_away()
            await self.journal.settled()
            if room.broken or self.rooms.get(room.code) is not room:
                return
            if room.sessions or room.unsaved:
                room.visited()
                return
            room.closed = True
            del self.rooms[room.code]
            with suppress(StoreError):
                await self.store.release([room.code], wanted=False)

    async def mend(self, broken: Room) -> None:
        """Replace a room that went ahead of its journal, keeping its audience."""
        while True:
            await trio.sleep(_MEND_SECONDS)
            await self.journal.settled()
            async with self._mending, self.alone_with(broken.code):
                try:
                    await self._replace(broken)
                except StoreError:
                    continue
                except (Elsewhere, SetAside):
                    pass
                if self.rooms.get(broken.code) is broken:
                    del self.rooms[broken.code]
                    with suppress(StoreError):
                        await self.store.release([broken.code], wanted=False)
            for session in broken.sessions:
                session.dismiss()
            return

    async def _replace(self, broken: Room) -> None:
        if (holder := await self.store.claim(broken.code)) is not None:
            raise Elsewhere(broken.code, holder)
        try:
            # A commit whose answer was lost may have been kept all the same.
            unseen = await self.store.records(broken.code, broken.saved)
        except Damaged:
            unseen = []
        if (room := await self._open(broken.code)) is None:
            self.running_tables -= 1
            self.doorman.ended(broken.code)
            return
        tokens = [ticket.token for ticket in room.croupier.state.tickets]
        for session, viewer in list(broken.sessions.items()):
            seat = SPECTATORS if viewer == SPECTATORS else place_among(session.token, tokens)
            if seat is not None:
                del broken.sessions[session]
                room.enter(session, seat)
                if room.croupier.number != broken.saved:
                    room.send(session, room.croupier.full_update(seat, seen_by(seat, unseen)))
        if trouble := room.croupier.state.trouble:
            room.tell_host(None, trouble)

    async def close(self) -> None:
        """Snapshot every table, and hand them to whichever server comes next."""
        self.stopping = True
        for room in self.rooms.values():
            room.put_away()
            room.closed = True
        await self.journal.settled()
        with suppress(StoreError):
            await self.store.release(list(self.rooms), wanted=True)


WAITING = Text(
    "This table cannot be opened just now. Its host can see why.",
    "Cette table ne peut pas être ouverte pour l’instant. Son hôte peut savoir pourquoi.",
)
