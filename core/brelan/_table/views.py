"""The one road out of a table: views are built up from what may be seen, and only changes are sent.

A view is kept as its packed values. Comparing bytes is quick, and a game that hands over one of its own
lists cannot change, by changing that list, our note of what was sent.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from brelan._game.game import private_views, public_view
from brelan._game.options import shown_options
from brelan._game.table import Audience
from brelan._packing import NIL, array_header, map_header, pack, read_array_header
from brelan._table.model import TableModel
from brelan._table.reading import PROMPT, readers, readers_offers

Packed = dict[str, bytes]
Events = Sequence[tuple[Audience, bytes]]

_TABLE_KEYS = {"table", "game", "preset", "capacity", "players", "options", "paused", "practice", "rematch"}
_TABLE_KEYS |= {"rules", "next_rules", "table_locked"}
# An update is spliced from packed parts: the map {type, events, view}, then perhaps `seq`, then `full`.
_UPDATE = pack("type") + pack("update") + pack("events")
_VIEW = pack("view")
_SEQ = pack("seq")
_FULL = pack("full") + pack(True)
_WITHOUT_SEQ = map_header(3)
_WITH_SEQ = map_header(4)
_WITH_FULL = map_header(5)
_THREE_PARTS = array_header(3)
NO_OFFERS = pack([])
_NOTHING: Packed = {}
_key = lru_cache(maxsize=1024)(pack)


class Views(NamedTuple):
    table: Packed
    public: Packed
    private: dict[int, Packed]

    def whole(self, viewer: int) -> list[bytes]:
        parts = (self.table, self.public, self.private.get(viewer, _NOTHING))
        return [_key(key) + value for part in parts for key, value in part.items()]


NO_VIEWS = Views(_NOTHING, _NOTHING, {})


class Changes(NamedTuple):
    """The view entries that changed, packed."""

    public: list[bytes]
    private: dict[int, list[bytes]]


class Step:
    """What one command did."""

    __slots__ = (
        "_opening", "_shared", "events", "is_public", "number", "private", "public", "record",
        "table_changed",
    )  # fmt: skip

    def __init__(
        self, number: int, record: bytes, events: Events, changes: Changes, table_changed: bool
    ) -> None:
        self.number = number
        self.record = record
        self.events = events
        self.table_changed = table_changed
        self.public = changes.public
        self.private = changes.private
        # Most steps have events, all of them public, so that the viewers' messages differ only at the end.
        told = [event for audience, event in events if audience is None]
        self.is_public = len(told) == len(events)
        self._opening = _opening(_WITH_SEQ, told) if told and self.is_public else None
        self._shared = b"".join(self.public)

    def seen_by(self, viewer: int) -> list[bytes]:
        return [event for audience, event in self.events if audience is None or viewer in audience]

    def all_told(self) -> bytes:
        """`[events, public changes, {seat: private changes}]`, packed. No viewer may have all of it."""
        parts = [_THREE_PARTS, array_header(len(self.events))]
        for _, event in self.events:
            parts.append(event)
        parts += map_header(len(self.public)), self._shared, map_header(len(self.private))
        for seat, own in self.private.items():
            parts += pack(seat), map_header(len(own)), *own
        return b"".join(parts)

    def update(self, viewer: int, seq: int) -> bytes | None:
        """The message for one viewer, or None if nothing changed for them."""
        size = len(self.public)
        view = self._shared
        if viewer in self.private:
            own = self.private[viewer]
            size += len(own)
            view += b"".join(own)
        if (opening := self._opening) is None:
            events = self.seen_by(viewer)
            if not events:
                return _opening(_WITHOUT_SEQ, []) + map_header(size) + view if size else None
            opening = _opening(_WITH_SEQ, events)
        return b"".join((opening, map_header(size), view, _SEQ, pack(seq)))


def _opening(header: bytes, events: list[bytes]) -> bytes:
    return b"".join([header, _UPDATE, array_header(len(events)), *events, _VIEW])


def full_update(events: list[bytes], view: list[bytes], seq: int) -> bytes:
    return b"".join([_opening(_WITH_FULL, events), map_header(len(view)), *view, _SEQ, pack(seq), _FULL])


def with_earlier_events(update: bytes, earlier: list[bytes]) -> bytes:
    """Put packed events ahead of an update's own, without reading either."""
    start = len(_WITH_FULL + _UPDATE)
    count, header_size = read_array_header(update, start)
    header = array_header(len(earlier) + count)
    return b"".join([update[:start], header, *earlier, update[start + header_size :]])


