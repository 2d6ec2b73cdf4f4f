"""A new table, from what its host asked for."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from attrs import evolve

from brelan._bounds import bounds_lifted
from brelan._errors import Refused
from brelan._game.game import options_class
from brelan._game.table import Player
from brelan._rules.rule import RuleSpec
from brelan._table.fixed_deal import try_fixed_deal
from brelan._table.model import CodeSource, TableModel
from brelan._table.state import TableState
from brelan._table.stepper import Stepper
from brelan._text import Text
from brelan._typed import from_data


def new_table(
    source: CodeSource,
    *,
    code: str,
    game: str,
    secret: bytes,
    host: bytes,
    seats: int | None,
    preset: str | None,
    options: dict[str, Any],
    rules: Sequence[RuleSpec],
    private: bool,
    host_id: str = "",
) -> Stepper:
    cls = source.game(game)
    fewest, most = cls.seats
    if seats is not None and not fewest <= seats <= most:
        raise Refused(
            "bad_request",
            Text(
                "`seats` must be from {fewest} to {most} for {game}, not {seats}.",
                "`seats` doit aller de {fewest} à {most} pour {game}, et non {seats}.",
            ).format(fewest=fewest, most=most, game=game, seats=seats),
        )
    try:
        cls.check_options(from_data(options, options_class(cls), "options"))
        try_fixed_deal(source, game, options)
    except Refused as refusal:
        raise Refused("bad_request", refusal.reason) from None
    state = TableState(code, game, secret, host, seats or most, options, preset, private)
    state.game_version = cls.version
    state.host_id = host_id
    model = TableModel(state, source)
    model.rule_set.start_with(rules)
    return Stepper(model, source)


def same_table_again(old: TableModel, source: CodeSource, code: str, secret: bytes) -> Stepper:
    """The same people, tokens, door, options and host's rules. What players invented ends with their game."""
    state = old.state
    options = {name: value for name, value in state.options.items() if name != "deal"}
    new = TableState(
        code, state.game, secret, state.host, state.capacity, options, state.preset, state.private
    )
    new.game_version = old.game_class.version
    new.host_id = state.host_id
    new.host_sat = state.host_sat
    new.locked = state.locked
    new.removed = list(state.removed)
    new.muted = list(state.muted)
    new.seats_chosen = state.seats_chosen
    for seat in old.table.seats:
        player = state.players[seat]
        is_bot = player.bot is not None
        new.players.append(
            Player(player.name, player.bot, away=not is_bot, muted=player.muted, holder=player.holder)
        )
        new.tickets.append(evolve(deepcopy(state.tickets[seat]), connected=is_bot, n=0, stand_in=False))
    model = TableModel(new, source)
    order = {name: index for index, name in enumerate(old.rule_set.loaded)}
    specs = [rule.spec for rule in old.rule_set.hosts_rules() if rule.fault is None]
    with bounds_lifted():
        model.rule_set.start_with(sorted(specs, key=lambda spec: order.get(spec.name, len(order))))
    return Stepper(model, source)
