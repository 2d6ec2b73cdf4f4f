"""The nine rules, one by one."""

import pytest

from tests.tarot.tables import (
    dealt,
    legal,
    offers,
    play,
    play_out,
    refusal,
    run_of,
    sit,
    sweeping_hand,
    take,
    turn,
)


def highest(cards):
    return cards[-1]


def excuse_last(cards):
    return next(card for card in [*reversed(cards), None] if card != "EX") or "EX"


def bonuses(result):
    return [(bonus["name"], bonus["points"]) for bonus in result["bonuses"]]


def test_call_before_chien_is_judged_on_the_dealt_cards():
    table = take(sit(dealt("KS KH KD", "", "", "", "", chien="KC"), rules=["call-before-chien"]), 0, "garde")
    assert (legal(table), table.events(0, "chien")) == (["KS", "KH", "KC", "KD"], [])
    table.act(0, "call", card="KC")
    assert table.view()["phase"] == "discard"


def test_the_secret_partner_is_named_when_the_called_card_falls():
    table = take(sit(dealt("2S", "3S 2H", "4S KH", "5S", "KS 3H"), rules=["secret-partner"]), 0)
    table.act(0, "call", card="KH")
    play(table, "2S 3S 4S 5S KS 3H")
    play(play(table, legal(table)[0]), "2H")
    assert not table.events(2, "partner")
    assert not {"partner", "alone"} & set(table.view(2))
    play(table, "KH")
    assert table.events(3)[-1] == {"kind": "partner", "seat": 2}


def test_a_called_card_in_the_turned_chien_shows_that_the_taker_is_alone():
    table = take(sit(dealt("", "", "", "", "", chien="KH"), preset="fft"), 0, "garde")
    table.act(0, "call", card="KH")
    assert [event["kind"] for event in table.events(1)[-3:]] == ["called", "chien", "partner"]
    assert table.view(1)["alone"]


def test_a_called_card_in_an_unseen_chien_shows_only_at_the_score():
    table = take(sit(dealt("", "", "", "", "", chien="KH"), rules=["secret-partner"]), 0)
    table.act(0, "call", card="KH")
    play_out(table)
    assert [event["kind"] for event in table.events(1)[-5:-2]] == ["trick", "partner", "scored"]


def test_the_called_suit_may_open_the_deal_only_with_the_called_card():
    table = take(sit(dealt("KH 2H 2S -H", "3H", "", "", ""), rules=["secret-partner"]), 3)
    table.act(3, "call", card="KH")
    assert [card for card in legal(table) if card[-1] == "H"] == ["KH"]
    assert "called suit" in refusal(table, "play", card="2H").en
    assert "3H" in legal(play(table, "KH"))


@pytest.mark.parametrize(("hand", "void"), [("1T -T -X", True), ("1T EX -T", False), ("1T 2T -T -X", False)])
def test_petit_sec(hand, void):
    deal = dealt("", "", hand, "")
    table = sit(deal, rules=["petit-sec"], options={"pause_seconds": 2})
    assert (table.view()["phase"] == "redeal") == void
    if void:
        assert (
            set(table.view(0)["piles"]["shown"])
            == set(table.events(0, "redeal")[0]["cards"])
            == set(deal["hands"][2])
        )
        table.wait(2)
        assert (table.view()["deal"], table.view()["dealer"]) == (1, 0)


def test_a_defender_loses_the_excuse_in_the_last_trick():
    deal = sweeping_hand("1T")
    kept, lost = (
        play_out(take(sit(deal, rules=rules), 0), excuse_last) for rules in ([], ["excuse-last-trick"])
    )
    assert [(result["points"], result["bouts"]) for result in (kept, lost)] == [(87, 2), (91, 3)]


def test_the_excuse_changes_sides_even_when_its_own_side_wins_the_last_trick():
    def points(rules):
        table = take(sit(dealt(run_of("5T", "21T") + " 2S", "EX", "KS", "3S", first=3), rules=rules), 3)
        play(table, "3S 2S")
        play(table, legal(table)[0] + " KS")
        return play_out(table, excuse_last)["points"]

    # Seat 3 takes no trick, but seat 2 is on the Excuse's side: the defence has swept, and keeps it.
    assert points(["excuse-last-trick"]) == points([])

    def points_once_the_taker_has_a_trick(rules):
        table = take(sit(dealt(run_of("5T", "21T") + " 2S", "EX 4S", "5S", "KS", first=3), rules=rules), 3)
        return play_out(play(table, "KS 2S 4S 5S"), excuse_last)["points"]

    assert (
        points_once_the_taker_has_a_trick(["excuse-last-trick"])
        == points_once_the_taker_has_a_trick([]) + 4.5
    )


def test_a_sweep_is_completed_by_leading_the_excuse_and_the_petit_before_it_is_au_bout():
    table = take(sit(sweeping_hand("1T", "EX"), preset="fft"), 0)
    table.act(0, "chelem", announce=False)
    result = play_out(table, excuse_last)
    assert (result["points"], bonuses(result)) == (91, [("petit_au_bout", 10), ("chelem", 200)])


