"""A program written against a release keeps working, and its data keeps opening."""

import json
import shutil
from pathlib import Path

import pytest

from brelan_clients import fill
from tests.release.surface import released, surface
from tests.support.server import Server
from tests.support.wire import Raw

DATA = Path(__file__).parent / "data"


def test_nothing_that_was_released_has_disappeared():
    assert sorted(released() - surface()) == []


def test_nothing_is_made_public_by_accident():
    assert sorted(surface() - released()) == [], "if this is meant, run `python -m tests.release.surface`"


@pytest.fixture(scope="module", params=sorted(DATA.iterdir()), ids=lambda folder: folder.name)
def old(request, tmp_path_factory):
    """A server on a copy of an old data folder, and what that folder's players last saw."""
    server = Server(tmp_path_factory.mktemp("old"))
    shutil.copytree(request.param, server.data)
    with server:
        yield server, json.loads((request.param / "seen.json").read_text())


def holds(found, expected):
    """A later version may show more, but not less."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def sit_down(server, table):
    players = []
    for seat in table["seats"]:
        player = Raw(server)
        joined = player.ok("join", table=table["host"]["table"], token=seat["token"])
        assert (joined["n"], player.seq) == (seat["n"], seat["seq"])
        assert [key for key, value in seat["view"].items() if not holds(player.view.get(key), value)] == []
        players.append(player)
    loaded = players[0].ok("table_rules", **table["host"])
    assert ([rule["name"] for rule in loaded["rules"]], "trouble" in loaded) == (table["rules"], False)
    return players


def test_an_old_mao_table_plays_on_with_its_pack_its_file_and_its_invention(old):
    server, seen = old
    ana, ben, _cleo = sit_down(server, seen["mao"])
    ana.ok("resume", **seen["mao"]["host"])
    ben.act("play", card="6H")

    def missed():
        return {event.get("phrase") for event in ana.events if event["kind"] == "penalty"}

    ana.until(lambda: {"Ahoy", "Half a dozen", "Red six"} <= missed())
    assert ben.sync()["scores"] == [1, 0, 0]


def test_an_old_tarot_table_plays_its_deal_to_the_end(old):
    server, seen = old
    (ana,) = sit_down(server, seen["tarot"])
    ana.ok("resume", **seen["tarot"]["host"])
    scored = len(ana.seen("scored"))
    while len(ana.seen("scored")) == scored:
        ana.until(lambda: ana.view["actions"] or sum(e["kind"] == "scored" for e in ana.events) > scored)
        if ana.view["actions"]:
            ana.ok("act", action=fill(ana.view["actions"][0]))
    assert sum(ana.view["scores"]) == 0


def test_an_old_game_is_replayed(old):
    server, seen = old
    lines = server.run("replay", seen["finished"]["table"], "--seat", 0, "--json").stdout.splitlines()
    assert holds(list(map(json.loads, lines)), seen["finished"]["events"])
