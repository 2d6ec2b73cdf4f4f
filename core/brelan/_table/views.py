"""The one road out of a table: views are built up from what may be seen, and only changes are sent.

A view is kept as its packed values. Comparing bytes is quick, and a game that hands over one of its own
lists cannot change, by changing that list, our note of what was sent.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from attrs import define

from brelan._game.game import private_views, public_view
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
_NOTHING: Packed = {}
_key = lru_cache(maxsize=1024)(pack)


@define
class Views:
    table: Packed
    public: Packed
    private: dict[int, Packed]

    def whole(self, viewer: int) -> list[bytes]:
        parts = (self.table, self.public, self.private.get(viewer, _NOTHING))
        return [_key(key) + value for part in parts for key, value in part.items()]


NO_VIEWS = Views(_NOTHING, _NOTHING, {})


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
        marks |= {"host": ticket.runs_the_table, "acting": ticket.role == "acting"}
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
    for_all: list[bytes] = []
    for_one: dict[int, list[bytes]] = {}
    public: Packed = {}
    other_keys = _compare(shown, before.public, public, for_all)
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
            for_one[seat] = changed
    if other_keys:
        _check_keys(public, private.values())
    if model.table_changed or not table:
        table = {}
        _compare(_table_view(model), before.table, table, for_all)
    return Views(table, public, private), (for_all, for_one)
