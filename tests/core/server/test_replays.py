"""Replays with views: they are what each player saw, for as long as the game runs as it did."""

import pytest

from tests.release.make_data import mao
from tests.support.finished import almost_over, keyed, play_out, to_the_end, win
from tests.support.packs import SNAP, lay_rule, lay_snap
from tests.support.server import EXAMPLES
from tests.support.wire import Raw, seat_players


def steps_of(client, table, **fields):
    steps, after = [], 0
    while after is not None:
        page = client.ok("replay", table=table, after=after, views=True, **fields)
        steps += page["steps"]
        after = page.get("next")
    return steps


def merged(changes):
    """Each view in turn, without the offers, and without repeats."""
    views = [{}]
    for change, full in changes:
        view = {
            k: v
            for k, v in (change if full else views[-1] | change).items()
            if v is not None and k != "actions"
        }
        if view != views[-1]:
            views.append(view)
    return views


def since_the_start(views):
    return [view for view in views if view.get("phase", "waiting") != "waiting"]


def seen_live(player):
    return since_the_start(
        merged((m["view"], m.get("full")) for m in player.messages if m["type"] == "update")
    )


def seen_again(steps, seat=None):
    def own(step):
        return next((each for each in step.get("seats", ()) if each["seat"] == seat), {})

    return since_the_start(merged((step["view"] | own(step), step.get("full")) for step in steps))


@pytest.fixture(scope="module")
def tarot(server):
    """Three deals, which is more than a page, with a rule loaded and an option changed on the way."""
    options = {"deals": 3, "pause_seconds": 0, "turn_seconds": 0}
    host, players = seat_players(server, "tarot", 4, preset="fft", options=options)
    watcher = Raw(server)
    watcher.ok("watch", table=host["table"])
    players[0].ok("load_rule", rule="misere", **host)
    players[0].ok("set_options", options={"turn_seconds": 500}, **host)
    to_the_end(players)
    watcher.sync()
    return host, players, watcher


def test_a_replay_shows_each_seat_and_the_spectators_just_what_they_saw(tarot):
    host, players, watcher = tarot
    steps = steps_of(watcher, host["table"], token=players[0].token, open=True)
    assert steps[-1]["step"] > 200
    for seat, player in enumerate(players):
        assert seen_again(steps, seat) == seen_live(player)
    as_one = steps_of(watcher, host["table"], token=host["host_token"], seat=2)
    assert seen_again(as_one) == seen_live(players[2])
    public = steps_of(watcher, host["table"])
    assert seen_again(public) == seen_live(watcher)
    assert not any("seats" in step for step in public + as_one)


def test_a_page_may_be_asked_for_out_of_turn(tarot):
    host, _, watcher = tarot
    whole = steps_of(watcher, host["table"])
    (first, *_) = watcher.ok("replay", table=host["table"], views=True, after=137)["steps"]
    until_then = [step for step in whole if step["step"] <= first["step"]]
    assert seen_again([first])[-1] == seen_again(until_then)[-1]
    assert watcher.ok("replay", table=host["table"], views=True, after=10**9)["steps"] == []


def test_a_player_may_ask_what_the_bot_would_have_played(tarot):
    host, players, watcher = tarot
    steps = steps_of(watcher, host["table"], token=players[1].token, seat=1)
    views = [merged((step["view"], False) for step in steps[: end + 1])[-1] for end in range(30)]
    place = next(i for i, view in enumerate(views) if view["phase"] == "play" and view["turn"] == [1])
    ask = {"table": host["table"], "seat": 1, "step": steps[place]["step"]}
    advice = watcher.ok("replay_hint", token=players[1].token, **ask)
    assert advice["action"]["card"] in views[place]["hand"]
    assert advice["text"].startswith("The bot’s choice")
    assert watcher.refused("replay_hint", **ask)[0] == "unauthorized"
    for wrong, code in (
        ({"seat": 2}, "illegal_action"),
        ({"seat": 9}, "not_found"),
        ({"step": 0}, "bad_request"),
    ):
        assert watcher.refused("replay_hint", token=players[1].token, **ask | wrong)[0] == code
    assert (
        watcher.refused("replay_hint", token=players[1].token, **ask | {"step": 10**9})[0] == "illegal_action"
    )


