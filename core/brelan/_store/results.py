"""What a store keeps beyond its tables: the results of their games, and each server plugin's progress."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from brelan._packing import pack, unpack
from brelan._table.result import GameResult
from brelan._typed import from_saved, to_data

LAST_NUMBER = 1 << 52
Rows = list[tuple[int, bytes]]
"""Packed results, each with its number."""


class StoredResult(NamedTuple):
    packed: bytes
    members: list[str]
    """The ids of those who find it among their own."""

    @classmethod
    def of(cls, result: GameResult, members: list[str]) -> "StoredResult":
        return cls(pack(to_data(result)), members)


def readable_results(rows: Iterable[tuple[int, bytes]]) -> list[GameResult]:
    """One that is damaged must not hide the others."""
    results = []
    for _, packed in rows:
        try:
            results.append(from_saved(unpack(packed), GameResult))
        except Exception:
            continue
    return results


def plugin_lease(plugin: str) -> str:
    """What to `claim`, as if it were a table's code, before changing a plugin's progress."""
    return f"plugin:{plugin}"


class ResultStore(Protocol):
    """Results are numbered from 1, in the order in which they were stored, and are never deleted."""

    async def results_after(self, number: int, limit: int) -> Rows:
        """Oldest first."""

    async def results_before(self, number: int, limit: int, member: str | None = None) -> Rows:
        """Latest first: everyone's, or those of one id."""

    async def tables_without_result(self) -> list[str]:
        """Those that finished in format 1, which kept no results. Oldest first."""

    async def add_old_result(self, code: str, result: StoredResult | None) -> None:
        """Strike one of those off the list, and keep its result, unless that has been done already."""

    async def progress(self, plugin: str) -> bytes | None: ...

    async def keep_progress(self, plugin: str, progress: bytes) -> bool:
        """False, and nothing is kept, unless this server still has the `plugin_lease`."""
