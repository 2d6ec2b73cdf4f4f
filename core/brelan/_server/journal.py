"""Commit first, show afterwards. Steps that are ready together share one commit."""

import math
import time
from collections.abc import Collection
from typing import TYPE_CHECKING

import trio

from brelan._errors import Refused
from brelan._protocol import frames
from brelan._store.store import StoreError
from brelan._text import Text

if TYPE_CHECKING:
    from brelan._server.hall import Hall
    from brelan._server.room import Room
    from brelan._server.session import Session

# A load balancer sends no traffic to a failing server, so the verdict cannot wait for a commit to lift it.
_FAILING_SECONDS = 10
UNAVAILABLE = Text(
    "The server cannot save this table just now. Try again in a moment.",
    "Le serveur ne peut pas enregistrer cette table pour l’instant. Réessayez dans un moment.",
)


class Journal:
    """`held` is every message about a table that waits for a commit, with its `id` if it is a reply."""

    def __init__(self, hall: "Hall") -> None:
        self._hall = hall
        self.unsaved: dict[Room, None] = {}
        self.held: list[tuple[Room, Session, bytes, int | None]] = []
        self.failing_until = -math.inf
        self._waiting: trio.Event | None = None
        self._work = trio.lowlevel.ParkingLot()
        self._wanted = False

    def wake(self) -> None:
        if not self._wanted:
            self._wanted = True
            self._work.unpark()

    async def settled(self) -> None:
        """Wait until all the steps so far are committed and shown, or have failed."""
        if self._waiting is None:
            self._waiting = trio.Event()
        self.wake()
        await self._waiting.wait()

    async def run(self) -> None:
        while True:
            if self._wanted:
                await trio.lowlevel.checkpoint()
            else:
                await self._work.park()
            await self._flush()

    async def _flush(self) -> None:
        rooms, held, waiting = self.unsaved, self.held, self._waiting
        self.unsaved, self.held, self._waiting, self._wanted = {}, [], None, False
        failed = await self._commit(rooms) if rooms else ()
        for room in failed:
            room.break_down()
        self._show(held)
        if waiting is not None:
            waiting.set()

    async def _commit(self, rooms: Collection["Room"]) -> Collection["Room"]:
        hall, started = self._hall, time.perf_counter()
        writes = {room: room.take_write() for room in rooms if not room.broken}
        if not writes:
            return ()
        try:
            lost = await hall.store.commit(list(writes.values()))
        except StoreError as error:
            self.failing_until = trio.current_time() + _FAILING_SECONDS
            hall.metrics.failed_commits += 1
            hall.complain("commit", f"the store refused a commit: {error}")
            return writes
        self.failing_until = -math.inf
        hall.metrics.commit_seconds.observe(time.perf_counter() - started)
        for room, write in writes.items():
            if room.code not in lost and not room.broken:
                room.saved = write.first + len(write.records) - 1
        return [room for room in writes if room.code in lost]

    def _show(self, held: list[tuple["Room", "Session", bytes, int | None]]) -> None:
        post: dict[Session, list[bytes]] = {}
        for room, session, message, request_id in held:
            if room.broken:
                if request_id is None:
                    continue
                message = frames.error(request_id, Refused("unavailable", UNAVAILABLE), session.language)
            if session in post:
                post[session].append(message)
            else:
                post[session] = [message]
        for session, messages in post.items():
            try:
                session.link.send(messages)
            except Exception:
                session.cannot_be_told()
