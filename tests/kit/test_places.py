"""What each seat is told and remembers."""

import pytest
from attrs import Factory, define
from hypothesis import given, settings
from hypothesis import strategies as st

from brelan import Refused, Text, kit
from brelan._game.parts import part_fields
from brelan.testing import PracticeTable
from tests.kit.games import HANDS, ORDER, Bench, bench, do


def knowers(table, card):
    return [seat for seat in (0, 1, 2, None) if card not in table.game.secrets(seat)]


def last_words(table, language="en"):
    return [table.sentences(seat, language)[-1] for seat in (0, 1, None)]


def test_the_views_and_the_secrets_follow_from_the_places():
    table = bench()
    view = table.view(0)
    assert (view["hand"], view["counts"], view["stocks"]) == (HANDS[0], [3, 3, 3], {"stock": 42})
    assert (view["piles"]["discards"], view["dealer"], view["summary"]) == (["7C"], 2, ["Deal 1 of 4"])
    assert "hand" not in table.view(None)
    assert sorted(table.game.cards()) == sorted(kit.pack(52))
    assert [knowers(table, card) for card in ("2S", "7C", "8C")] == [[0], [0, 1, 2, None], []]


def test_a_card_from_the_stock_is_named_to_its_holder_and_one_from_the_discards_to_all():
    table = bench()
    do(table, lambda game: game.hands[0].draw(game, game.stock, 2))
    assert last_words(table) == ["Ana draws the 8 of clubs and 9 of clubs.", *["Ana draws 2 cards."] * 2]
    do(table, lambda game: game.hands[0].draw(game, game.discards))
    assert last_words(table, "fr") == ["Ana prend : 7 de trèfle."] * 3
    assert (knowers(table, "8C"), knowers(table, "7C")) == ([0], [0, 1, 2, None])


def test_a_capture_is_told_in_one_sentence():
    table = bench()
    do(table, lambda game: game.stock.move_top(2, game.row))
    do(table, lambda game: game.hands[0].capture(game, "AH", ["8C", "9C"], game.row, to=game.won[0]))
    assert last_words(table) == ["Ana takes the 8 of clubs and 9 of clubs with the ace of hearts."] * 3
    assert (table.game.won[0].cards, table.game.row.cards) == (["8C", "9C", "AH"], [])
    assert knowers(table, "AH") == [0, 1, 2, None]


def test_a_passed_card_stays_known_to_its_giver_alone():
    table = bench()
    do(table, lambda game: game.hands[0].give(game, "AH", game.won[1]))
    assert last_words(table) == ["Ana gives Ben the ace of hearts.", *["Ana gives Ben a card."] * 2]
    assert knowers(table, "AH") == [0]
    do(table, lambda game: game.hands[1].draw(game, game.won[1]))
    assert knowers(table, "AH") == [0, 1]
    do(table, lambda game: game.hands[1].give(game, "KS", game.hands[2], openly=True))
    assert (knowers(table, "AH"), knowers(table, "KS")) == ([0, 1], [0, 1, 2, None])


@pytest.mark.parametrize("discarded", ["7C", "2S"])
def test_those_who_miss_a_move_forget_the_hand_whichever_card_left(discarded):
    table = bench()
    do(table, lambda game: game.hands[0].draw(game, game.discards))
    do(table, lambda game: game.hands[0].discard(game, discarded, game.won[0]))
    assert knowers(table, "7C") == [0]


def test_shown_cards_are_on_the_table_until_a_card_leaves_the_hand():
    table = bench()
    do(table, lambda game: game.hands[0].show(game, "AH", to=1))
    assert last_words(table) == [*["Ana shows the ace of hearts."] * 2, "Ana shows a card."]
    assert (knowers(table, "AH"), table.view()["melds"]) == ([0, 1], [])
    do(table, lambda game: game.hands[0].show(game, ["2S", "3S"], Text("Pair", "Paire")))
    assert table.view()["melds"] == [{"cards": ["2S", "3S"], "seat": 0, "label": "Pair"}]
    do(table, lambda game: game.hands[0].play(game, "2S", game.row))
    assert (table.view()["melds"], table.view()["rows"]) == ([], {"row": ["2S"]})
    do(table, lambda game: game.hands[2].lay_open())
    assert table.view()["melds"][0]["cards"] == ["6H", "4D", "5D"]


