"""Packs, orders, the dealer and the score sheet."""

import pytest
from attrs import define

from brelan import Refused, Text, kit
from brelan.testing import PracticeTable
from tests.kit.games import HANDS, ORDER, Bench, bench, do


@pytest.mark.parametrize("size", [24, 32, 36, 40, 52, 78])
def test_a_pack_has_its_size_in_different_cards(size):
    assert len(set(kit.pack(size))) == len(kit.pack(size)) == size
    assert len(kit.pack(size, copies=2, jokers=4)) == 2 * size + 4


def test_trumps_change_the_order():
    order = kit.Order("7 8 9 J Q K 10 A", trump_ranks="7 8 Q K 10 A 9 J")
    assert order.sorted(["JS", "AS", "JK", "9H", "10H"]) == ["JS", "AS", "9H", "10H", "JK"]
    assert order.with_trumps("S").sorted(["JS", "AS", "9H", "10H"]) == ["9H", "10H", "AS", "JS"]
    assert [order.with_trumps(suit).winner(["9H", "7S", "AH", "AD"]) for suit in (None, "S", "H")] == [
        2,
        1,
        0,
    ]
    assert kit.Order("1 2 3 4 5 6 7 8 9 10 J C Q K", "T").winner(["EX", "CS", "KH", "JS"]) == 1
    assert kit.Order("3 4 2", by_rank=True).sorted(["2S", "4H", "3D"]) == ["3D", "4H", "2S"]
    assert order.with_trumps(kit.suit_of("JK")).winner(["9H", "JS"]) == 0


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: kit.Order("789"), "'789' is not a rank"),
        (lambda: kit.Order(["7", "8"]), "ranks are one string"),
        (lambda: kit.Order("7 8 9", trump_ranks="9 7"), "`trump_ranks` lacks the rank '8'"),
        (lambda: kit.Order("7 8 9", "SH"), "'SH' is not a suit"),
        (lambda: ORDER.with_trumps("9H"), "'9H' is not a suit"),
        (lambda: kit.whole_suit("hearts"), "'hearts' is not a suit"),
    ],
)
def test_a_slip_in_a_rank_or_a_suit_is_named(slip, words):
    with pytest.raises((TypeError, ValueError), match=words):
        slip()


@pytest.mark.parametrize(
    "use",
    [
        lambda game, order: game.dealer.deal(game, kit.pack(40, jokers=1), order, hands=3),
        lambda game, order: game.tricks.start(game, 0, order),
    ],
)
def test_an_order_must_have_every_rank_of_the_pack(use):
    do(bench(), lambda game: use(game, ORDER))
    with pytest.raises(ValueError, match="the pack has the rank 'A'"):
        do(bench(), lambda game: use(game, kit.Order("1 2 3 4 5 6 7 8 9 10 J Q K")))


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        ({"hands": [*HANDS[:2], ["4D", "5D"]]}, "`deal.hands` needs 3, 3, 3 cards, not 3, 3, 2"),
        ({"hands": HANDS[:1]}, "`deal.hands` needs 2 lists"),
        ({"hands": "AS"}, "`deal.hands` must be a list"),
        ({"discards": ["2S"]}, "dealt more than once: 2S"),
        ({"stock": ["1X"]}, "not in this pack: '1X'"),
        ({"stock": [7]}, r"`deal.stock\[0\]` must be text"),
        ({"chien": []}, "no key 'chien'. Choose from: hands, discards, stock, first"),
        ({"first": 3}, "from 0 to 2"),
    ],
)
def test_a_wrong_fixed_deal_is_refused_when_the_table_is_created(deal, words):
    with pytest.raises(Refused, match=words) as refusal:
        PracticeTable(Bench, deal={"hands": HANDS} | deal, start=False)
    assert refusal.value.code == "bad_request"


def test_a_fixed_deal_for_other_seats_is_refused_at_the_start():
    with pytest.raises(Refused, match="needs 2 lists of cards, one for each player, not 3"):
        PracticeTable(Bench, 2, deal={"hands": HANDS})


