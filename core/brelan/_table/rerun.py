"""A finished game, run again from its commands, for the views that its journal does not keep.

Each step must give the events that were stored. From the first that does not, there are no more views.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from brelan._game.table import Player
from brelan._packing import map_header, pack, unpack
from brelan._rules.rule_set import RulesState, SavedRule
from brelan._table.model import CodeSource, TableModel
from brelan._table.record import Record
from brelan._table.state import TableState, Ticket
from brelan._table.stepper import Stepper
from brelan._table.views import NO_VIEWS, look
from brelan._text import Text
from brelan._typed import from_saved, to_data

LATER_CHANGES = ("LoadRule", "Upgrade")
"""The commands that a guess at a table's opening has to undo."""
_OFFERS = pack("actions")


class Seen(NamedTuple):
    """What one step changed in the views, each a packed map. Offers are left out."""

    public: bytes
    private: dict[int, bytes]
    remarks: dict[int, Text]
    """By the place of their event in the step."""


def run_again(stepper: Stepper, records: Iterable[bytes]) -> Iterator[Seen]:
    """Stops at the first record that goes otherwise now. The first step has the whole of each view."""
    views = NO_VIEWS
    remarks: dict[int, Text] = {}
    model = stepper.model
    model.on_remark = lambda words: remarks.update({len(model.events) - 1: words})
    for record in records:
        remarks.clear()
        try:
            if stepper.replay(Record.read(record)) is not None:
                return
            views, (for_all, for_one) = look(model, views)
        except Exception:
            return
        stepper.views = views
        private = {seat: _as_map(entries) for seat, entries in for_one.items()}
        yield Seen(_as_map(for_all), private, dict(remarks))


def _as_map(entries: list[bytes]) -> bytes:
    kept = [entry for entry in entries if not entry.startswith(_OFFERS)]
    return map_header(len(kept)) + b"".join(kept)


def kept_opening(snapshot: bytes, source: CodeSource) -> Stepper | None:
    """The table before its first step, unless it was opened in format 1."""
    opening = unpack(snapshot).get("opening")
    return None if opening is None else Stepper(TableModel.restore(opening, source), source)


def guessed_openings(
    snapshot: bytes, later_changes: Sequence[bytes], source: CodeSource
) -> Iterator[Stepper]:
    """What it may have been, judging by its end. A wrong guess gives other events, and so is found out."""
    last = from_saved(unpack(unpack(snapshot)["state"]), TableState)
    changes = [Record.read(record) for record in later_changes]
    loaded_later = {record.fields[0]["name"] for record in changes if record.kind == "LoadRule"}
    upgrades = [record.fields[0] for record in changes if record.kind == "Upgrade"]
    rules = [
        SavedRule(rule.spec, {}, rule.version, loaded=True)
        for rule in last.rules.loaded
        if rule.spec.author is None and rule.spec.name not in loaded_later
    ]
    empty = TableState(last.code, last.game, last.secret, last.host, last.capacity, last.options, last.preset)
    empty.game_version = upgrades[0] - 1 if upgrades else last.played_version or last.game_version
    empty.rules = RulesState(rules)
    # A rematch opens with its players in their seats.
    players = [Player(each.name, each.bot, away=each.bot is None) for each in last.players]
    tickets = [Ticket(connected=each.bot is not None) for each in last.players]
    for state in (empty, evolve(empty, players=players, tickets=tickets)):
        yield Stepper(TableModel.restore(pack(to_data(state)), source), source)
