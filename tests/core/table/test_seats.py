"""Who sits where, and under what name."""

import pytest

from brelan import Refused
from brelan._names import read_name
from brelan.testing import PracticeTable
from tests.support.snap import Snap


def waiting(game="tarot", players=()):
    return PracticeTable(game, players, start=False)


def names(table):
    return [None if player.get("gone") else player["name"] for player in table.view()["players"]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Léa", "Léa\u200b"),
        ("Léa", "Le\u0301a"),
        ("Léa", "Lea"),
        ("Léa", "L\u200dÉA"),
        ("Léa", "L\u0435\u0430"),
        ("Léa", "\uff2c\uff45\uff41"),
        ("Léa", "Léa\u3164"),
        ("Léa", "L.é.a !"),
        ("Jean-Luc", "Jean Luc"),
        ("Ali", "AIi"),
        ("Chlœ", "chloe"),
        ("!!", "??"),
    ],
)
def test_a_name_that_looks_or_sounds_like_another_is_numbered(first, second):
    table = waiting(players=[first, read_name(second, 32)])
    assert names(table) == [first, f"{read_name(second, 32)} 2"]


def test_names_that_differ_are_left_as_they_are():
    different = ["Léa", "Léo", "Lila", "Lili", "Лена", "李", "🦊", "🐻", "👩\u200d🚀"]
    assert names(waiting("mao", [read_name(name, 32) for name in different])) == different


@pytest.mark.parametrize(
    "name", ["\u3164", "\u2800", "\uffa0 \u115f", "\u200d", "\ufe0f", "\u00ad", "\u0301"]
)
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(Refused, match="blank"):
        read_name(name, 32)


def test_names_that_only_the_game_confuses_are_numbered_too():
    assert names(waiting("mao", ["Ana 2", "Ana deux", "Ana"])) == ["Ana 2", "Ana deux 2", "Ana"]
    assert names(waiting("tarot", ["Ana 2", "Ana deux"])) == ["Ana 2", "Ana deux"]


def test_a_bot_takes_no_name_like_a_persons():
    table = waiting(players=["Héctor"])
    table.add_bot()
    assert names(table) == ["Héctor", "Judith"]


@pytest.mark.parametrize(("said", "hand"), [("swap Léa", ["7C", "8C"]), ("swap Lea 2", ["9D", "10D"])])
def test_each_of_two_lookalikes_can_be_named_in_mao(said, hand):
    deal = {"hands": [["5C", "2H"], ["7C", "8C"], ["9D", "10D"]], "top": "4C"}
    table = PracticeTable("mao", ["Ana", "Léa", "Lea"], preset="bare", rules=["five-swaps"], deal=deal)
    table.act(0, "play", card="5C")
    table.act(0, "do", gesture=said)
    assert table.view(0)["hand"] == hand


def test_three_play_when_the_second_of_four_has_left():
    table = waiting(players=["Ana", "Ben", "Cleo", "Dan"])
    table.chat(1, "Must go")
    table.chat(3, "Shame")
    table.leave(1)
    table.start()
    table.restart()
    assert names(table) == ["Ana", "Cleo", "Dan"]
    assert [len(table.view(seat)["hand"]) for seat in range(3)] == [24] * 3
    assert table.sentences(2)[4:8] == [
        "Ben: Must go",
        "Dan: Shame",
        "Ben leaves the table.",
        "The order of seats is now: Ana, Cleo, Dan.",
    ]


def test_a_chosen_order_is_kept_at_the_start_with_its_bots_and_its_timers():
    table = waiting()
    table.join("Ana", seat=3)
    table.add_bot()
    table.add_bot()
    table.join("Ben", seat=2)
    table.drop(3)
    table.swap_seats(1, 4)
    assert names(table) == ["Hector", None, "Ben", "Ana", "Judith"]
    table.start()
    assert names(table) == ["Hector", "Ben", "Ana", "Judith"]
    table.wait(5)
    assert table.events(kind="away") == [{"kind": "away", "seat": 2}]


def test_a_game_that_takes_gaps_keeps_the_chosen_numbers():
    table = waiting("mao")
    assert [table.join("Ana", seat=4), table.join("Ben", seat=1)] == [4, 1]
    table.start()
    assert names(table) == [None, "Ben", None, None, "Ana"]
    with pytest.raises(Refused, match="next free `seat` is 5"):
        table.join("Cleo", seat=0)
    assert table.join("Cleo", seat=5) == 5
    with pytest.raises(Refused, match="only before the game starts"):
        table.swap_seats(1, 4)


def test_old_lines_keep_the_name_that_the_seat_had():
    table = PracticeTable(Snap, ["Ana", "Ben"])
    table.chat(1, "One")
    table.leave(1)
    table.take_over(1, "Cleo")
    table.chat(1, "Two")
    table.come_back(1)
    table.chat(1, "Three")
    table.remove(1)
    assert table.sentences(0)[3:] == [
        "Ben: One",
        "Ben is away.",
        "The host issues a new link to Ben’s seat.",
        "Cleo takes over from Ben, by the host’s link.",
        "Cleo is back.",
        "Cleo: Two",
        "Ben takes their seat back from Cleo.",
        "Ben: Three",
        "Hector takes over from Ben.",
    ]
