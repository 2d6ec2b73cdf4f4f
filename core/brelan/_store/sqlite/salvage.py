"""Rebuilding a damaged database from what can still be read.

A page holds rows of many tables, and takes new ones too. So one bad page can stop every commit, or the
lobby, and setting its own tables aside is not enough.
"""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from brelan._store.sqlite.file import connect, is_damage, kept_aside, upgrade
from brelan._store.store import readable

logger = logging.getLogger("brelan")

_MOST_NAMED = 50


def salvage(path: Path, writer: sqlite3.Connection) -> None:
    """Keep a copy of the file as it is, then rewrite it through `writer`, in one transaction."""
    damaged = kept_aside(path)
    draft = path.with_name("salvage.draft")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        damaged.touch(0o600)
        with closing(connect(damaged, "rw")) as copy:
            writer.backup(copy)
        with closing(connect(draft, "rw")) as fresh:
            upgrade(fresh, 0)
            fresh.execute("BEGIN")
            harmed = _copy_tables(writer, fresh) + _copy_results(writer, fresh)
            fresh.execute("COMMIT")
            fresh.backup(writer)
    except (sqlite3.Error, OSError):
        damaged.unlink(missing_ok=True)  # the database is as it was, and the disk may be full
        raise
    finally:
        draft.unlink(missing_ok=True)
    named = ", ".join(harmed[:_MOST_NAMED]) + (", ..." if len(harmed) > _MOST_NAMED else "")
    logger.warning(
        "%s was damaged, and is rebuilt. The old file is kept as %s. Tables that lost something: %s",
        path,
        damaged.name,
        named or "none",
    )


def _read(old: sqlite3.Connection, query: str, *values: object) -> tuple[list[Any], bool]:
    """The rows up to any damage, and whether they are all."""
    rows = []
    try:
        for row in old.execute(query, values):
            rows.append(row)
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return rows, False
    return rows, True


def _copy_tables(old: sqlite3.Connection, fresh: sqlite3.Connection) -> list[str]:
    """Returns the codes of those that are not whole."""
    inbox, inbox_is_whole = _read(old, "SELECT * FROM inbox")
    fresh.executemany("REPLACE INTO journal VALUES (?, ?, ?)", inbox)
    # A row is found through its index, or else by a scan: either may be what is damaged.
    listings = {row[0]: row for row in _read(old, "SELECT * FROM tables NOT INDEXED")[0]}
    snapshots = dict(_read(old, "SELECT code, rowid FROM snapshots NOT INDEXED")[0])
    snapshots |= dict(_read(old, "SELECT code, rowid FROM snapshots ORDER BY code")[0])
    indexed = [code for (code,) in _read(old, "SELECT code FROM tables ORDER BY code")[0]]
    harmed = []
    for code in sorted({*listings, *snapshots, *indexed}):
        listing = [listings[code]] if code in listings else []
        listing = listing or _read(old, "SELECT * FROM tables WHERE code = ?", code)[0]
        snapshot = _read(old, "SELECT * FROM snapshots WHERE rowid = ?", snapshots.get(code))[0]
        past, past_is_whole = _read(old, "SELECT * FROM journal WHERE code = ?", code)
        fresh.executemany("REPLACE INTO journal VALUES (?, ?, ?)", past)
        if snapshot:
            query = "SELECT * FROM journal WHERE code = ? AND number > ?"
            latest, latest_is_whole = _read(old, query, code, snapshot[0][1])
            fresh.executemany("REPLACE INTO journal VALUES (?, ?, ?)", latest)
            # With its snapshot the table would open, and lack its last moves in silence.
            if latest_is_whole:
                fresh.execute("INSERT INTO snapshots VALUES (?, ?, ?)", snapshot[0])
        unreadable_listing = (code, False, True, time.time(), b"")
        fresh.execute(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?)", listing[0] if listing else unreadable_listing
        )
        for read in readable([row[-1] for row in listing]):
            fresh.executemany("INSERT INTO members VALUES (?, ?)", [(code, id) for id in read.members])
        if not (listing and snapshot and past_is_whole):
            harmed.append(code)
    if not inbox_is_whole:
        harmed.append("any that was played lately may lack its last moves")
    return harmed


def _copy_results(old: sqlite3.Connection, fresh: sqlite3.Connection) -> list[str]:
    """Each is read from both ends, which gets all but the damaged page."""
    are_whole = True
    for table, key in (
        ("results", "number {0}"),
        ("result_members", "id {0}, number {0}"),
        ("without_result", "rowid {0}"),
        ("progress", "rowid {0}"),
    ):
        for direction in ("ASC", "DESC"):
            rows, is_whole = _read(old, f"SELECT * FROM {table} ORDER BY {key.format(direction)}")
            fresh.executemany(f"REPLACE INTO {table} VALUES (?, ?)", rows)
            are_whole &= is_whole
    # A plugin would pass over a new result that took the number of a lost one.
    for (last,) in _read(old, "SELECT seq FROM sqlite_sequence")[0]:
        fresh.execute("DELETE FROM sqlite_sequence")
        fresh.execute("INSERT INTO sqlite_sequence VALUES ('results', ?)", (last,))
    return [] if are_whole else ["some results, or a server plugin's memory"]