@pytest.mark.parametrize(("players", "sizes"), [(3, [13, 15, 18]), (4, [10, 13, 15]), (5, [8, 10, 13])])
@pytest.mark.parametrize("level", [0, 1, 2])
def test_a_poignee_has_three_sizes(players, sizes, level):
    hands = [run_of(f"{22 - sizes[2]}T", "21T") + " -T"] + [""] * (players - 1)
    table = take(sit(dealt(*hands), rules=["poignee"]), 0)
    if players == 5:
        table.act(0, "call", card="KS")
    assert [offer["cards"]["pick"] for offer in offers(table)[1:]] == sizes
    shown = offers(table)[1]["cards"]["of"][: sizes[level]]
    table.act(0, "poignee", cards=shown)
    assert [offer["type"] for offer in offers(table)] == ["play"]
    assert table.view(1)["declared"][0]["cards"] == shown
    result = play_out(table, highest)
    assert ("poignee", (20, 30, 40)[level] * (1 if result["made"] else -1)) in bonuses(result)


def test_the_excuse_joins_a_poignee_only_if_no_trump_stays_hidden():
    table = take(sit(dealt(run_of("1T", "12T") + " EX -T", "", "", ""), rules=["poignee"]), 0)
    simple, double = (offer["cards"] for offer in offers(table)[1:])
    assert ("EX" in simple["of"], double["pick"], len(double["of"])) == (False, 13, 13)
    assert "stays hidden" in refusal(table, "poignee", cards=[*simple["of"][:9], "EX"]).en
    assert "exactly 10, 13 or 15" in refusal(table, "poignee", cards=simple["of"][:11]).en


def test_a_poignee_is_declined_by_playing():
    table = take(sit(sweeping_hand(), rules=["poignee"]), 0)
    play(table, "21T")
    for _ in range(3):
        play(table, legal(table)[0])
    assert [offer["type"] for offer in offers(table)] == ["play"]
    assert bonuses(play_out(table)) == []


def test_poignees_add_up_for_the_winners_whoever_showed_them():
    table = take(sit(dealt(run_of("12T", "21T"), run_of("2T", "11T"), "", ""), rules=["poignee"]), 2)
    for seat in (0, 1):
        table.act(seat, "poignee", cards=offers(table)[1]["cards"]["of"][-10:])
        play(table, legal(table)[0])
    result = play_out(table)
    assert [bonus for bonus in bonuses(result) if bonus[0] == "poignee"] == [("poignee", -20)] * 2


@pytest.mark.parametrize(
    ("taker", "announce", "points"), [(0, True, 400), (0, False, 200), (2, False, -200), (2, True, -200)]
)
def test_chelem(taker, announce, points):
    table = take(sit(sweeping_hand() | {"first": 1}, rules=["chelem"]), taker)
    assert offers(table) == [{"type": "chelem", "label": "Chelem", "announce": [False, True]}]
    table.act(taker, "chelem", announce=announce)
    assert turn(table) == (taker if announce else 1)
    result = play_out(table, highest)
    assert bonuses(result) == [("chelem", points)]
    assert result["value"] == (result["base"] + result["margin"]) * 4 + points


def all_but_one(taker, rules):
    table = take(sit(dealt(run_of("5T", "21T") + " 2S", "KS", "3S", "4S"), rules=rules), taker)
    if "chelem" in rules:
        table.act(taker, "chelem", announce=True)
    return play_out(play(table, "2S KS 3S 4S"), highest)


def test_a_missed_chelem_costs_200():
    assert bonuses(all_but_one(0, ["chelem"])) == [("chelem", -200)]


def test_petit_chelem_is_for_either_side_and_has_parameters():
    assert bonuses(all_but_one(0, ["petit-chelem"])) == [("petit_chelem", 100)]
    assert bonuses(all_but_one(1, ["petit-chelem"])) == [("petit_chelem", -100)]
    richer = all_but_one(0, [{"name": "petit-chelem", "params": {"points": 30, "multiplied": True}}])
    assert richer["value"] == all_but_one(0, [])["value"] + 120
    assert bonuses(play_out(take(sit(sweeping_hand(), rules=["petit-chelem"]), 0), highest)) == []


PIPS = run_of("1S", "10S") + " " + run_of("1H", "7H")


@pytest.mark.parametrize(("last", "allowed"), [("KS", True), ("2T", True), ("1T", False), ("EX", False)])
def test_misere(last, allowed):
    table = take(sit(dealt(f"{PIPS} {last}", "", "", ""), rules=["misere"]), 1)
    assert ("misere" in [offer["type"] for offer in offers(table)]) == allowed
    if allowed:
        table.act(0, "misere")
        result = play_out(table)
        value = result["value"]
        assert result["scores"] == [30 - value, 3 * value - 10, -value - 10, -value - 10]


def test_pousse():
    table = sit(dealt("", "", "", "", chien="2S 3S 4S 5S 6S 7S"), rules=["pousse"])
    assert [(bid["name"], bid["multiplier"]) for bid in table.view()["contracts"]] == [
        ("petite", 1), ("pousse", 2), ("garde", 3), ("garde_sans", 4), ("garde_contre", 6),
    ]  # fmt: skip
    take(table, 0, "pousse").act(0, "discard", cards=run_of("2S", "7S").split())
    assert play_out(table)["multiplier"] == 2
    assert "Ana bids Pousse." in table.sentences()
