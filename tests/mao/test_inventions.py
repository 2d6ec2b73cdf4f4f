"""Going out, inventing a rule, having it called unfair, and the final reveal."""

from importlib.metadata import entry_points

import pytest
import trio

from brelan import Refused
from brelan.testing import PracticeTable
from brelan_clients import connect
from brelan_mao import Mao
from brelan_mao._builder import drafts
from tests.mao.tables import Table

HANDS = "5S | 6S 7S 2H | 3S 4S 3H | 9S 9H 9D"
AHOY = {"when": "play", "if": [{"rank": ["6"]}], "then": [{"say": "Ahoy", "fr": "Ohé"}]}
IN_EFFECT = "Une nouvelle règle prend effet"


def out(*rules, hands=HANDS, **options):
    return Table(hands, "2S", "new-rule", *rules, **{"hand_size": 3} | options).play(0, "5S")


def invented(rule, *rules, **options):
    table = out(*rules, **options)
    table.act(0, "invent", rule=rule)
    return table.say(0, IN_EFFECT)


def types(table, seat):
    return {offer["type"] for offer in table.view(seat)["actions"]}


def test_only_a_player_who_is_out_may_invent_and_only_with_new_rule():
    table = out()
    assert ("invent" in types(table, 0), "invent" in types(table, 1)) == (True, False)
    with pytest.raises(Refused, match="Only a player who has gone out"):
        table.act(1, "invent", rule=AHOY)
    assert "invent" not in types(Table(HANDS, "2S").play(0, "5S"), 0)


def test_a_built_rule_is_read_back_to_its_inventor_alone_and_binds_once_announced():
    table = out(hands="5S | 6S 7S | 6H 4S")
    sent = [len(table.updates(seat)) for seat in (1, None)]
    table.act(0, "preview", rule=AHOY)
    table.act(0, "browse")
    table.act(0, "invent", rule=AHOY)
    assert [len(table.updates(seat)) for seat in (1, None)] == sent
    (verdict,) = table.events(0, "invention", "fr")
    assert (verdict["accepted"], verdict["announce"]) == (True, IN_EFFECT)
    assert "Ohé" in verdict["sentence"] == table.events(0, "preview", "fr")[0]["sentence"]
    table.play(1, "6S").say(0, IN_EFFECT).play(2, "6H").after()
    assert (table.missed, table.counts[0], table.events(1, "rule_added")) == (
        [(2, "Ahoy")],
        3,
        [{"kind": "rule_added"}],
    )
    table.restart()
    assert "invent" not in types(table, 0)


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ({"when": "play", "then": [{"say": "Cleo is great"}]}, "cannot name a player"),
        ({"when": "play", "then": [{"take": 2}]}, "could block the game"),
        ({"when": "sneeze", "then": []}, "sneeze"),
        ({"pick": "spaids"}, "Did you mean 'spades'?"),
        ({"pick": "skip", "params": {"rank": 14}}, "at most 13"),
        ({"sealed": " "}, "one line"),
        ({"repeal": "match"}, "may not repeal"),
        ({"sealed": "x" * 9000}, "too long"),
        (7, ""),
    ],
)
def test_a_refused_rule_says_why_and_costs_nothing(rule, why):
    table = out()
    table.act(0, "invent", rule=rule)
    (verdict,) = table.events(0, "invention")
    assert not verdict["accepted"]
    assert why in verdict["why"]
    assert (table.say(0, IN_EFFECT).view()["out"], table.view(0)["inventions"]) == ([0], 1)


def test_a_rule_is_vetted_again_if_the_rules_changed_before_it_was_announced():
    def banning(colour):
        return {"when": "play", "if": [{"suit": [colour]}, {"hand": 0}], "then": [{"take": 1}]}

    table = out(hands="5S | 6S | 3S 4S | 9S 9H").play(1, "6S")
    table.act(0, "invent", rule=banning("red"))
    table.act(1, "invent", rule=banning("black"))
    table.say(0, IN_EFFECT).say(1, IN_EFFECT)
    assert [verdict["accepted"] for verdict in table.events(1, "invention")] == [True, False]
    assert (len(table.events(kind="rule_added")), table.view()["out"]) == (1, [1])


def test_an_invention_is_kept_until_it_is_used():
    table = out().do(0, "return")
    assert (table.counts[0], table.view(0)["inventions"], table.events(kind="rule_added")) == (3, 1, [])


def test_a_redeal_waits_for_the_inventor_but_not_for_ever_and_speech_is_free_meanwhile():
    table = out("silence", "swearing", after_mao="redeal").say(1, "damn, well played").after(119)
    assert (table.view()["phase"], table.penalties) == ("between_deals", [])
    assert table.after(1).counts == [3, 3, 3, 3]
    assert invented({"sealed": "No sighing."}, after_mao="redeal").view()["phase"] == "playing"


@pytest.mark.parametrize(("person", "earned"), [({"type": "draw"}, 0), ({"type": "play", "card": "5S"}, 1)])
def test_for_beginners_bots_invent_nothing_until_a_person_has_gone_out(person, earned):
    deal = {"hands": [["5S"], ["5H"], ["3H"], ["3D"]], "top": "5D"}
    table = PracticeTable("mao", 1, bots=[None] * 3, preset="beginner", deal=deal)
    table.act(0, person | {"say": "five of spades, Mao"})
    table.act(1, "play", card="5H", say="Mao")
    assert (1 in table.view()["out"], len(table.events(1, "may_invent"))) == (True, earned)


