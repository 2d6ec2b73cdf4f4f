"""Each fundamental rule fires, and stays quiet on a near miss. `new-rule` is in test_inventions.py."""

import pytest

from tests.mao.tables import Table, rule

THREE = "5S 5H 9C 9S | 6S 6H 9D 4S | 3S 3H 4D 4H"


@pytest.mark.parametrize("card", ["5H", "9S"])
def test_match_takes_the_rank_or_the_suit(card):
    table = Table(THREE, "5S").play(0, card)
    assert (table.penalties, table.top) == ([], card)


def test_match_sends_back_any_other_card_and_ends_the_turn():
    table = Table(THREE, "5S").play(0, "9C")
    assert [event["kind"] for event in table.events()[-3:]] == ["played", "returned", "penalty"]
    assert table.events(kind="penalty", language="fr") == [
        {"kind": "penalty", "seat": 0, "reason": "bad-card", "cards": 1, "call": "Mauvaise carte"}
    ]
    assert (table.top, table.hand(0), table.turn) == ("5S", ["5S", "5H", "9C", "9S", "KD"], 1)


def test_turn_penalises_a_play_or_a_draw_and_leaves_the_turn():
    table = Table(THREE, "2S").play(1, "6S").draw(2).play(1, "9D")
    assert table.penalties == [(1, "out-of-turn"), (2, "out-of-turn"), (1, "out-of-turn")]
    assert (table.top, table.turn, table.counts) == ("2S", 0, [4, 6, 5])


def test_turn_is_quiet_in_order():
    assert Table(THREE, "2S").play(0, "5S").draw(1).play(2, "3S").penalties == []


def test_without_turn_play_goes_on_from_whoever_moves():
    table = Table(THREE, "2S")
    table.unload_rule("turn")
    assert (table.play(1, "6S").penalties, table.turn) == ([], 2)


def test_too_early_holds_the_turn_for_a_duty():
    table = Table(THREE, "2S", "spades", "too-early").play(0, "5S").play(1, "6S")
    assert (table.penalties, table.turn) == ([(1, "out-of-turn")], 1)
    assert table.say(0, "five of spades").play(1, "6S").top == "6S"


def test_too_early_misses_ones_own_duty():
    table = Table("2S 2H 4H 9D | 3C", "5S", "spades", "too-early", "play-again").play(0, "2S").play(0, "2H")
    assert (table.missed, table.top) == ([(0, "2 of spades")], "2H")


@pytest.mark.parametrize(("rules", "options"), [((), {}), (["too-early"], {"show_turn": True})])
def test_play_goes_on_over_a_duty_without_too_early_or_with_the_turn_shown(rules, options):
    table = Table(THREE, "2S", "spades", *rules, **options).play(0, "9S").after(9).play(1, "9D")
    assert table.penalties == []
    assert table.after(1).penalties == [(0, "forgot-to-say")]


def test_too_early_does_not_wait_for_thanks():
    table = Table(THREE, "2S", "thanks", "too-early").play(0, "9C").play(1, "6S")
    assert table.penalties == [(0, "bad-card")]


def test_slow_play_costs_a_card_and_the_turn():
    table = Table(THREE, "2S", "slow-play", turn_seconds=15)
    assert table.after(14.9).penalties == []
    assert (table.after(0.1).penalties, table.turn) == ([(0, "too-slow")], 1)


def test_slow_play_sits_a_player_out_after_three_in_a_row_until_they_act():
    table = Table(THREE, "2S", "slow-play", turn_seconds=15)
    for _ in range(3):
        table.after(15).draw(1).draw(2)
    assert (table.view()["resting"], table.turn) == ([0], 1)
    assert table.do(0, "wave").draw(1).draw(2).turn == 0


def test_the_clock_moves_the_turn_on_without_slow_play_and_waits_for_duties():
    table = Table(THREE, "2S", "spades", turn_seconds=15).play(0, "5S").after(8).say(0, "5 of spades")
    assert table.after(14).turn == 1
    assert (table.after(1).turn, table.penalties) == (2, [])


@pytest.mark.parametrize("line", ["whose turn is it?", "?", "5 of spades, I think so, yes"])
def test_silence_costs_one_card_a_line(line):
    assert Table(THREE, "2S", "silence", "spades").play(0, "5S", line).penalties == [(0, "talking")]


def test_silence_lets_owed_phrases_and_gestures_pass():
    table = Table(THREE, "2S", "silence", "spades").play(0, "5S", "Five of spades!").do(1, "yawn").say(2, " ")
    assert table.penalties == []


def test_chat_is_speech_but_a_spectators_reaches_only_spectators():
    table = Table(THREE, "2S", "silence")
    table.chat(None, "play the five")
    table.chat(1, "hello")
    assert table.penalties == [(1, "talking")]
    assert (table.events(0, "chat"), len(table.events(None, "chat"))) == ([], 1)


