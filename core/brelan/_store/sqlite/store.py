"""Tables in SQLite, in write-ahead mode.

A commit is a few writes to the operating system, which survive the death of the process; it is made on the
event loop, as a trip to a thread would cost more. Whatever waits for the disk itself runs in a thread.

The journal is in order of table, so a commit rewrites a page for each of its tables. A commit of many tables
goes to `inbox` instead, where they share a page, and the inbox is filed into the journal now and then.
"""

import os
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any

import trio

from brelan._store.outage import Outage
from brelan._store.results import Rows, StoredResult
from brelan._store.sqlite.file import (
    RESTORE,
    check_format,
    connect,
    is_damage,
    upgrade,
    warn_if_emptied,
)
from brelan._store.sqlite.salvage import salvage
from brelan._store.store import Damaged, Listing, Snapshot, StoreError, Write, in_order, readable

# A table that leaves memory in good order gets a snapshot of its last step. These have steps after theirs.
_LEFT_IN_PLAY = """
SELECT code FROM tables JOIN snapshots USING (code)
LEFT JOIN (SELECT code, max(number) AS last FROM inbox GROUP BY code) USING (code)
WHERE finished = 0 AND (
    last > snapshots.number
    OR EXISTS (SELECT 1 FROM journal WHERE journal.code = tables.code AND journal.number > snapshots.number)
)
ORDER BY touched DESC
"""
_RECORDS = """
SELECT number, record FROM journal WHERE code = ?1 AND number > ?2
UNION ALL SELECT number, record FROM inbox WHERE code = ?1 AND number > ?2
ORDER BY number LIMIT ?3
"""
_OF_PLAYER = """
SELECT listing FROM members JOIN tables USING (code) WHERE id = ? ORDER BY finished, touched DESC LIMIT ?
"""
_RESULTS_OF_MEMBER = """
SELECT number, result FROM result_members JOIN results USING (number)
WHERE id = ? AND number < ? ORDER BY number DESC LIMIT ?
"""
_PAGES_PER_CHECKPOINT = 4000
_PAGE_BYTES = 4096
_MANY_TABLES = 8
_COLUMNS = 3
_ROWS_AT_ONCE = 32
# Every table waits while the inbox is filed, which takes a page for each table that is in it.
_INBOX_RECORDS = 2000
_INBOX_TABLES = 128
# A load balancer sends no traffic to a failing server, so the verdict cannot wait for a commit to lift it.
_FAILING_SECONDS = 10
_SALVAGE_AGAIN_SECONDS = 60


