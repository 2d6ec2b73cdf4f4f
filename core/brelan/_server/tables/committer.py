"""Commit first, show afterwards. Steps that are ready together share one commit.

One task goes round: it takes every journal that has news and every message that is held, commits the
journals, and then sends the messages. What comes in meanwhile waits for the next round. If a table's
commit fails, its updates are dropped and its replies become `unavailable`.
"""

import time
from collections.abc import Callable, Collection
from typing import Protocol

import trio

from brelan._errors import Refused
from brelan._protocol import frames
from brelan._server.metrics import Metrics
from brelan._server.tables.journal_buffer import JournalBuffer
from brelan._server.wording import Wording
from brelan._store.store import Store, StoreError
from brelan._text import Text

UNAVAILABLE = Text(
    "The server cannot save this table just now. Try again in a moment.",
    "Le serveur ne peut pas enregistrer cette table pour l’instant. Réessayez dans un moment.",
)


class Recipient(Protocol):
    wording: Wording
    frame: Callable[[bytes], bytes]
    """Wraps a message that is in its wording, as its door asks."""
    write: Callable[[bytes], None]
    """Sends one or more frames. It neither waits nor raises."""

    def cannot_be_told(self) -> None: ...


Post = dict[Recipient, bytes]
_Held = tuple[JournalBuffer, Post, int | None]
"""Messages about a table, with the `id` of the request for one that is a reply."""


class Committer:
    def __init__(self, store: Store, metrics: Metrics) -> None:
        self._store = store
        self._metrics = metrics
        self._unsaved: dict[JournalBuffer, None] = {}  # a set that keeps its order
        self._held: list[_Held] = []
        self._round_done: trio.Event | None = None
        self._round_wanted = False
        self._idle = trio.lowlevel.ParkingLot()

    def save(self, journal: JournalBuffer, then_send: Post | None = None) -> None:
        """Have the next round store this journal's news."""
        self._unsaved[journal] = None
        if then_send:
            self._held.append((journal, then_send, None))
        self._want_round()

    def hold(self, journal: JournalBuffer, post: Post, request_id: int | None = None) -> None:
        """Send messages about a table once the steps so far are committed."""
        self._held.append((journal, post, request_id))
        self._want_round()

    async def settled(self) -> None:
        """Wait until all the steps so far are committed and shown, or have failed."""
        if self._round_done is None:
            self._round_done = trio.Event()
        self._want_round()
        await self._round_done.wait()

    def _want_round(self) -> None:
        if not self._round_wanted:
            self._idle.unpark()  # first: were the flag set and this then missed, nothing would wake it again
            self._round_wanted = True

    async def run(self) -> None:
        while True:
            if self._round_wanted:
                await trio.lowlevel.checkpoint()
            else:
                await self._idle.park()
            await self._do_round()

    async def _do_round(self) -> None:
        journals = self._unsaved
        held = self._held
        done = self._round_done
        self._unsaved = {}
        self._held = []
        self._round_done = None
        self._round_wanted = False
        if journals:
            for journal in await self._commit(journals):
                journal.fail()
        _deliver(held)
        if done is not None:
            done.set()

    async def _commit(self, journals: Collection[JournalBuffer]) -> Collection[JournalBuffer]:
        """Returns those that could not be stored."""
        started = time.perf_counter()
        writes = {journal: journal.take_write() for journal in journals if not journal.failed}
        if not writes:
            return ()
        try:
            lost = await self._store.commit(list(writes.values()))
        except StoreError:
            self._metrics.failed_commits += 1
            return writes
        self._metrics.commit_seconds.observe(time.perf_counter() - started)
        not_stored = []
        for journal, write in writes.items():
            if journal.code in lost:
                not_stored.append(journal)
            else:
                journal.confirm(write)
        return not_stored


def _deliver(held: list[_Held]) -> None:
    """Each recipient's messages leave in one write."""
    outgoing: dict[Recipient, bytes] = {}
    for journal, post, request_id in held:
        if journal.failed:
            post = {} if request_id is None else {each: _unavailable(each, request_id) for each in post}
        for recipient, message in post.items():
            outgoing[recipient] = outgoing.get(recipient, b"") + recipient.frame(message)
    for recipient, data in outgoing.items():
        recipient.write(data)


def _unavailable(recipient: Recipient, request_id: int) -> bytes:
    wording = recipient.wording
    return wording.ready(frames.error(request_id, Refused("unavailable", UNAVAILABLE), wording.language))
