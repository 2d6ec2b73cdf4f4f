"""A finished game. Its sentences come from its stored events, and so outlive any change to the game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import trio

from brelan._errors import Refused
from brelan._game.game import Event, Game
from brelan._game.past_names import add_sentences, put_name
from brelan._packing import unpack
from brelan._plugins.library import Library
from brelan._protocol.replies import Advice, ReplayPage, ReplayStep
from brelan._protocol.requests import Replay, ReplayHint
from brelan._server.clients.client import Client, Handlers
from brelan._server.clients.finder import belongs, no_table
from brelan._server.tables.reruns import PAGE, Reruns
from brelan._server.tokens import fits, read_code
from brelan._store.store import Damaged, Listing, Store
from brelan._table.record import Record
from brelan._table.rerun import Seen
from brelan._table.state import SPECTATORS
from brelan._text import Text

_COST = 20
_AT_ONCE = 20
_LAST_STEP = 1 << 53


class ReplayRequests:
    def __init__(self, library: Library, store: Store, reruns: Reruns, admin_hashes: Sequence[bytes]) -> None:
        self._library = library
        self._store = store
        self._reruns = reruns
        self._admin_hashes = admin_hashes

    def handlers(self) -> Handlers:
        return {Replay: self.replay, ReplayHint: self.replay_hint}

    async def replay(self, client: Client, request: Replay) -> ReplayPage:
        with _unless_damaged(request.table):
            listing = await self._find(client, request)
            records = await page_of_records(self._store, listing, request)
            seen: list[Seen] = []
            if request.views and records:
                seen = await self._reruns.seen(listing, request.after, records, client.address)
            game = self._library.games().get(listing.game)
            return await replay_page(game, listing, request, client.language, records, seen)

    async def replay_hint(self, client: Client, request: ReplayHint) -> Advice:
        with _unless_damaged(request.table):
            listing = await self._find(client, Replay(request.table, request.token, request.seat))
            _check_replayable(listing, request.seat)
            if not 0 < request.step < _LAST_STEP:
                raise Refused(
                    "bad_request",
                    Text(
                        "`step` must be one of the replay's.", "`step` doit être une étape de cette partie."
                    ),
                )
            return Advice(*await self._reruns.hint(listing, request.step, request.seat, client.address))

    async def _find(self, client: Client, request: Replay) -> Listing:
        code = read_code(request.table)
        listing = await self._store.listing(code) if code else None
        if listing is None:
            raise no_table(client, request.table)
        if not fits(request.token, *self._admin_hashes):
            client.charge(_COST)
            _check_may_see(client, listing, request)
        return listing


@contextmanager
def _unless_damaged(typed: str) -> Iterator[None]:
    try:
        yield
    except Damaged as damage:
        raise Refused(
            "unavailable",
            Text("Table {table} is damaged: {why}.", "La table {table} est endommagée : {why}.").format(
                table=read_code(typed), why=damage
            ),
        ) from None


def _check_may_see(client: Client, listing: Listing, request: Replay) -> None:
    """Those who played may see everything. Anyone who knows the code may see what a spectator saw."""
    if belongs(client, request.token, listing):
        return
    client.address.may_guess()
    if request.token is not None or request.open or request.seat is not None:
        refusal = Refused(
            "unauthorized",
            Text(
                "This replay needs, as `token`, that of one of the table's seats or its host's.",
                "Pour revoir cette partie, il faut en `token` celui d’une de ses places ou celui de son "
                "hôte.",
            ),
        )
        raise client.address.guessed_wrong(refusal)


def _check_replayable(listing: Listing, seat: int | None) -> None:
    if listing.phase != "finished":
        raise Refused(
            "bad_request",
            Text(
                "Table {table} is still running. Only a finished game is replayed.",
                "La table {table} joue encore. On ne revoit qu’une partie finie.",
            ).format(table=listing.code),
        )
    if seat is not None and not 0 <= seat < len(listing.names):
        raise Refused(
            "not_found",
            Text(
                "Table {table} had seats 0 to {last}.", "La table {table} avait les places 0 à {last}."
            ).format(table=listing.code, last=len(listing.names) - 1),
        )


async def page_of_records(store: Store, listing: Listing, request: Replay) -> list[bytes]:
    _check_replayable(listing, request.seat)
    if not 0 <= request.after < _LAST_STEP:
        raise Refused(
            "bad_request",
            Text(
                "`after` must be 0, or the `next` of the page before.",
                "`after` doit valoir 0, ou le `next` de la page précédente.",
            ),
        )
    return await store.records(listing.code, request.after, PAGE)


async def replay_page(
    game: type[Game[Any]] | None,
    listing: Listing,
    request: Replay,
    language: str,
    records: list[bytes],
    seen: Sequence[Seen] = (),
) -> ReplayPage:
    """`seen` is for as many of the records as have views."""
    steps = []
    last_at = 0.0
    for place, packed in enumerate(records):
        number = request.after + place + 1
        if number % _AT_ONCE == 0:
            await trio.lowlevel.checkpoint()
        shown = seen[place] if place < len(seen) else None
        try:
            record = Record.read(packed)
            events = _events(record, shown, request, language)
        except (ValueError, TypeError) as error:
            raise Damaged(f"step {number} cannot be read") from error
        last_at = record.at
        view, seats = (None, None) if shown is None else _views(shown, request, language)
        if events or view or seats:
            is_full = shown is not None and place == 0
            steps.append(ReplayStep(number, round(record.at, 3), events, view, seats, is_full or None))
    names = _names_at(listing, last_at)
    for count, step in enumerate(reversed(steps), 1):
        if count % _AT_ONCE == 0:
            await trio.lowlevel.checkpoint()
        add_sentences(game, step.events, language, names)
    return ReplayPage(listing.game, steps, request.after + PAGE if len(records) == PAGE else None)


def _events(record: Record, shown: Seen | None, request: Replay, language: str) -> list[Event]:
    viewer = SPECTATORS if request.seat is None else request.seat
    remarks = shown.remarks if shown is not None and (request.open or viewer != SPECTATORS) else {}
    events = []
    for place, (audience, packed) in enumerate(record.events):
        if request.open or audience is None or viewer in audience:
            event = unpack(packed, language)
            if request.open and audience is not None:
                event["to"] = list(audience)
            if place in remarks:
                event["remark"] = remarks[place][language]
            events.append(event)
    return events


def _views(shown: Seen, request: Replay, language: str) -> tuple[dict[str, Any], list[dict[str, Any]] | None]:
    """What changed for the one viewer, and in an open replay for each seat."""
    view = unpack(shown.public, language)
    if request.open:
        changed = [{"seat": seat} | own for seat, own in _private(shown, language).items() if own]
        return view, changed or None
    if request.seat is not None:
        view |= _private(shown, language).get(request.seat, {})
    return view, None


def _private(shown: Seen, language: str) -> dict[int, dict[str, Any]]:
    return {seat: unpack(packed, language) for seat, packed in shown.private.items()}


def _names_at(listing: Listing, at: float) -> list[str]:
    names = list(listing.names)
    for changed_at, seat, name in reversed(listing.past_names):
        if changed_at > at:
            put_name(names, seat, name)
    return names
