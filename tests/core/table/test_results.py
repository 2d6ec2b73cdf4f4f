"""The standard result, for each way in which a game can say how it ended."""

import pytest
from attrs import define

from brelan import Game, Options, Refused, Text
from brelan.testing import PracticeTable
from tests.support.classics import belote, hearts


def result_of_game(view, *, winners=None, event=None, seats=3):
    @define
    class Ends(Game[Options]):
        title = Text("Ends")

        def start(self):
            if event:
                self.table.emit("won", **event)
            self.table.finish(winners)

        def public_view(self):
            return view

    Ends.seats = (seats, seats)
    return PracticeTable(Ends, players=seats).result()


@pytest.mark.parametrize(
    ("view", "how", "ranks", "scores"),
    [
        ({"scores": [1, 5, 3]}, {}, [3, 1, 2], [1, 5, 3]),
        ({"scores": [5, 5, -1.5]}, {}, [1, 1, 3], [5, 5, -1.5]),
        ({"scores": [9, 2, 4]}, {"winners": [1]}, [3, 1, 2], [9, 2, 4]),
        ({"scores": [9, 2, 4]}, {"winners": [2]}, [2, 3, 1], [9, 2, 4]),
        ({}, {"winners": [2]}, [2, 2, 1], [None] * 3),
        ({}, {"event": {"seat": 1}}, [2, 1, 2], [None] * 3),
        ({}, {}, [1, 1, 1], [None] * 3),
        ({"scores": {"we": 1}}, {}, [1, 1, 1], [None] * 3),
        ({"scores": [1, 2]}, {}, [1, 1, 1], [None] * 3),
        ({"scores": [1, float("nan"), 2]}, {}, [1, 1, 1], [None] * 3),
        ({"scores": [1, 2, 3], "teams": "none"}, {}, [3, 2, 1], [1, 2, 3]),
    ],
)
def test_ranks_come_from_the_winners_and_then_the_scores(view, how, ranks, scores):
    players = result_of_game(view, **how).players
    assert ([player.rank for player in players], [player.score for player in players]) == (ranks, scores)


def test_partners_share_a_team_and_a_rank():
    table = PracticeTable(belote.Belote, bots=["random"] * 4, options={"deals": 2})
    table.run()
    players = table.result().players
    assert [player.team for player in players] == [0, 1, 0, 1]
    assert [player.seat for player in players if player.rank == 1] == table.view()["winners"]
    assert {player.bot for player in players} == {"random"}


def test_at_hearts_the_lowest_score_is_first_even_if_the_host_ends_the_game():
    table = PracticeTable(hearts.Hearts, bots=["random"] * 4)
    table.run(lambda: any(table.view()["scores"]))
    with pytest.raises(Refused, match="Only a game that has finished"):
        table.result()
    table.close()
    result = table.result()
    by_rank = sorted(result.players, key=lambda player: player.rank)
    assert [player.score for player in by_rank] == sorted(table.view()["scores"])
    assert not result.played_out


def test_practice_tables_of_one_seed_have_results_of_different_ids():
    one, other = PracticeTable("mao"), PracticeTable("mao")
    one.close()
    other.close()
    assert one.result().id == one.result().id != other.result().id


def test_it_names_the_rules_and_the_preset():
    table = PracticeTable("tarot", bots=["easy"] * 4, preset="fft", options={"deals": 1})
    table.run()
    result = table.result()
    assert (result.game, result.preset, result.played_out) == ("tarot", "fft", True)
    assert result.rules == table.view()["rules"] != []
