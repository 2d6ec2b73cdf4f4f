"""Replays, as work for a worker. A `point` is the table after some step, compressed."""

import zlib
from collections.abc import Sequence

from brelan._bounds import bounds_lifted
from brelan._game.offers import Action
from brelan._packing import pack, unpack
from brelan._plugins.library import Library
from brelan._table import rerun
from brelan._table.hints import advice, adviser
from brelan._table.question import question_for
from brelan._table.stepper import Stepper
from brelan._text import Text


def _point_of(stepper: Stepper) -> bytes:
    return zlib.compress(stepper.snapshot(), 1)


def _table_at(library: Library, point: bytes) -> Stepper:
    return Stepper.restore(zlib.decompress(point), library)


def kept_opening(library: Library, snapshot: bytes) -> bytes | None:
    stepper = rerun.kept_opening(zlib.decompress(snapshot), library)
    return None if stepper is None else _point_of(stepper)


def guess_opening(library: Library, snapshot: bytes, later_changes: list[bytes], first: list[bytes]) -> bytes:
    """The guess that gets furthest into the `first` records."""
    guesses = rerun.guessed_openings(zlib.decompress(snapshot), later_changes, library)
    return max(map(_point_of, guesses), key=lambda point: len(run(library, point, first)[0]))


def run(library: Library, point: bytes, records: Sequence[bytes]) -> tuple[list[rerun.Seen], bytes | None]:
    """What the steps showed, and the point after the last, unless one of them went otherwise."""
    stepper = _table_at(library, point)
    seen = list(rerun.run_again(stepper, records))
    return seen, _point_of(stepper) if len(seen) == len(records) else None


def hint(library: Library, point: bytes, seat: int, events: list[bytes]) -> tuple[Action, Text]:
    """Raises `Refused` if the seat had no move to make there."""
    stepper = _table_at(library, point)
    level = adviser(stepper, seat, in_replay=True)
    with bounds_lifted():  # the rules that the bot is told of are its table's
        action = question_for(stepper, seat, level, events, stepper.state.at).ask(library).action
    return advice(stepper, seat, None if action is None else dict(unpack(pack(action), "en")))
