"""Each variant and each of the source's inventions fires, and stays quiet on a near miss."""

import pytest

from brelan import Refused
from tests.mao.tables import Table, rule

THREE = "5S 5H 9C 9S | 6S 6H 9D 4S | 3S 3H 4D 4H"


def test_a_joker_is_its_secret_card_for_matching_and_for_every_rule():
    table = Table("JK 3C | 4D 4S", "9S", "joker", "duck").play(0, "JK").play(1, "4D").after()
    assert (table.penalties, table.missed) == ([(0, "forgot-to-say")], [(0, "This is a duck")])
    assert list(table.game.cards()).count("JK") == 2


def test_a_joker_is_not_wild():
    assert Table("JK 3C | 4D", "9S", rule("joker", card="8H")).play(0, "JK").penalties == [(0, "bad-card")]
    with pytest.raises(Refused, match="one of the 52"):
        Table("JK 3C | 4D", "9S", rule("joker", card="JK"))


def test_a_joker_whose_rule_has_gone_blocks_nobody():
    table = Table("JK 3C | 4S 5S", "2C", "joker")
    table.unload_rule("joker")
    assert table.play(0, "JK").play(1, "4S").penalties == []


def test_say_pass():
    table = Table(THREE, "2S", "say-pass", "silence").draw(0, "passe").draw(1).play(2, "3S").draw(0, "Pass")
    assert table.after().missed == [(1, "Pass")]
    assert len(table.penalties) == 1


def test_play_drawn_takes_the_drawn_card_at_once():
    table = Table(THREE, "2S", "play-drawn", stock="KS").draw(0).play(0, "KS")
    assert (table.penalties, table.top, table.turn) == ([], "KS", 1)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (lambda t: t.draw(0).play(0, "5S"), "out-of-turn"),
        (lambda t: t.draw(0).draw(1).play(0, "KS"), "out-of-turn"),
        (lambda t: t.play(0, "9C").play(0, "KS"), "out-of-turn"),
        (lambda t: t.draw(0).draw(1).play(1, "KH"), "bad-card"),
    ],
)
def test_play_drawn_takes_no_other_card_nor_a_late_or_a_penalty_one(moves, reason):
    table = moves(Table(THREE, "2S", "play-drawn", stock="KS KH"))
    assert (table.penalties[-1][1], table.top) == (reason, "2S")


def test_draw_then_any():
    table = Table(THREE, "2S", "draw-then-any").draw(0).play(0, "9C")
    assert (table.penalties, table.top) == ([], "9C")
    assert table.play(1, "6H").penalties == [(1, "bad-card")]


def test_repair_penalises_up_to_three_times_or_until_it_is_said():
    def table():
        return Table(THREE, "2S", "repair", "spades", "silence").play(0, "5S")

    assert table().after(100).missed == [(0, "5 of spades")] * 3
    assert table().after().say(0, "5 of spades").after(100).penalties == [(0, "forgot-to-say")]


def test_vague_penalties_tell_nothing_of_a_bad_card_or_an_omission():
    table = Table(THREE, "2S", "vague-penalties", "spades").play(0, "5S").after().play(1, "9D").draw(0)
    vague = {"kind": "penalty", "reason": "other", "cards": 1, "call": "Doesn't know the rules!"}
    assert table.events(0, "penalty")[:2] == [vague | {"seat": 0}, vague | {"seat": 1}]
    assert table.penalties[2] == (0, "out-of-turn")


TWO_LEFT = "5S 9C | 6S 6H 4S | 3S 3H 4D"


def test_last_card_down_hides_the_card_until_the_turn():
    table = Table(TWO_LEFT, "2S", "last-card", "last-card-down").play(0, "5S", "last card").draw(1)
    assert table.hand(0) == table.view(0)["actions"][0]["card"] == ["?1"]
    assert (table.draw(2).do(0, "look").hand(0), table.penalties) == (["9C"], [])


def test_last_card_down_penalises_a_look():
    table = Table(TWO_LEFT, "2S", "last-card", "last-card-down").play(0, "5S", "last card").do(0, "look")
    assert [e["call"] for e in table.events(0, "penalty", "fr")] == ["Touche/regarde sa dernière carte !"]


def test_the_glass_may_be_any_other_thing():
    table = Table(TWO_LEFT, "2S", rule("glass", thing="phone")).play(0, "5S").do(0, "glass")
    assert table.after().events(0, "penalty")[0]["call"] == "Failure to put your phone on the card!"


def test_glass():
    def table():
        return Table(TWO_LEFT, "2S", "last-card", "glass").play(0, "5S", "last card").play(1, "6S")

    assert [e["call"] for e in table().after().events(0, "penalty", "fr")] == [
        "Ne pose pas son verre sur la carte !"
    ]
    assert table().do(0, "glass").after().penalties == []


@pytest.mark.parametrize(("call", "penalties"), [("hearts", []), ("clubs", [(1, "bad-card")])])
def test_no_jack_on_jack_but_of_the_called_suit(call, penalties):
    table = Table("JS 2C | JH 3C", "2S", "jack-calls-suit", "no-jack-on-jack").play(0, "JS", call)
    assert table.play(1, "JH").penalties == penalties