def _compare(view: Mapping[str, Any], was: Packed, now: Packed, changed: list[bytes]) -> bool:
    """Pack a view into `now`, and list what differs from `was`. True if it has other keys."""
    other_keys = False
    for key, value in view.items():
        if value is not None:
            try:
                now[key] = packed = pack(value)
            except TypeError as error:
                where = "the offers" if key == "actions" else f"the view's `{key}`"
                raise TypeError(f"in {where}, {error}") from None
            if packed != (old := was.get(key)):
                changed.append(_key(key) + packed)
                other_keys = other_keys or old is None
    if other_keys or len(now) != len(was):
        changed += [_key(key) + NIL for key in was if key not in now]
        return True
    return False


def _table_view(model: TableModel) -> dict[str, Any]:
    state = model.state
    rules = model.rule_set
    players = []
    for player, ticket in zip(state.players, state.tickets, strict=True):
        marks = {"level": player.bot, "away": player.away, "gone": player.gone, "muted": player.muted}
        marks |= {"id": ticket.id, "for": ticket.owner.name if ticket.owner else None}
        marks |= {"host": ticket.role in ("host", "acting"), "acting": ticket.role == "acting"}
        shown = {"name": player.name, "connected": ticket.connected, "bot": player.bot is not None}
        players.append(shown | {key: mark for key, mark in marks.items() if mark})
    view = {
        "table": state.code,
        "game": state.game,
        "capacity": state.capacity,
        "players": players,
        "options": shown_options(model.options),
        "paused": state.paused or None,
        "practice": model.options.deal is not None or None,
        "rematch": state.rematch,
        "table_locked": state.locked or None,
    }
    if not model.game_class.secret_rules:
        view["preset"] = state.preset
        view["rules"] = list(rules.bound)
        view["next_rules"] = list(rules.loaded) if rules.changes_wait else None
    return view


def _check_keys(public: Packed, private: Iterable[Packed]) -> None:
    if taken := _TABLE_KEYS & public.keys():
        raise ValueError(f"the view keys {taken} are the core's")
    for own in private:
        if taken := own.keys() & (public.keys() | _TABLE_KEYS):
            raise ValueError(f"the private view reuses the public keys {taken}")


def _no_private_view(seat: int) -> dict[str, Any]:
    return {}


def look(model: TableModel, before: Views) -> tuple[Views, Changes]:
    """What each viewer sees now."""
    state = model.state
    game = model.game
    playing = state.phase == "playing"
    is_open = playing and not state.paused
    turn = state.turn.seats
    reading = readers(state)
    shown: dict[str, Any] = {"phase": state.phase, "turn": reading or turn}
    private_view = _no_private_view if game is None else private_views(game)
    if game is not None:
        shown.update(public_view(game))
        if state.winners is not None:
            shown["winners"] = state.winners
        if not playing:
            shown["phase"] = state.phase
    table = before.table
    private = {}
    changes = Changes([], {})
    public: Packed = {}
    other_keys = _compare(shown, before.public, public, changes.public)
    for seat, player in enumerate(state.players):
        if player.gone:
            continue
        own = {**private_view(seat), "actions": (), "seat": seat}
        if is_open and game is not None:
            if seat in reading:
                own["actions"] = readers_offers(state)
                if "prompt" not in public:
                    own["prompt"] = own.get("prompt") or PROMPT
            elif seat in turn or game.out_of_turn:
                own["actions"] = game.offers(seat)
        # Whoever comes from another seat has not seen this one's view.
        was = _NOTHING if model.moved else before.private.get(seat, _NOTHING)
        now: Packed = {}
        changed: list[bytes] = []
        other_keys |= _compare(own, was, now, changed)
        private[seat] = now
        if changed:
            changes.private[seat] = changed
    if other_keys:
        _check_keys(public, private.values())
    if model.table_changed or not table:
        table = {}
        _compare(_table_view(model), before.table, table, changes.public)
    return Views(table, public, private), changes