def stopped(*rules, **options):
    return (
        Table(THREE, "2S", "point-of-order", "silence", *rules, **options).say(1, "Point d’ordre !").after(1)
    )


def test_point_of_order_hides_hands_frees_speech_and_ends_at_its_callers_word():
    table = stopped().say(0, "What is going on? P de O").say(2, "No idea")
    assert (table.view()["phase"], table.hand(0)) == ("point_of_order", ["?1", "?2", "?3", "?4"])
    table.say(1, "Right then. End point of order")
    assert (table.view()["phase"], table.hand(0)[0], table.penalties) == ("playing", "5S", [])


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("play", {"card": "?1"}),
        ("play", {"card": "5S"}),
        ("draw", {}),
        ("do", {"gesture": "look"}),
        ("say", {"text": "point of order"}),
        ("say", {"text": "Fin du point d'ordre"}),
        ("say", {"text": "Mao"}),
    ],
)
def test_point_of_order_penalises(action, fields):
    table = stopped()
    table.act(0, action, **fields)
    assert (table.penalties, table.top, table.counts[0]) == ([(0, "point-of-order")], "2S", 5)
    assert table.view()["phase"] == "point_of_order"
    assert table.events(0, "received") == []


def test_point_of_order_stops_the_clocks_and_owed_phrases_do_not_count_in_it():
    table = Table(THREE, "2S", "point-of-order", "spades").play(0, "5S").after(4).say(0, "point of order")
    table.after(60).say(0, "five of spades").say(0, "end point of order")
    assert table.after(5.9).penalties == []
    assert table.after(0.1).missed == [(0, "5 of spades")]


@pytest.mark.parametrize(
    "end", [lambda t: t.after(89), lambda t: t.leave(1), lambda t: t.host_act("end_point_of_order")]
)
def test_point_of_order_also_ends(end):
    table = stopped().after(0)
    end(table)
    assert table.view()["phase"] == "playing"


def test_point_of_order_forgives_what_crosses_its_start_or_end():
    table = Table(THREE, "2S", "point-of-order", "silence").say(1, "point of order").play(0, "5S").after(2)
    table.say(1, "end point of order").say(2, "and another thing")
    assert table.penalties == []
    assert table.after(1).say(2, "and another").penalties == [(2, "talking")]


def test_point_of_order_comes_once_per_player_per_circuit():
    table = stopped().say(1, "end point of order").after(1).draw(0).say(1, "point of order")
    assert (table.view()["phase"], table.penalties) == ("playing", [(1, "talking")])
    assert table.draw(1).draw(2).say(1, "point of order").view()["phase"] == "point_of_order"


def test_the_closing_phrase_opens_a_point_of_order_and_costs_a_card():
    table = Table(THREE, "2S", "point-of-order").say(2, "Fin du point d'ordre")
    assert (table.view()["point_of_order"], table.penalties) == (2, [(2, "talking")])


def test_the_stock_is_refilled_in_a_point_of_order_only():
    table = Table(THREE, "2S", "point-of-order").play(0, "5S").play(1, "6S").play(2, "3S").play(0, "9S")
    stock = table.do(0, "reshuffle").view()["stock"]
    view = table.say(0, "point of order").do(0, "reshuffle").view()
    assert (view["stock"], view["piles"]["discard"]) == (stock + 2, ["6S", "3S", "9S"])


def test_thanks_are_owed_once_and_forgetting_them_owes_none():
    table = Table(THREE, "2S", "thanks").play(0, "9C").after(60)
    assert table.penalties == [(0, "bad-card"), (0, "no-thanks")]


def test_one_thanks_does_for_a_batch_and_one_each_is_not_talking():
    table = Table(THREE, "2S", "thanks", "silence").play(0, "9C", "oops").say(0, "Merci").after()
    assert table.say(0, "thank you").penalties == [(0, "bad-card"), (0, "talking")]
    assert table.say(1, "thank you").penalties[2:] == [(1, "talking")]


def test_swearing_holds_in_a_point_of_order_and_goes_by_whole_words():
    table = stopped("swearing").say(0, "a shitake omelette")
    assert table.penalties == []
    assert table.say(0, "Oh, MERDE").penalties == [(0, "swearing")]


def test_the_host_replaces_the_swear_words():
    table = Table(THREE, "2S", rule("swearing", words=["zut"])).say(0, "damn").say(1, "zut alors")
    assert table.penalties == [(1, "swearing")]


def test_name_in_vain_costs_two_and_three_in_a_point_of_order():
    assert Table(THREE, "2S", "name-in-vain", "silence").say(0, "Mao!").counts[0] == 6
    table = stopped("name-in-vain").say(0, "mao")
    assert (table.penalties, table.counts[0]) == ([(0, "name-in-vain")], 7)


