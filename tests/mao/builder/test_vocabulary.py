"""What each word does at a table, for those that the example pack does not already show."""

import pytest

from tests.mao.builder.built import also, built, owed
from tests.mao.tables import Table

HANDS = "6S 7H 8C | 2S 3S | 4S 5S 9D KH | JS QS"
SAY = '{ say = "Ahoy", fr = "Ohé" }'


def after_a_six(*rules, **options):
    return Table(HANDS, "9S", *rules, **options).play(0, "6S")


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ('{ rank = "even" }', '{ rank = ["odd", "face", "joker", "named"] }'),
        ('{ suit = "black" }', '{ suit = ["red", "clubs", "named"] }'),
        ('{ suit = "hearts", of = "hand" }', '{ suit = "spades", of = "hand" }'),
        ('{ rank = 6, of = "hand", not = true }', '{ rank = 7, of = "hand", not = true }'),
        ('{ rank = 2, of = "below", not = true }', '{ rank = 2, of = "two-below", not = true }'),
        ('{ same = "suit" }', '{ same = "card" }'),
        ("{ lower = 3 }", "{ higher = 3 }"),
        ('{ lower = 4, or = "less" }', '{ higher = 4, or = "less" }'),
        ('{ higher = 3, of = "below", with = "card" }', '{ apart = 4, or = "more" }'),
        ("{ hand = 2 }", "{ hand = 3 }"),
        ('{ hand = 2, whose = "next" }', '{ hand = 3, or = "more", whose = "previous" }'),
        ('{ after = "draw", not = true }', '{ after = "play" }'),
        ("{ dealer = false }", "{ dealer = true }"),
        ("{ reversed = false }", "{ reversed = true }"),
        ("{ in_turn = true }", "{ in_turn = false }"),
        ("{ players = 4 }", '{ players = 3, or = "less" }'),
        ("{ penalties = 0 }", "{ penalties = 1 }"),
        ("{ marked = false }", "{ marked = true }"),
    ],
)
def test_a_condition_reads_the_same_before_and_after_the_card_is_laid(holds, fails):
    assert owed(after_a_six(built(holds, SAY))) == [(0, "Ahoy")]
    assert owed(after_a_six(built(fails, SAY))) == []
    assert after_a_six(built(holds, "{ forbid = true }")).top == "9S"
    assert after_a_six(built(fails, "{ forbid = true }")).top == "6S"


@pytest.mark.parametrize(
    ("who", "seats"),
    [
        ("next", [1]),
        ("previous", [3]),
        ("opposite", [2]),
        (3, [3]),
        ("everyone", [0, 1, 2, 3]),
        ("others", [1, 2, 3]),
        ("turn-holder", [0]),
        ("marked", []),
        ("last-mover", []),
    ],
)
def test_who(who, seats):
    assert [seat for seat, _ in owed(after_a_six(built("", SAY, who)))] == seats


def test_the_player_names_whoever_is_chosen():
    table = after_a_six(built("", "{ take = 2 }, { reverse = true }", "chosen"), "silence")
    assert (table.counts, table.turn) == ([2, 2, 4, 2], 3)
    assert (table.say(0, "cleo").counts, table.penalties) == ([2, 2, 6, 2], [])
    forgetful = after_a_six(built("", "{ take = 2 }", "chosen")).after()
    assert [event["call"] for event in forgetful.events(kind="penalty")] == ["Failure to name a player!"]


def test_one_rule_does_not_take_anothers_answer():
    first, second = (
        built("", "{ take = 1 }", "chosen"),
        built("{ rank = 7 }", "{ take = 3 }", "chosen", name="b"),
    )
    assert after_a_six(first, second).say(0, "Ben").counts == [2, 3, 4, 2]


def test_blanks_are_filled_in_both_languages():
    rule = built("", '{ add = 2 }, { say = "{Card}, {rank} {suit} {colour} {hand} {counter}" }')
    (duty,) = after_a_six(rule).game.duties
    assert duty.phrase.en.lower().endswith("of spades, 6 spades black 2 2")
    assert duty.phrase.fr.lower().endswith("de pique, 6 pique noir 2 2")


@pytest.mark.parametrize(
    ("outcome", "turn"),
    [("{ skip = 2 }", 3), ("{ reverse = true }", 3), ("{ again = true }", 0), ("{ flip = true }", 1)],
)
def test_the_order_of_play(outcome, turn):
    assert after_a_six(built("", outcome)).turn == turn


def test_cards_change_hands():
    assert after_a_six(built("", "{ swap = true }", "next")).hand(0) == ["2S", "3S"]
    table = after_a_six(built("", "{ receive = true }", "others"))
    assert (table.hand(0), table.hand(1), table.counts) == (["7H"], ["2S", "3S", "8C"], [1, 3, 4, 2])


def test_showing_and_hiding():
    (shown,) = after_a_six(built("", "{ show = true }", "next")).events(kind="showed")
    assert (shown["seat"], shown["cards"]) == (1, ["2S", "3S"])
    assert after_a_six(built("", "{ hide = true }", "previous")).hand(3) == ["?1", "?2"]


