"""Who runs one table: telling them of trouble, choosing another while they are absent, and their tokens."""

import math
from typing import Generic, Protocol, TypeVar

from brelan._protocol import frames
from brelan._protocol.replies import Notice
from brelan._server.tokens import fits, hashed, host_token_for
from brelan._table.command import Command
from brelan._table.hosts import Appoint
from brelan._table.state import SPECTATORS, TableState
from brelan._table.stepper import Stepper
from brelan._text import Text

_NOW_HOST = Text("You are now the host.", "Vous êtes maintenant l’hôte.")
_ACTING = Text(
    "The host is away, so you can run the table until they return.",
    "L’hôte est absent : vous pouvez mener la table jusqu’à son retour.",
)


class Person(Protocol):
    id: str
    host_hash: bytes
    seat_secret: str


P = TypeVar("P", bound=Person)


class HostedTable(Protocol[P]):
    code: str
    stepper: Stepper
    viewers: dict[P, int]

    def step(self, command: Command) -> None: ...

    def send(self, viewer: P, message: bytes) -> None: ...


def is_host(state: TableState, person: Person) -> bool:
    """Whether they have shown the host's token, or have the host's key."""
    return person.host_hash == state.host != b"" or person.id == state.host_id != ""


class TableHost(Generic[P]):
    __slots__ = ("_away_seconds", "_table")

    def __init__(self, table: HostedTable[P], away_seconds: float) -> None:
        self._table = table
        self._away_seconds = away_seconds

    def includes(self, viewer: P) -> bool:
        """Whether this viewer runs the table, as its host or its acting host."""
        return self._was_appointed(viewer) or is_host(self._table.stepper.state, viewer)

    def tell(self, rule: str | None, message: str) -> None:
        """Tell all who run the table of a fault, with the name of its rule if it is a rule's."""
        table = self._table
        for viewer in filter(self.includes, table.viewers):
            table.send(viewer, frames.notice(Notice("fault", table.code, Text(message), rule)))

    def appoint(self, viewer: P, *, acting: bool) -> None:
        """Make a player the host, or have them act as host."""
        table = self._table
        table.step(Appoint(table.viewers[viewer], hashed(self._token_for(viewer)), acting))
        viewer.host_hash = b""
        self.remind(viewer)

    def remind(self, viewer: P) -> None:
        """Send a player who was appointed their token: on each connection, as the last may have lost it."""
        if not self._was_appointed(viewer):
            return
        table = self._table
        state = table.stepper.state
        ticket = state.tickets[table.viewers[viewer]]
        token = self._token_for(viewer)
        if viewer.host_hash == hashed(token) or not fits(token, state.host, ticket.acting_token):
            return
        viewer.host_hash = hashed(token)
        words = _ACTING if ticket.role == "acting" else _NOW_HOST
        table.send(viewer, frames.notice(Notice("host", table.code, words, host_token=token)))

    def acting_due(self) -> float:
        """When, in the table's time, someone is to act as host. After a rematch there is nothing to run."""
        state = self._table.stepper.state
        if state.host_left_at is None or state.rematch is not None or self._candidate() is None:
            return math.inf
        return state.host_left_at + self._away_seconds

    def appoint_acting(self) -> None:
        if viewer := self._candidate():
            self.appoint(viewer, acting=True)

    def _candidate(self) -> P | None:
        """Who would act as host: one who was host before comes first, and a guest last."""
        state = self._table.stepper.state
        viewers = self._table.viewers
        if any(is_host(state, viewer) for viewer in viewers):
            return None
        ranked = [
            ((state.tickets[seat].role != "former", state.tickets[seat].owner is not None, seat), viewer)
            for viewer, seat in viewers.items()
            if seat != SPECTATORS and not state.players[seat].muted
        ]
        return min(ranked, key=lambda each: each[0])[1] if ranked else None

    def _was_appointed(self, viewer: P) -> bool:
        seat = self._table.viewers.get(viewer, SPECTATORS)
        return seat != SPECTATORS and self._table.stepper.state.tickets[seat].runs_the_table

    def _token_for(self, viewer: P) -> str:
        ticket = self._table.stepper.state.tickets[self._table.viewers[viewer]]
        return host_token_for(viewer.seat_secret, ticket.token)
