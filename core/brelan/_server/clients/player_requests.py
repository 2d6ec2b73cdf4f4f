"""The requests of players and spectators."""

from typing import NamedTuple

import trio

from brelan._config.settings import Limits
from brelan._errors import Refused
from brelan._game.sentences import MOVES_LOST
from brelan._names import read_name
from brelan._packing import pack
from brelan._protocol import frames, replies, requests
from brelan._server.clients import entry
from brelan._server.clients.client import Client, Handlers, TableHandlers
from brelan._server.clients.finder import Finder
from brelan._server.tables.committer import UNAVAILABLE
from brelan._server.tables.from_store import PAST_STEPS
from brelan._server.tables.live_table import LiveTable
from brelan._server.tables.table_host import is_host
from brelan._table import door, hosts, play_commands, seating
from brelan._table.history import KEPT
from brelan._table.state import SPECTATORS
from brelan._text import Text, words_fault

_WATCHING = Text("You are only watching.", "Vous ne faites que regarder.")
_SEATED = Text(
    "You already have a seat at this table. Send `leave` first.",
    "Vous avez déjà une place à cette table. Envoyez d’abord `leave`.",
)
_REPLACED = Text("Your seat was opened somewhere else.", "Votre place a été ouverte ailleurs.")
_SAID_ENOUGH = Text(
    "This table’s spectators have said their {most} lines.",
    "Les spectateurs de cette table ont épuisé leurs {most} messages.",
)
_CROWDED = Text("This table already has {most} spectators.", "Cette table a déjà {most} spectateurs.")
_NEWCOMER = seating.MAX_SEATS_EVER
"""Stands for a seat that has been told nothing in private."""
_TRANSLATED_AT_ONCE = 100
_MOST_MISSED_BYTES = 1 << 19
_DUPLICATE = replies.Acted(duplicate=True)


class _Missed(NamedTuple):
    """The events that the table no longer had at hand, in the client's language, and the `seq` they reach."""

    events: list[bytes]
    seq: int


