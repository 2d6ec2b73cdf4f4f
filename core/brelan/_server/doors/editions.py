"""Naming each state of a folder, so that a browser may keep its files for good and still never be stale.

An edition is a hash of all that the folder serves. The page itself is checked at every visit, and gives the
edition of its own folder and of each game's, as a part of their files' addresses. An import map does
that for modules, so there is no build step.
"""

import hashlib
import os
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

_MOST_FILES = 1000
"""A larger folder takes too long to look through. Its files are checked one by one instead."""


class Stamp(NamedTuple):
    """One state of one file."""

    path: Path
    changed: tuple[int, int, int]

    @classmethod
    def of(cls, path: Path) -> "Stamp":
        status = path.stat()
        return cls(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size))


class Edition(NamedTuple):
    name: str
    stamps: frozenset[Stamp]


NO_EDITION = Edition("", frozenset())


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, _, names in os.walk(folder):
        yield from (Path(parent, name) for name in names)


@lru_cache(maxsize=4 * _MOST_FILES)
def _digest(stamp: Stamp) -> bytes:
    with stamp.path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def edition_of(folder: Path, suffixes: Container[str]) -> Edition:
    """It depends only on names and contents, so the servers of a cluster agree on it."""
    folder = folder.resolve()
    paths = list(islice(_files_in(folder), _MOST_FILES))
    if len(paths) == _MOST_FILES:
        return NO_EDITION
    whole = hashlib.sha256()
    try:
        stamps = [Stamp.of(path) for path in sorted(paths, key=str) if path.suffix.lower() in suffixes]
        for stamp in stamps:
            whole.update(os.fsencode(stamp.path).removeprefix(os.fsencode(folder)) + _digest(stamp))
    except OSError:
        return NO_EDITION  # it is being changed just now
    return Edition(whole.hexdigest()[:12], frozenset(stamps))
