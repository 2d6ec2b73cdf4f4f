"""What the reference promises of offers, sentences and the practice table."""

from random import Random

import pytest
from attrs import define
from hypothesis import given, settings
from hypothesis import strategies as st

from brelan import Game, Refused, RuleFault, Text, hookimpl
from brelan._game.offers import fill, match
from brelan.cards import PACK
from brelan.testing import PracticeTable
from tests.support.snap import Snap

cards = st.lists(st.sampled_from(PACK[:5]), min_size=1, max_size=6)
picks = cards.flatmap(
    lambda of: st.integers(0, len(of)).map(lambda n: {"pick": n, "of": of, "must": of[: n // 2]})
)
ranges = st.integers(-3, 3).map(lambda low: {"min": low, "max": low + 2})


@settings(derandomize=True, max_examples=60, database=None, deadline=None)
@given(st.dictionaries(st.sampled_from("abc"), cards | picks | ranges | st.booleans()), st.integers())
def test_any_way_of_filling_in_an_offer_fits_it(choices, seed):
    offer = {"type": "move", "label": "Move", **choices}
    action = fill(offer, Random(seed))
    assert match([offer], action | {"extra": 1}) == action


@pytest.mark.parametrize(
    ("choice", "value"),
    [
        ([0, 1], True),
        ({"min": 0, "max": 2}, 1.0),
        ({"min": 0, "max": 2}, 3),
        ({"pick": 2, "of": ["AS", "2S"]}, ["AS", "AS"]),
        ({"pick": 1, "of": ["AS", "2S"], "must": ["2S"]}, ["AS"]),
        ({"pick": 1, "of": ["AS"]}, [["AS"]]),
        ({"text": 3}, "four"),
        ({"text": 9}, "a\x1b[2J"),
        ({"form": {}}, None),
    ],
)
def test_a_value_that_is_not_on_offer_never_reaches_the_game(choice, value):
    assert match([{"type": "move", "it": choice}], {"type": "move", "it": value}) is None


def divide(number):
    return 6 // number


@define
class Sums(Game):
    title = Text("Sums", "Calculs")
    seats = (2, 2)
    labels = {"sum": Text("a sum", "un calcul")}
    texts = {
        "began": Text("{who:seat}: {what:label}, {cards}.", "{who:seat} : {what:label}, {cards}."),
        "result": Text("{missing}", "{missing}"),
    }

    def start(self):
        self.table.emit("began", who=1, what="sum", cards=["QS", "red 7"])
        self.table.turn.give(0)

    def offers(self, seat):
        return [{"type": "divide", "by": [0, 2]}]

    def act(self, seat, action):
        self.table.start_job("sum", divide, action["by"])

    def job_done(self, name, result):
        self.table.emit("result", to=0, value=result)


def test_a_sentence_names_players_cards_and_labels_in_the_readers_language():
    table = PracticeTable(Sums, ["Ana", "{what}"])
    assert table.sentences(0)[-1] == "{what}: a sum, queen of spades, red 7."
    assert table.sentences(0, "fr")[-1] == "{what} : un calcul, dame de pique, red 7."


def test_a_jobs_result_comes_back_and_a_failing_sentence_is_spelt_out():
    table = PracticeTable(Sums)
    table.act(0, "divide", by=2)
    assert table.sentences(0)[-1] == "[result] value=3"
    assert table.events(1, "result") == table.events(None, "result") == []


def test_a_failing_job_reaches_the_test_unless_it_is_contained():
    with pytest.raises(ZeroDivisionError):
        PracticeTable(Sums).act(0, "divide", by=0)
    table = PracticeTable(Sums, contain=True)
    table.act(0, "divide", by=0)
    assert table.events(0, "result")[0]["value"] is None


class Clumsy:
    @hookimpl
    def card_played(self):
        raise KeyError


def test_a_failing_rule_reaches_the_test_unless_it_is_contained():
    settings = {"rules": [Clumsy], "deal": {"hands": [["AS", "2S"], ["3S"]]}}
    with pytest.raises(RuleFault, match="clumsy"):
        PracticeTable(Snap, **settings).act(0, "play", card="AS")
    table = PracticeTable(Snap, contain=True, **settings)
    table.act(0, "play", card="AS")
    assert table.view()["counts"] == [1, 1]
    assert "'clumsy' raised in card_played" in table.faults[0]


def test_a_rule_that_one_test_brings_is_unknown_to_the_next():
    PracticeTable(Snap, rules=[Clumsy])
    with pytest.raises(Refused, match="no rule 'clumsy'"):
        PracticeTable(Snap, rules=["clumsy"])


@pytest.mark.parametrize("mistake", [{"rules": "skip"}, {"bots": "leader"}, {"bots": 2}])
def test_a_name_in_place_of_a_list_is_explained(mistake):
    with pytest.raises(TypeError, match="is a list of names"):
        PracticeTable("mao", **mistake)


def test_a_rule_that_is_loaded_again_keeps_its_parameters():
    table = PracticeTable("mao", rules=[{"name": "skip", "params": {"rank": 5}}])
    table.load_rule("skip")
    assert table.game.table.rules["skip"].params.rank == 5
    table.load_rule("skip", rank=1)
    assert table.game.table.rules["skip"].params.rank == 1
