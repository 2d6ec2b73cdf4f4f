import pytest

from tests.mao.bots.games import play


@pytest.mark.parametrize("seed", range(2000, 2011))
def test_bots_finish_a_game_at_each_size_of_table_while_players_come_and_go(seed):
    events = play(seed)
    assert events["out"] >= 1
    assert events["finished"] == 1
