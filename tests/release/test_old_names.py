"""A game of release 1.0 may have a field with an everyday name that `Game` has too, or has gained since."""

import pytest
from attrs import Factory, define

from brelan.testing import PracticeTable
from tests.support.app import greeted, library_of, running_app
from tests.support.snap import Snap


@pytest.fixture(params=["table", "pack", "blurb", "cover", "how_to_play", "partnerships"])
def name(request):
    return request.param


@pytest.fixture(params=[True, False], ids=["slots", "no slots"])
def game(request, name):
    members = {"__annotations__": {name: list[str]}, name: Factory(lambda: ["AS"])}
    return define(type("Old", (Snap,), members), slots=request.param)


def test_it_is_played_to_its_result_across_a_restart(game):
    table = PracticeTable(game, options={"deal": {"hands": [["2C", "3C"], ["4C", "5C"]]}})
    table.act(0, "play", card="2C")
    table.restart()
    table.act(1, "pass")
    table.act(0, "play", card="3C")
    assert table.view()["counts"] == [0, 2]
    assert [player.team for player in table.result().players] == [None, None]


async def test_the_lobby_does_not_take_the_field_for_a_declaration(game, name, tmp_path):
    async with running_app(tmp_path, library_of(game)) as app:
        (listing,) = (await (await greeted(app)).ask("games"))["games"]
    assert listing["name"] == "snap"
    assert name not in listing
