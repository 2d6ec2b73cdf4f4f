"""Rules that come, go and fail at a running table."""

import ast
from pathlib import Path

import pytest

import brelan_tarot
from brelan_tarot import (
    PACK,
    Amend,
    Bonus,
    Contract,
    Declaration,
    Forbid,
    Payment,
    Redeal,
    Remember,
    Win,
    hookimpl,
)
from tests.tarot.tables import dealt, legal, offers, play_out, sit, sweeping_hand, take, turn

PACKAGE = Path(brelan_tarot.__file__).parent


def rule(hook, answer):
    return type("Faulty", (), {hook: staticmethod(hookimpl(lambda: answer()))})


def test_a_rule_binds_from_the_next_deal():
    table = sit(players=4, options={"deals": 3})
    table.load_rule("pousse")
    assert "pousse" not in offers(table)[0]["contract"]
    assert (table.view()["rules"], table.view()["next_rules"]) == ([], ["pousse"])
    play_out(take(table, 0))
    table.unload_rule("pousse")
    assert "pousse" in offers(table)[0]["contract"]
    play_out(take(table, 0))
    assert "pousse" not in offers(table)[0]["contract"]


def test_a_poignee_loaded_in_mid_deal_is_offered_in_the_next():
    table = take(sit(sweeping_hand(), options={"deals": 2}), 0)
    table.load_rule("poignee")
    assert [offer["type"] for offer in offers(table)] == ["play"]
    play_out(table)
    while sum(card[-1] == "T" for card in table.game.deal.hands[turn(table)]) < 10:
        take(table, None)
    assert offers(take(table, 0))[1]["type"] == "poignee"


def test_a_poignee_still_pays_if_its_rule_is_unloaded_in_mid_deal():
    table = take(sit(sweeping_hand(), rules=["poignee"]), 0)
    table.act(0, "poignee", cards=table.view(0)["hand"][:10])
    table.unload_rule("poignee")
    table.restart()
    assert [bonus["name"] for bonus in play_out(table)["bonuses"]] == ["poignee"]


@pytest.mark.parametrize("pause", [0, 2])
@pytest.mark.parametrize(
    ("hook", "answer"),
    [
        ("before_lead", lambda: 1 / 0),
        ("before_first_card", lambda: Declaration("show", "Show", 78, PACK)),
        ("before_card", lambda: Forbid(["AS"], "No.")),
        ("trick_ended", lambda: Win(7)),
        ("trick_ended", lambda: Remember(cards={1, 2})),
        ("deal_ended", lambda: Bonus("half", "Half", 0.5)),
        ("deal_ended", lambda: Payment("tip", "Tip", -1, 10)),
        ("deal_ended", lambda: "ten points"),
    ],
)
def test_a_rule_that_fails_voids_the_deal(hook, answer, pause):
    table = sit(bots=["easy"] * 3, rules=[rule(hook, answer)], options={"pause_seconds": pause}, contain=True)
    assert table.run()
    assert [e["why"] for e in table.events(None, "redeal") if e["reason"] != "passed"] == [
        "The rule faulty failed"
    ]
    assert (len(table.faults), table.view()["rules"], len(table.events(None, "scored"))) == (1, [], 1)


@pytest.mark.parametrize(
    "faulty",
    [
        rule("before_deal", lambda: Contract("pass", "Pass", 1)),
        rule("before_deal", lambda: Amend(targets=[40])),
        rule("hand_dealt", lambda: Redeal("Never good enough")),
    ],
)
def test_a_new_rule_that_fails_as_it_binds_spares_the_deal_before(faulty):
    table = take(sit(players=4, options={"deals": 2}, contain=True), 0)
    table.load_rule(faulty)
    play_out(table)
    assert (len(table.faults), len(table.view()["sheet"]), table.view()["phase"]) == (1, 1, "bidding")
    assert not table.events(None, "redeal")


def test_a_ban_on_every_card_is_ignored():
    table = take(sit(dealt("", "", "", ""), rules=[rule("before_card", lambda: Forbid(PACK, "No."))]), 0)
    assert legal(table) == table.view(0)["hand"]


def test_a_rule_can_amend_the_count():
    amend = rule("before_deal", lambda: Amend(targets=[60, 55, 50, 45], base=10, petit_au_bout=5))
    result = play_out(take(sit(sweeping_hand("1T"), rules=[amend]), 0), lambda cards: cards[-1])
    assert result["sum"].en == "(10 + 37 + 5 Petit au bout) × 4 = 208"


def test_what_a_rule_remembers_outlives_a_restart():
    class Rising:
        @hookimpl
        def deal_ended(self, memory):
            stake = memory.get("stake", 0) + 5
            return [Bonus("stake", "Stake", stake), Remember(stake=stake)]

    table = sit(players=4, rules=[Rising], options={"deals": 2})
    play_out(take(table, 0))
    table.restart()
    assert play_out(take(table, 0))["bonuses"][-1]["points"] == 10


def test_the_engine_names_no_rule_and_the_rules_use_public_names_only():
    engine = " ".join(file.read_text("utf-8") for file in PACKAGE.glob("_*.py") if file.name != "_options.py")
    files = list(PACKAGE.glob("rules/[a-z]*.py"))
    assert len(files) == 9
    for file in files:
        assert file.stem not in engine
        assert file.stem.replace("_", "-") not in engine
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("brelan_tarot"):
                assert {alias.name for alias in node.names} <= set(brelan_tarot.__all__)