def test_the_suit_to_follow():
    table = after_a_six(built("{ rank = 6 }", '{ follow = "diamonds" }')).play(1, "2S").play(2, "9D")
    assert (table.penalties, table.top) == ([(1, "bad-card")], "9D")


def test_a_debt_is_drawn_or_added_to():
    rule = built("{ rank = [2, 6] }", "{ debt = 2 }")
    assert after_a_six(rule).play(1, "2S").draw(2).counts == [2, 1, 8, 2]
    table = after_a_six(rule).play(1, "3S")
    assert (table.penalties, table.counts) == ([(1, "bad-card")], [2, 5, 4, 2])


def test_other_rules_are_suspended_by_tag():
    table = after_a_six(built("{ rank = 6 }", '{ suspend = "phrase" }'), "spades").say(0, "6 of spades")
    assert owed(table.play(1, "2S")) == []
    assert len(owed(table.play(2, "4S"))) == 1


def test_a_draw_can_be_forbidden():
    rule = built('{ suit = "spades", of = "hand" }', "{ forbid = true }", when="draw")
    assert Table("2S | 3H", "9S", rule).draw(0).draw(1).penalties == [(0, "other")]


def test_a_card_that_owes_nothing():
    rule = built("{ owes = 0 }", SAY)
    assert owed(after_a_six(rule)) == [(0, "Ahoy")]
    assert (0, "Ahoy") not in owed(after_a_six(rule, "spades"))


def test_turns_events_and_going_out():
    assert owed(after_a_six(built("{ hand = 2 }", SAY, when="turn"))) == [(1, "Ahoy")]
    assert owed(Table("6S | 2S | 3S", "9S", built("", SAY, "next", "out")).play(0, "6S")) == [(1, "Ahoy")]
    for name, expected in (("Song", [(0, "Ahoy")]), ("bell", [])):
        table = Table(HANDS, "9S", built(f"{{ event = {name!r} }}", SAY, when="event"))
        table.host_act("song")
        assert owed(table) == expected


def test_a_penaltys_reason():
    table = Table(HANDS, "9S", built('{ reason = "bad-card" }', SAY, when="penalty")).play(2, "4S")
    assert owed(table.play(0, "7H")) == [(0, "Ahoy")]


def test_words_that_a_rule_answers_are_not_talking():
    rule = built('{ words = "abracadabra" }, { in_turn = true }', "{ take = 1 }", "next", "say")
    table = Table(HANDS, "9S", rule, "silence").say(0, "Abracadabra!").say(2, "abracadabra")
    assert (table.counts[:2], table.penalties) == ([3, 3], [(2, "talking")])


def test_what_was_owed_sets_nothing_off():
    echo = built("", SAY, "next", "say", also("", '{ do = "bow" }', "next", "do"))
    table = Table(HANDS, "9S", echo).say(0, "hello").do(0, "wave")
    assert owed(table) == [(1, "Ahoy"), (1, "bow")]
    assert owed(table.say(1, "Ohé").do(1, "bow")) == []


def test_chance_fires_about_as_often_as_it_says():
    table = Table("2S | 3S", "9S", built("{ chance = 4 }", "{ earn = 1 }", when="say"))
    for _ in range(200):
        table.say(0, "again")
    assert 30 < table.game.table.rules["built"].memory["tokens 0"][0] < 70


@pytest.mark.parametrize(("lasts", "turns"), [("turn", 1), ("circuit", 4), ("deal", 6)])
def test_memory_expires(lasts, turns):
    rule = built("", f"{{ set = 1, lasts = {lasts!r} }}", also=also("{ counter = 1 }", SAY, when="draw"))
    table = after_a_six(rule)
    for seat in (1, 2, 3, 0, 1, 2):
        table.draw(seat)
        table.restart()
    assert len(owed(table)) == turns


@pytest.mark.parametrize(("lasts", "remembered"), [("deal", False), ("game", True)])
def test_a_new_deal_forgets(lasts, remembered):
    rule = built("", f"{{ set = 1, lasts = {lasts!r} }}", also=also("{ counter = 1 }", SAY, when="deal"))
    assert bool(owed(Table("6S | 2S", "9S", rule).play(0, "6S"))) == remembered


def test_a_rank_that_was_named():
    rule = built("{ rank = 6 }", '{ ask = "rank" }', also=also('{ rank = "named" }', SAY))
    assert owed(after_a_six(rule).say(0, "quatre").play(1, "2S").play(2, "4S")) == [(2, "Ahoy")]


def test_the_largest_rule_at_the_largest_table():
    four = ", ".join(f'{{ say = "{n} {{hand}}" }}' for n in range(4))
    table = Table(
        "|".join(["6S 7S"] * 12), "9S", built("", four, "everyone", also=also("", four, "everyone") * 3)
    )
    assert len(owed(table.play(0, "6S"))) == 16 * 12
