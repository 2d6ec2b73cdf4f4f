"""Offers take what an author would naturally write, and a slip is told to the author."""

from enum import IntEnum, StrEnum

import pytest

from brelan import Refused, Text
from brelan._game.offers import MalformedOffer
from brelan.testing import PracticeTable
from tests.core.contract.games import stage


class Suit(StrEnum):
    HEARTS = "hearts"
    SPADES = "spades"


class Level(IntEnum):
    LOW = 1


class Card(str):
    __slots__ = ()


def offering(choice, **how):
    return PracticeTable(stage(on_offer=[{"type": "go", "with": choice}]), **how)


@pytest.mark.parametrize(
    ("choice", "right", "wrong"),
    [
        (list(Suit), "hearts", "clubs"),
        (list(Level), 1, True),
        (Suit.SPADES, "spades", "hearts"),
        ([Card("QS")], "QS", "QH"),
        ([(0, 1), (2, 3)], [2, 3], [1, 2]),
        ({"pick": 1, "of": list(Suit), "must": [Suit.SPADES]}, ["spades"], ["hearts"]),
    ],
)
def test_what_a_client_is_offered_is_accepted(choice, right, wrong):
    table = offering(choice)
    table.act(0, "go", **{"with": right})
    assert table.events(kind="acted")[0]["action"] == {"type": "go", "with": right}
    with pytest.raises(Refused, match="`with` must be") as refusal:
        table.act(0, "go", **{"with": wrong})
    assert "<" not in str(refusal.value)


@pytest.mark.parametrize(
    ("choice", "why"),
    [
        ({"pick": {"min": 1, "max": 3}, "of": ["a", "b"]}, "`pick` must be one whole number"),
        ({"pick": [1, 2], "of": ["a", "b"]}, "`pick` must be one whole number"),
        ({"pick": 1}, "`of` must be a list"),
        ({"pick": 1, "of": [["a"]]}, "`of` must be a list of words or numbers"),
        ({"pick": 1, "of": ["b"], "must": 1}, "`must` must be a list"),
        ({"min": 1}, "`min` and `max`"),
        ({"max": 3}, "has `pick`, `some`, `min`, `text` or `form`"),
        ({"text": "any"}, "`text` must be"),
        ([Text("Red", "Rouge")], "name them in `labels`"),
    ],
)
def test_a_malformed_offer_fails_the_authors_test_and_blames_no_player(choice, why, caplog):
    with pytest.raises(MalformedOffer, match=why):
        offering(choice)

    table = offering(choice, contain=True)
    with pytest.raises(Refused) as refusal:
        table.act(0, "go", **{"with": ["a"]})
    assert refusal.value.code == "plugin_failed"
    assert table.faults == ["The game failed (MalformedOffer). The server's log has the details."]
    assert why in caplog.text


def test_an_offer_needs_a_type():
    with pytest.raises(MalformedOffer, match="with a `type`"):
        PracticeTable(stage(on_offer=[{"kind": "go"}]))


CATCHES = [("2D", ["2H"]), ("7D", ["3S", "4C"]), ("7D", ["7H"])]


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("7D", "`catch` must be a list of 2 of 3S, 4C or a list of 1 of 7H, not ['2H']."),
        ("KS", "`card` must be '2D' or '7D', not 'KS'."),
    ],
)
def test_a_refusal_goes_by_all_the_offers_that_the_action_follows_furthest(card, words):
    offers = [{"type": "take", "card": held, "catch": {"pick": len(of), "of": of}} for held, of in CATCHES]
    with pytest.raises(Refused) as refusal:
        PracticeTable(stage(on_offer=offers)).act(0, "take", card=card, catch=["2H"])
    assert refusal.value.reason.en == words


def test_it_names_only_the_first_few_of_many():
    offers = [{"type": "bid", "points": points} for points in range(100)]
    with pytest.raises(Refused, match="must be 0 or 1 or 2 or 3 or 4 or 5 or …, not -1"):
        PracticeTable(stage(on_offer=offers)).act(0, "bid", points=-1)
