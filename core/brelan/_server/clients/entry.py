"""Which seat a `join` opens, and the command by which the client gets into it."""

from typing import Literal, NamedTuple

from brelan._errors import Refused
from brelan._protocol import requests
from brelan._server.clients.client import Client
from brelan._server.tables.table_host import is_host
from brelan._server.tokens import hashed, new_token, place_among
from brelan._table import link_commands, seat_commands, seating
from brelan._table.command import OVER, Command
from brelan._table.model import TableModel
from brelan._table.state import Link, TableState
from brelan._text import Text

BAD_TOKEN = Text("That token is for no seat at this table.", "Ce jeton n’ouvre aucune place à cette table.")
_SEATED = Text(
    "You already have a seat at this table, as {name}, so that link is not for you.",
    "Vous avez déjà une place à cette table, sous le nom de {name} : ce lien n’est pas pour vous.",
)


class Claim(NamedTuple):
    """A right to a seat: as its player, as the owner of one that was lent, or by the host's link."""

    seat: int
    right: Literal["player", "owner", "link"]
    token: str | None
    """The one that opened it. None if the player's key did."""


def claim_by_token(state: TableState, token: str) -> Claim | None:
    digest = hashed(token)
    tickets = state.tickets
    if (seat := place_among(digest, [ticket.token for ticket in tickets])) is not None:
        # Release 1.0 kept a link to a bot's seat as that seat's token.
        is_link = tickets[seat].token_is_link or state.players[seat].bot is not None
        return Claim(seat, "link" if is_link else "player", token)
    if (seat := place_among(digest, [each.link.token if each.link else b"" for each in tickets])) is not None:
        return Claim(seat, "link", token)
    seat = place_among(digest, [each.owner.token if each.owner else b"" for each in tickets])
    return None if seat is None else Claim(seat, "owner", token)


def claim_by_key(state: TableState, id: str) -> Claim | None:
    for seat, ticket in enumerate(state.tickets if id else ()):
        if ticket.id == id:
            return Claim(seat, "player", None)
        if ticket.owner is not None and ticket.owner.id == id:
            return Claim(seat, "owner", None)
    return None


def claim_of(state: TableState, client: Client, request: requests.Join) -> Claim | None:
    """The seat that is the client's to open, if any is. Raises `Refused`."""
    shown = None if request.token is None else claim_by_token(state, request.token)
    if shown is not None and shown.right != "link":
        return shown
    # A retry finds what its first try made, even if that used up a link.
    retried = None if request.key is None else claim_by_token(state, _new_token(state, request))
    own = retried or (None if request.another else claim_by_key(state, client.id))
    if own is not None and shown is not None and own.seat != shown.seat:
        raise Refused("bad_request", _SEATED.format(name=state.players[own.seat].name))
    return own or shown


def _new_token(state: TableState, request: requests.Join) -> str:
    return new_token(request.key, f"seat {state.code}")


def way_in(
    model: TableModel, client: Client, request: requests.Join, claim: Claim | None
) -> tuple[int, Command, str | None]:
    """The seat, the command that opens it, and the token that will from then on."""
    state = model.state
    if claim is None:
        token = _new_token(state, request)
        as_host = is_host(state, client) and not request.another
        join = seating.Join(client.name, hashed(token), None, request.seat, client.id, client.mark, as_host)
        return seating.next_seat(model) if request.seat is None else request.seat, seating.Sit(join), token
    seat = claim.seat
    if claim.right == "player":
        return seat, seat_commands.Return(seat, client.name, client.id, client.mark), claim.token
    if claim.right == "owner":
        return seat, link_commands.TakeBack(seat, client.id, client.mark), claim.token
    assert claim.token is not None
    link = state.tickets[seat].link
    if link is not None and link.token == hashed(claim.token) and state.phase == "finished":
        raise Refused("table_full", OVER)
    once = link == Link(hashed(claim.token), once=True)
    token = _new_token(state, request) if once else claim.token
    command = link_commands.UseLink(seat, client.name, hashed(token), not once, client.id, client.mark)
    return seat, command, token