def test_a_capture_is_seen_by_all_and_a_shuffle_hides_the_cards_again():
    table = bench()
    do(table, lambda game: game.hands[0].play(game, HANDS[0], game.discards))
    do(table, lambda game: game.hands[1].take(game, "2S", game.discards, to=game.won[1]))
    assert (knowers(table, "2S"), table.view()["won"]) == ([0, 1, 2, None], [0, 1, 0])
    do(table, lambda game: game.stock.refill(game, game.discards))
    assert (knowers(table, "7C"), table.game.discards.cards) == ([], ["AH"])


def test_of_two_twins_nobody_can_tell_which_left():
    hand = kit.Hand(["QS", "QS"], seen=[0b011, 0b101], viewers=0b001)
    hand.remove("QS")
    assert [hand.known_cards(seat) for seat in range(3)] == [["QS"], [], []]


def test_a_card_that_is_not_there_is_named():
    with pytest.raises(ValueError, match="'KS' is not in this Pile"):
        kit.Pile(["QS"]).remove("KS")


STEP = st.tuples(st.sampled_from(["move", "top", "openly"]), *[st.integers(0, 4)] * 2, st.integers(0, 20))


@settings(derandomize=True, max_examples=150, database=None, deadline=None)
@given(st.lists(STEP, max_size=12), st.randoms())
def test_what_a_seat_remembers_never_depends_on_what_it_missed(steps, random):
    """Two tables differ in the hidden cards, and in every choice that seat 0 does not see."""
    cards = list(kit.pack(24))[:12]
    worlds = []
    for hidden in (cards[4:], random.sample(cards[4:], 8)):
        hands = [cards[:3], hidden[:3], hidden[3:6]]
        places = [kit.Hand(hand, viewers=1 << seat, order=ORDER) for seat, hand in enumerate(hands)]
        worlds.append([*places, kit.Stock(hidden[6:]), kit.Pile(cards[3:4])])
    for how, source, target, number in steps:
        if source == target or not worlds[0][source]:
            continue
        known = sorted(worlds[0][source].known_cards(0))
        is_seen = how == "openly" or {source, target} & {0, 4}
        if how == "top" and source in (3, 4) and not (source == 3 and is_seen):
            for places in worlds:
                places[source].move_top(1, places[target])
        elif is_seen and known and source != 3:
            for places in worlds:
                places[source].remove(card := known[number % len(known)])
                places[target].add(card)
        elif not is_seen:
            for places in worlds:
                places[source].move(random.choice(places[source].cards), places[target])
        first, second = ([sorted(place.known_cards(0)) for place in places] for places in worlds)
        assert first == second


def test_places_may_be_kept_in_a_list_or_a_dict_and_survive_a_restart():
    @define
    class Several(Bench):
        columns: list[kit.Row] = Factory(lambda: [kit.Row(), kit.Row()])
        piles: dict[str, kit.Pile] = Factory(lambda: {"north": kit.Pile()})

        def start(self):
            self.dealer.deal(self, kit.pack(32), ORDER, hands=2, north=1, **{"columns 2": 3})

    table = PracticeTable(Several)
    before = table.view(0)
    table.restart()
    assert table.view(0) == before
    assert [len(before["piles"][name]) for name in ("north", "columns 1", "columns 2")] == [1, 0, 3]


@pytest.mark.parametrize(
    ("name", "kind", "default", "words"),
    [
        ("extra", kit.Sheet, kit.Sheet(), "share the default of `extra`"),
        ("extra", list[kit.Row], [], "share the default of `extra`"),
        ("table", kit.Row, Factory(kit.Row), "`table` hides `Game.table`"),
        ("pack", kit.Stock, Factory(kit.Stock), "`pack` hides `Game.pack`"),
    ],
)
def test_a_field_that_cannot_work_is_refused_at_loading(name, kind, default, words):
    game = define(type("Slip", (Bench,), {"__annotations__": {name: kind}, name: default}))
    with pytest.raises(Refused, match=words):
        PracticeTable(game)


def test_cards_that_are_changed_behind_a_places_back_are_noticed():
    row = kit.Row()
    row.cards.append("AS")
    with pytest.raises(ValueError, match="the `cards` of a Row were changed directly"):
        row.known_cards(0)


def test_a_place_where_it_would_be_overlooked_is_refused():
    @define
    class Inner:
        pile: kit.Pile

    @define
    class Nested(Bench):
        inner: Inner | None = None

    with pytest.raises(TypeError, match=r"`Nested\.inner` hides a value of the kit"):
        part_fields(Nested)
