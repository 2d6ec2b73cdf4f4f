"""A share of the games that tests/bench/mao_soak.py plays."""

from collections import Counter

import pytest

from tests.mao.soak import play


@pytest.mark.long
@pytest.mark.parametrize(
    "first", [0, *(pytest.param(first, marks=pytest.mark.long) for first in (15, 30, 45))]
)
def test_seeded_games_never_crash_hang_or_lose_a_card(first):
    events = sum(map(play, range(first, first + 15)), Counter())
    assert all(events[kind] for kind in ("out", "penalty", "accused", "returned", "left", "timed_out"))
