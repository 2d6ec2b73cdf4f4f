"""Results on a real server: who may read them, and what `brelan results` makes of them."""

import csv
import io
import json
import time

import pytest

from tests.support.finished import almost_over, keyed, play_out, win
from tests.support.wire import Raw


@pytest.fixture(params=["sqlite", "valkey"])
def club(request, serve, site):
    flags = ["--store", request.getfixturevalue("valkey").url] if request.param == "valkey" else []
    return serve(*flags, site=site)


def tables_of(player, **fields):
    return [result["table"] for result in player.ok("results", **fields)["results"]]


def test_a_player_finds_their_own_games_and_nobody_elses(club):
    ana, ben, cleo = (keyed(club, name) for name in ("Ana", "Ben", "Cleo"))
    began = time.time()
    first = play_out(ana, ben, private=True)
    second = play_out(cleo, ana)
    almost_over(ben, cleo)
    assert tables_of(ana) == [second["table"], first["table"]]
    assert (tables_of(ben), tables_of(keyed(club, "Eve"))) == ([first["table"]], [])
    (result,) = ben.ok("results")["results"]
    assert began <= result["started_at"] <= result["finished_at"] <= time.time()
    assert (result["game"], result["played_out"], result["private"]) == ("snap", True, True)
    ids = [player.welcome["player_id"] for player in (ana, ben)]
    assert [(player["name"], player["id"]) for player in result["players"]] == [
        ("Ana", ids[0]),
        ("Ben", ids[1]),
    ]
    assert Raw(club).refused("results")[0] == "bad_request"
    assert ana.refused("results", host_token=first["host_token"])[0] == "unauthorized"
    assert ana.refused("results", before=0)[0] == "bad_request"
    everyones = json.dumps(Raw(club).ok("results", host_token=club.admin_token))
    assert everyones.count('"played_out"') == 2
    assert not any(secret in everyones for secret in (first["host_token"], ana.token, ana.key))


def test_a_game_has_one_result_through_crashes_visits_and_a_rematch(club):
    ana, ben = keyed(club, "Ana"), keyed(club, "Ben")
    host = almost_over(ana, ben)
    win(ana)
    club.kill()
    ana = keyed(club.start(), "Ana")
    ana.insist("join", table=host["table"])
    ana.ok("chat", text="Well played")
    again = ana.ok("rematch", **host)["table"]
    assert tables_of(ana) == [host["table"]]
    ana.ok("close", table=again, host_token=host["host_token"])
    assert tables_of(ana) == [host["table"]], "a table that never started has no result"
    cut = almost_over(ana, keyed(club, "Ben"))
    ana.ok("close", **cut)
    assert [result["played_out"] for result in ana.ok("results")["results"]] == [False, True]


def test_a_player_is_not_told_the_rules_of_a_game_whose_rules_are_secret(serve):
    server = serve()
    ana = keyed(server, "Ana")
    host = ana.ok("create", game="mao", seats=2, preset="classic")
    ana.ok("join", table=host["table"])
    ana.ok("start", fill=True, **host)
    ana.ok("close", **host)
    assert not {"rules", "preset"} & ana.ok("results")["results"][0].keys()
    assert json.loads(server.run("results", "--json").stdout)[0]["preset"] == "classic"


def test_many_results_come_in_pages(serve, site):
    server = serve(site=site)
    ana, ben = keyed(server, "Ana"), keyed(server, "Ben")
    codes = [play_out(ana, ben)["table"] for _ in range(52)]
    page = ana.ok("results")
    assert [result["table"] for result in page["results"]] + tables_of(ana, before=page["next"]) == codes[
        ::-1
    ]
    assert [result["table"] for result in json.loads(server.run("results", "--json").stdout)] == codes


NAMES = ["=HYPERLINK(1)", "+33", "-Zoé", "@ana", "007", "1/2", "true", "a;=1+1", '"Bo", b', "Zoé"]


def test_the_command_lists_them_with_or_without_the_server_and_names_stay_text(serve, site):
    server = serve(site=site)
    assert "No such game has finished." in server.run("results").stdout
    for name in NAMES:
        play_out(keyed(server, name), keyed(server, "Ben"))
    running = [server.run("results", *flags).stdout for flags in ([], ["--json"], ["--csv"])]
    server.stop()
    assert [server.run("results", *flags).stdout for flags in ([], ["--json"], ["--csv"])] == running
    listed, as_json, as_csv = running
    assert "1. Zoé, 1. Ben" in listed.splitlines()[-1]
    assert [result["players"][0]["name"] for result in json.loads(as_json)] == NAMES
    names = [row["name"] for row in csv.DictReader(io.StringIO(as_csv.removeprefix("\ufeff")))][::2]
    assert names == [*(f"'{name}" for name in NAMES[:7]), "a;'=1+1", '\'"Bo", b', "Zoé"]
    assert len(json.loads(server.run("results", "--json", "--last", 2, "--game", "snap").stdout)) == 2
    assert json.loads(server.run("results", "--json", "--game", "tarot").stdout) == []
