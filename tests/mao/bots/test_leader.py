import re
from pathlib import Path

import pytest

from brelan_mao import Card, Penalise, Poll, Say, _engine, hookimpl
from brelan_mao._bots.shadow_table import ShadowTable
from tests.mao.bots.watching import among_bots, built, deeds, lines, penalties, play_on, with_a_person

MIXES = [
    (2, "", {}),
    (7, "", {"language": "fr"}),
    (3, "joker say-pass play-drawn repair glass last-card-down witness", {"bot_seconds": 0}),
    (4, "six-gives four-cards-again nine-again three-mutes five-swaps beatles", {"bot_seconds": 30}),
    (3, "radio leader-pays no-jack-on-jack", {"referee": "players", "after_mao": "redeal", "hand_size": 3}),
]


@pytest.mark.parametrize(("seats", "rules", "options"), MIXES)
def test_it_is_never_penalised_under_the_hosts_rules(seats, rules, options):
    table = among_bots(*["leader"] * seats, rules=rules.split(), **options)
    play_on(table, 100)
    assert table.events(kind="out")
    assert penalties(table) == []
    assert table.events(kind="accused") == []


def test_it_is_the_default_bot():
    table = among_bots("learner", "learner")
    seat = table.add_bot()
    assert table.view()["players"][seat]["level"] == "leader"


class Clubhouse:
    @hookimpl
    def card_played(self, play, table):
        return Say("Welcome", who=table.after(play.seat)) if play.card.suit == "C" else None


@pytest.mark.parametrize("rule", [Clubhouse, built("clubhouse", {"suit": ["clubs"]}, {"say": "Welcome"})])
def test_it_follows_a_rule_from_the_moment_that_the_host_loads_it_until_it_is_unloaded(rule):
    def welcomes():
        return sum("Welcome" in event["words"] for event in table.events(kind="said"))

    table = among_bots("leader", "leader", "leader")
    play_on(table, 10)
    table.load_rule(rule)
    play_on(table, 40)
    table.unload_rule("clubhouse")
    said = welcomes()
    play_on(table, 40)
    assert welcomes() == said > 0
    assert penalties(table) == []


class Jury:
    @hookimpl
    def card_played(self, play):
        return Poll("Was that rude?") if play.card.rank == 6 else None

    @hookimpl
    def poll_closed(self, tally):
        return Penalise("other")


def test_it_follows_a_rule_whose_poll_ends_in_a_penalty():
    table = among_bots("leader", "leader", "leader", rules=[Jury])
    play_on(table, 100)
    assert {event["reason"] for event in table.events(kind="penalty")} == {"other"}


def test_its_table_has_all_that_the_engine_asks_of_a_real_one():
    source = "".join(file.read_text("utf-8") for file in Path(_engine.__file__).parent.glob("*.py"))
    asked = set(re.findall(r"\btable\.(\w+)", source))
    assert "emit" in asked
    assert asked - set(dir(ShadowTable)) == set()


class Peeking:
    """It fails on a hand that is hidden from the bot, where it would not at the table."""

    @hookimpl
    def card_played(self, play, table):
        for card in table.hand(table.after(play.seat)):
            Card.of(card.rank, card.suit)
        return Say("Boo") if play.card.colour == "red" else None


def test_it_learns_a_rule_that_it_cannot_work_out_from_its_seat():
    table = among_bots("leader", "leader", rules=[Peeking], preset="bare")
    play_on(table, 60)
    early, said = len(penalties(table)), len(lines(table, 0))
    play_on(table, 40)
    assert len(penalties(table)) == early > 0
    assert "Boo" in lines(table, 0)[said:]


def test_it_gives_a_person_time_before_it_moves():
    table = with_a_person("3C 4C 5C | 6C 9C 4D", "5C")
    table.act(0, "play", card="3C")
    table.wait(2)
    assert deeds(table, 1, "played") == []
    table.wait(2)
    assert len(deeds(table, 1, "played")) == 1


