"""The requests of players and spectators."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from brelan._errors import Refused
from brelan._protocol import frames, replies, requests
from brelan._server.errands import PAST_STEPS, past_events
from brelan._server.journal import UNAVAILABLE
from brelan._server.room import Room
from brelan._server.tokens import hashed, new_token, place_among
from brelan._table import commands, seating
from brelan._table.history import KEPT
from brelan._table.sitting import SPECTATORS
from brelan._text import Text, words_fault

if TYPE_CHECKING:
    from brelan._server.session import Session

_WATCHING = Text("You are only watching.", "Vous ne faites que regarder.")
_BAD_TOKEN = Text("That token is for no seat at this table.", "Ce jeton n’ouvre aucune place à cette table.")
_REPLACED = Text("Your seat was opened somewhere else.", "Votre place a été ouverte ailleurs.")
_DUPLICATE = replies.Acted(duplicate=True)


def act(session: "Session", room: Room, request: requests.Act) -> replies.Acted | None:
    seat = room.sessions[session]
    if seat == SPECTATORS:
        raise Refused("unauthorized", _WATCHING)
    if type(request.action.get("type")) is not str:
        raise Refused("bad_request", "`action` needs a `type`, as text.")
    if request.n is not None:
        last = room.croupier.sitting.state.tickets[seat].n
        if request.n <= last:
            return _DUPLICATE
        if request.n > last + 1:
            raise Refused("out_of_order", f"This seat's next action is number {last + 1}, not {request.n}.")
    room.step(commands.Act(seat, request.action))
    return None


def chat(session: "Session", room: Room, request: requests.Chat) -> None:
    if fault := words_fault("text", request.text, session.hall.settings.limits.text_length):
        raise Refused("bad_request", fault)
    session.charge(1 + len(room.sessions) / 10)
    room.step(commands.Chat(room.sessions[session], request.text, session.name))


def _seat_of(room: Room, token: str) -> int | None:
    return place_among(hashed(token), [ticket.token for ticket in room.croupier.state.tickets])


async def _missed(session: "Session", room: Room, viewer: int, since: int | None) -> tuple[list[bytes], int]:
    """The events after `since` that the table no longer has at hand, and the `seq` that they reach."""
    if since is not None and since < 0:
        raise Refused("bad_request", "`since` must not be negative.")
    seq = room.croupier.history.seq(viewer)
    if since is None or seq - since <= KEPT:
        return [], since or 0
    session.charge(PAST_STEPS / 50)
    return (await past_events(room, viewer, room.croupier.number))[since - seq :], seq


async def _show_in(session: "Session", room: Room, viewer: int, missed: tuple[list[bytes], int]) -> None:
    croupier = room.croupier
    if room.closed:
        raise Refused("unavailable", UNAVAILABLE)
    room.enter(session, viewer)
    room.send(session, croupier.full_update(viewer, missed[0] + croupier.history.recent(viewer, missed[1])))
    if croupier.state.trouble and session.host_token == croupier.state.host:
        room.send(session, frames.notice(replies.Notice("fault", room.code, Text(croupier.state.trouble))))
    try:
        await room.committed()
    except Refused:
        if session.room is not None:
            session.room.exit(session, on_purpose=False)
        raise


def _may_look(session: "Session", room: Room) -> None:
    """Someone who has been guessing codes must not learn that this guess was right."""
    if room.croupier.state.private:
        session.address.may_guess()


async def join(session: "Session", request: requests.Join) -> replies.Joined:
    room = await session.find(request.table, request.token)
    token = new_token(request.key, f"seat {room.code}") if request.token is None else request.token
    seat = _seat_of(room, token)
    if seat is None:
        _may_look(session, room)
        if request.token is not None:
            raise session.address.guessed_wrong(Refused("unauthorized", _BAD_TOKEN))
    newcomer = len(room.croupier.state.players)
    missed = await _missed(session, room, newcomer if seat is None else seat, request.since)
    seat, sitting = _seat_of(room, token), room.croupier.sitting
    if seat is None and request.token is not None:
        raise Refused("unauthorized", _BAD_TOKEN)
    was_here = session.room is room
    if was_here and room.sessions[session] not in (SPECTATORS, seat):
        raise Refused("bad_request", "You already have a seat at this table. Send `leave` first.")
    command = (
        seating.Join(session.name, hashed(token)) if seat is None else seating.Return(seat, session.name)
    )
    seat = seating.next_seat(sitting) if seat is None else seat
    # The full update that follows has this step's events.
    viewer = room.sessions.pop(session, None)
    try:
        room.step(command)
    except Refused:
        if viewer is not None:
            room.sessions[session] = viewer
        raise
    if not was_here:
        session.leave(on_purpose=True)
    for other in [other for other, held in room.sessions.items() if held == seat]:
        room.unseat(other, _REPLACED)
    session.token = hashed(token)
    n = room.croupier.state.tickets[seat].n
    await _show_in(session, room, seat, missed)
    return replies.Joined(room.sessions.get(session, seat), token, n)


async def watch(session: "Session", request: requests.Watch) -> None:
    room = await session.find(request.table, None)
    _may_look(session, room)
    missed = await _missed(session, room, SPECTATORS, request.since)
    session.leave(on_purpose=True)
    await _show_in(session, room, SPECTATORS, missed)


async def leave(session: "Session", request: requests.Leave) -> None:
    if session.room is not None:
        session.concerns(session.room)
    session.leave(on_purpose=True)


AT_TABLE: dict[type, Callable[["Session", Room, Any], object]] = {
    requests.Act: act,
    requests.Chat: chat,
    requests.Ping: lambda session, room, request: None,
}
"""These never wait: their replies are held with the updates, and leave in the same write."""
HANDLERS: dict[type, Any] = {requests.Join: join, requests.Watch: watch, requests.Leave: leave}
