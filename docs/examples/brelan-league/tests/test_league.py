import re

import brelan_league
import pytest
from attrs import evolve

from brelan.server import GameResult, PlayerResult, Visitor
from brelan.testing import PracticeServer


def game(*names, teams=False, **how):
    """A game that the players ended in this order. A name in lower case is a bot's."""
    players = [
        PlayerResult(
            seat=seat,
            name=name,
            rank=1 + 2 * (seat // 2) if teams else 1 + seat,
            team=seat // 2 if teams else None,
            id=None if name.islower() else f"id of {name}",
        )
        for seat, name in enumerate(names)
    ]
    usual = {"id": "1", "table": "BCDFGH", "game": "tarot", "played_out": True, "finished_at": 0}
    return GameResult(players=players, **usual | how)


def standings(server):
    """Name, points, games and wins, from the top."""
    rows = re.findall(r"<tr><td>\d+</td>(.*?)</tr>", server.page().body)
    cells = [re.findall(r"<td>(.*?)</td>", row) for row in rows]
    return [(name, *map(int, numbers)) for name, *numbers in cells]


def after(*games, **settings):
    server = PracticeServer(brelan_league, settings)
    for result in games:
        server.game_finished(result)
    return server


def test_whoever_wins_most_comes_first_and_bots_have_no_line():
    lines = standings(after(game("Ben", "Ana", "bot"), game("Ana", "bot", "Ben"), game("Ana", "Ben", "bot")))
    assert [(name, games, wins) for name, _, games, wins in lines] == [("Ana", 3, 2), ("Ben", 3, 1)]
    assert lines[0][1] > lines[1][1]


def test_a_draw_is_a_game_but_nobodys_win():
    drawn = game("Ana", "Ben")
    drawn.players[1] = evolve(drawn.players[1], rank=1)
    assert [(games, wins) for _, _, games, wins in standings(after(drawn))] == [(1, 0), (1, 0)]


def test_partners_rise_together():
    ana, ben, cleo, dan = standings(after(game("Ana", "Ben", "Cleo", "Dan", teams=True)))
    assert ana[1:] == ben[1:]
    assert cleo[1:] == dan[1:]
    assert ana[1] > cleo[1]


@pytest.mark.parametrize(
    "result",
    [
        game("Ana", "Ben", played_out=False),
        game("Ana", "Ben", practice=True),
        game("Ana", "Ben", private=True),
        game("Ana", "bot", "other bot"),
        game("Ana", "Ben", "bot", "other bot", teams=True),
        game("Ana", "Ana"),
    ],
)
def test_what_does_not_count(result):
    assert "No game has counted yet." in after(result).page().body


def test_the_host_may_count_private_tables():
    assert len(standings(after(game("Ana", "Ben", private=True), count_private=True))) == 2


def test_a_name_stays_text_and_no_id_is_shown():
    body = after(game("<B onclick=X>", "Ben")).page(language="fr").body
    assert "&lt;B onclick=X&gt;" in body
    assert "<h1>Classement</h1>" in body
    assert "id of" not in body


def test_only_members_come_in_once_there_are_any():
    assert after().authenticate(Visitor("Eve")) is None
    club = after(members={"Zoé": "cre\u0300me", "Ben": ""})
    assert club.authenticate(Visitor("Zoé", password="crème")) is True
    assert "No member" in club.authenticate(Visitor("Zoé", password="cream")).en
    assert "for its members" in club.authenticate(Visitor("Ben", password="")).en
