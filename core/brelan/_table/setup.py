"""A new table, from what its host asked for."""

from collections.abc import Sequence
from typing import Any

from brelan._errors import Refused
from brelan._game.game import options_class
from brelan._game.rule import RuleSpec
from brelan._table.croupier import Croupier
from brelan._table.hosting import hosts_rules
from brelan._table.rulebook import Shelf
from brelan._table.sitting import Sitting, State, Ticket
from brelan._table.table import Player
from brelan._typed import from_data


def new_table(
    shelf: Shelf,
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
) -> Croupier:
    cls = shelf.game(game)
    fewest, most = cls.seats
    if seats is not None and not fewest <= seats <= most:
        raise Refused("bad_request", f"`seats` must be from {fewest} to {most} for {game}, not {seats}.")
    try:
        cls.check_options(from_data(options, options_class(cls), "options"))
    except Refused as refusal:
        raise Refused("bad_request", refusal.reason) from None
    sitting = Sitting(State(code, game, secret, host, seats or most, options, preset, private), shelf)
    sitting.table.rules._load_all(rules)
    return Croupier(sitting, shelf)


def same_table_again(old: Sitting, shelf: Shelf, code: str, secret: bytes) -> Croupier:
    """The same people, tokens, options and host's rules. What the players invented ends with their game."""
    state = old.state
    options = {name: value for name, value in state.options.items() if name != "deal"}
    new = State(code, state.game, secret, state.host, state.capacity, options, state.preset, state.private)
    for seat in old.table.seats:
        player = state.players[seat]
        new.players.append(Player(player.name, player.bot, away=player.bot is None, muted=player.muted))
        new.tickets.append(Ticket(state.tickets[seat].token, connected=player.bot is not None))
    sitting = Sitting(new, shelf)
    order = {name: index for index, name in enumerate(old.table.rules._loaded)}
    specs = [rule.spec for rule in hosts_rules(old) if rule.fault is None]
    sitting.table.rules._load_all(sorted(specs, key=lambda spec: order.get(spec.name, len(order))))
    return Croupier(sitting, shelf)
