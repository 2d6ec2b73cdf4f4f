"""Several servers on one Valkey."""

import signal
from contextlib import suppress

import pytest

from tests.support.packs import DEAL, lay_rule
from tests.support.wire import Closed, Raw, seat_players


@pytest.fixture
def member(serve, valkey, site):
    return lambda: serve("--store", valkey.url, site=site)


def return_to(server, host, player):
    again = Raw(server)
    again.token = player.token
    again.n = again.insist("join", table=host["table"], token=player.token, since=player.seq)["n"]
    return again


def test_a_client_at_any_server_reaches_any_table(member, valkey):
    one, two = member(), member()
    ana, ben = Raw(one), Raw(two, "Ben", language="fr", text=True)
    host = ana.ok("create", game="snap", options={"deal": DEAL})
    token = ana.ok("join", table=host["table"])["token"]
    assert [table["players"] for table in ben.ok("tables")["tables"]] == [["Ana"]]
    assert ben.refused("join", table=host["table"], token="wrong")[0] == "unauthorized"
    assert ben.ok("join", table=host["table"].lower())["seat"] == 1
    Raw(two).ok("start", **host)
    assert ben.refused("act", action={"type": "pass"}) == ("illegal_action", "Ce n’est pas votre tour.")
    ana.act("play", card="AS")
    ben.act("play", card="AH")
    assert ben.events[-1]["text"] == "Ben joue : as de cœur."
    assert ben.view["hand"] == ["2H", "3H", "4H"]
    assert host["table"] in two.run("tables").stdout
    assert two.run("rule", "list", host["table"]).returncode == 0
    ben.ok("leave")
    assert ana.sync()["players"][1]["away"]
    stored = b"".join(file.read_bytes() for file in valkey.folder.rglob("*.aof"))
    assert host["table"].encode() in stored
    assert token.encode() not in stored
    assert host["host_token"].encode() not in stored


def test_keys_removals_and_seats_hold_across_servers(member):
    one, two = member(), member()
    key = {"player_key": "the secret key of Ana"}
    ana, eve, ben = Raw(one, **key), Raw(two, "Eve"), Raw(two, "Ben")
    at = {"table": ana.ok("create", game="snap", private=True)["table"]}
    for player, seat in ((ana, 0), (eve, 1), (ben, 3)):
        player.ok("join", seat=seat, **at)
    laptop = Raw(two, **key)
    assert [table["table"] for table in laptop.ok("my_tables")["tables"]] == [at["table"]]
    assert laptop.ok("join", **at)["seat"] == 0
    assert [player.get("id") for player in laptop.view["players"]] == [ana.welcome["player_id"], *[None] * 3]
    laptop.ok("remove", seat=1, **at)
    eve.until(lambda: eve.notices)
    assert "has removed you" in eve.refused("join", **at)[1]
    ben.ok("rename", name="Benoît")
    laptop.ok("start", **at)
    assert (ben.sync()["seat"], len(ben.view["hand"]), ben.view["players"][1]["name"]) == (1, 5, "Benoît")


@pytest.mark.long
def test_one_server_is_killed_and_another_frozen_and_nothing_is_lost(member):
    doomed, frozen, survivor = member(), member(), member()
    tables = {}
    for server in (doomed, frozen):
        host, (ana, ben) = seat_players(server, "snap", 2, options={"deal": DEAL, "away_seconds": 60})
        ben = return_to(survivor, host, ben)
        ana.ok("act", n=1, action={"type": "play", "card": "AS"})
        ben.ok("act", n=1, action={"type": "play", "card": "AH"})
        tables[server] = (host, ana, ben, dict(ana.sync()))
    doomed.kill()
    frozen.process.send_signal(signal.SIGSTOP)
    stale = tables[frozen][1]
    late = stale.send("act", n=2, action={"type": "play", "card": "4S"})
    for host, ana, ben, view in tables.values():
        ben.until_closed()
        ana, ben = return_to(survivor, host, ana), return_to(survivor, host, ben)
        assert (ana.n, ben.n, ana.sync()) == (1, 1, view)
        assert ana.ok("act", n=1, action={"type": "play", "card": "AS"}) == {"duplicate": True}
        ana.ok("act", n=2, action={"type": "play", "card": "2S"})
    frozen.process.send_signal(signal.SIGCONT)
    answers = [message for message in stale.until_closed() if message.get("id") == late]
    assert all(answer["code"] == "unavailable" for answer in answers)
    assert "4S" not in [event.get("card") for event in stale.events]
    assert return_to(frozen, host, ana).view["hand"] == ["3S", "4S"]


