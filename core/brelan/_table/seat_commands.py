"""The commands that follow people's coming and going. seating.py gives them their seats.

A person's seat is in one of four states:

    here       `Join` or `Return`: their ticket is `connected`
    dropped    `Disconnect`: their link was lost, and a timer gives them `away_seconds` to return
    away       that timer ran out, or they left on purpose. The seat is still theirs
    gone       they left before the start, or were removed. No token opens the seat
"""

from typing import NamedTuple

from brelan._errors import Refused
from brelan._game.clocks import AWAY
from brelan._table import door, names
from brelan._table.command import Command
from brelan._table.model import TableModel
from brelan._table.state import Ticket
from brelan._text import Text


class Return(NamedTuple):
    """A seat's player is back. A link that the host had issued to their seat no longer works."""

    seat: int
    name: str
    id: str = ""
    mark: str = ""

    def check(self, model: TableModel) -> Command:
        model.player(self.seat)
        return self

    def apply(self, model: TableModel) -> None:
        player = model.player(self.seat)
        # This is how release 1.0 gave a bot's seat to a person.
        if player.bot:
            player.bot = None
            names.replace(model, self.seat, names.distinct(model, self.name, self.seat, names.by_case_alone))
        arrive(model, self.seat, self.id, self.mark)


def arrive(model: TableModel, seat: int, id: str = "", mark: str = "") -> None:
    """Whoever now has the seat is here. It is theirs by this key, unless it already is by another."""
    ticket = model.state.tickets[seat]
    ticket.connected = True
    ticket.link = None
    ticket.id = ticket.id or id
    ticket.mark = mark or ticket.mark
    door.remember_mute(model, seat)
    model.table.clocks.cancel(f"{AWAY}{seat}")
    _note_link(model, seat, dropped=False)
    _come_back(model, seat)


def _note_link(model: TableModel, seat: int, *, dropped: bool) -> None:
    """Whatever was being typed ends with the connection that it was typed on."""
    player = model.player(seat)
    changed = player.typing or player.dropped != dropped
    player.typing = False
    player.dropped = dropped
    if changed and (game := model.running):
        game.presence_changed(seat)


def go_away(model: TableModel, seat: int) -> None:
    player = model.state.players[seat]
    model.table.clocks.cancel(f"{AWAY}{seat}")
    model.table_changed = True
    if not player.away:
        player.away = True
        if game := model.running:
            model.table.emit("away", seat=seat)
            game.away(seat)


def _come_back(model: TableModel, seat: int) -> None:
    player = model.player(seat)
    if player.away:
        player.away = False
        if game := model.running:
            model.table.emit("back", seat=seat)
            game.back(seat)


class Disconnect(NamedTuple):
    """A connection ended: with `leave` if `on_purpose`. A dropped one is given `away_seconds` to return."""

    seat: int
    on_purpose: bool

    def check(self, model: TableModel) -> Command:
        model.player(self.seat)
        return self

    def apply(self, model: TableModel) -> None:
        ticket = model.state.tickets[self.seat]
        ticket.connected = False
        ticket.left_at = model.state.at
        if model.state.phase == "finished":
            return
        _note_link(model, self.seat, dropped=not self.on_purpose)
        if self.on_purpose and model.state.phase == "waiting":
            model.give_up(self.seat)
        elif self.on_purpose or not model.options.away_seconds:
            go_away(model, self.seat)
        else:
            model.table.clocks.set(f"{AWAY}{self.seat}", model.options.away_seconds)


def give_back(model: TableModel, seat: int, **how: bool) -> None:
    """A seat that was lent is its owner's again."""
    player = model.player(seat)
    ticket = model.state.tickets[seat]
    owner = ticket.owner
    assert owner is not None
    model.state.tickets[seat] = ticket.for_another(owner.token, owner.id, owner.mark)
    model.state.tickets[seat].role = owner.role
    model.state.tickets[seat].token_is_link = owner.token_is_link
    player.muted = owner.muted
    player.holder = owner.holder
    model.changed_hands.append(seat)
    names.replace(model, seat, names.distinct(model, owner.name, seat), **how)


class Remove(NamedTuple):
    """The host sends a player or a bot away, and a person stays out.

    A seat that was lent goes back to its owner. Where the game needs the seat filled, a bot takes it.
    """

    seat: int

    def check(self, model: TableModel) -> Command:
        if model.player(self.seat).bot and model.running and not model.game_class.drop_in:
            raise Refused(
                "bad_request",
                Text(
                    "This game needs every seat. Give the bot's seat to someone instead.",
                    "Ce jeu a besoin de toutes ses places. Donnez plutôt celle du robot à quelqu’un.",
                ),
            )
        return self

    def apply(self, model: TableModel) -> None:
        door.keep_out(model, self.seat)
        if model.state.tickets[self.seat].owner is None:
            vacate(model, self.seat)
        else:
            give_back(model, self.seat)
            _note_link(model, self.seat, dropped=False)
            go_away(model, self.seat)


def vacate(model: TableModel, seat: int, forms: names.Forms | None = None) -> None:
    if model.game_class.drop_in or not model.running:
        model.give_up(seat)
        return
    player = model.player(seat)
    player.bot = model.default_bot
    player.muted = False
    name = names.bot_name(model, forms)
    model.state.tickets[seat] = Ticket(connected=True, holders=model.state.tickets[seat].holders)
    _note_link(model, seat, dropped=False)
    model.table.clocks.cancel(f"{AWAY}{seat}")
    names.replace(model, seat, name)
    _come_back(model, seat)