class PlayerRequests:
    def __init__(self, limits: Limits, finder: Finder) -> None:
        self._limits = limits
        self._finder = finder

    def handlers(self) -> Handlers:
        return {
            requests.Join: self.join,
            requests.FindSeat: self.find_seat,
            requests.Watch: self.watch,
            requests.Leave: self.leave,
        }

    def table_handlers(self) -> TableHandlers:
        return {
            requests.Act: self.act,
            requests.Chat: self.chat,
            requests.Typing: self.typing,
            requests.Rename: self.rename,
            requests.Ping: self.ping,
        }

    def act(self, client: Client, table: LiveTable, request: requests.Act) -> replies.Acted | None:
        seat = table.viewers[client]
        if seat == SPECTATORS:
            raise Refused("unauthorized", _WATCHING)
        if type(request.action.get("type")) is not str:
            raise Refused(
                "bad_request",
                Text(
                    "`action` needs a `type`, as text.", "Il faut à `action` un `type`, sous forme de texte."
                ),
            )
        client.numbers_actions = request.n is not None
        if request.n is not None:
            last = table.stepper.model.state.tickets[seat].n
            if request.n <= last:
                return _DUPLICATE
            if request.n > last + 1:
                raise Refused(
                    "out_of_order",
                    Text(
                        "This seat's next action is number {next}, not {given}.",
                        "La prochaine action de cette place porte le numéro {next}, et non {given}.",
                    ).format(next=last + 1, given=request.n),
                )
        table.step(play_commands.Act(seat, request.action))
        return None

    def chat(self, client: Client, table: LiveTable, request: requests.Chat) -> None:
        if fault := words_fault("text", request.text, self._limits.text_length):
            raise Refused("bad_request", fault)
        seat = table.viewers[client]
        if seat == SPECTATORS and client.mark in table.stepper.state.muted:
            raise Refused("unauthorized", door.MUTED)
        if seat == SPECTATORS and table.stepper.state.spectator_lines >= self._limits.spectator_lines:
            raise Refused("rate_limited", _SAID_ENOUGH.format(most=self._limits.spectator_lines))
        table.step(play_commands.Chat(seat, request.text, client.name))

    def typing(self, client: Client, table: LiveTable, request: requests.Typing) -> None:
        command = play_commands.Typing(table.viewers[client], request.on)
        if command.seat != SPECTATORS and command.is_news(table.stepper.model):
            table.step(command)

    def rename(self, client: Client, table: LiveTable, request: requests.Rename) -> None:
        seat = table.viewers[client]
        if seat == SPECTATORS:
            raise Refused("unauthorized", _WATCHING)
        table.step(seating.Rename(seat, read_name(request.name, self._limits.name_length)))

    def ping(self, client: Client, table: LiveTable, request: requests.Ping) -> None:
        """Its reply waits for the table's commit, and that is all that it is for."""

    async def join(self, client: Client, request: requests.Join) -> replies.Joined:
        table = await self._finder.find(client, request.table, request.token)
        claim = _claim(client, table, request)
        history = table.stepper.history
        if claim is None or claim.right == "player":
            missed = await _missed(client, table, claim.seat if claim else _NEWCOMER, request.since)
            claim = _claim(client, table, request)  # the seats may have changed while the journal was read
        else:
            missed = _Missed([], min(max(request.since or 0, 0), history.seq(claim.seat)))
        seat, token = _sit_down(client, table, request, claim)
        if table.stepper.state.players[seat].reads != request.reads:
            table.attempt(play_commands.Reads(seat, request.reads))
        n = table.stepper.state.tickets[seat].n
        await _show_in(client, table, seat, missed)
        return replies.Joined(table.viewers.get(client, seat), n, token)

    async def find_seat(self, client: Client, request: requests.FindSeat) -> replies.FoundSeat:
        table = await self._finder.find(client, request.table, request.token)
        state = table.stepper.state
        host = is_host(state, client) or None
        if request.token is None:
            claim = entry.claim_by_key(state, client.id)
        else:
            claim = entry.claim_by_token(state, request.token)
        if claim is None:
            _check_may_look(client, table)
            if request.token is not None:
                raise client.address.guessed_wrong(Refused("unauthorized", entry.BAD_TOKEN))
            return replies.FoundSeat(host=host)
        return replies.FoundSeat(
            claim.seat, state.players[claim.seat].name, claim.right == "link" or None, host
        )

    async def watch(self, client: Client, request: requests.Watch) -> None:
        table = await self._finder.find(client, request.table, None)
        _check_may_look(client, table)
        missed = await _missed(client, table, SPECTATORS, request.since)
        watching = sum(seat == SPECTATORS for viewer, seat in table.viewers.items() if viewer is not client)
        if watching >= self._limits.spectators:
            raise Refused("rate_limited", _CROWDED.format(most=self._limits.spectators))
        client.leave(on_purpose=True)
        await _show_in(client, table, SPECTATORS, missed)

    async def leave(self, client: Client, request: requests.Leave) -> None:
        client.asked_about = client.table
        client.leave(on_purpose=not request.keep)


def _check_may_look(client: Client, table: LiveTable) -> None:
    """For one who has no seat here. If they have been guessing codes, they must not learn of a hit."""
    state = table.stepper.state
    if is_host(state, client):
        return
    if state.private:
        client.address.may_guess()
    door.check_not_removed(state, client.mark)