def test_sigterm_hands_tables_over_without_waiting_for_the_lease(member, valkey):
    one = member()
    host, (ana, _) = seat_players(one, "snap", 2, options={"deal": DEAL})
    ana.act("play", card="AS")
    assert one.stop() == 0
    now = int(valkey.say("TIME").split()[2]) + 1
    assert host["table"].encode() in valkey.say(f"ZRANGEBYSCORE brelan:leases 0 {now}")
    assert return_to(member(), host, ana).view["hand"] == ["2S", "3S", "4S"]


def test_a_relayed_player_who_acts_as_the_holder_stops_is_told_to_try_again(member):
    holder, other = member(), member()
    host, (ana, _) = seat_players(holder, "snap", 2)
    ana = return_to(other, host, ana)
    holder.process.terminate()
    codes = set()
    with suppress(Closed):
        while True:
            codes.add(ana.ask("act", action={"type": "dance"})["code"])
    assert codes <= {"illegal_action", "unavailable"}


@pytest.mark.long
def test_a_table_waits_for_a_server_that_has_its_pack(member, serve, valkey, site):
    lay_rule(site, "loud", "return Shout('Snap!')")
    one = member()
    host, (ana, _) = seat_players(one, "snap", 2, rules=["loud"], options={"deal": DEAL})
    lacking = serve("--store", valkey.url)
    one.stop()
    assert "'snap'" in Raw(lacking).refused("table_rules", **host)[1]
    code, told = Raw(lacking).refused("join", table=host["table"], token=ana.token)
    assert (code, "snap" in told) == ("unavailable", False)
    one.start()
    ana = return_to(lacking, host, ana)
    ana.act("play", card="AS")
    assert ana.seen("shout") == [{"kind": "shout", "words": "Snap!"}]


def test_play_resumes_when_valkey_is_back(member, valkey):
    server = member()
    _, (ana, ben) = seat_players(server, "snap", 2, options={"deal": DEAL})
    valkey.kill()
    play = {"n": 1, "action": {"type": "play", "card": "AS"}}
    assert ana.refused("act", **play)[0] == "unavailable"
    assert Raw(server).refused("tables")[0] == "unavailable"
    valkey.start()
    assert "duplicate" not in ana.insist("act", **play)
    ben.insist("act", n=1, action={"type": "play", "card": "AH"})
    assert [event["card"] for event in ben.seen("played")] == ["AS", "AH"]
    assert "Traceback" not in server.log


def test_a_relay_is_no_way_round_the_limit_on_guesses(serve, valkey, site):
    env = {"BRELAN_LIMITS_WRONG_GUESSES_PER_MINUTE": "1"}
    one, two = (serve("--store", valkey.url, site=site, limited=True, env=env) for _ in range(2))
    host, (ana,) = seat_players(one, "snap", 1, start=False, private=True)
    eve = Raw(two)
    codes = [eve.refused("watch", table=code)[0] for code in ("BBBBBB", host["table"])]
    assert codes == ["not_found", "rate_limited"]
    assert return_to(two, host, ana).ok("remove", seat=0, **host) == {}


def test_the_peer_port_takes_no_stranger(member, valkey):
    server = member()
    host = Raw(server).ok("create", game="snap")
    peer = type("Peer", (), {"port": int(valkey.say(f"HGET brelan:holders {host['table']}").split(b":")[-1])})
    stranger = Raw(peer, hello=False)
    assert stranger.refused("hello", protocol=1, name="Eve")[0] == "unauthorized"
    assert stranger.refused("watch", table=host["table"])[0] == "bad_request"
    server.kill()
    with pytest.raises(Closed):
        stranger.read()


def test_a_store_that_cannot_be_used_is_one_line(serve, valkey):
    server = serve()
    server.stop()
    valkey.say("SET brelan:format 3")
    flags = ["serve", "--port", 0, "--web-port", 0, "--store"]
    newer = server.run(*flags, valkey.url)
    assert (newer.returncode, newer.stderr.count("\n"), "format 3" in newer.stderr) == (1, 1, True)
    valkey.kill()
    absent = server.run(*flags, valkey.url.replace("//", "//:sesame@"))
    assert (absent.returncode, absent.stderr.count("\n"), "sesame" in absent.stderr) == (1, 1, False)
    valkey.start()
