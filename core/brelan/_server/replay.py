"""A finished game, read from its stored events. No game code is run, so it outlives changes to that code."""

from typing import Any

from brelan._errors import Refused
from brelan._game.game import Game
from brelan._game.sentences import sentence
from brelan._packing import unpack
from brelan._protocol.replies import ReplayPage, ReplayStep
from brelan._protocol.requests import Replay
from brelan._store.store import Damaged, Listing, Store
from brelan._table.record import Record
from brelan._table.sitting import SPECTATORS

_PAGE = 200
_LAST_STEP = 1 << 53


async def replay_page(
    store: Store, game: type[Game[Any]] | None, listing: Listing, request: Replay, language: str
) -> ReplayPage:
    if listing.phase != "finished":
        raise Refused(
            "bad_request", f"Table {listing.code} is still running. Only a finished game is replayed."
        )
    if request.seat is not None and not 0 <= request.seat < len(listing.names):
        raise Refused("not_found", f"Table {listing.code} had seats 0 to {len(listing.names) - 1}.")
    if not 0 <= request.after < _LAST_STEP:
        raise Refused("bad_request", "`after` must be 0, or the `next` of the page before.")
    viewer = SPECTATORS if request.seat is None else request.seat
    records = await store.records(listing.code, request.after, _PAGE)
    steps = []
    for number, packed in enumerate(records, request.after + 1):
        try:
            record = Record.read(packed)
            events = [
                unpack(event, language) | ({"to": list(to)} if request.open and to is not None else {})
                for to, event in record.events
                if request.open or to is None or viewer in to
            ]
        except (ValueError, TypeError) as error:
            raise Damaged(f"step {number} cannot be read") from error
        for event in events:
            event["text"] = sentence(game, event, language, listing.names)
        if events:
            steps.append(ReplayStep(number, round(record.at, 3), events))
    return ReplayPage(listing.game, steps, request.after + _PAGE if len(records) == _PAGE else None)
