"""Figures and whole deals that others have published. The files are read in place, if they are there."""

import json
from pathlib import Path

import pytest

from brelan import Text, find_rule, open_rules
from brelan_tarot import TRUMPS, Count, Declared, Ruleset, Trick, _house_rules, _scoring
from brelan_tarot._deal import DealState
from tests.tarot.tables import offers, play, sit, take, turn

CASES = Path(__file__).parents[3] / "shared" / "cases"
POIGNEES = {"simple": 0, "double": 1, "triple": 2}
SIZES = {3: (13, 15, 18), 4: (10, 13, 15), 5: (8, 10, 13)}


def cases(name):
    if not (CASES / name).exists():
        return [pytest.param(None, marks=pytest.mark.skip(reason=f"{name} is absent"))]
    return json.loads((CASES / name).read_text("utf-8"))


def value(players, contract, bouts, points, petit_au_bout=None, poignees=(), chelem=None, **_):
    """What the game and its rules make of a count."""
    ruleset = Ruleset(players)
    deal = DealState(ruleset, hands=[[]] * players, taker=0, contract=ruleset.contract(contract))
    deal.tricks = [Trick(0, (), 0), Trick(0, (), 0 if chelem else 1)]
    deal.declared = [Declared(0, "poignee", Text(p), TRUMPS[: SIZES[players][POIGNEES[p]]]) for p in poignees]
    if chelem:
        assert chelem == "announced_made"
        deal.declared.append(Declared(0, "chelem", Text("Chelem")))
    rules = open_rules("tarot", [find_rule("tarot", "poignee"), find_rule("tarot", "chelem")])
    count = Count(int(2 * points), bouts, ruleset.targets[bouts], petit_au_bout)
    return _scoring.score(deal, count, _house_rules.extras(rules, deal, count))["value"]


@pytest.mark.parametrize("case", cases("tarot-scores.json"))
def test_a_published_score_is_reproduced(case):
    assert value(**case) == case["value"]


def test_an_exact_target_keeps_the_poignee():
    assert value(4, "petite", 2, 41, poignees=["simple"]) == 45


def test_the_poignee_goes_to_the_side_that_wins():
    assert value(4, "petite", 2, 40, poignees=["simple"]) == -46


def test_a_made_contract_can_cost_the_taker():
    ruleset = Ruleset(4)
    deal = DealState(ruleset, hands=[[]] * 4, taker=0, contract=ruleset.contract("petite"))
    deal.tricks, deal.declared = [Trick(0, (), 0), Trick(0, (), 1)], [Declared(0, "chelem", Text("Chelem"))]
    count = Count(82, 2, 41)
    extras = _house_rules.extras(open_rules("tarot", [find_rule("tarot", "chelem")]), deal, count)
    result = _scoring.score(deal, count, extras)
    assert (result["made"], result["scores"]) == (True, [-525, 175, 175, 175])


@pytest.mark.parametrize("case", cases("tarot-deals.json"))
def test_a_published_deal_replays_to_its_result(case):
    taker = case["taker"]
    deal = {"hands": case["hands_after_discard"], "chien": case["aside"], "first": case["first_lead"]}
    table = take(sit(deal, preset="fft"), taker, case["contract"])
    if case["called"]:
        table.act(taker, "call", card=case["called"])
    if case["contract"] in ("petite", "garde"):
        table.act(taker, "discard", cards=case["aside"])
    table.act(taker, "chelem", announce=case["chelem_announced"])
    to_show = [SIZES[case["players"]][POIGNEES[name]] for name in case["poignees"]]
    for card in case["tricks"][0]:
        for offer in offers(table)[1:]:
            if (size := offer["cards"]["pick"]) in to_show:
                table.act(turn(table), "poignee", cards=offer["cards"]["of"][:size])
                to_show.remove(size)
        play(table, card)
    for trick in case["tricks"][1:]:
        play(table, " ".join(trick))
    [scored] = table.events(None, "scored")
    assert not to_show
    assert {key: scored[key] for key in case["published"]} == case["published"]
    assert scored["partner"] == case["partner"]
