"""Journals in which release 1.0 gave a ruling that has since been corrected. make_journals.py wrote them."""

import zlib
from pathlib import Path

import msgpack
import pytest

from brelan._plugins.library import current_library
from brelan._table.play_commands import Tick
from brelan._table.recovery import Recovery
from brelan_mao import Mao
from brelan_mao._state.game import MaoState

JOURNALS = msgpack.unpackb(zlib.decompress(Path(__file__).with_name("journals-1.0.bin").read_bytes()))


@pytest.mark.parametrize("name", JOURNALS)
def test_it_replays_under_its_own_rulings_and_plays_on_under_todays(name, monkeypatch):
    stepper, rewind = Recovery(*JOURNALS[name], current_library()).finish()
    assert rewind is None
    stepper.step(Tick(), stepper.state.at)
    assert stepper.model.game.corrected
    monkeypatch.setattr(MaoState, "corrected", True)
    monkeypatch.setattr(Mao, "advisory_events", ())
    assert Recovery(*JOURNALS[name], current_library()).finish()[1] is not None
