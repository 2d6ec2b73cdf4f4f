import json

import pytest

from brelan import Outcome
from brelan._arena.match import Contest, Effort, Played
from brelan._arena.standings import estimate, standings
from brelan.testing import PracticeTable
from tests.authoring.commands import brelan


def test_each_deal_is_played_from_every_seat_whatever_the_number_of_processes():
    arguments = ["arena", "tarot", "--bots", "easy,random,random", "--deals", 5, "--seed", 7, "--json"]
    alone, shared = (json.loads(brelan(*arguments, "--jobs", jobs).stdout) for jobs in (1, 2))
    for bot in (*alone["bots"], *shared["bots"]):
        assert 0 < bot.pop("cpu_seconds_a_move") <= bot.pop("cpu_seconds_at_most")
    assert alone == shared
    assert (alone["played"], alone["seatings"], alone["measure"]) == (6, 3, "score")
    easy, random = alone["bots"]
    assert easy["result"]["mean"] == pytest.approx(-2 * random["result"]["mean"])


def test_a_match_is_the_game_that_a_practice_table_plays_from_its_seed():
    table = PracticeTable("tarot", bots=["easy"] * 3, seed=5, options={"deals": 2})
    table.run()
    arguments = ["--bots", "easy,easy,easy", "--games", 1, "--seed", 5, "--option", "deals=2", "--json"]
    (easy,) = json.loads(brelan("arena", "tarot", *arguments).stdout)["bots"]
    assert easy["moves"] == len([e for e in table.events() if e["kind"] in ("bid", "played", "discarded")])
    assert (easy["result"], easy["lead"]) == ({"mean": 0, "margin": None}, None)


def test_seatings_that_are_the_same_are_played_once():
    def seatings(bots):
        return ["".join(each) for each in Contest("", tuple(bots), None, (), {}, False).seatings()]

    assert seatings("abbb") == ["abbb", "babb", "bbab", "bbba"]
    assert seatings("abab") == ["abab", "baba"]


def test_the_interval_is_students_over_the_seeds():
    assert estimate([1, 3]).margin == pytest.approx(12.706)
    assert estimate([0, 2] * 3).margin == pytest.approx(2.571 * (1.2 / 6) ** 0.5, rel=0.002)
    assert estimate([0, 2] * 50).margin == pytest.approx(1.984 / 99**0.5, rel=0.002)


def test_the_luck_of_a_seat_cancels_and_a_lead_is_good_even_where_the_lowest_wins():
    def match(luck, **result):
        seatings = [(("a", "b"), [luck, 2]), (("b", "a"), [luck + 2, 0])]
        return [Played(bots, Outcome(scores, **result), [Effort()] * 2) for bots, scores in seatings]

    a, _ = standings([match(luck, lowest_wins=True) for luck in (0, 10, 20)])
    assert (a.result.mean, a.lead.mean, a.lead.margin) == (5, 2, 0)
    a, b = standings([[Played(("a", "b"), Outcome([0, 0], winners=[0]), [Effort()] * 2)]])
    assert (a.result.mean, b.result.mean, a.lead.mean) == (1, 0, 1)


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("tarot --bots easy,strnog,easy", "There is no bot level 'strnog'. Did you mean 'strong'?"),
        ("tarot --bots easy,easy", "tarot seats 3 to 5 players, and `--bots` names 2."),
        ("taro --bots easy", "There is no game 'taro'. Did you mean 'tarot'?"),
        ("tarot --bots easy,easy,easy --option dels=1", "Did you mean 'deals'?"),
        ("tarot --bots easy,easy,easy --deals 1 --games 1", "Give `--deals` or `--games`, not both."),
    ],
)
def test_a_mistake_is_one_line(arguments, line):
    result = brelan("arena", *arguments.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert line in result.stderr