def test_a_running_game_shows_nothing_and_a_stranger_no_hand(snap_server):
    ana, ben, eve = (keyed(snap_server, name) for name in ("Ana", "Ben", "Eve"))
    table = almost_over(ana, ben)["table"]
    assert ana.refused("replay", table=table, views=True, open=True)[0] == "bad_request"
    assert ana.refused("replay_hint", table=table, seat=0, step=3)[0] == "bad_request"
    (hidden,) = ben.sync()["hand"]
    win(ana)
    assert eve.refused("replay", table=table, views=True, open=True)[0] == "unauthorized"
    assert f"'{hidden}'" not in str(steps_of(eve, table))
    assert f"'{hidden}'" in str(steps_of(ana, table, open=True))
    assert ana.refused("replay_hint", table=table, seat=0, step=3)[1] == "This game has no hints."


def test_a_rematch_is_replayed_from_its_own_opening(snap_server):
    ana, ben = keyed(snap_server, "Ana"), keyed(snap_server, "Ben")
    host = play_out(ana, ben)
    host["table"] = ana.ok("rematch", **host)["table"]
    ana = keyed(snap_server, "Ana")
    for player in (ana, ben):
        player.ok("join", table=host["table"])
    ana.ok("start", **host)
    win(ana)
    assert seen_again(steps_of(ana, host["table"], seat=0)) == seen_live(ana)


@pytest.mark.long
def test_each_of_maos_penalties_has_its_rule_for_those_who_played(serve):
    server = serve()
    server.install(EXAMPLES / "brelan-pirates")
    host, (ana, ben, _cleo) = mao(server)
    ben.act("play", card="6H")
    ana.until(lambda: {"Ahoy", "Half a dozen", "Red six"} <= {event.get("phrase") for event in ana.events})
    ana.ok("close", **host)
    assert "remark" not in str(ana.messages)
    steps = steps_of(Raw(server, language="fr"), host["table"], token=ben.token, seat=1)
    penalties = [event for step in steps for event in step["events"] if event["kind"] == "penalty"]
    remarks = {event.get("phrase"): event["remark"] for event in penalties}
    assert remarks["Red six"].startswith("La règle de Ana : ")
    assert "Red six" in remarks["Red six"]
    assert "Half a dozen" in remarks["Half a dozen"]
    assert "remark" not in str(steps_of(ana, host["table"]))


@pytest.mark.long
@pytest.mark.parametrize(
    "change",
    ['"played", seat=seat + 1,', '"played", seat=1 / 0,', '"played", seat=__import__("time").sleep(99),'],
)
def test_sentences_go_on_where_a_changed_game_gives_other_events(serve, site, change):
    server = serve(site=site, env={"BRELAN_LIMITS_JOB_SECONDS": "1"})
    table = play_out(keyed(server, "Ana"), keyed(server, "Ben"))["table"]
    server.stop()
    lay_snap(site, SNAP.replace('"played", seat=seat,', change))
    steps = steps_of(keyed(server.start(), "Ana"), table, open=True)
    ending = next(step for step in steps if step["events"][0]["kind"] == "played")
    assert ("view" in ending, ending["events"][-1]["text"]) == (False, "The game is over.")
    assert all("view" in step for step in steps[:3]) or "sleep" in change


def test_a_replay_runs_the_version_of_a_rule_that_the_table_had(serve, site):
    lay_rule(site, "loud", 'return Shout("Old")')
    server = serve(site=site)
    ana = keyed(server, "Ana")
    table = play_out(ana, keyed(server, "Ben"), rules=["loud"])["table"]
    lay_rule(site, "loud", 'return Shout("Newer")', version="2.0")
    ana.ok("rules", game="snap")
    assert seen_again(steps_of(ana, table, seat=0)) == seen_live(ana)
