"""The database as a file: its schema, its format, and whole copies of it."""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from brelan._store.store import FORMAT, StoreError

logger = logging.getLogger("brelan")

_MIGRATIONS = (
    """
    CREATE TABLE tables (
        code TEXT PRIMARY KEY, finished INTEGER, private INTEGER, touched REAL, listing BLOB
    );
    CREATE INDEX tables_by_age ON tables (finished, touched);
    CREATE TABLE snapshots (code TEXT PRIMARY KEY, number INTEGER, data BLOB);
    CREATE TABLE journal (code TEXT, number INTEGER, record BLOB, PRIMARY KEY (code, number)) WITHOUT ROWID;
    CREATE TABLE inbox (code TEXT, number INTEGER, record BLOB);
    """,
    """
    CREATE TABLE IF NOT EXISTS members (code TEXT, id TEXT, PRIMARY KEY (code, id)) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS members_by_id ON members (id);
    CREATE TABLE results (number INTEGER PRIMARY KEY AUTOINCREMENT, result BLOB);
    CREATE TABLE result_members (id TEXT, number INTEGER, PRIMARY KEY (id, number)) WITHOUT ROWID;
    CREATE TABLE without_result (code TEXT PRIMARY KEY, touched REAL);
    CREATE TABLE progress (plugin TEXT PRIMARY KEY, progress BLOB);
    INSERT INTO without_result SELECT code, touched FROM tables WHERE finished = 1;
    """,
)
"""From each format to the next. An empty file is in format 0."""
RESTORE = "Restore it from a backup, or move it away."


def connect(path: Path, mode: str, *, patience: float = 0.05) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    connection = sqlite3.connect(
        uri, uri=True, timeout=patience, isolation_level=None, check_same_thread=False
    )
    # On macOS a plain fsync stops at the drive's cache. Each connection that checkpoints needs this.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def upgrade(connection: sqlite3.Connection, found: int) -> None:
    """Bring a database from the format that was found to today's, in one transaction."""
    if found < FORMAT:
        connection.executescript(
            f"BEGIN; {''.join(_MIGRATIONS[found:])} PRAGMA user_version = {FORMAT}; COMMIT;"
        )


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the file itself is at fault, so that trying again is useless."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def kept_aside(path: Path) -> Path:
    """Where a damaged file is kept, for whoever wants to dig in it."""
    return path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{path.name}")


def warn_if_emptied(path: Path) -> None:
    """SQLite takes a file of no byte, or of one, for a new database, and would delete the log beside it."""
    if not path.exists() or path.stat().st_size > 1:
        return
    logger.warning("%s is empty. If it held tables, they are lost: stop, and restore a backup.", path)
    log = path.with_name(f"{path.name}-wal")
    if log.exists() and log.stat().st_size:
        log.rename(kept_aside(log))


def check_format(path: Path) -> int:
    """The file's format (0 for none yet), found without writing to it."""
    if not path.exists():
        return 0
    try:
        with closing(connect(path, "ro", patience=5)) as connection:
            (found,) = connection.execute("PRAGMA user_version").fetchone()
    except sqlite3.Error as error:
        raise StoreError(f"{path} cannot be read ({error}). {RESTORE}") from None
    if found > FORMAT:
        raise StoreError(
            f"{path} is in format {found}, and this Brelan reads up to {FORMAT}. Upgrade Brelan."
        )
    return int(found)


def copy_whole(path: Path, copy: Path) -> int:
    """Copy the database as it is at one commit, while a server writes to it. Returns its count of tables.

    SQLite's backup API would start again at each of the server's writes, and never finish.
    """
    if not check_format(path):
        raise StoreError(f"{path} is empty.")
    try:
        with closing(connect(path, "ro", patience=30)) as source:
            source.execute("VACUUM INTO ?", (str(copy),))
        with closing(connect(copy, "ro")) as copied:
            return int(copied.execute("SELECT count(*) FROM tables").fetchone()[0])
    except sqlite3.Error as error:
        raise StoreError(f"{path} cannot be copied ({error}).") from None