def test_two_draws_two_stacks():
    table = Table("2S 3S | 2H 4S | 5S 6S", "9S", "two-draws-two").play(0, "2S").play(1, "2H").draw(2).draw(0)
    assert (table.counts, table.penalties) == ([2, 1, 6], [])


def test_leader_pays_a_card_for_each_rule_told():
    table = Table(THREE, "2S", rule("leader-pays", tells=["No questions.", "Follow suit."]))
    assert [event["words"] for event in table.events(0, "announced")][
        1
    ] == "Cleo tells a rule: “Follow suit.”"
    assert table.counts == [4, 4, 6]
    assert Table(THREE, "2S", rule("leader-pays", tells=[])).counts == [4, 4, 4]


def test_six_gives_to_each_and_each_omission_is_a_penalty():
    table = Table("6S 2C | 3C | 4C | 5C", "2S", "six-gives").play(0, "6S").do(0, "give Cleo").after()
    assert (table.missed, table.counts) == ([(0, "give Ben"), (0, "give Dan")], [3, 1, 2, 1])
    assert Table(THREE, "2S", "six-gives").play(0, "5S").do(0, "give Ben").after().counts == [3, 4, 4]


def test_six_gives_nothing_to_one_who_has_left():
    table = Table("6S 2C | 3C | 4C", "2S", "six-gives").play(0, "6S").do(0, "donner une carte à Ben")
    table.leave(2)
    assert table.after().penalties == []


def test_four_cards_again():
    table = Table("5S 6S 7S 8S 9S | 3C", "2S", "four-cards-again")
    assert (table.play(0, "5S").turn, table.play(0, "6S").turn) == (0, 1)


def test_nine_again():
    table = Table(THREE, "2S", "nine-again")
    assert (table.play(0, "9S").turn, table.play(0, "5S").turn) == (0, 1)


def test_three_mutes_the_phrases_for_one_turn():
    table = Table("3S 2C 4C | 5S 2D 4D | 6S 2H 4H", "9S", "three-mutes", "spades")
    table.play(0, "3S").play(1, "5S").play(2, "6S")
    assert table.after().missed == [(0, "3 of spades"), (2, "6 of spades")]


def test_three_mutes_leaves_talking_order_matching_and_going_out():
    table = Table("3S 2C 4C | 5S 2D | 6S 2H", "9S", "three-mutes", "silence", "last-card").play(0, "3S")
    table.say(0, "hush").play(2, "6S").play(1, "5S").after()
    assert table.penalties == [(0, "talking"), (2, "out-of-turn"), (1, "forgot-to-say")]


def test_five_swaps_with_the_player_named():
    table = Table(THREE, "2S", "five-swaps").do(0, "swap Ben").play(0, "5S").do(0, "swap cleo").after()
    assert (table.hand(0), table.hand(2), table.penalties) == (
        ["3S", "3H", "4D", "4H"],
        ["5H", "9C", "9S"],
        [],
    )
    assert Table(THREE, "2S", "five-swaps").play(0, "5S").after().penalties == [(0, "forgot-to-do")]


def test_going_out_comes_before_a_swap():
    table = Table("5S | 3C | 4C", "2S", "five-swaps", "mao").play(0, "5S", "Mao").do(0, "swap Ben")
    assert (table.view()["out"], table.counts, table.after().penalties) == ([0], [0, 1, 1], [])


FOURS = "4S 2C | 4H 3S | 5S 6S"


def test_beatles_stack():
    table = (
        Table(FOURS, "2S", "beatles", "silence").play(0, "4S", "John").play(1, "4H").say(1, "George").draw(2)
    )
    assert (table.counts, table.penalties) == ([1, 1, 10], [])


def test_a_wrong_or_late_beatle_adds_nothing():
    assert Table(FOURS, "2S", "beatles").play(0, "4S", "Paul").say(0, "John").draw(1).counts == [1, 3, 2]
    assert Table(FOURS, "2S", "beatles").play(0, "4S").play(1, "3S").say(0, "John").draw(2).counts == [
        1,
        1,
        3,
    ]
    assert Table(FOURS, "2S", "beatles").play(0, "4S", "John").play(1, "4H", "Ringo").draw(2).counts == [
        1,
        1,
        6,
    ]


def test_radio_follows_the_hosts_song():
    table = Table(THREE, "2S", "radio", "silence")
    table.host_act("song")
    table.say(0, "J’aime cette chanson").say(2, "I love this song").after()
    assert table.penalties == [(1, "forgot-to-say")]


def test_radio_plays_by_itself_now_and_then():
    table = Table(THREE, "2S", "radio")
    assert table.after(119).events(kind="announced") == []
    assert 2 <= len(table.after(490).events(kind="announced")) <= 5


def test_witness_goes_on_the_discard_firing_nothing():
    table = Table(THREE, "2S", "witness", "king", stock="KS 2H").play(0, "5S").after()
    assert (table.missed, table.top, table.view()["piles"]["beside"]) == ([(0, "Yahoo")], "KS", ["2H"])
    assert len(table.play(1, "6S").after().penalties) == 1


def test_the_witness_leaves_with_its_rule():
    table = Table(THREE, "2S", "witness")
    stock = table.view()["stock"]
    table.unload_rule("witness")
    assert (list(table.view()["piles"]), table.view()["stock"]) == (["discard"], stock + 1)