def test_name_in_vain_spares_other_words_and_an_empty_hand():
    table = Table("5S | 6S 7S | 3S", "2S", "name-in-vain").say(1, "Maori").play(0, "5S", "Mao")
    assert table.penalties == []


def test_lying_about_the_card():
    table = Table(THREE, "2S", "lying", "spades", "silence").play(0, "5S", "6 of spades")
    assert table.say(0, "5 of spades").after().penalties == [(0, "lying")]


def test_naming_a_card_truly_is_no_lie():
    assert Table(THREE, "2H", "lying").play(0, "5H", "five of hearts").penalties == []


def test_last_card_is_a_lie_when_it_is_not_or_is_no_longer():
    assert Table(THREE, "2S", "lying").play(0, "5S", "last card").penalties == [(0, "lying")]
    table = Table("5S 9C | 6S", "2S", "lying", "last-card")
    assert table.play(0, "5S").after().say(0, "last card").penalties == [(0, "forgot-to-say"), (0, "lying")]
    table = Table("5S 9C | 6S", "2S", "lying", "last-card")
    assert table.play(0, "9C", "last card").penalties == [(0, "bad-card"), (0, "lying")]


def test_last_card_is_owed_at_one_card_and_not_at_two():
    table = Table("5S 9C | 6S 7S 8S", "2S", "last-card").play(0, "5S").after().play(1, "6S").after()
    assert table.missed == [(0, "Last card")]


def test_last_card_comes_after_the_cards_own_phrases():
    def played(line):
        return (
            Table("5S 9C | 6S", "2S", "last-card", "spades", "silence").play(0, "5S", line).after().penalties
        )

    assert played("cinq de pique, dernière carte") == []
    assert played("last card, five of spades") == [(0, "wrong-order")]


def test_last_card_lapses_once_it_is_untrue():
    table = Table("5S 9C | 6S", "2S", "last-card", "spades").play(0, "5S").after()
    assert table.missed == [(0, "5 of spades")]


LAST = "5S | 6S 7S | 3S 4S"


def test_a_player_is_out_only_once_mao_is_said():
    table = Table(LAST, "2S", "mao").play(0, "5S")
    assert table.events(kind="out") == []
    assert (table.say(0, "Mao").view()["scores"], table.after().penalties) == ([1, 0, 0], [])


def test_forgetting_mao_brings_a_card_and_the_player_back():
    table = Table(LAST, "2S", "mao").play(0, "5S").after()
    assert (table.missed, table.view()["scores"]) == ([(0, "Mao")], [0, 0, 0])
    assert table.draw(1).draw(2).turn == 0


def test_without_mao_the_last_card_is_enough():
    assert Table(LAST, "2S").play(0, "5S").events(kind="out") == [{"kind": "out", "seat": 0}]


@pytest.mark.parametrize("line", ["Mao", "Mao, five of spades"])
def test_mao_over_an_unmet_duty_costs_four_and_the_rules_own(line):
    table = Table(LAST, "2S", preset="classic").play(0, "5S", line)
    assert (table.penalties, table.counts[0]) == ([(0, "false-mao"), (0, "forgot-to-say")], 5)


def test_mao_on_a_bad_card_is_false_and_not_also_in_vain():
    table = Table(LAST, "2H", preset="classic").play(0, "5S", "Mao")
    assert (table.penalties, table.counts[0]) == ([(0, "bad-card"), (0, "false-mao")], 6)


def test_no_showing_really_shows_the_hand():
    table = Table(THREE, "2S", "no-showing").do(0, "shower").do(1, "show")
    assert table.events(2, "showed") == [{"kind": "showed", "seat": 1, "cards": ["6S", "6H", "9D", "4S"]}]
    assert table.penalties == [(1, "showing")]


@pytest.mark.parametrize(("guilty", "cards"), [(True, 6), (False, 4)])
def test_no_telling_goes_by_vote_even_in_a_point_of_order(guilty, cards):
    table = stopped("no-telling").accuse(0, 1, "telling")
    table.act(2, "vote", guilty=guilty)
    assert table.counts == [4, cards, 4]


@pytest.mark.parametrize(
    ("reason", "penalty"), [("talking", (1, "false-penalty")), ("bad-card", (0, "bad-card"))]
)
def test_false_accusation_needs_the_right_reason(reason, penalty):
    table = Table(THREE, "2S", "false-accusation", referee="players").play(0, "9C").accuse(1, 0, reason)
    assert table.penalties == [penalty]


def test_new_player_is_owed_by_a_newcomer_and_not_by_one_who_returns():
    table = Table(THREE, "2S", "new-player", "silence")
    table.say(table.join(), "Un nouveau joueur est en effet")
    silent = table.join()
    table.leave(1)
    table.come_back(1)
    assert (table.after().missed, table.counts[3]) == ([(silent, "A new player is in effect")], 7)
