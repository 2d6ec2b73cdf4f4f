import pickle
from random import Random

import attrs
import pytest

from brelan.testing import PracticeTable
from brelan_mao import Mao
from brelan_mao._bots.induction import Notebook
from tests.mao.bots.watching import among_bots, built, deeds, penalties, play_on


def wrap(monkeypatch, change):
    for level, bot in Mao.bots.items():

        def think(mind, sight, bot=bot):
            return bot.think(*change(mind, sight))

        monkeypatch.setitem(Mao.bots, level, attrs.evolve(bot, think=think))


def test_a_memory_that_is_pickled_between_thoughts_plays_the_same_game(monkeypatch):
    def game():
        table = among_bots("leader", "learner", "leader", referee="players", rules=["beatles"])
        play_on(table, 40)
        return table.events()

    unpickled = game()
    wrap(monkeypatch, lambda mind, sight: (pickle.loads(pickle.dumps(mind)), sight))
    assert game() == unpickled


def test_after_a_restart_the_leader_finds_its_place_and_the_learner_its_lessons():
    table = among_bots("leader", "leader", "learner", preset="basic", rules=["knar", "spades", "reverse"])
    play_on(table, 120)
    learning = len(penalties(table, 2))
    table.restart()
    play_on(table, 50)
    assert len(penalties(table)) == len(penalties(table, 2))
    assert len(penalties(table, 2)) - learning <= 1 < learning


def saying(words):
    return built("phrase", {"players": 2, "or": "more"}, {"say": words})


def load(table):
    table.load_rule(saying("Bravo"))


def replace(table):
    table.load_rule(saying("Olé"))
    play_on(table, 6)
    table.load_rule(saying("Bravo"))


def load_after_another_came_and_went(table):
    table.load_rule("knar")
    table.unload_rule("knar")
    play_on(table, 3)
    load(table)


def sit_a_leader_down(table):
    table.add_bot()


@pytest.mark.parametrize("change", [load, replace, load_after_another_came_and_went])
@pytest.mark.parametrize("read_the_past", [PracticeTable.restart, sit_a_leader_down])
def test_a_leader_owes_nothing_for_cards_laid_before_a_rule_came(change, read_the_past):
    table = among_bots("leader", "leader", "leader", preset="bare")
    play_on(table, 6)
    change(table)
    earlier = len(table.events())
    read_the_past(table)
    play_on(table, 6)
    since = [event["kind"] for event in table.events()[earlier:]]
    assert since.index("played") < since.index("said")
    assert penalties(table) == []


def test_after_a_restart_a_leader_counts_from_when_the_rule_came():
    counting = built("count", {"players": 2, "or": "more"}, {"add": 1}, also=[
        {"when": "play", "if": [{"players": 2, "or": "more"}], "then": [{"say": "Number {counter}"}]}
    ])  # fmt: skip
    table = among_bots("leader", "leader", "leader", preset="bare", hand_size=13)
    play_on(table, 6)
    table.load_rule(counting)
    play_on(table, 4)
    table.restart()
    earlier = len(table.events(kind="said"))
    play_on(table, 8)
    assert len(table.events(kind="said")) > earlier
    assert penalties(table) == []


def test_a_leader_needs_only_the_last_events_of_a_long_deal(monkeypatch):
    table = among_bots("leader", "leader", "leader", "leader")
    play_on(table, 30)
    wrap(
        monkeypatch,
        lambda mind, sight: (mind, sight if mind else attrs.evolve(sight, events=sight.events[-25:])),
    )
    table.restart()
    play_on(table, 40)
    assert penalties(table) == []


def test_a_leader_that_sits_down_in_mid_deal_says_what_a_newcomer_must():
    table = among_bots("leader", "leader", "leader")
    play_on(table, 25)
    seat = table.add_bot()
    play_on(table, 25)
    assert deeds(table, seat, "said")[0]["words"] == "A new player is in effect"
    assert penalties(table) == []


def test_a_notebook_stays_small_whatever_is_said():
    notebook, random, sizes = Notebook(), Random(0), []
    for occasion in range(6000):
        number = notebook.note({f"rank {random.randrange(13)}": 3, f"seat {occasion // 50}": 8})
        notebook.mark(number, f"remark {occasion}")
        notebook.blur(number, f"remark {occasion}")
        if occasion % 1024 == 1023:
            sizes.append(len(pickle.dumps(notebook)))
    assert max(sizes) < 1.2 * sizes[0]
