"""Data stored by a release opens whole, and its tables play on."""

import json
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from brelan_clients import fill
from tests.support.server import Server
from tests.support.valkey import Valkey
from tests.support.wire import Raw

DATA = Path(__file__).parent / "data"
KEEP_FOR_EVER = {"BRELAN_LIMITS_FINISHED_DAYS": "1e6", "BRELAN_LIMITS_ABANDONED_DAYS": "1e6"}


@contextmanager
def opened(folder, scratch):
    with ExitStack() as stack:
        flags = []
        if (folder / "valkey.resp").exists():
            valkey = Valkey(scratch / "valkey").start()
            stack.callback(valkey.kill)
            valkey.load((folder / "valkey.resp").read_bytes())
            flags = ["--store", valkey.url]
        server = Server(scratch, *flags, env=KEEP_FOR_EVER)
        shutil.copytree(folder, server.data)
        yield stack.enter_context(server), json.loads((folder / "seen.json").read_text("utf-8"))
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module", params=sorted(DATA.glob("format-?")), ids=lambda folder: folder.name)
def old(request, tmp_path_factory):
    """A server on what a clean stop left, and what the players last saw."""
    with opened(request.param, tmp_path_factory.mktemp("old")) as server_and_seen:
        yield server_and_seen


@pytest.fixture(scope="module", params=sorted(DATA.glob("format-?-*")), ids=lambda folder: folder.name)
def crashed(request, tmp_path_factory):
    """The same, on what `kill -9` left in each store."""
    with opened(request.param, tmp_path_factory.mktemp("crashed")) as server_and_seen:
        yield server_and_seen


@pytest.fixture(scope="module", params=sorted(DATA.glob("format-*")), ids=lambda folder: folder.name)
def old_to_end(request, tmp_path_factory):
    """Each of those again, for the tests that end its games."""
    with opened(request.param, tmp_path_factory.mktemp("ended")) as server_and_seen:
        yield server_and_seen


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
        joined = player.insist("join", table=table["host"]["table"], token=seat["token"], since=0)
        assert (joined["n"], player.seq) == (seat["n"], seat["seq"])
        assert [key for key, value in seat["view"].items() if not holds(player.view.get(key), value)] == []
        if "events" in seat:
            assert holds(player.events, seat["events"])
        players.append(player)
    loaded = players[0].ok("table_rules", **table["host"])
    assert ([rule["name"] for rule in loaded["rules"]], "trouble" in loaded) == (table["rules"], False)
    return players


def missed(player):
    return {event.get("phrase") for event in player.events if event["kind"] == "penalty"}


def test_an_old_mao_table_plays_on_with_its_pack_its_file_and_its_invention(old):
    server, seen = old
    ana, ben, _cleo = sit_down(server, seen["mao"])
    ana.ok("resume", **seen["mao"]["host"])
    ben.act("play", card="6H")
    ana.until(lambda: {"Ahoy", "Half a dozen", "Red six"} <= missed(ana))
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


def test_an_old_game_has_a_result_and_is_replayed_with_its_cards(old):
    server, seen = old
    admin = Raw(server)
    while not (results := admin.ok("results", host_token=server.admin_token)["results"]):
        pass
    (result,) = results
    steps = admin.ok("replay", table=result["table"], token=server.admin_token, views=True, seat=0)["steps"]
    view = {}
    for step in steps:
        view |= step["view"]
    assert (result["table"], result["played_out"]) == (seen["finished"]["table"], True)
    assert [player["score"] for player in result["players"]] == view["scores"] != [0] * 5
    assert max(len(step["view"].get("hand") or ()) for step in steps) >= 15


@pytest.mark.long
@pytest.mark.parametrize("game", ["mao", "tarot"])
def test_an_old_table_that_is_ended_now_is_replayed_with_its_cards_from_the_start(old_to_end, game):
    server, seen = old_to_end
    admin = Raw(server)
    admin.insist("close", **seen[game]["host"])
    after = 0
    while after is not None:
        page = admin.ok("replay", table=seen[game]["host"]["table"], views=True, after=after)
        assert [step["step"] for step in page["steps"] if "view" not in step] == []
        after = page.get("next")


@pytest.mark.long
def test_an_invention_that_was_being_vetted_at_the_crash_comes_to_bind(crashed):
    server, seen = crashed
    assert seen["mao"]["seats"][0]["view"]["draft"]["state"] == "vetting"
    ana, ben, _cleo = sit_down(server, seen["mao"])
    ana.until(lambda: any(event["kind"] == "invention" for event in ana.events))
    assert ana.view["draft"]["state"] == "ready"
    ana.act("say", text="A new rule is in effect")
    ben.act("play", card="6H")
    ana.until(lambda: {"Ahoy", "Half a dozen", "Red six"} <= missed(ana))


def test_a_tarot_table_whose_journal_spans_two_deals_plays_to_the_next_score(crashed):
    server, seen = crashed
    players = sit_down(server, seen["tarot"])
    while len(players[0].seen("scored")) < 2:
        for player in players:
            if player.sync()["actions"] and player.view["deal"] == 2:
                player.ok("act", action=fill(player.view["actions"][0]))
    assert (len(players[0].view["sheet"]), sum(players[0].view["scores"])) == (2, 0)


def test_a_table_that_is_all_in_its_journal_keeps_what_its_host_did(crashed):
    server, seen = crashed
    _ana, _ben, cleo = sit_down(server, seen["hosted"])
    assert cleo.refused("chat", text="Psst")[0] == "unauthorized"
    cleo.act("draw")
    assert len(cleo.sync()["hand"]) > len(seen["hosted"]["seats"][2]["view"]["hand"])


@pytest.mark.parametrize("folder", sorted(DATA.glob("format-[!1]-*")), ids=lambda folder: folder.name)
def test_a_player_still_finds_their_results(folder, tmp_path):
    with opened(folder, tmp_path) as (server, seen):
        ((key, results),) = seen["results"].items()
        assert holds(Raw(server, player_key=key).ok("results")["results"], results)
        assert len(results) == 1
