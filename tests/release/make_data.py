"""Write the data folder of a new format: `python -m tests.release.make_data`. Never rewrite an old one."""

import json
import shutil
import tempfile
from pathlib import Path

from brelan._store.store import FORMAT
from brelan_clients import fill
from tests.support.server import EXAMPLES, Server
from tests.support.wire import seat_players

RULE_FILE = 'when = "play"\n[[if]]\nrank = ["6"]\n[[then]]\nsay = "Half a dozen"\n'
INVENTION = {"when": "play", "if": [{"rank": ["6"]}], "then": [{"say": "Red six"}]}
# Offers and sentences are made afresh by each version; they are not data.
NOT_STORED = ("actions", "summary", "my_rules")


def mao(server):
    deal = {"hands": [["3H"], ["6H", "9C", "4C"], ["KC", "4D"]], "top": "5H"}
    options = {"deal": deal, "turn_seconds": 0, "grace_seconds": 0.3, "show_turn": True}
    host, (ana, *others) = seat_players(server, "mao", 3, options=options, rules=["ahoy"])
    ana.ok("load_rule", rule="half-dozen", source=RULE_FILE, **host)
    ana.act("play", card="3H", say="3 Knar, Mao")
    ana.act("invent", rule=INVENTION)
    ana.until(lambda: ana.events[-1]["kind"] == "invention")
    ana.act("say", text="A new rule is in effect")
    return host, [ana, *others]


def play_tarot(server, until, **options):
    options |= {"pause_seconds": 0, "bot_seconds": 0}
    host, (ana,) = seat_players(server, "tarot", 1, start=False, seats=5, preset="fft", options=options)
    ana.ok("start", fill=True, **host)
    while True:
        ana.until(lambda: ana.view["actions"] or ana.view["phase"] == "finished")
        if until(ana):
            return host, [ana]
        ana.ok("act", action=fill(ana.view["actions"][0]))


def paused(host, players):
    players[0].ok("pause", **host)
    seats = [
        {
            "token": player.token,
            "n": player.ok("join", table=host["table"], token=player.token)["n"],
            "seq": player.seq,
            "view": {key: value for key, value in player.view.items() if key not in NOT_STORED},
        }
        for player in players
    ]
    rules = [rule["name"] for rule in players[0].ok("table_rules", **host)["rules"]]
    return {"host": host, "seats": seats, "rules": rules}


def main():
    folder = Path(__file__).parent / "data" / f"format-{FORMAT}"
    with tempfile.TemporaryDirectory() as scratch, Server(scratch) as server:
        server.install(EXAMPLES / "brelan-pirates")
        tables = {"mao": mao(server)}
        tables["tarot"] = play_tarot(
            server, lambda ana: ana.seen("scored") and len(ana.view["hand"]) == 9, deals=3
        )
        tables["tarot"][1][0].ok("load_rule", rule="misere", **tables["tarot"][0])
        seen = {name: paused(*table) for name, table in tables.items()}
        host, (ana,) = play_tarot(server, lambda ana: ana.view["phase"] == "finished", deals=1)
        seen["finished"] = {"table": host["table"], "events": ana.events}
        server.stop()
        spare = shutil.ignore_patterns("*-token", "lock", "__pycache__")
        shutil.copytree(server.data, folder, ignore=spare)
    (folder / "seen.json").write_text(json.dumps(seen, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
