"""Write what `kill -9` leaves in each store: `python -m tests.release.make_crash_data`.

Run it once for each new format, with the code of the release that brings it. Never rewrite an old one.
"""

import json
import shutil
import tempfile
from pathlib import Path

import coredis
import trio

from brelan._store.store import FORMAT
from brelan_clients import fill
from tests.release.make_data import INVENTION, NOT_STORED, RULE_FILE
from tests.support.finished import keyed
from tests.support.server import EXAMPLES, Server
from tests.support.valkey import Valkey, encode
from tests.support.wire import Raw, seat_players

# No clock may move a table between its last look and the kill, or before the test has looked.
STILL = {"turn_seconds": 0, "away_seconds": 3600}
MAO = STILL | {"grace_seconds": 0.3, "show_turn": True, "invent_seconds": 0}
MAO_DEAL = {"hands": [["3H"], ["6H", "9C", "4C"], ["KC", "4D"]], "top": "5H"}


def come_back(server, host, players):
    returned = [Raw(server) for _ in players]
    for was, player in zip(players, returned, strict=True):
        player.token = was.token
        player.insist("join", table=host["table"], token=was.token)
    return returned


def play_tarot(players, until):
    """The first player takes, and everyone plays their first card, until `until(view)` of the taker's."""
    taker = players[0]
    while not until(taker.sync()):
        player = next((each for each in players if each.sync()["actions"]), None)
        if player is taker and taker.view["phase"] == "bidding":
            taker.act("bid", contract="garde")
        elif player is not None:
            player.ok("act", action=fill(player.view["actions"][0]))


def hosted_table(server):
    """A table whose whole life is in its journal, with as many kinds of step as a game in play can have."""
    options = MAO | {"deal": MAO_DEAL}
    host, (ana, ben, cleo) = seat_players(server, "mao", 3, start=False, options=options)
    ana.ok("add_bot", **host)
    ana.ok("remove", seat=3, **host)
    ben.ok("chat", text="Bonsoir")
    ana.ok("start", **host)
    ana.act("play", card="3H", say="3 Knar, Mao")
    ana.act("invent", rule=INVENTION)
    ana.until(lambda: ana.events[-1]["kind"] == "invention")
    ana.act("say", text="A new rule is in effect")
    ben.act("play", card="6H")
    ben.until(lambda: any(event.get("phrase") == "Red six" for event in ben.events))
    ana.ok("host_act", action=fill(ana.ok("host_actions", **host)["actions"][0]), **host)
    ana.ok("set_options", options={"grace_seconds": 3600}, **host)
    ana.ok("load_rule", rule="half-dozen", source=RULE_FILE, **host)
    ana.ok("unload_rule", rule="spades", **host)
    ana.ok("mute", seat=2, **host)
    ana.ok("pause", **host)
    ana.ok("resume", **host)
    cleo.ok("leave")
    link = ana.ok("seat_token", seat=2, once=True, **host)["token"]
    cleo.token = cleo.ok("join", table=host["table"], token=link)["token"]
    ana.ok("hand_over", seat=1, **host)
    ben.sync()
    return host | {"host_token": ben.notices[-1]["host_token"]}, [ana, ben, cleo]


def ended_game(server):
    """Its results, by the key of one who played."""
    ana = keyed(server, "Ana")
    host = ana.ok("create", game="tarot", options=STILL)
    ana.ok("join", table=host["table"])
    ana.ok("start", fill=True, **host)
    ana.ok("close", **host)
    return {ana.key: ana.ok("results")["results"]}


def what_is_seen(host, players):
    seats = []
    for player in players:
        player.sync()
        player.events.clear()
        count = player.ok("join", table=host["table"], token=player.token, since=0)["n"]
        view = {key: value for key, value in player.view.items() if key not in NOT_STORED}
        seats.append(
            {"token": player.token, "n": count, "seq": player.seq, "view": view, "events": [*player.events]}
        )
    rules = [rule["name"] for rule in players[0].ok("table_rules", **host)["rules"]]
    return {"host": host, "seats": seats, "rules": rules}


def play_and_kill(server):
    """A clean stop leaves a snapshot in mid-game. All that follows it is only in the journal."""
    server.install(EXAMPLES / "brelan-pirates")
    mao, at_mao = seat_players(server, "mao", 3, options=MAO | {"deal": MAO_DEAL}, rules=["ahoy"])
    options = STILL | {"pause_seconds": 0, "deals": 3}
    tarot, at_tarot = seat_players(server, "tarot", 4, preset="fft", options=options)
    play_tarot(at_tarot, lambda view: len(view["hand"]) == 2)
    server.stop()

    server.start()
    at_tarot = come_back(server, tarot, at_tarot)
    play_tarot(at_tarot, lambda view: view["deal"] == 2 and len(view["hand"]) == 16)
    seen = {"tarot": what_is_seen(tarot, at_tarot)}
    seen["results"] = ended_game(server)
    hosted, at_hosted = hosted_table(server)
    seen["hosted"] = what_is_seen(hosted, at_hosted)
    at_mao = come_back(server, mao, at_mao)
    at_mao[0].ok("load_rule", rule="half-dozen", source=RULE_FILE, **mao)
    at_mao[0].act("play", card="3H", say="3 Knar, Mao")
    at_mao[0].act("invent", rule=INVENTION)
    seen["mao"] = what_is_seen(mao, at_mao)
    assert at_mao[0].sync()["draft"]["state"] == "vetting"
    server.kill()
    return seen


def keep(server, seen, name):
    folder = Path(__file__).parent / "data" / f"format-{FORMAT}-{name}"
    spare = shutil.ignore_patterns("*-token", "lock", "__pycache__")
    shutil.copytree(server.data, folder, ignore=spare)
    (folder / "seen.json").write_text(json.dumps(seen, ensure_ascii=False) + "\n", "utf-8")
    return folder


async def commands_that_rebuild(url):
    """Plain commands, since a dump or an append-only file loads only in some versions."""
    commands = []
    async with coredis.Redis.from_url(url) as client:
        for key in sorted(await client.keys("*")):
            kind = await client.type(key)
            if kind == b"string":
                commands.append(("SET", key, await client.get(key)))
            elif kind == b"hash":
                commands += [("HSET", key, *pair) for pair in (await client.hgetall(key)).items()]
            elif kind == b"list":
                commands.append(("RPUSH", key, *await client.lrange(key, 0, -1)))
            elif kind == b"stream":
                for entry in await client.xrange(key):
                    commands.append(("XADD", key, entry.identifier, "r", entry.field_values[b"r"]))
            else:
                for member, score in await client.zrange(key, 0, -1, withscores=True):
                    # The dead server's leases have run out, whatever the clock of the machine that tests.
                    commands.append(("ZADD", key, 0 if key == b"brelan:leases" else score, member))
    return b"".join(encode(*command) for command in commands)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        with Server(Path(scratch, "sqlite")) as server:
            keep(server, play_and_kill(server), "killed")
        valkey = Valkey(Path(scratch, "store")).start()
        try:
            with Server(Path(scratch, "valkey"), "--store", valkey.url) as server:
                folder = keep(server, play_and_kill(server), "valkey")
            (folder / "valkey.resp").write_bytes(trio.run(commands_that_rebuild, valkey.url))
        finally:
            valkey.kill()


if __name__ == "__main__":
    main()
