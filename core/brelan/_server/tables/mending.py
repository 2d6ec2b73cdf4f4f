"""Moving a broken table's audience to the table that was read afresh from the store.

The store usually has just what the audience was shown. It has more if a commit was kept but its answer was
lost. It has less if a replica was promoted before it had the last steps: then the audience must be told.
"""

import logging
from typing import Literal, NamedTuple

from brelan._game.sentences import MOVES_LOST
from brelan._protocol import frames
from brelan._protocol.replies import Notice
from brelan._server.tables.live_table import LiveTable, Viewer
from brelan._server.tokens import place_among
from brelan._store.store import Damaged, Store
from brelan._table.host_commands import MovesLost
from brelan._table.record import seen_by
from brelan._table.seat_commands import Return
from brelan._table.state import SPECTATORS
from brelan._text import Text

logger = logging.getLogger("brelan")

_SEAT_LOST = Text(
    "The server’s storage failed over, and lost your seat. Sit down again.",
    "Le stockage du serveur a basculé et a perdu votre place. Rasseyez-vous.",
)
_TABLE_LOST = Text(
    "The server’s storage failed over, and lost this table. Open another.",
    "Le stockage du serveur a basculé et a perdu cette table. Ouvrez-en une autre.",
)


class Difference(NamedTuple):
    """How what the store has differs from what the audience was shown."""

    lost: bool
    unseen: list[bytes]


async def compare(store: Store, broken: LiveTable) -> Difference:
    journal = broken.journal
    try:
        if journal.saved == 0:
            return Difference(journal.loss_untold, await store.records(broken.code, 0))
        records = await store.records(broken.code, journal.saved - 1)
    except Damaged:
        return Difference(lost=False, unseen=[])
    # Another server may have played on from the shorter journal, so its length proves nothing.
    if not records or journal.last_saved not in (None, records[0]):
        logger.warning("table %s: the store has lost steps that it had confirmed", broken.code)
        return Difference(lost=True, unseen=[])
    return Difference(journal.loss_untold, records[1:])


def move_audience(broken: LiveTable, table: LiveTable, difference: Difference) -> list[Viewer]:
    """Returns those who must come back with their tokens, to learn the number of their next action."""
    stepper = table.stepper
    tokens = [ticket.token for ticket in stepper.state.tickets]
    misnumbered = []
    for viewer, old_seat in list(broken.viewers.items()):
        seat = SPECTATORS if old_seat == SPECTATORS else place_among(viewer.seat_hash, tokens)
        if seat is None:
            if difference.lost:
                _tell(viewer, "unseated", broken.code, _SEAT_LOST)
            continue
        del broken.viewers[viewer]
        table.enter(viewer, seat)
        if difference.lost or stepper.number != broken.journal.saved:
            table.send_whole(viewer, seen_by(seat, difference.unseen))
        if difference.lost and viewer.numbers_actions and _number(table, seat) != _number(broken, old_seat):
            misnumbered.append(viewer)
    if difference.lost:
        _go_on_after_loss(table)
    if stepper.state.trouble:
        table.host.tell(None, stepper.state.trouble)
    return misnumbered


def _number(table: LiveTable, seat: int) -> int:
    return 0 if seat == SPECTATORS else table.stepper.state.tickets[seat].n


def _go_on_after_loss(table: LiveTable) -> None:
    table.journal.loss_untold = True
    for viewer, seat in list(table.viewers.items()):
        if seat != SPECTATORS and not table.stepper.state.tickets[seat].connected:
            table.attempt(Return(seat, viewer.name))
    table.attempt(MovesLost())
    for viewer in table.viewers:
        table.send(viewer, frames.notice(Notice("moves_lost", table.code, MOVES_LOST)))


def tell_moves_lost(broken: LiveTable) -> None:
    """For a table that goes on at another server, which knows nothing of the loss."""
    for viewer in broken.viewers:
        _tell(viewer, "moves_lost", broken.code, MOVES_LOST)


def tell_table_lost(broken: LiveTable) -> None:
    for viewer in broken.viewers:
        _tell(viewer, "unseated", broken.code, _TABLE_LOST)


def _tell(viewer: Viewer, kind: Literal["unseated", "moves_lost"], code: str, words: Text) -> None:
    """At once, since a broken table sends nothing."""
    viewer.tell(frames.notice(Notice(kind, code, words)))
