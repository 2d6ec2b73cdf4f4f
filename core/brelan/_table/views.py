"""The one road out of a table: views are built up from what may be seen, and only changes are sent.

A view is kept as its packed values. Comparing bytes is quick, and a game that hands over one of its own
lists cannot change, by changing that list, our note of what was sent.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import define, field

from brelan._game.options import shown_options
from brelan._packing import NIL, array_header, map_header, pack
from brelan._table.sitting import Audience, Sitting

Packed = dict[str, bytes]

_TABLE_KEYS = {"table", "game", "preset", "capacity", "players", "options", "paused", "practice", "rematch"}
_TABLE_KEYS |= {"rules", "next_rules"}
_UPDATE = pack("type") + pack("update") + pack("events")
_VIEW, _SEQ, _FULL = pack("view"), pack("seq"), pack("full") + pack(True)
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


@define
class Step:
    """What one command did. `public` and `private` are the view entries that changed, packed."""

    number: int
    record: bytes
    events: Sequence[tuple[Audience, bytes]]
    public: list[bytes]
    private: dict[int, list[bytes]]
    seats_changed: bool
    _opening: bytes | None = field(default=None, init=False)
    """How every viewer's message begins, when there are events and all are public."""

    def __attrs_post_init__(self) -> None:
        public = [event for audience, event in self.events if audience is None]
        if public and len(public) == len(self.events):
            self._opening = _opening(b"\x84", public)

    def seen_by(self, viewer: int) -> list[bytes]:
        return [event for audience, event in self.events if audience is None or viewer in audience]

    def update(self, viewer: int, seq: int) -> bytes | None:
        """The message for one viewer, or None if nothing changed for them."""
        view = self.public + self.private[viewer] if viewer in self.private else self.public
        if (opening := self._opening) is None:
            if not (events := self.seen_by(viewer)):
                return b"".join([_opening(b"\x83", []), map_header(len(view)), *view]) if view else None
            opening = _opening(b"\x84", events)
        return b"".join([opening, map_header(len(view)), *view, _SEQ, pack(seq)])


def _opening(header: bytes, events: list[bytes]) -> bytes:
    return b"".join([header, _UPDATE, array_header(len(events)), *events, _VIEW])


def full_update(events: list[bytes], view: list[bytes], seq: int) -> bytes:
    return b"".join([_opening(b"\x85", events), map_header(len(view)), *view, _SEQ, pack(seq), _FULL])


def _packed(view: Mapping[str, Any]) -> Packed:
    return {key: pack(value) for key, value in view.items() if value is not None}


def changes(old: Packed, new: Packed) -> list[bytes]:
    changed = [_key(key) + value for key, value in new.items() if old.get(key) != value]
    if old.keys() != new.keys():
        changed += [_key(key) + NIL for key in old if key not in new]
    return changed


def _table_view(sitting: Sitting) -> dict[str, Any]:
    state, rules = sitting.state, sitting.table.rules
    players = []
    for player, ticket in zip(state.players, state.tickets, strict=True):
        marks = {"level": player.bot, "away": player.away, "gone": player.gone, "muted": player.muted}
        shown = {"name": player.name, "connected": ticket.connected, "bot": player.bot is not None}
        players.append(shown | {key: mark for key, mark in marks.items() if mark})
    view = {
        "table": state.code,
        "game": state.game,
        "capacity": state.capacity,
        "players": players,
        "options": shown_options(sitting.options),
        "paused": state.paused or None,
        "practice": sitting.options.deal is not None or None,
        "rematch": state.rematch,
    }
    if not sitting.game_class.secret_rules:
        view["preset"] = state.preset
        view["rules"] = [rule.name for rule in rules]
        view["next_rules"] = None if rules._bound is rules._loaded else list(rules._loaded)
    return view


def _check_keys(public: Packed, private: Iterable[Packed]) -> None:
    if taken := _TABLE_KEYS & public.keys():
        raise ValueError(f"the view keys {taken} are the core's")
    for own in private:
        if taken := own.keys() & (public.keys() | _TABLE_KEYS):
            raise ValueError(f"the private view reuses the public keys {taken}")


def look(sitting: Sitting, before: Views) -> Views:
    """What each viewer sees now. A part that has not changed is the same object as before."""
    state, game = sitting.state, sitting.game
    playing, turn = state.phase == "playing", state.turn.seats
    shown = {"phase": state.phase, "turn": turn}
    if game is not None:
        shown.update(game.public_view())
        if not playing:
            shown["phase"] = state.phase
    public = _packed(shown)
    new_keys = public.keys() != before.public.keys()
    private = {}
    for seat, player in enumerate(state.players):
        if player.gone:
            continue
        own = {} if game is None else _packed(game.private_view(seat))
        if game is not None and playing and not state.paused and (game.out_of_turn or seat in turn):
            own["actions"] = pack(game.offers(seat))
        else:
            own["actions"] = NO_OFFERS
        own["seat"] = pack(seat)
        was = before.private.get(seat, _NOTHING)
        if own == was:
            own = was
        elif own.keys() != was.keys():
            new_keys = True
        private[seat] = own
    if new_keys:
        _check_keys(public, private.values())
    table = _packed(_table_view(sitting)) if sitting.seats_changed or not before.table else before.table
    return Views(table, public, private)
