"""One step as the journal keeps it: `[at, command, fields, [[audience, event], ...]]`, in msgpack."""

from collections.abc import Callable, Container, Iterable
from typing import Any, NamedTuple

from brelan._game.table import Audience
from brelan._packing import array_header, pack, unpack
from brelan._table import (
    door,
    host_commands,
    hosts,
    link_commands,
    old_commands,
    play_commands,
    seat_commands,
    seating,
)
from brelan._table.command import Command

COMMANDS: dict[str, Callable[..., Command]] = {
    "Act": play_commands.Act,
    "AskHint": play_commands.AskHint,
    "Chat": play_commands.Chat,
    "JobDone": play_commands.JobDone,
    "Reads": play_commands.Reads,
    "Tick": play_commands.Tick,
    "Timer": play_commands.Timer,
    "Typing": play_commands.Typing,
    "Upgrade": play_commands.Upgrade,
    "Disconnect": seat_commands.Disconnect,
    "Return": seat_commands.Return,
    "SendAway": seat_commands.Remove,
    "Join": seating.Join,
    "Rename": seating.Rename,
    "Reseat": seating.Reseat,
    "IssueLink": link_commands.IssueLink,
    "TakeBack": link_commands.TakeBack,
    "UseLink": link_commands.UseLink,
    "Lock": door.Lock,
    "Mute": door.Mute,
    "Readmit": door.Readmit,
    "Appoint": hosts.Appoint,
    "SeatHost": hosts.SeatHost,
    "Begin": host_commands.Start,
    "Close": host_commands.Close,
    "DropRules": host_commands.DropRules,
    "HostAct": host_commands.HostAct,
    "LoadRule": host_commands.LoadRule,
    "MovesLost": host_commands.MovesLost,
    "Pause": host_commands.Pause,
    "Rematch": host_commands.Rematch,
    "Rewind": host_commands.Rewind,
    "SetOptions": host_commands.SetOptions,
    "UnloadRule": host_commands.UnloadRule,
    "NewHost": old_commands.NewHost,
    "NewToken": old_commands.NewToken,
    "Remove": old_commands.Remove,
    "Start": old_commands.Start,
}
"""Each command under its name in the journal. A class may be renamed or moved; a name here never changes."""
_NAMES = {command: name for name, command in COMMANDS.items()}
_ARRAY_OF_FOUR = array_header(4)


def pack_command(command: Command, at: float) -> bytes:
    """The first three parts of a record, which are known before the command is applied."""
    return pack((at, _NAMES[type(command)], command))


def pack_record(packed_command: bytes, packed_events: bytes) -> bytes:
    """Add the events without packing the command again: only the array's one-byte header changes."""
    return _ARRAY_OF_FOUR + packed_command[1:] + packed_events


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
        return COMMANDS[self.kind](*self.fields)

    def tells(self, kind: str) -> bool:
        """Whether it has an event of this kind."""
        return any(unpack(event)["kind"] == kind for _, event in self.events)


def is_of_kind(record: bytes, kinds: Container[str]) -> bool:
    """False for one that is damaged, too."""
    try:
        return unpack(record)[1] in kinds
    except (ValueError, TypeError, LookupError):
        return False


def _standing(records: Iterable[Record]) -> list[Record]:
    """The records that still count: not those that a `Rewind` took back."""
    kept: list[Record | None] = []
    for record in records:
        if record.kind == "Rewind":
            undone = min(record.fields[0], len(kept))
            kept[len(kept) - undone :] = [None] * undone
        kept.append(record)
    return [record for record in kept if record is not None]


def events_in(records: Iterable[Record], viewer: int) -> list[bytes]:
    """The events of these records that one seat, or the spectators, could see."""
    return [
        event for record in _standing(records) for to, event in record.events if to is None or viewer in to
    ]


def seen_by(viewer: int, records: Iterable[bytes]) -> list[bytes]:
    """As `events_in`, from records that are still packed."""
    return events_in(map(Record.read, records), viewer)
