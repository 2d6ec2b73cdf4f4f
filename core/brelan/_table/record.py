"""One step as the journal keeps it: `[at, command, fields, [[audience, event], ...]]`, in msgpack."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from brelan._packing import unpack
from brelan._table import commands, hosting, seating
from brelan._table.commands import Command
from brelan._table.sitting import Audience

COMMANDS: dict[str, Any] = {
    name: cls
    for module in (commands, seating, hosting)
    for name, cls in vars(module).items()
    if hasattr(cls, "_fields") and hasattr(cls, "apply")
}


class Record(NamedTuple):
    at: float
    kind: str
    fields: list[Any]
    events: list[tuple[Audience, bytes]]

    @classmethod
    def read(cls, record: bytes) -> "Record":
        at, kind, fields, events = unpack(record)
        return cls(at, kind, fields, [(None if to is None else tuple(to), event) for to, event in events])

    @property
    def command(self) -> Command:
        command: Command = COMMANDS[self.kind](*self.fields)
        return command


def standing(records: Iterable[bytes]) -> list[Record]:
    """The records that still count: not those that a `Rewind` took back."""
    read: list[Record | None] = []
    for record in map(Record.read, records):
        if record.kind == "Rewind":
            undone = min(record.fields[0], len(read))
            read[len(read) - undone :] = [None] * undone
        read.append(record)
    return [record for record in read if record is not None]


def seen_by(viewer: int, records: Iterable[bytes]) -> list[bytes]:
    """The events of these records that one seat, or the spectators, could see."""
    return [
        event for record in standing(records) for to, event in record.events if to is None or viewer in to
    ]
