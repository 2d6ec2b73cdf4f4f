from random import Random

import pytest
from attrs import evolve

from brelan import Bot
from brelan_mao import Mao
from brelan_mao._builder.rehearsal import best_move
from tests.mao.bots.watching import among_bots, built, deeds, lines, penalties, play_on, with_a_person

ZORBLAX = built("zorblax", {"suit": ["clubs"]}, {"say": "Zorblax"})


@pytest.mark.long
def test_the_learner_is_told_no_rule_and_makes_mistakes_until_it_has_learnt(monkeypatch):
    told, learner = [], Mao.bots["learner"]

    def think(mind, sight):
        told.extend(sight.rules)
        return learner.think(mind, sight)

    monkeypatch.setitem(Mao.bots, "learner", Bot(think, learner.title, learner.knows_rules))
    table = among_bots("leader", "leader", "leader", "learner", rules=[ZORBLAX], seed=1)
    play_on(table, 120)
    early = len(penalties(table, 3))
    play_on(table, 100)
    before, said = len(penalties(table, 3)), len(lines(table, 3))
    play_on(table, 120)
    assert told == []
    assert early >= 5
    assert len(penalties(table, 3)) - before <= early / 3
    late = " ".join(lines(table, 3)[said:])
    assert all(words in late for words in ("Zorblax", "Knar", "of spades"))


@pytest.mark.parametrize(
    "rule",
    [
        ZORBLAX,
        built("gesture", {"same": "colour"}, {"do": "hop"}, who="next"),
        built("reverse", {"suit": ["hearts"]}, {"reverse": True}),
        built("forbid", {"rank": ["face"]}, {"forbid": True}),
    ],
    ids=lambda rule: rule.name,
)
def test_the_learner_takes_up_a_rule_that_is_added_late(rule):
    table = among_bots("leader", "leader", "learner", preset="bare", rules=["slow-play", "silence"])
    play_on(table, 60)
    assert penalties(table) == []
    table.load_rule(rule)
    play_on(table, 90)
    before = len(penalties(table))
    play_on(table, 70)
    assert rule.name in table.game.caught or rule.name != "forbid"
    assert len(penalties(table)) - before <= 1


def test_the_learner_drops_a_rule_that_is_taken_away():
    table = among_bots("leader", "leader", "learner", preset="bare", rules=["silence", ZORBLAX])
    play_on(table, 90)
    assert "Zorblax" in lines(table, 2)
    table.unload_rule("zorblax")
    play_on(table, 50)
    said = len(lines(table, 2))
    play_on(table, 70)
    assert len(lines(table, 2)) == said


def person_plays(table, moves, random):
    """Seat 0 is a person who knows every rule."""
    goal = table.game.moves + moves
    while table.game.moves < goal:
        table.run(lambda: 0 in table.game.table.turn and not table.game.duties, seconds=30)
        if table.game.chairs[0].out:
            table.act(0, "do", gesture="return")
        elif 0 in table.game.table.turn:
            table.act(0, best_move(table.game, 0, random))
            for duty in [duty for duty in table.game.duties if duty.seat == 0]:
                table.act(0, "say", text=duty.phrase.en)


def test_the_leader_is_not_told_a_players_invention_and_learns_it():
    table = with_a_person(
        "3C | 6C 9C 4D 5D 6D 3H | 6H 9H 4H 5H 3D 4C", "5C", "leader", "leader", bots_invent="never"
    )
    table.act(0, "play", card="3C", say="Mao")
    table.act(0, "invent", rule=ZORBLAX.data)
    table.act(0, "say", text="A new rule is in effect")
    person_plays(table, 70, Random(0))
    early = [event.get("phrase") for event in table.events(kind="penalty")]
    said = len(lines(table, 1) + lines(table, 2))
    person_plays(table, 60, Random(1))
    assert "Zorblax" in early
    assert len(penalties(table)) == len(early)
    assert len(lines(table, 1) + lines(table, 2)) > said
    assert any("Zorblax" in line for line in lines(table, 1))


def test_a_learner_does_not_repeat_a_persons_chatter():
    table = with_a_person("3C 4C 5C | 6C 9C 3C 4C", "5C", "learner", preset="bare", show_turn=True)
    for card in ("3C", "4C"):
        table.act(0, "play", card=card, say="" if card == "4C" else "you are slow")
        table.wait(5)
    assert len(deeds(table, 1, "played")) == 2
    assert lines(table, 1) == []


def test_learners_with_no_clock_and_nobody_to_copy_keep_the_game_going():
    table = among_bots("learner", "learner", "learner", turn_seconds=0)
    play_on(table, 50)
    assert "out-of-turn" in penalties(table)


def test_a_learner_takes_a_persons_phrase_in_another_language_for_the_same_one():
    rule = built("hello", {"suit": ["clubs"]}, {"say": "Hello", "fr": "Bonjour"})
    table = among_bots("leader", "learner", preset="bare", rules=["silence", rule])
    play_on(table, 60)
    seat, before, said = table.join(), len(penalties(table)), len(lines(table, 1))
    for turn in range(40):
        assert table.run(lambda: seat in table.game.table.turn)
        action = best_move(table.game, seat, Random(turn))
        table.act(seat, action | {"say": "bonjour" if action.get("card", "").endswith("C") else ""})
    assert lines(table, seat).count("bonjour") > 3
    assert set(lines(table, 1)[said:]) == {"Hello"}
    assert len(penalties(table)) == before


def test_at_a_french_table_a_leader_does_not_call_a_gesture_that_it_knows_in_english():
    knock = built("knock", {"suit": ["clubs", "spades"]}, {"do": "knock", "fr": "toc toc"})
    options = {"referee": "players", "language": "fr", "bots_invent": "never"}
    table = among_bots("leader", "leader", "leader", rules=[evolve(knock, author=0)], **options)
    table.run(lambda: table.events(kind="penalty"))
    play_on(table, 80)
    assert deeds(table, 1, "did")
    assert table.events(kind="dismissed") == []


def test_the_leader_calls_an_omission_under_an_invention_that_it_has_learnt():
    hands = "3C | 6C 9C 4D 5D 6D 3H | 6H 9H 4H 5H 3D 4C"
    options = {"referee": "players", "bots_invent": "never", "call_seconds": 5}
    table = with_a_person(hands, "5C", "leader", "leader", preset="bare", rules=["new-rule"], **options)
    table.act(0, "play", card="3C")
    assert table.run(lambda: table.game.chairs[0].out)
    table.act(0, "invent", rule=built("", {"suit": ["black"]}, {"say": "Zorblax"}).data)
    table.act(0, "say", text="A new rule is in effect")
    random = Random(5)
    for _ in range(400):
        game = table.game
        if missed := [fault.seat for fault in game.faults if fault.seat and game.now < fault.until]:
            table.act(0, "accuse", seat=missed[0], reason="forgot-to-say", text="Zorblax")
        elif game.chairs[0].out:
            table.act(0, "do", gesture="return")
        elif 0 in game.table.turn:
            table.act(0, best_move(game, 0, random))
            if any(duty.seat == 0 for duty in table.game.duties):
                if game.moves > 80:
                    break
                table.act(0, "say", text="Zorblax")
        else:
            table.wait(2)
    assert deeds(table, 0, "penalty") == []
    table.wait(12)
    assert [event["phrase"] for event in deeds(table, 0, "penalty")] == ["Zorblax"]
