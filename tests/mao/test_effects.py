"""The rule API from an author's side: amending, remembering, bounds, and who is blamed for nonsense."""

import pytest

from brelan_mao import (
    Alarm,
    Announce,
    Cancel,
    Card,
    CountAs,
    Do,
    Hurry,
    Move,
    Penalise,
    Remember,
    Reward,
    Say,
    Show,
    Skip,
    Swap,
    Take,
    hookimpl,
)
from tests.mao.tables import Table

THREE = "5S 5H 9C 9S | 6S 6H 9D 4S | 3S 3H 4D 4H"


def on_play(make):
    class Odd:
        @hookimpl
        def card_played(self):
            return make()

    return Odd


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: Say("Hi", who=7), "seat 7, which does not exist"),
        (lambda: Take(who=[0, -1]), "seat -1, which does not exist"),
        (lambda: Swap(0, 3), "seat 3, which does not exist"),
        (lambda: Move(1, "stock", "AS"), "a card that is not in its source"),
        (lambda: Show("AS"), "a card that the player does not hold"),
        (lambda: Move(0, "stock", "1S"), "'1S' is no card"),
        (lambda: Say("!!!"), "a phrase is one line of words"),
        (lambda: Say("two\nlines"), "a phrase is one line of words"),
        (lambda: Say(6), "a phrase is one line of words"),
        (lambda: Do("knock", who="everyone"), "`who` must be a seat"),
        (lambda: Skip(-1), "`count` of Skip must be a whole number"),
        (lambda: Take(10**6), "`count` of Take must be a whole number"),
        (lambda: Hurry(float("nan")), "`seconds` of Hurry"),
        (lambda: Penalise(call=3), "`call` of Penalise"),
        (lambda: Remember("seen", {1, 2}), "a rule remembers numbers, strings, lists"),
        (lambda: Remember("seen", {0: 1}), "dicts with string keys"),
        (lambda: [Alarm(str(n), 5) for n in range(17)], "more than 16 alarms"),
        (lambda: CountAs(6), "expected None or"),
        (lambda: setattr(Card("5S"), "rank", 6), "a card cannot be changed"),
    ],
)
def test_nonsense_costs_the_rule_and_not_the_move(make, complaint):
    table = Table(THREE, "2S", on_play(make), contain=True).play(0, "5S")
    assert len(table.faults) == 1
    assert table.faults[0].startswith("Rule 'odd'")
    assert complaint in table.faults[0]
    assert (table.top, table.turn, table.counts) == ("5S", 1, [3, 4, 4])


def test_an_effect_that_needs_a_player_is_nonsense_without_one():
    class Lavish:
        @hookimpl
        def table_event(self):
            return Reward()

    table = Table(THREE, "2S", Lavish, contain=True)
    table.host_act("song")
    assert "no player to apply it to" in table.faults[0]


def test_no_rule_is_blamed_for_a_card_that_another_effect_moved_first():
    table = Table(THREE, "2S", on_play(lambda: [Move(0, 1, "9C"), Move(0, 2, "9C")])).play(0, "5S")
    assert (table.counts, table.events(1, "received")[0]["cards"]) == ([2, 5, 4], ["9C"])
    assert table.events(2, "moved") == [{"kind": "moved", "source": 0, "target": 1}]


def test_the_duties_and_debts_of_an_unloaded_rule_lapse():
    table = Table("7S 2C | 3S 4C", "2S", "nice-day").play(0, "7S")
    table.unload_rule("nice-day")
    assert table.after().play(1, "3S").penalties == []


def test_a_cascade_is_bounded():
    class Spiral:
        @hookimpl
        def penalty_given(self, table):
            return [Penalise(who=table.seats), Announce("again", "Again!")]

    table = Table(THREE, "2S", Spiral).play(0, "9C")
    assert (table.counts, table.turn) == ([15, 15, 15], 1)
    assert len(table.penalties) < 2000


def test_cards_move_before_duties_are_raised_whatever_the_order_returned():
    table = Table(THREE, "2S", on_play(lambda: [Say("Four", holding=4), Take()])).play(0, "5S")
    assert table.after().missed == [(0, "Four")]


def test_a_rule_amends_anothers_effects_by_their_tags():
    class Orderly:
        @hookimpl
        def effects_proposed(self, proposals):
            return [Cancel(proposal) for proposal in proposals if "order" in proposal.tags]

    table = Table("AS 2C | 3C | 4C", "2S", "skip", "spades", Orderly).play(0, "AS")
    assert (table.turn, table.after().missed) == (1, [(0, "Ace of spades")])


class Echo:
    @hookimpl
    def card_played(self):
        return [Remember("turn", (1, 2), turns=1), Remember("time", seconds=5), Remember("ever")]

    @hookimpl
    def gesture_made(self, memory):
        return Announce("memory", " ".join(f"{key}={value}" for key, value in memory.items()))


def test_memory_expires_and_survives_a_restart():
    table = Table(THREE, "2S", Echo).play(0, "5S")
    table.restart()
    table.do(0, "ask").draw(1).do(0, "ask").after(5).do(0, "ask")
    told = [event["words"] for event in table.events(kind="announced")]
    assert told == ["turn=[1, 2] time=True ever=True", "time=True ever=True", "ever=True"]


def test_a_rule_sees_the_last_64_events():
    class Historian:
        @hookimpl
        def card_played(self, table):
            return Announce("past", f"{len(table.history)} {table.history[0].words} {table.history[-1].card}")

    table = Table(THREE, "2S", Historian)
    for number in range(70):
        table.say(1, str(number))
    assert table.play(0, "5S").events(kind="announced")[0]["words"] == "64 7 5S"