def test_it_waits_for_a_phrase_and_answers_in_the_persons_language():
    table = with_a_person("3S 4C 5C | 6S 9H 4D", "5S")
    table.act(0, "play", card="3S")
    table.wait(8)
    assert deeds(table, 1, "played") == []
    table.act(0, "say", text="trois de pique")
    table.wait(4)
    assert lines(table, 1) == ["6 de pique"]
    assert penalties(table) == []


def test_it_keeps_still_in_a_point_of_order():
    table = with_a_person("3C 4C 5C | 6C 9C 4D", "5C")
    table.act(0, "play", card="3C", say="Point of order")
    table.wait(60)
    assert deeds(table, 1, "played") == []
    table.act(0, "say", text="End point of order")
    table.wait(5)
    assert len(deeds(table, 1, "played")) == 1
    assert penalties(table) == []


def test_it_calls_its_longest_suit_on_a_jack():
    table = with_a_person("3C 4C 5C | JC 9H 4H 5D", "5C")
    table.act(0, "play", card="3C")
    table.wait(4)
    assert table.game.piles.called == "H"


@pytest.mark.parametrize(
    ("card", "words", "called"),
    [
        ("3C", "", []),
        ("4D", "", ["bad-card"]),
        ("5S", "", ["forgot-to-say"]),
        ("3C", "nice weather", ["talking"]),
        ("5S", "4 of spades", ["lying", "forgot-to-say"]),
    ],
)
def test_with_players_as_referees_it_calls_each_fault_once_and_nothing_else(card, words, called):
    table = with_a_person("3C 4D 5S 9H | 6C 9S 4H | 6D 9C 3H", "5C", "leader", "leader", referee="players")
    table.act(0, "play", card=card, say=words)
    for _ in range(15):
        before = len(penalties(table))
        table.wait(1)
        if len(penalties(table)) > before:
            table.act(0, "say", text="Thank you")
    assert [event["reason"] for event in table.events(kind="accused")] == called
    assert penalties(table) == called
    assert deeds(table, 1, "played")


def test_a_card_out_of_turn_is_called_and_the_turn_goes_back():
    table = with_a_person("3C 4C 5C 9H | 6C 9C 4H | 6D 9D 3H", "5C", "leader", "leader", referee="players")
    table.act(0, "play", card="3C")
    table.act(0, "play", card="4C")
    table.wait(4)
    assert penalties(table) == ["out-of-turn"]
    assert len(deeds(table, 1, "played")) == 1


class Echo:
    @hookimpl
    def card_played(self):
        return Say("Echo", holds=False)

    @hookimpl
    def duty_met(self):
        return Say("Echo")


def test_a_rule_that_never_stops_asking_does_not_have_it_flood_the_table():
    table = with_a_person("3C 4C | 6C 9C", "5C", preset="bare", rules=[Echo], bot_seconds=0)
    table.act(0, "draw")
    table.wait(1)
    assert lines(table, 1) == ["Echo"] * 10


@pytest.mark.parametrize(
    ("condition", "card", "called"),
    [
        ({"number": "hearts", "is": 0}, "3C", []),
        ({"number": "hearts", "is": 0}, "4D", ["bad-card"]),
        ({"hand": 3}, "3C", ["forgot-to-say"]),
    ],
)
def test_it_calls_only_what_it_can_see(condition, card, called):
    rule = built("secret", condition, {"say": "Heartless"})
    table = with_a_person("3C 4D 5S 9H | 6C 9S 4H", "5C", rules=[rule], preset="bare", referee="players")
    table.act(0, "play", card=card)
    table.wait(14)
    assert [event["reason"] for event in table.events(kind="accused")] == called


def test_it_leaves_a_person_time_for_an_extra_move():
    rule = built("encore", {"rank": ["3"]}, {"again": True, "optional": True})
    table = with_a_person("3C 4C 5C 9H | 6C 9C 4D", "5C", rules=[rule], referee="players")
    table.act(0, "play", card="3C")
    table.wait(5)
    table.act(0, "play", card="4C")
    table.wait(5)
    assert [event["seat"] for event in table.events(kind="played")] == [0, 0, 1]
    assert table.events(kind="accused") == []
