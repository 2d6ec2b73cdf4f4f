"""The host's links, by which a person takes a bot's seat, or sits in for one who is away.

The host could open such a link themself, and so see a hand. So each use is told to the whole table, and the
seat takes the name of whoever opened it. A person's seat is in one of three states:

    their own   the usual one
    offered     `IssueLink`: they are away, and the ticket has a `link`. Their return withdraws it
    lent        `UseLink`: a guest has it, and the ticket remembers its `owner`, until `TakeBack`
"""

from typing import NamedTuple

from brelan._errors import Refused
from brelan._table import door, names
from brelan._table.command import OVER, Command
from brelan._table.model import TableModel
from brelan._table.seat_commands import arrive, give_back, go_away
from brelan._table.state import Link, Owner
from brelan._text import Text

_CONNECTED = Text(
    "{name} is connected. A seat’s link is issued only to an empty chair.",
    "{name} est en ligne. On ne crée un lien que vers une chaise vide.",
)
_NOT_AWAY_YET = Text(
    "{name} has only just lost their connection. A link can be issued once they count as away.",
    "{name} vient de perdre sa connexion. Le lien pourra être créé quand son absence sera constatée.",
)


class IssueLink(NamedTuple):
    """`at` is the time of asking: a pause stops the timer that makes a player away, but not this."""

    seat: int
    token: bytes
    once: bool
    at: float

    def check(self, model: TableModel) -> Command:
        player = model.player(self.seat)
        ticket = model.state.tickets[self.seat]
        if model.state.phase == "finished":
            raise Refused("bad_request", OVER)
        if player.bot or player.away:
            return self
        if ticket.connected:
            raise Refused("bad_request", _CONNECTED.format(name=player.name))
        if not model.state.paused or self.at - ticket.left_at < model.options.away_seconds:
            raise Refused("bad_request", _NOT_AWAY_YET.format(name=player.name))
        return self

    def apply(self, model: TableModel) -> None:
        ticket = model.state.tickets[self.seat]
        if model.player(self.seat).bot:
            ticket.token = b""  # where release 1.0 kept a link to a bot's seat
        else:
            go_away(model, self.seat)
        ticket.link = Link(self.token, self.once)
        model.table.emit("link_issued", seat=self.seat)


class UseLink(NamedTuple):
    """Someone opens the host's link. With `token_is_link`, that link goes on serving as the seat's token."""

    seat: int
    name: str
    token: bytes
    token_is_link: bool
    id: str = ""
    mark: str = ""

    def check(self, model: TableModel) -> Command:
        model.player(self.seat)
        return self._replace(name=names.distinct(model, self.name, self.seat))

    def apply(self, model: TableModel) -> None:
        player = model.player(self.seat)
        ticket = model.state.tickets[self.seat]
        is_same_guest = not player.bot and (self.token, self.name) == (ticket.token, player.name)
        if not is_same_guest:
            self._change_hands(model)
        door.let_in(model.state, self.mark)
        names.replace(model, self.seat, self.name, by_link=True)
        arrive(model, self.seat, self.id, self.mark)

    def _change_hands(self, model: TableModel) -> None:
        player = model.player(self.seat)
        old = model.state.tickets[self.seat]
        ticket = model.state.tickets[self.seat] = old.for_another(self.token, self.id, self.mark)
        ticket.token_is_link = self.token_is_link
        ticket.holders += 1
        ticket.owner = old.owner if old.owner or player.bot else Owner.of(player, old)
        player.holder = ticket.holders
        player.bot = None
        player.muted = self.mark in model.state.muted
        model.changed_hands.append(self.seat)


class TakeBack(NamedTuple):
    """The owner of a seat that was lent has returned."""

    seat: int
    id: str = ""
    mark: str = ""

    def check(self, model: TableModel) -> Command:
        model.player(self.seat)
        if model.state.tickets[self.seat].owner is None:
            raise Refused(
                "bad_request",
                Text("Seat {seat} was not lent.", "La place {seat} n’a pas été prêtée.").format(
                    seat=self.seat
                ),
            )
        return self

    def apply(self, model: TableModel) -> None:
        give_back(model, self.seat, returned=True)
        arrive(model, self.seat, self.id, self.mark)