def test_the_deal_passes_round_after_a_pause_and_only_the_first_is_fixed():
    table = bench(first=1)
    assert (table.view()["dealer"], table.view()["turn"]) == (0, [1])
    do(table, lambda game: game.sheet.add(game, [1, 0, 5], details=[(Text("Aces", "As"), [1, 0, 0])]))
    assert "reckoning" not in table.view()
    do(table, lambda game: game.dealer.end_deal(game))
    assert [row["label"] for row in table.view()["reckoning"]["rows"]] == ["Aces", "Score"]
    table.wait(6)
    assert (table.view()["dealer"], table.view()["turn"]) == (1, [2])
    assert table.view(0)["hand"] != HANDS[0]
    table.close()
    assert table.view()["winners"] == [2]


@define
class Brief(Bench):
    def act(self, seat, action):
        self.sheet.add(self, [1, 0, 0])
        self.dealer.end_deal(self)


def scored_before_readers():
    table = bench(Brief)
    for seat in (0, 1):
        table.reads(seat)
    table.act(0, "go")
    return table


@pytest.mark.parametrize("stop", [lambda t: t.act(1, "ready"), lambda t: t.leave(1), lambda t: t.remove(1)])
def test_the_next_deal_waits_until_the_people_have_read_the_score(stop):
    table = scored_before_readers()
    table.wait(30)
    table.act(0, "ready")
    table.restart()
    assert (table.view()["turn"], table.view(1)["actions"]) == (
        [1],
        [{"type": "ready", "label": "Next deal"}],
    )
    assert "reckoning" in table.view()
    with pytest.raises(Refused):
        table.act(0, "ready")
    stop(table)
    table.run(until=lambda: table.game.dealer.number == 2, seconds=0)
    assert (table.game.dealer.number, table.view()["turn"]) == (2, [1])


def test_a_reader_is_waited_for_only_so_long():
    table = scored_before_readers()
    table.wait(59)
    assert table.view()["turn"] == [0, 1]
    table.wait(1)
    assert (table.view()["turn"], table.view(0)["actions"]) == ([1], [{"type": "go"}])


def test_the_odd_cards_go_to_the_first_seats():
    @define
    class AllOut(Bench):
        def start(self):
            self.dealer.deal(self, kit.pack(32), ORDER, hands="all")

    assert PracticeTable(AllOut, 3, deal={"first": 2}).view()["counts"] == [11, 10, 11]


@define
class InPairs(Bench):
    partnerships = 2


@pytest.mark.parametrize(("players", "teams"), [(2, None), (3, None), (6, [[0, 2, 4], [1, 3, 5]])])
def test_partners_sit_alternately_where_the_seats_allow(players, teams):
    assert PracticeTable(InPairs, players).view().get("teams") == teams


def test_a_goal_needs_a_lone_leader_and_a_team_wins_together():
    table = PracticeTable(InPairs, 4)
    do(table, lambda game: setattr(game.sheet, "goal", 10))
    do(table, lambda game: game.sheet.add(game, [11, 11]))
    assert (table.game.sheet.is_decided, table.game.sheet.winners()) == (False, [])
    do(table, lambda game: game.sheet.add(game, [0, 2]))
    do(table, lambda game: game.dealer.end_deal(game, last=game.sheet.is_decided))
    assert table.view()["scores"] == [11, 13, 11, 13]
    assert table.sentences(language="fr")[-3:-1] == [
        "Score : Ana et Cleo 0, Ben et Dan 2.",
        "Ben et Dan gagnent la partie.",
    ]


def test_the_sheet_in_the_view_stops_growing():
    table = bench()
    do(table, lambda game: [game.sheet.add(game, [1, 0, 0]) for _ in range(70)])
    sheet = table.view()["sheet"]
    assert (len(sheet["rows"]), sheet["first"], table.view()["scores"][0]) == (50, 21, 70)
