"""Finished games, run again in a worker, a page of steps at a time.

The table as it stood after each page is kept for a while, so the next page does not start from the deal.
"""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

import trio

from brelan._errors import Refused
from brelan._game.offers import Action
from brelan._plugins.library import Library
from brelan._server.limits import Address
from brelan._server.tables.from_store import past_events
from brelan._server.tasks import ThrottledLog
from brelan._store.store import Listing, Store
from brelan._table.record import is_of_kind
from brelan._table.rerun import LATER_CHANGES, Seen
from brelan._text import Text
from brelan._workers import replay_work
from brelan._workers.pool import WorkerFailed, WorkerPool

P = ParamSpec("P")
T = TypeVar("T")
PAGE = 200
_POINTS_KEPT = 200
_NO_HINT = Text(
    "The bot cannot say what it would have played here.",
    "Le robot ne peut pas dire ce qu’il aurait joué ici.",
)
_Game = tuple[str, bytes, float | None]


def _game_of(listing: Listing) -> _Game:
    """A code alone would not do, as it is used again once its table has expired."""
    return listing.code, listing.host, listing.started_at


class Reruns:
    def __init__(self, store: Store, workers: WorkerPool, log: ThrottledLog) -> None:
        self._store = store
        self._workers = workers
        self._log = log
        self._points: dict[tuple[_Game, int], bytes | None] = {}
        """By game and step, oldest first. None: the game cannot be run again as far as that."""

    async def seen(self, listing: Listing, after: int, records: list[bytes], asker: Address) -> list[Seen]:
        """What these steps showed, as far as they can still be made."""
        try:
            point = await self._point(listing, after, asker)
            if point is None:
                return []
            seen, point = await self._work(asker, replay_work.run, point, records)
        except (WorkerFailed, Refused) as failure:
            self._log.warn("replay", f"table {listing.code} is replayed without its cards: {failure}")
            return []
        self._keep(listing, after + len(records), point)
        return seen

    async def hint(self, listing: Listing, step: int, seat: int, asker: Address) -> tuple[Action, Text]:
        """The best bot's move after this step. Raises `Refused` if there is none."""
        try:
            if point := await self._point(listing, step, asker):
                events = await past_events(self._store, listing.code, seat, step)
                return await self._work(asker, replay_work.hint, point, seat, events)
        except WorkerFailed as failure:
            self._log.warn("replay", f"table {listing.code}: a hint failed: {failure}")
        raise Refused("illegal_action", _NO_HINT)

    async def _point(self, listing: Listing, step: int, asker: Address) -> bytes | None:
        """The table after this step, run on from the nearest point that is kept."""
        game = _game_of(listing)
        reached = max((at for kept, at in self._points if kept == game and at <= step), default=None)
        if reached is None:
            reached = 0
            self._keep(listing, 0, await self._opening(listing, asker))
        point = self._points[game, reached]
        while point is not None and reached < step:
            records = await self._store.records(listing.code, reached, min(PAGE, step - reached))
            if not records:
                return None
            _, point = await self._work(asker, replay_work.run, point, records)
            reached += len(records)
            self._keep(listing, reached, point)
        return point

    async def _opening(self, listing: Listing, asker: Address) -> bytes:
        snapshot = await self._store.snapshot(listing.code)
        if opening := await self._work(asker, replay_work.kept_opening, snapshot.data):
            return opening
        changes = []
        for after in range(0, snapshot.number, PAGE):
            records = await self._store.records(listing.code, after, PAGE)
            changes += [record for record in records if is_of_kind(record, LATER_CHANGES)]
            await trio.lowlevel.checkpoint()
        first = await self._store.records(listing.code, 0, PAGE)
        return await self._work(asker, replay_work.guess_opening, snapshot.data, changes, first)

    def _keep(self, listing: Listing, step: int, point: bytes | None) -> None:
        self._points[_game_of(listing), step] = point
        if len(self._points) > _POINTS_KEPT:
            del self._points[next(iter(self._points))]

    async def _work(
        self, asker: Address, work: Callable[Concatenate[Library, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        async with asker.replay_turns:
            return await self._workers.run(work, *args, **kwargs)