def _claim(client: Client, table: LiveTable, request: requests.Join) -> entry.Claim | None:
    """The seat that this `join` opens. None if it asks for a new one."""
    claim = entry.claim_of(table.stepper.state, client, request)
    seated_at = table.viewers.get(client, SPECTATORS)
    if claim is None and request.token is None and request.seat is not None and seated_at != SPECTATORS:
        return entry.Claim(
            seated_at, "player", None if client.seat_secret == client.key else client.seat_secret
        )
    if claim is None:
        _check_may_look(client, table)
        if request.token is not None:
            raise client.address.guessed_wrong(Refused("unauthorized", entry.BAD_TOKEN))
    if seated_at != SPECTATORS and (claim is None or claim.seat != seated_at):
        raise Refused("bad_request", _SEATED)
    return claim


def _sit_down(
    client: Client, table: LiveTable, request: requests.Join, claim: entry.Claim | None
) -> tuple[int, str | None]:
    """Give the client its seat, and take it from whoever had it open. Returns the seat and its token."""
    was_here = client.table is table
    seat, command, token = entry.way_in(table.stepper.model, client, request, claim)
    move = None
    if request.seat is not None and request.seat != seat:
        move = seating.move(table.stepper.model, seat, request.seat)  # first, as it may be refused
    table.step_unseen_by(client, command)  # the full update that follows has this step's events
    if not was_here:
        client.leave(on_purpose=True)
    for other, held in list(table.viewers.items()):
        if held == seat and other is not client:
            table.unseat(other, _REPLACED)
    if move is not None:
        table.step_unseen_by(client, move)
        seat = move.order.index(seat)
    state = table.stepper.state
    client.seat_hash = state.tickets[seat].token
    client.seat_secret = token or client.key
    if is_host(state, client) and state.tickets[seat].role != "host" and not request.another:
        table.step_unseen_by(client, hosts.SeatHost(seat))
    return seat, token


async def _missed(client: Client, table: LiveTable, seat: int, since: int | None) -> _Missed:
    if since is not None and since < 0:
        raise Refused(
            "bad_request", Text("`since` must not be negative.", "`since` ne doit pas être négatif.")
        )
    seq = table.stepper.history.seq(seat)
    if since is None or seq - since <= KEPT:
        return _Missed([], since or 0)
    client.charge(PAST_STEPS / 50)
    names = table.stepper.model.names()
    # What the seat was told before it changed hands was for someone else.
    count = seq - max(since, table.stepper.history.hidden_to.get(seat, 0))
    past = await table.past_events(seat, table.stepper.number)
    return _Missed(await _latest_translated(client, table, past[max(0, len(past) - count) :], names), seq)


async def _latest_translated(
    client: Client, table: LiveTable, events: list[bytes], names: list[str]
) -> list[bytes]:
    """As many of the last events as fit one message, done a few at a time so that others can play."""
    translated: list[bytes] = []
    size = 0
    for end in range(len(events), 0, -_TRANSLATED_AT_ONCE):
        packed = events[max(0, end - _TRANSLATED_AT_ONCE) : end]
        some = [pack(event) for event in client.wording.events(packed, table.stepper.model, names)]
        translated[:0] = some
        size += sum(map(len, some))
        if size > _MOST_MISSED_BYTES:
            break
        await trio.lowlevel.checkpoint()
    return translated


async def _show_in(client: Client, table: LiveTable, seat: int, missed: _Missed) -> None:
    """Add the client to the audience, and send it the whole table."""
    stepper = table.stepper
    if table.closed:
        raise Refused("unavailable", UNAVAILABLE)
    table.enter(client, seat)
    table.send_whole(client, stepper.history.recent(seat, missed.seq), missed.events)
    # It has seen more than there is: the store went back while no server had the table.
    if missed.seq > stepper.history.seq(seat):
        table.send(client, frames.notice(replies.Notice("moves_lost", table.code, MOVES_LOST)))
    table.host.remind(client)
    if stepper.state.trouble and table.host.includes(client):
        table.send(client, frames.notice(replies.Notice("fault", table.code, Text(stepper.state.trouble))))
    try:
        await table.committed()
    except Refused:
        if client.table is not None:
            client.table.exit(client, on_purpose=False)
        raise
