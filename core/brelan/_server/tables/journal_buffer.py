"""What one table has yet to store: its latest records, and perhaps a snapshot, a listing and a result."""

import logging
import time
import zlib
from collections.abc import Callable

import attrs

from brelan._server.tables.from_store import Opened
from brelan._store.results import StoredResult
from brelan._store.store import Listing, Snapshot, Write
from brelan._table.model import TableModel
from brelan._table.result import result_of
from brelan._table.seating import why_no_room
from brelan._table.stepper import SNAPSHOT_EVERY

logger = logging.getLogger("brelan")

_LONGEST_REPLAY_SECONDS = 0.05


class JournalBuffer:
    """A step is added here, taken into a write by the committer, and then either `saved` or `failed`."""

    def __init__(self, opened: Opened, on_failure: Callable[[], None]) -> None:
        stepper = opened.stepper
        self.code = stepper.state.code
        self.saved = stepper.number
        """The last step that the store is known to have."""
        self.last_saved: bytes | None = None
        """That step's record, if it was made since the table was opened."""
        self.loss_untold = False
        """Whether the step that tells of lost moves has yet to be saved, and so shown."""
        self.failed = False
        """Once set, nothing more of this table is stored or shown."""
        self.listing = opened.listing
        self._creator = opened.creator
        self._stepper = stepper
        self._on_failure = on_failure
        self._records: list[bytes] = []
        self._snapshot: Snapshot | None = None
        self._snapshot_number = opened.snapshot_number
        self._seconds_to_replay = 0.0
        self._listing_changed = False
        self._result: StoredResult | None = None

    @property
    def behind(self) -> bool:
        """Whether the store lacks anything."""
        return self.saved != self._stepper.number or self._snapshot is not None

    @property
    def snapshot_is_current(self) -> bool:
        return self._snapshot_number == self._stepper.number

    def add(self, record: bytes, seconds: float) -> None:
        """A rollback or a recovery makes the steps since the snapshot again, so slow ones bring it sooner."""
        self._records.append(record)
        self._seconds_to_replay += seconds
        steps = self._stepper.number - self._snapshot_number
        if steps >= SNAPSHOT_EVERY or self._seconds_to_replay > _LONGEST_REPLAY_SECONDS:
            self.take_snapshot()

    def take_snapshot(self) -> None:
        self._snapshot_number = self._stepper.number
        self._seconds_to_replay = 0
        try:
            # zlib's checksum is what tells a damaged snapshot from a whole one.
            self._snapshot = Snapshot(self._stepper.number, zlib.compress(self._stepper.snapshot(), 1))
        except Exception:
            logger.exception("table %s: the game's state cannot be saved; its journal goes on", self.code)
        self.update_listing()
        self.touch()

    def update_listing(self) -> None:
        listing = listing_of(self._stepper.model, self._creator, self._started_at())
        if listing != self.listing:
            self.listing = listing
            self.touch()

    def _started_at(self) -> float | None:
        if self.listing is None or self._stepper.model.game is None:
            return None
        return time.time() if self.listing.phase == "waiting" else self.listing.started_at

    def add_result(self) -> None:
        """At the step that finishes the game, so that the store has both or neither."""
        assert self.listing is not None
        if result := result_of(self._stepper, self.listing.started_at, time.time()):
            self._result = StoredResult.of(result, self.listing.members)

    def touch(self) -> None:
        """Have the next write note the time, from which the table's expiry is counted."""
        self._listing_changed = True

    def take_write(self) -> Write:
        listing = None
        if self.listing is not None and self._listing_changed:
            listing = attrs.evolve(self.listing, touched=time.time())
        first = self._stepper.number - len(self._records) + 1
        write = Write(self.code, first, self._records, self._snapshot, listing, self._result)
        self._result = None
        self._records = []
        self._snapshot = None
        self._listing_changed = False
        return write

    def confirm(self, write: Write) -> None:
        if write.records and not self.failed:
            self.saved = write.first + len(write.records) - 1
            self.last_saved = write.records[-1]
            self.loss_untold = False

    def fail(self) -> None:
        self.failed = True
        self._on_failure()


def listing_of(model: TableModel, creator: str, started_at: float | None) -> Listing:
    state = model.state
    owners = [ticket.owner for ticket in state.tickets if ticket.owner]
    links = [ticket.link.token for ticket in state.tickets if ticket.link]
    return Listing(
        code=state.code,
        game=state.game,
        phase=state.phase,
        private=state.private,
        open=why_no_room(model) is None and not state.locked,
        capacity=state.capacity,
        names=model.names(),
        players=[player.name for player in state.players if not player.gone],
        host=state.host,
        tokens=[ticket.token for ticket in state.tickets],
        trouble=state.trouble,
        creator="" if state.phase == "finished" else creator,
        ids=[ticket.id for ticket in state.tickets],
        other_ids=[state.host_id, *(owner.id for owner in owners)],
        other_tokens=[owner.token for owner in owners] + links,
        past_names=list(state.past_names),
        rematch=state.rematch,
        started_at=started_at,
    )
