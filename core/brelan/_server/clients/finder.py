"""The table that a request names, if its sender may have it."""

from collections.abc import Sequence

import trio

from brelan._errors import Refused
from brelan._protocol import requests
from brelan._server.clients.client import Client
from brelan._server.tables.live_table import LiveTable
from brelan._server.tables.registry import Elsewhere, Registry, SetAside
from brelan._server.tokens import fits, read_code
from brelan._store.store import Listing, Store
from brelan._table.hosts import SeatHost
from brelan._table.state import SPECTATORS, Role, Ticket
from brelan._text import Text, quote

_HOLDER_SECONDS = 2
NOT_ADMIN = Text(
    "That is not this server's admin token.", "Ce n’est pas le jeton d’administration de ce serveur."
)
NEEDS_KEY = Text("This needs a `player_key` in `hello`.", "Il faut pour cela une `player_key` dans `hello`.")
_NO_TABLE = Text("There is no table {code}.", "Il n’y a pas de table {code}.")
_NOT_HOST = Text("That is not this table’s host token.", "Ce n’est pas le jeton de l’hôte de cette table.")
_NOT_HOSTING = Text("Only the host can do that.", "Seul l’hôte peut le faire.")
_SET_ASIDE = Text(
    "This table cannot be opened just now. Its host can see why.",
    "Cette table ne peut pas être ouverte pour l’instant. Son hôte peut savoir pourquoi.",
)


def no_table(client: Client, typed: str) -> Refused:
    return client.address.guessed_wrong(Refused("not_found", _NO_TABLE.format(code=quote(typed))))


def belongs(client: Client, token: str | None, listing: Listing) -> bool:
    """Whether this token, or the client's key, is that of one of the table's players or of its host."""
    return fits(token, listing.host, *listing.tokens, *listing.other_tokens) or client.id in listing.members


def _ticket_of(client: Client, table: LiveTable) -> Ticket | None:
    seat = table.viewers.get(client, SPECTATORS)
    return None if seat == SPECTATORS else table.stepper.state.tickets[seat]


def _mark_as_host(client: Client, table: LiveTable) -> None:
    """Whoever runs the table from a seat is shown to the others as its host."""
    ticket = _ticket_of(client, table)
    if ticket is not None and ticket.role != "host":
        table.attempt(SeatHost(table.viewers[client]))


def _key_has_role(client: Client, table: LiveTable, role: Role) -> bool:
    own = _ticket_of(client, table)
    tickets = table.stepper.state.tickets
    return client.id != "" and any(
        each.role == role and (each.id == client.id or each is own) for each in tickets
    )


def _has_hosts_key(client: Client, table: LiveTable) -> bool:
    return client.id == table.stepper.state.host_id != "" or _key_has_role(client, table, "host")


def _is_acting(client: Client, table: LiveTable, token: str | None) -> bool:
    tokens = [ticket.acting_token for ticket in table.stepper.state.tickets]
    return fits(token, *tokens) or _key_has_role(client, table, "acting")


class Finder:
    def __init__(
        self, registry: Registry, store: Store, admin_hashes: Sequence[bytes], *, in_cluster: bool
    ) -> None:
        self._registry = registry
        self._store = store
        self._admin_hashes = admin_hashes
        self._in_cluster = in_cluster

    async def find(self, client: Client, typed: str, token: str | None) -> LiveTable:
        """Raises `Refused` or `Elsewhere`. The token only decides how much an error may say."""
        code = read_code(typed)
        if code is None:
            raise no_table(client, typed)
        try:
            table = await self._registry.find(code)
        except Elsewhere:
            await self._check_guesses(client, code, token)
            raise
        except SetAside as aside:
            if aside.lacking and self._in_cluster and not client.peer:
                await self._wait_for_a_holder(code)
            is_host = fits(token, aside.host, *self._admin_hashes) or client.host_hash == aside.host != b""
            why = (
                Text(
                    "Table {table} cannot be opened. {why}",
                    "La table {table} ne peut pas être ouverte. {why}",
                ).format(table=code, why=aside.why)
                if is_host
                else _SET_ASIDE
            )
            raise Refused("unavailable", why) from None
        if table is None:
            raise no_table(client, typed)
        client.asked_about = table
        return table

    async def as_host(self, client: Client, request: requests.AsHost) -> LiveTable:
        """As `find`, for its host, one who acts as host, or the server's admin alone."""
        token = request.host_token
        if token is None and not client.id:
            raise Refused("bad_request", Text("`host_token` is missing.", "Il manque `host_token`."))
        table = await self.find(client, request.table, token)
        state = table.stepper.state
        if fits(token, state.host):
            client.host_hash = state.host
            _mark_as_host(client, table)
        elif not (self.is_admin(token) or _has_hosts_key(client, table) or _is_acting(client, table, token)):
            refusal = Refused("unauthorized", _NOT_HOSTING if token is None else _NOT_HOST)
            raise client.address.guessed_wrong(refusal)
        return table

    def is_admin(self, token: str | None) -> bool:
        return fits(token, *self._admin_hashes)

    def is_only_acting(self, client: Client, table: LiveTable, token: str | None) -> bool:
        """Of one who has passed `as_host`: whether they run the table only while its host is absent."""
        is_host = fits(token, table.stepper.state.host) or _has_hosts_key(client, table)
        return not is_host and not self.is_admin(token)

    async def _check_guesses(self, client: Client, code: str, token: str | None) -> None:
        """The server that holds a private table has not seen this address's wrong guesses."""
        if client.address.has_guesses():
            return
        listing = await self._store.listing(code)
        if listing and listing.private and not belongs(client, token, listing) and not self.is_admin(token):
            client.address.may_guess()

    async def _wait_for_a_holder(self, code: str) -> None:
        """Another server may have the game or pack that this one lacks."""
        with trio.move_on_after(_HOLDER_SECONDS):
            while not (holder := (await self._store.holders([code]))[0]):  # noqa: ASYNC110
                await trio.sleep(0.2)
            raise Elsewhere(code, holder)