def test_picking_tells_nothing_of_what_is_in_force():
    tables = [out(*rules) for rules in ([], ["two-draws-two"], ["play-again"])]
    for table in tables:
        table.act(0, "browse")
        assert len(table.view(0)["catalogue"]) >= 47
        table.act(0, "invent", rule={"pick": "two-draws-two"})
        table.say(0, IN_EFFECT)
        assert {"two-draws-two", "play-again"} & {rule.name for rule in table.game.table.rules} == {
            "two-draws-two"
        }
    for seat in (0, 1, None):
        assert tables[0].updates(seat) == tables[1].updates(seat) == tables[2].updates(seat)


def test_a_sealed_rule_is_enforced_by_hand_and_can_be_appealed():
    table = invented({"sealed": "Ben may not win."}, hands="5S | 6S 7S | 3S 4S")
    table.act(0, "penalise", seat=1, text="Winning!")
    assert (table.events(2, "penalty")[0]["call"], table.counts[1]) == ("Winning!", 3)
    table.accuse(1, 0, "unfair")
    assert table.view(2)["judging"] == "Ben may not win."
    table.act(2, "vote", guilty=True)
    assert (table.counts, "penalise" in types(table, 0)) == ([4, 2, 2], False)
    assert "may not win" not in str([table.updates(1), table.updates(None)])


@pytest.mark.parametrize(("guilty", "penalties"), [(True, [(0, "unfair")]), (False, [(1, "forgot-to-say")])])
def test_a_rule_called_unfair_is_shown_to_one_player_who_decides(guilty, penalties):
    table = invented(AHOY).accuse(1, 0, "unfair")
    (judge,) = [seat for seat in (0, 1, 2, 3, None) if table.events(seat, "rule_shown")]
    assert judge in (2, 3)
    table.act(judge, "vote", guilty=guilty)
    assert table.play(1, "6S").after().penalties == penalties


@pytest.mark.parametrize("rule", [AHOY, {"sealed": "Ahoy on a six"}])
def test_whoever_sits_in_for_an_inventor_gets_their_hand_but_not_their_rule(rule):
    table = invented(rule)
    own = table.view(0)
    table.leave(0)
    table.take_over(0, "Spy")
    table.restart()
    assert table.view(0)["hand"] == own["hand"]
    assert "Ahoy" not in str(table.updates(0))
    assert "penalise" not in types(table, 0)
    table.come_back(0)
    assert (table.view(0)["my_rules"], table.view(0)["actions"]) == (own["my_rules"], own["actions"])


def test_the_end_reveals_every_rule_its_inventor_and_whom_it_caught_and_exports_it():
    table = invented(AHOY, "knar").play(1, "6S").after().play(3, "9S")
    table.unload_rule("knar")
    table.close()
    rules = {rule["name"]: rule for rule in table.events(kind="reveal")[0]["rules"]}
    assert list(rules) == ["match", "turn", "new-rule", "knar", "invention-1"]
    assert table.view(2)["reveal"] == list(rules.values())
    assert (rules["turn"]["caught"], rules["knar"]["in_force"]) == ([{"seat": 3, "count": 1}], False)
    invention = rules["invention-1"]
    assert (invention["author"], invention["caught"]) == (0, [{"seat": 1, "count": 1}])
    assert table.sentences(2, "fr")[-2].endswith("Inventée par Ana. Elle a piégé Ben ×1.")
    assert Mao.parse_rule(invention["file"]) == AHOY


async def test_over_tcp_the_next_to_break_an_invented_rule_is_penalised_and_was_never_sent_it(server):
    deal = {"hands": [["5C"], ["6C", "7D", "2H"], ["3S", "4S"]], "top": "2C"}
    with trio.fail_after(60):
        async with (
            connect(server.url, name="Ana") as ana,
            connect(server.url, name="Ben", text=True) as ben,
            connect(server.url, name="Cleo") as cleo,
        ):
            table = await ana.create("mao", options={"deal": deal, "turn_seconds": 0})
            for client in (ana, ben, cleo):
                await client.join(table["table"])
            await ana.request("start", **table)
            await ana.act({"type": "play", "card": "5C", "say": "Mao"})
            await ana.act({"type": "invent", "rule": AHOY})
            verdict = await ana.next_event("invention")
            await ana.chat("A new rule is in effect")
            await ben.until(lambda view: view["counts"][0] == 7)
            await ben.act({"type": "play", "card": "6C"})
            before = str([list(ben.events), ben.view])
            await ben.act({"type": "draw"})  # moving again misses the duty, with no wait for its grace
            penalty = await ben.next_event("penalty")

    assert verdict["accepted"]
    assert (penalty["seat"], penalty["call"]) == (1, "Failure to say Ahoy!")
    assert "rule_added" in before
    assert "Ahoy" not in before
    assert verdict["sentence"] not in str([before, penalty, list(ben.events), ben.view])


def test_the_names_that_stored_tables_hold_still_lead_to_their_code():
    assert Mao.moved_jobs["brelan_mao._engine.drafts:vet"] is drafts.vet
    assert (drafts.vet.__module__, drafts.vet.__qualname__) == ("brelan_mao._builder.drafts", "vet")
    bundled = [e for e in entry_points(group="brelan.rules.mao") if e.value.startswith("brelan_mao.")]
    assert [e.value for e in bundled] == [f"brelan_mao.rules.{e.name.replace('-', '_')}" for e in bundled]
