"""A step is whole or undone, wherever an interruption lands; and only time really used is held against it."""

import os
import signal
import threading
import time

import pytest
from attrs import define

from brelan import Illegal, hookimpl
from brelan._errors import Overrun
from brelan.testing import PracticeTable
from tests.support.app import library_of, running_app, seated
from tests.support.interruptions import interrupt_everywhere
from tests.support.packs import DEAL, SNAP, lay_rule, lay_snap
from tests.support.snap import Shout, Snap
from tests.support.storm import Storm
from tests.support.web import get
from tests.support.wire import Raw, seat_players


@define
class Endless(Snap):
    """Each move changes the hand, the chance, a clock and the rules' memories, and can be made for ever."""

    def act(self, seat, action):
        self.table.random.shuffle(self.hands[seat])
        self.table.clocks.set("far off", 1e6)
        self.table.emit("shuffled", to=seat, cards=self.hands[seat])
        for rule, shout in self.table.rules.call("card_played", card=self.hands[seat][0]):
            rule.memory["shouts"] = rule.memory.get("shouts", 0) + 1
            self.table.emit("shout", words=shout.words)
        if action["type"] == "wish":
            raise Illegal("No wishes.")


class Counting:
    @hookimpl
    def card_played(self, memory):
        return Shout(str(memory.get("shouts", 0)))


class Slow:
    @hookimpl
    def card_played(self):
        raise Overrun


@pytest.mark.long
@pytest.mark.parametrize(
    ("action", "rule", "answer", "stride", "reaches"),
    [
        ({"type": "pass"}, "counting", None, 1, {"check", "stop", "card_played", "look", "_show", "_record"}),
        ({"type": "wish", "for": "luck"}, "counting", "illegal_action", 1, {"_roll_back", "_rebase"}),
        ({"type": "pass"}, "slow", None, 7, {"_roll_back", "drop", "_show"}),
    ],
    ids=["a move", "a move that is rolled back", "a move whose rule overruns and is unloaded"],
)
async def test_the_state_equals_the_journal_after_an_interruption_at_any_line(
    tmp_path, autojump_clock, caplog, action, rule, answer, stride, reaches
):
    caplog.set_level("CRITICAL", "brelan")
    library = library_of(Endless, counting=Counting(), slow=Slow())
    async with running_app(tmp_path, library, rate_limit=False) as app:
        host, ana, _ = await seated(app, rules=[rule])

        async def load():
            await ana.ask("load_rule", rule=rule, **host)

        landings = await interrupt_everywhere(
            app, library, host, ana, lambda: action, prepare=load, answer=answer, stride=stride
        )
    assert reaches <= set(landings)


def nap_for_ever():
    while True:
        time.sleep(0.001)


@pytest.mark.parametrize("wait", [lambda: time.sleep(3600), threading.Event().wait, nap_for_ever])
def test_a_rule_that_sleeps_or_blocks_is_stopped(wait):
    class Drowsy:
        @hookimpl
        def card_played(self):
            wait()

    table = PracticeTable(Snap, deal=DEAL, rules=[Drowsy], contain=True)
    table.act(0, "play", card="AS")
    assert "ran out of time" in table.faults[0]


def test_a_rule_is_not_blamed_for_the_time_that_its_process_stood_frozen(serve, site):
    body = "[(__import__('os').kill(__import__('os').getpid(), {stop}), sum(range(10**5))) for _ in 'abc']"
    lay_rule(site, "frozen", body.format(stop=int(signal.SIGSTOP)) + "; return Shout('Thawed')")
    server = serve(site=site, env={"BRELAN_LIMITS_RULE_SECONDS": "0.05"}, forked=False)
    _, (ana, _ben) = seat_players(server, "snap", 2, rules=["frozen"], options={"deal": DEAL})
    request = ana.send("act", action={"type": "play", "card": "AS"})
    for _ in range(3):
        os.waitpid(server.process.pid, os.WUNTRACED)
        time.sleep(0.1)  # the freeze itself, which is twice the limit
        server.process.send_signal(signal.SIGCONT)
    assert ana.reply(request)["type"] == "ok"
    assert ([event["words"] for event in ana.seen("shout")], ana.notices) == (["Thawed"], [])


@pytest.mark.long
def test_freezes_and_kills_among_inventions_and_hot_loads_lose_nothing_and_blame_nobody(tmp_path):
    with Storm(tmp_path, tables=2, rule_seconds=0.03) as storm:
        storm.freeze(20)
        storm.kill()
        storm.until(lambda tally: tally["inventions"] and tally["loads"])
    assert storm.tally["journals replayed"] >= 2


@pytest.mark.long
@pytest.mark.parametrize("method", ["act", "public_view"])
def test_a_table_whose_upgraded_game_loops_is_set_aside_and_the_server_runs(serve, site, method):
    server = serve(site=site)
    host, (ana, _ben) = seat_players(server, "snap", 2)
    ana.act("pass")
    server.kill()
    lay_snap(site, f"{SNAP}\ndef loop(*_):\n    while True: pass\nSnap.{method} = loop\n")
    code, message = Raw(server.start()).refused("table_rules", **host)
    assert (code, "runs out of time" in message) == ("unavailable", True)
    assert get(server, "/healthz").status == 200
    assert server.stop() == 0
    lay_snap(site)
    assert Raw(server.start()).ok("join", table=host["table"], token=ana.token)["n"] == 1


def test_a_game_that_loops_over_its_options_opens_no_table(serve, site):
    lay_snap(site, f"{SNAP}\ndef loop(*_):\n    while True: pass\nSnap.check_options = loop\n")
    code, message = Raw(serve(site=site)).refused("create", game="snap")
    assert (code, "runs out of time" in message) == ("plugin_failed", True)
