"""The one road out of a table: views are built up from what may be seen, and only changes are sent.

A view is kept as its packed values. Comparing bytes is quick, and a game that hands over one of its own
lists cannot change, by changing that list, our note of what was sent.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from attrs import define, field

from brelan._game.game import private_views, public_view
from brelan._game.offers import Offer
from brelan._game.options import shown_options
from brelan._packing import NIL, pack
from brelan._table.model import TableModel
from brelan._table.reading import PROMPT, readers, readers_offers

Packed = dict[str, bytes]
Changes = tuple[list[bytes], dict[int, list[bytes]]]
"""The entries that changed, each packed with its key: those of every view, and those of each seat's own."""

_TABLE_KEYS = {"table", "game", "preset", "capacity", "players", "options", "paused", "practice", "rematch"}
_TABLE_KEYS |= {"rules", "next_rules", "table_locked"}
NO_OFFERS = pack([])
_ACTIONS = pack("actions")
_NOTHING: Packed = {}
_key = lru_cache(maxsize=1024)(pack)


@define
class Views:
    table: Packed
    public: Packed
    private: dict[int, Packed]
    in_one_piece: dict[int, bytes] = field(eq=False)
    """Each seat's own view, without its offers. Most moves leave most of them alone, and this shows it."""

    def whole(self, viewer: int) -> list[bytes]:
        parts = (self.table, self.public, self.private.get(viewer, _NOTHING))
        return [_key(key) + value for part in parts for key, value in part.items()]


NO_VIEWS = Views(_NOTHING, _NOTHING, {}, {})


def _where_it_fails(view: Mapping[str, Any], error: TypeError) -> TypeError:
    """For a view that cannot be packed: the same error, with the key to blame."""
    for key, value in view.items():
        try:
            pack(value)
        except TypeError:
            where = "the offers" if key == "actions" else f"the view's `{key}`"
            return TypeError(f"in {where}, {error}")
    return error


def _compare(view: Mapping[str, Any], was: Packed, now: Packed, changed: list[bytes]) -> bool:
    """Pack a view into `now`, and list what differs from `was`. True if it has a new key."""
    has_new_key = False
    for key, value in view.items():
        if value is not None:
            try:
                now[key] = packed = pack(value)
            except TypeError as error:
                raise _where_it_fails(view, error) from None
            if key not in was:
                has_new_key = True
            elif packed == was[key]:
                continue
            changed.append(_key(key) + packed)
    if has_new_key or len(now) != len(was):
        changed += [_key(key) + NIL for key in was if key not in now]
    return has_new_key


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


def _game_view(model: TableModel) -> dict[str, Any]:
    state = model.state
    view: dict[str, Any] = {"phase": state.phase, "turn": readers(state) or state.turn.seats}
    if model.game is not None:
        view.update(public_view(model.game))
        if state.winners is not None:
            view["winners"] = state.winners
        if state.phase != "playing":
            view["phase"] = state.phase
    return view


def _compare_seats(model: TableModel, before: Views, now: Views, changes: dict[int, list[bytes]]) -> bool:
    """As `_compare`, for each seat's own view and offers."""
    state = model.state
    game = model.game
    private_view = _no_private_view if game is None else private_views(game)
    is_open = state.phase == "playing" and not state.paused
    reading = readers(state)
    has_new_key = False
    for seat, player in enumerate(state.players):
        if player.gone:
            continue
        own = {**private_view(seat), "actions": None, "seat": seat}
        offers: Sequence[Offer] = ()
        if is_open and game is not None:
            if seat in reading:
                offers = readers_offers(state)
                if "prompt" not in now.public:
                    own["prompt"] = own.get("prompt") or PROMPT
            elif seat in state.turn.seats or game.out_of_turn:
                offers = game.offers(seat)
        try:
            now.in_one_piece[seat] = piece = pack(own)
            packed_offers = pack(offers)
        except TypeError as error:
            raise _where_it_fails(own | {"actions": offers}, error) from None
        entries = was = before.private.get(seat, _NOTHING)
        changed: list[bytes] = []
        if piece != before.in_one_piece.get(seat):
            entries = {"actions": packed_offers}
            has_new_key |= _compare(own, was, entries, changed)
        if packed_offers != was.get("actions"):
            entries = entries | {"actions": packed_offers}
            changed.append(_ACTIONS + packed_offers)
        now.private[seat] = entries
        if changed:
            changes[seat] = changed
    return has_new_key


def look(model: TableModel, before: Views) -> tuple[Views, Changes]:
    """What each viewer sees now."""
    now = Views(before.table, {}, {}, {})
    for_all: list[bytes] = []
    for_one: dict[int, list[bytes]] = {}
    has_new_key = _compare(_game_view(model), before.public, now.public, for_all)
    # Whoever comes from another seat has not seen this one's view.
    has_new_key |= _compare_seats(model, NO_VIEWS if model.moved else before, now, for_one)
    if has_new_key:
        _check_keys(now.public, now.private.values())
    if model.table_changed or not now.table:
        now.table = {}
        _compare(_table_view(model), before.table, now.table, for_all)
    return now, (for_all, for_one)
