"""A step as its viewers are told of it: `update` messages, spliced from parts that are packed already."""

from collections.abc import Sequence

from attrs import define

from brelan._game.game import Event
from brelan._game.table import Audience
from brelan._packing import TEXT_MARK, array_header, map_header, pack, read_array_header
from brelan._table.history import History

# An update is the map {type, events, view}, then perhaps `seq`, then `full`.
_UPDATE = pack("type") + pack("update") + pack("events")
_VIEW = pack("view")
_SEQ = pack("seq")
_FULL = pack("full") + pack(True)
_WITHOUT_SEQ = map_header(3)
_WITH_SEQ = map_header(4)
_WITH_FULL = map_header(5)
_THREE_PARTS = array_header(3)


@define
class Step:
    """What one command did."""

    number: int
    record: bytes
    events: Sequence[tuple[Audience, bytes]]
    public: list[bytes]
    """The entries of the view that changed for everyone."""
    private: dict[int, list[bytes]]
    """Those that changed for one seat."""
    table_changed: bool

    def public_events(self) -> list[bytes] | None:
        """All the events, if every viewer is told of each, as in most steps."""
        told = []
        for audience, event in self.events:
            if audience is not None:
                return None
            told.append(event)
        return told

    def seen_by(self, viewer: int) -> list[bytes]:
        return [event for audience, event in self.events if audience is None or viewer in audience]

    def only_for(self, viewer: int, read: list[Event]) -> list[Event]:
        """As `seen_by`, but chosen from all of its events after they were read."""
        return [read[place] for place, (to, _) in enumerate(self.events) if to is None or viewer in to]

    def has_text(self) -> bool:
        """Whether anything in it may need translating."""
        parts = [self.record, *self.public]
        for own in self.private.values():
            parts += own
        return b"".join(parts).find(TEXT_MARK) >= 0

    def all_told(self) -> bytes:
        """`[events, public changes, {seat: private changes}]`, packed. No viewer may have all of it."""
        parts = [_THREE_PARTS, array_header(len(self.events))]
        for _, event in self.events:
            parts.append(event)
        parts.append(map_header(len(self.public)))
        parts += self.public
        parts.append(map_header(len(self.private)))
        for seat, own in self.private.items():
            parts.append(pack(seat) + map_header(len(own)))
            parts += own
        return b"".join(parts)


class Splicer:
    """Makes the latest step's updates in msgpack. What the viewers have in common is put together once."""

    __slots__ = ("_history", "_opening", "_public", "_step")

    def __init__(self, step: Step, history: History) -> None:
        self._step = step
        self._history = history
        told = step.public_events()
        self._opening = _opening(_WITH_SEQ, told) if told else None
        self._public = _as_map(step.public)

    def update(self, viewer: int) -> bytes | None:
        """The message for one viewer, or None if nothing changed for them."""
        step = self._step
        view = _as_map(step.public + step.private[viewer]) if viewer in step.private else self._public
        opening = self._opening
        if opening is None:
            events = step.seen_by(viewer)
            if not events:
                return _opening(_WITHOUT_SEQ, []) + view if step.public or viewer in step.private else None
            opening = _opening(_WITH_SEQ, events)
        return b"".join((opening, view, _SEQ, pack(self._history.seq(viewer))))


def _as_map(entries: list[bytes]) -> bytes:
    return map_header(len(entries)) + b"".join(entries)


def _opening(header: bytes, events: list[bytes]) -> bytes:
    return b"".join((header, _UPDATE, array_header(len(events)), b"".join(events), _VIEW))


def full_update(events: list[bytes], view: list[bytes], seq: int) -> bytes:
    return b"".join([_opening(_WITH_FULL, events), _as_map(view), _SEQ, pack(seq), _FULL])


def with_earlier_events(update: bytes, earlier: Sequence[bytes]) -> bytes:
    """Put packed events ahead of an update's own, without reading either."""
    start = len(_WITH_FULL + _UPDATE)
    count, header_size = read_array_header(update, start)
    header = array_header(len(earlier) + count)
    return b"".join([update[:start], header, *earlier, update[start + header_size :]])
