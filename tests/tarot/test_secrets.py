"""What a seat is sent depends on nothing that is hidden from it."""

import re
from random import Random

import pytest

from brelan_tarot import PACK
from tests.tarot.tables import any_move, dealt, sit, take


def cards_named(updates):
    return set(re.findall(r"'(\w{2,3})'", repr(updates))) & set(PACK)


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("contract", ["garde", "garde_sans", "garde_contre"])
def test_no_hidden_card_is_named_before_the_score(players, contract):
    deal, random = dealt(*[""] * players, seed=players), Random(contract)
    table = take(sit(deal, rules=["secret-partner", "poignee", "misere"]), 1, contract)
    shown = set(deal["chien"] if contract == "garde" else ())
    seen = {seat: set(hand) for seat, hand in enumerate(deal["hands"])} | {None: set()}
    seen[1] |= {"KS", "KH", "KD", "KC"} if players == 5 else set()  # on offer to be called
    read = dict.fromkeys(seen, 0)
    while not table.finished:
        for viewer, own in seen.items():
            updates = table.updates(viewer, start=read[viewer])
            read[viewer] += len(updates)
            assert cards_named(updates) <= own | shown
            assert cards_named(updates).isdisjoint(table.game.secrets(viewer))
        seat, action = any_move(table, random)
        named = cards_named(action)
        shown |= {card for card in named if card[-1] == "T"} if action["type"] == "discard" else named
        table.act(seat, action)
    assert set(table.game.deal.aside) <= cards_named(table.updates(None)[-1])


def test_the_discard_changes_nothing_that_the_others_are_sent():
    tables = [take(sit(dealt("2S 3S 4S", "", "", "", "", chien="2H 3H 4H")), 0, "garde") for _ in range(2)]
    tables[0].act(0, "discard", cards=["2S", "3S", "4S"])
    tables[1].act(0, "discard", cards=["2H", "3H", "4H"])
    assert all(tables[0].updates(seat) == tables[1].updates(seat) for seat in (None, 1, 2, 3, 4))


@pytest.mark.parametrize("place", [0, 2, "chien"], ids=["taker", "defender", "chien"])
def test_nothing_depends_on_who_the_partner_is_until_the_called_card_shows(place):
    """Two tables play the same moves. The called king is with seat 1 at one, and elsewhere at the other."""
    longest = 0
    for seed in range(8):
        one = dealt(
            "2H" * (place == 0), "KH", "2H" * (place == 2), "", "", chien="2H" * (place == "chien"), seed=seed
        )
        swap = {"KH": "2H", "2H": "KH"}
        *hands, chien = ([swap.get(card, card) for card in cards] for cards in (*one["hands"], one["chien"]))
        other = {"hands": hands, "chien": chien}
        tables = [take(sit(deal, rules=["secret-partner", "excuse-last-trick"]), 0) for deal in (one, other)]
        for table in tables:
            table.act(0, "call", card="KH")
        random, moves = Random(seed), 0
        for _ in range(300):
            seat, action = any_move(tables[0], random)
            if action["card"] not in swap:
                moves += 1
                for table in tables:
                    table.act(seat, action)
        for viewer in {None, 0, 2, 3, 4} - {place}:
            assert tables[0].updates(viewer) == tables[1].updates(viewer)
        longest = max(longest, moves)
    assert longest > 40
