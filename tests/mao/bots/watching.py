"""Tables with bots at them, and what was seen there."""

from brelan import RuleSpec
from brelan.testing import PracticeTable


def among_bots(*bots, rules=(), preset="classic", seed=0, **options):
    options = {"bots_invent": "never"} | options
    return PracticeTable("mao", bots=bots, preset=preset, rules=rules, options=options, seed=seed)


def with_a_person(hands, top, *bots, rules=(), preset="classic", stock="KD KC QD QC JD JC 10D", **options):
    """The first hands are people's, and seat 0 moves first."""
    deal = {"hands": [hand.split() for hand in hands.split("|")], "top": top, "stock": stock.split()}
    table = PracticeTable(
        "mao", bots=bots or ["leader"], preset=preset, rules=rules, deal=deal, options=options
    )

    table.wait(0)  # the bots look at the deal
    return table


def built(name, condition, outcome, **more):
    return RuleSpec(name, data={"when": "play", "if": [condition], "then": [outcome], **more})


def deeds(table, seat, kind):
    return [event for event in table.events(kind=kind) if event["seat"] == seat]


def lines(table, seat):
    return [event["words"] for event in deeds(table, seat, "said")]


def penalties(table, seat=None):
    return [event["reason"] for event in table.events(kind="penalty") if seat in (None, event["seat"])]


def play_on(table, moves):
    goal = table.game.moves + moves
    assert table.run(lambda: table.game.moves >= goal)