class SqliteStore:
    def __init__(
        self, path: Path, reader: sqlite3.Connection, writer: sqlite3.Connection, *, fsync: bool
    ) -> None:
        self._path = path
        self._reader = reader
        self._writer = writer
        self._fsync = fsync
        self._in_thread = trio.Lock()
        self._written = 0
        self._in_inbox = 0
        self._tables_in_inbox: set[str] = set()
        self._checkpoint_due = trio.Event()
        self._catch_up = False
        self._orphans_given = False
        self._outage = Outage()
        self._damage_found = trio.Event()
        with suppress(StoreError):
            self._in_inbox = self._read("SELECT count(*) FROM inbox")[0][0]

    async def healthy(self) -> bool:
        with suppress(StoreError):
            self._read("SELECT 1 FROM tables WHERE code = ''")
        return not self._outage.failing or trio.current_time() > self._outage.failed_at + _FAILING_SECONDS

    def _failure(self, error: sqlite3.Error) -> StoreError:
        if is_damage(error):
            self._damage_found.set()
        self._outage.failed(str(error))
        return StoreError(str(error))

    async def salvage_when_damaged(self) -> None:
        while True:
            await self._damage_found.wait()
            try:
                async with self._in_thread:
                    await trio.to_thread.run_sync(salvage, self._path, self._writer)
            except (sqlite3.Error, OSError) as error:
                self._outage.failed(f"it is damaged, and cannot be rebuilt ({error})")
                await trio.sleep(_SALVAGE_AGAIN_SECONDS)
            else:
                self._outage.worked()
                self._checkpoint_due.set()
            self._damage_found = trio.Event()

    # The data folder's lock makes this server the holder of every table.

    async def claim(self, code: str) -> str | None:
        return None

    async def holders(self, codes: Sequence[str]) -> list[str | None]:
        return [None] * len(codes)

    async def release(self, codes: Collection[str], *, wanted: bool) -> None:
        pass

    async def orphans(self) -> list[str]:
        if self._orphans_given:
            await trio.sleep_forever()
        self._orphans_given = True
        return [code for (code,) in self._read(_LEFT_IN_PLAY)]

    async def commit(self, writes: Sequence[Write]) -> Collection[str]:
        values: list[object] = []
        with_more = []
        for each in writes:
            number = each.first
            for record in each.records:
                values += each.code, number, record
                number += 1
            if each.snapshot or each.listing or each.result:
                with_more.append(each)
        many = len(writes) >= _MANY_TABLES
        filing = self._in_inbox >= _INBOX_RECORDS or len(self._tables_in_inbox) >= _INBOX_TABLES
        # Packed here, as `write` may run in a thread.
        listings = {each.code: each.listing.packed() for each in with_more if each.listing}

        def write() -> None:
            if filing:
                self._writer.execute("REPLACE INTO journal SELECT * FROM inbox ORDER BY code, number")
                self._writer.execute("DELETE FROM inbox")
            self._insert_records("inbox" if many else "journal", values)
            for each in with_more:
                self._write_beside_records(each, listings.get(each.code))

        await self._write(write, in_thread=self._fsync or self._catch_up)
        self._outage.worked()
        records = len(values) // _COLUMNS
        if filing:
            self._note_inbox_filed()
        if many:
            self._in_inbox += records
            self._tables_in_inbox.update([each.code for each in writes if each.records])
        pages = 3 + records // 16 if many else len(writes)
        pages += sum(3 * (bool(each.snapshot) + bool(each.listing)) for each in with_more)
        self._count_pages(pages)
        return ()

    def _note_inbox_filed(self) -> None:
        self._count_pages(2 * len(self._tables_in_inbox) + self._in_inbox // 8)
        self._in_inbox = 0
        self._tables_in_inbox.clear()

    def _insert_records(self, table: str, values: list[object]) -> None:
        """Many rows to a statement, which takes half as long as a statement for each."""
        for start in range(0, len(values), _ROWS_AT_ONCE * _COLUMNS):
            some = values[start : start + _ROWS_AT_ONCE * _COLUMNS]
            rows = ",".join(["(?,?,?)"] * (len(some) // _COLUMNS))
            self._writer.execute(f"INSERT INTO {table} VALUES {rows}", some)

    def _write_beside_records(self, write: Write, packed_listing: bytes | None) -> None:
        code = write.code
        if write.snapshot:
            self._writer.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", (code, *write.snapshot))
        if listing := write.listing:
            row = (code, listing.phase == "finished", listing.private, listing.touched, packed_listing)
            self._writer.execute("REPLACE INTO tables VALUES (?, ?, ?, ?, ?)", row)
            self._writer.execute("DELETE FROM members WHERE code = ?", (code,))
            members = [(code, id) for id in listing.members]
            self._writer.executemany("INSERT INTO members VALUES (?, ?)", members)
        if write.result:
            self._insert_result(write.result)

    def _count_pages(self, written: int) -> None:
        self._written += written
        if self._written >= _PAGES_PER_CHECKPOINT:
            self._checkpoint_due.set()

    def _transact(self, write: Callable[[], None]) -> None:
        try:
            if self._catch_up:
                self._catch_up = False
                self._writer.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._writer.execute("BEGIN IMMEDIATE")
            write()
            self._writer.execute("COMMIT")
        except sqlite3.Error:
            with suppress(sqlite3.Error):
                self._writer.rollback()
            self._catch_up = True  # on a full disk, a log that starts again needs no new room
            raise

    async def _write(self, write: Callable[[], None], *, in_thread: bool) -> None:
        try:
            if in_thread or self._in_thread.locked():
                async with self._in_thread:
                    await trio.to_thread.run_sync(self._transact, write)
            else:
                self._transact(write)
        except sqlite3.Error as error:
            raise self._failure(error) from error

    async def keep_log_short(self, connection: sqlite3.Connection, descriptor: int) -> None:
        """Copy the log into the database while play goes on.

        SQLite starts its log again only when a writer finds all of it copied, so the next commit copies the
        little that was added meanwhile. Only the copy that reaches the log's end syncs the database, and
        that commit would wait for all of it: so we sync it here first, by its `descriptor`.
        """
        while True:
            await self._checkpoint_due.wait()
            with suppress(sqlite3.Error, OSError):
                for _ in range(2):
                    await trio.to_thread.run_sync(connection.execute, "PRAGMA wal_checkpoint(PASSIVE)")
                    await trio.to_thread.run_sync(os.fsync, descriptor)
            self._written, self._checkpoint_due, self._catch_up = 0, trio.Event(), True

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._reader.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def _read_one_table(self, part: str, query: str, *values: object) -> list[Any]:
        """Damage here sets the table aside at once, whether or not the database can be rebuilt."""
        try:
            return self._reader.execute(query, values).fetchall()
        except sqlite3.Error as error:
            if is_damage(error):
                self._damage_found.set()
                raise Damaged(f"its {part} is on a damaged page of {self._path.name}") from error
            raise self._failure(error) from error

    async def listing(self, code: str) -> Listing | None:
        rows = self._read("SELECT listing FROM tables WHERE code = ?", code)
        return Listing.read(rows[0][0]) if rows else None

    async def running(self, *, with_private: bool, limit: int) -> list[Listing]:
        query = "SELECT listing FROM tables WHERE finished = 0 AND private <= ? ORDER BY touched DESC LIMIT ?"
        return readable([listing for (listing,) in self._read(query, with_private, limit)])

    async def of_player(self, id: str, limit: int) -> list[Listing]:
        return readable([listing for (listing,) in self._read(_OF_PLAYER, id, limit)])

    async def count_running(self) -> int:
        return int(self._read("SELECT count(*) FROM tables WHERE finished = 0")[0][0])

    async def untouched(self, *, finished: bool, since: float) -> list[str]:
        rows = self._read("SELECT code FROM tables WHERE finished = ? AND touched < ?", finished, since)
        return [code for (code,) in rows]

    async def snapshot(self, code: str) -> Snapshot:
        if rows := self._read_one_table(
            "snapshot", "SELECT number, data FROM snapshots WHERE code = ?", code
        ):
            return Snapshot(*rows[0])
        raise Damaged("it has no snapshot")

    async def records(self, code: str, after: int, limit: int | None = None) -> list[bytes]:
        rows = self._read_one_table("journal", _RECORDS, code, after, -1 if limit is None else limit)
        return in_order(rows, after)

    async def delete(self, code: str) -> None:
        def write() -> None:
            for table in ("journal", "inbox", "snapshots", "members", "without_result", "tables"):
                self._writer.execute(f"DELETE FROM {table} WHERE code = ?", (code,))

        await self._write(write, in_thread=True)

    # Results

    def _insert_result(self, result: StoredResult) -> None:
        number = self._writer.execute("INSERT INTO results (result) VALUES (?)", (result.packed,)).lastrowid
        members = [(id, number) for id in result.members]
        self._writer.executemany("INSERT INTO result_members VALUES (?, ?)", members)

    async def results_after(self, number: int, limit: int) -> Rows:
        return self._read("SELECT * FROM results WHERE number > ? ORDER BY number LIMIT ?", number, limit)

    async def results_before(self, number: int, limit: int, member: str | None = None) -> Rows:
        if member is not None:
            return self._read(_RESULTS_OF_MEMBER, member, number, limit)
        query = "SELECT * FROM results WHERE number < ? ORDER BY number DESC LIMIT ?"
        return self._read(query, number, limit)

    async def tables_without_result(self) -> list[str]:
        return [code for (code,) in self._read("SELECT code FROM without_result ORDER BY touched")]

    async def add_old_result(self, code: str, result: StoredResult | None) -> None:
        def write() -> None:
            struck = self._writer.execute("DELETE FROM without_result WHERE code = ?", (code,))
            if struck.rowcount and result is not None:
                self._insert_result(result)

        await self._write_aside(write, 0)

    async def progress(self, plugin: str) -> bytes | None:
        rows = self._read("SELECT progress FROM progress WHERE plugin = ?", plugin)
        return rows[0][0] if rows else None

    async def keep_progress(self, plugin: str, progress: bytes) -> bool:
        def write() -> None:
            self._writer.execute("REPLACE INTO progress VALUES (?, ?)", (plugin, progress))

        await self._write_aside(write, len(progress))
        return True

    async def _write_aside(self, write: Callable[[], None], size: int) -> None:
        await self._write(write, in_thread=True)
        self._count_pages(4 + size // _PAGE_BYTES)


@asynccontextmanager
async def open_sqlite(
    path: Path, *, fsync: bool = False, read_only: bool = False
) -> AsyncIterator[SqliteStore]:
    if not read_only:
        warn_if_emptied(path)
    found = check_format(path)
    with ExitStack() as connections:
        try:
            if not read_only:
                descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
                connections.callback(os.close, descriptor)  # last, as it drops SQLite's locks on the file
            writer, reader, copier = (
                connections.enter_context(closing(connect(path, "ro" if read_only else "rw")))
                for _ in range(3)
            )
            if not read_only:
                writer.execute("PRAGMA journal_mode = WAL")
                writer.execute(f"PRAGMA synchronous = {'FULL' if fsync else 'NORMAL'}")
                writer.execute("PRAGMA wal_autocheckpoint = 0")
                upgrade(writer, found)
            # Each connection opens its files now, while descriptors are certain to be had.
            for connection in (writer, reader, copier):
                connection.execute("SELECT 1 FROM tables LIMIT 0").fetchall()
        except (sqlite3.Error, OSError) as error:
            advice = f" {RESTORE}" if isinstance(error, sqlite3.Error) and is_damage(error) else ""
            raise StoreError(f"{path} cannot be opened ({error}).{advice}") from None
        store = SqliteStore(path, reader, writer, fsync=fsync)
        async with trio.open_nursery() as nursery:
            if not read_only:
                nursery.start_soon(store.keep_log_short, copier, descriptor)
                nursery.start_soon(store.salvage_when_damaged)
            yield store
            nursery.cancel_scope.cancel()
