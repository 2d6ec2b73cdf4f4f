"""A step is all or nothing, and a table can be rebuilt at any point."""

import random
from types import SimpleNamespace

import pytest
from attrs import define, frozen

from brelan import Refused, Text, hookimpl, option
from brelan._errors import Unrecoverable
from brelan.testing import PracticeTable
from tests.support.packs import DEAL
from tests.support.snap import Shout, Snap


class Counting:
    @hookimpl
    def card_played(self, memory):
        return Shout(str(memory.get("shouts", 0)))


def shouts(table):
    return [event["words"] for event in table.events(kind="shout")]


@pytest.mark.parametrize(("wish", "code"), [("luck", "illegal_action"), ("a bug", "plugin_failed")])
def test_a_move_that_fails_halfway_is_undone(wish, code):
    table = PracticeTable(Snap, deal=DEAL, rules=[Counting], contain=True)
    table.act(0, "play", card="AS")
    sent = table.updates(1)
    with pytest.raises(Refused) as refusal:
        table.act(1, {"type": "wish", "for": wish})
    assert (refusal.value.code, table.updates(1)) == (code, sent)
    assert "AS" not in str(refusal.value) + str(table.faults)
    table.act(1, "play", card="AH")
    assert (table.view(1)["hand"], shouts(table)) == (["2H", "3H", "4H"], ["0", "1"])


def test_a_long_game_is_rebuilt_from_its_last_snapshot():
    table = PracticeTable(Snap, rules=[Counting], seed=3, options={"hand_size": 9})
    for move in range(450):
        card = table.view(move % 2)["hand"][0]
        table.act(move % 2, {"type": "play", "card": card} if move % 110 == 0 else {"type": "pass"})
        if move == 300:
            views = [table.view(seat) for seat in (0, 1, None)]
            table.restart()
            assert [table.view(seat) for seat in (0, 1, None)] == views
    assert shouts(table) == ["0", "1", "2", "3", "4"]


def test_a_rule_that_does_not_repeat_itself_is_found_out():
    class Dicey:
        @hookimpl
        def card_played(self):
            return Shout(str(random.random()))

    table = PracticeTable(Snap, deal=DEAL, rules=[Dicey])
    table.act(0, "play", card="AS")
    with pytest.raises(Unrecoverable, match="other events"):
        table.restart()


def test_a_rule_cannot_write_its_own_memory():
    class Scribbler:
        @hookimpl
        def card_played(self, memory):
            memory["x"] = 1

    table = PracticeTable(Snap, deal=DEAL, rules=[Scribbler, Counting], contain=True)
    table.act(0, "play", card="AS")
    assert (table.view()["rules"], "TypeError" in table.faults[0]) == (["counting"], True)


def test_one_overrun_is_forgiven():
    calls = []

    class Hiccup:
        @hookimpl
        def card_played(self):
            calls.append(1)
            while len(calls) == 1:
                pass

    table = PracticeTable(Snap, deal=DEAL, rules=[Hiccup], contain=True)
    table.act(0, "play", card="AS")
    assert (len(calls), table.faults, len(table.events(kind="played"))) == (2, [], 1)


def test_rules_run_in_load_order_each_with_its_own_parameters():
    def rule(name, **more):
        @frozen
        class Params:
            words: str = option(name, Text("Words"))

        hook = hookimpl(lambda params: Shout(params.words))
        return SimpleNamespace(__name__=name, Params=Params, card_played=hook, **more)

    table = PracticeTable(Snap, deal=DEAL, rules=[rule("b", claims=lambda params: ["the ace"]), rule("a")])
    table.load_rule(rule("c"), words="Hey")
    table.act(0, "play", card="AS")
    assert shouts(table) == ["b", "a", "Hey"]
    with pytest.raises(Refused, match="'d' cannot be played with 'a'"):
        table.load_rule(rule("d", EXCLUDES={"a"}))
    with pytest.raises(Refused, match="both give a meaning to the ace"):
        table.load_rule(rule("e", claims=lambda params: ["the ace"]))
    with pytest.raises(Refused, match="Did you mean 'words'"):
        table.load_rule("a", word="x")


def test_a_rule_keeps_its_memory_across_a_restart_while_a_change_waits():
    @define
    class Patient(Snap):
        rules_wait = True

        def chat(self, seat, words):
            self.table.rules.bind()

    class Quiet:
        card_played = staticmethod(hookimpl(lambda: None))

    table = PracticeTable(Patient, deal=DEAL, rules=[Counting])
    table.load_rule(Quiet)
    assert (table.view()["rules"], table.view()["next_rules"]) == (["counting"], ["counting", "quiet"])
    for move in range(200):
        table.act(move % 2, "pass")
    table.restart()
    table.act(0, "play", card="AS")
    table.chat(0, "next deal")
    table.act(1, "play", card="AH")
    assert (shouts(table), "next_rules" in table.view()) == (["0", "1"], False)


def test_a_slow_player_has_one_move_made_for_them():
    table = PracticeTable(Snap, deal=DEAL, options={"turn_seconds": 10, "bot_seconds": 0})
    table.wait(9.9)
    assert table.view()["turn"] == [0]
    table.wait(0.2)
    assert table.view()["turn"] == [1]
    table.act(1, "pass")
    table.wait(9.9)
    assert table.view()["turn"] == [0]


@pytest.mark.parametrize("key", ["counts", "players"])
def test_a_private_view_cannot_take_a_public_key(key):
    @define
    class Clashing(Snap):
        def private_view(self, seat):
            return {key: 1} if self.pile else {}

    table = PracticeTable(Clashing, deal=DEAL)
    with pytest.raises(ValueError, match=key):
        table.act(0, "play", card="AS")
