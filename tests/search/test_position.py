"""A position is the real game: it is held to a practice table, move by move."""

from collections import Counter
from random import Random

import pytest

from brelan import Outcome, Refused, to_data
from brelan.testing import PracticeTable
from tests.search.games import CLASSICS, Duel, Stake, Taking

TWO_DEALS = {"deals": 2}


@pytest.mark.parametrize("game", [*CLASSICS.values(), "tarot"])
def test_a_position_goes_as_its_table_does_and_leaves_its_copies_alone(game):
    table = PracticeTable(game, options=TWO_DEALS, seed=3)
    position = PracticeTable(game, options=TWO_DEALS).position().new_game(3)
    first, at_first = position.copy(), to_data(position.game)
    random = Random(0)
    while not position.finished:
        assert table.run(lambda: table.game.table.turn.seats)
        seat, move = position.turn[0], random.choice(position.moves(most=20))
        assert (position.turn, position.view(seat)["hand"]) == (
            table.game.table.turn.seats,
            table.view(seat)["hand"],
        )
        table.act(seat, move)
        position.play(move)
    assert table.run()
    assert to_data(position.game) == to_data(table.game)
    result, view = position.outcome(), table.view()
    assert [list(result.scores), list(result.winners)] == [view["scores"], view["winners"]]
    assert list(map(list, result.teams)) == view.get("teams", [])
    assert to_data(first.game) == at_first
    assert (table.position().finished, table.position().outcome(), position.moves()) == (True, result, [])


@pytest.mark.parametrize("game", [CLASSICS["hearts"], "tarot"])
def test_a_playout_stops_where_the_deal_ends_even_if_its_first_move_ends_it(game):
    first = PracticeTable(game, options={"deals": 3}).position()
    position = first.copy()
    made = position.play_out(Random(1))
    assert (position.deals, position.finished) == (1, False)
    assert any(position.outcome().scores)
    assert first.play_out(Random(1), most=made - 1) == made - 1
    assert first.play_out(Random(2), first.moves()[0]) == 1
    assert first.outcome() == position.outcome()
    assert position.play_out(Random(1)) > 1
    assert position.deals == 2


def test_a_move_that_is_refused_changes_nothing():
    position = PracticeTable(Taking, options={"judged": True}).position()
    for move, seat in [
        ({"type": "take", "numbers": [1, 2]}, 0),
        ({"type": "take"}, 0),
        ({"type": "stop"}, 1),
    ]:
        with pytest.raises(Refused):
            position.play(move, seat)
    assert len(position.game.left) == 12
    # Six even numbers, 15 pairs of even ones, 15 of odd ones, and stopping.
    assert len(position.moves()) == 37
    for seed in range(5):
        playout = position.copy()
        playout.play_out(Random(seed))
        assert len(playout.outcome().winners) == 1
    with pytest.raises(Refused, match="over"):
        playout.play({"type": "stop"})


def test_too_many_moves_are_sampled_and_the_small_offers_kept():
    position = PracticeTable(Taking).position()
    moves = position.moves(most=21)
    assert Counter(move["type"] for move in moves) == {"stop": 1, "take": 10, "bet": 10}
    assert moves == position.moves(most=21)
    assert Counter(move["type"] for move in position.moves(most=1000))["take"] == 462
    for move in moves:
        position.copy().play(move)


def test_a_copy_has_the_rules_with_memories_of_its_own():
    table = PracticeTable(Duel, rules=[Stake])
    position = table.position()
    position.copy().game.table.rules["stake"].memory["stake"] = 9
    assert position.game.table.rules["stake"].memory == table.game.table.rules["stake"].memory == {"stake": 2}


def test_a_lead_is_over_the_opponents_and_more_is_always_better():
    assert Outcome([100, 62, 100, 62], teams=[[0, 2], [1, 3]]).lead(2) == 38
    assert Outcome([2, 13, 11, 0], lowest_wins=True).lead(0) == 6
    assert Outcome([5]).lead(0) == 5
