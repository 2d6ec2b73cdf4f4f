"""The wild pack's more involved rules: each fires, and stays quiet on a near miss."""

import re

import pytest

from tests.mao.tables import Table
from tests.mao.wild import ENTRY_POINTS, PACK, wild

REST = " 9C 9D | 9H 8H 8C | 8D 8S 9S"


def laid(name, card, top, *rules):
    return Table(card + REST, top, wild(name), *rules).play(0, card)


def test_me_irl():
    assert laid("me-irl", "3S", "2S").after().missed == [(0, "Me irl")]
    assert laid("me-irl", "4S", "2S").after().missed == []


def test_zin():
    table = Table("5S 6S | 7S 8S 9S", "2S", wild("zin"), preset="basic").play(0, "5S", "Mao").play(1, "7S")
    assert (table.play(0, "6S", "Zin").penalties, table.view()["scores"]) == ([], [1, 0])
    table = Table("5S 6S | 7S 8S 9S", "2S", wild("zin"), "last-card").play(0, "5S", "Last card")
    assert table.after().missed == [(0, "Mao")]


def test_back_to_four():
    table = Table("5S | 7H 8H | 3H", "2S", "mao", wild("back-to-four")).play(0, "5S").after()
    assert table.play(1, "7H").play(2, "3H").counts == [4, 3, 4]


@pytest.mark.parametrize(("words", "sloppy"), [("Bad card!", []), ("that is wrong", [(1, "other")])])
def test_set_wording(words, sloppy):
    table = Table("5H 6S | 7S", "2S", wild("set-wording"), referee="players").play(0, "5H")
    assert table.accuse(1, 0, "bad-card", words).penalties == [(0, "bad-card"), *sloppy]


def test_bad_call():
    table = laid("bad-call", "KS", "2S", "king").say(0, "Hail to the king").say(1, "hail to the queen")
    assert table.say(2, "gloire au roi").penalties == [(2, "other")]


def test_dealer_first():
    table = Table("5S 6S | 7S 8S", "2S", wild("dealer-first")).do(0, "look").do(1, "look").do(0, "look")
    assert table.play(0, "5S").after().penalties == [(0, "other")]


def test_do_re_mi():
    table = Table("7S 2S 3S | 4S 7H 2H", "9S", wild("do-re-mi"))
    table.play(0, "7S").play(1, "4S").draw(0).draw(1).draw(0).draw(1).draw(0).draw(1).draw(0)
    assert " ".join(note for _, note in table.after().missed) == "Do Re Mi Fa Sol La Ti Do"
    table = Table("7S 2H 3S | 4S 7H 2S", "9S", wild("do-re-mi")).play(0, "7S").play(1, "7H").play(0, "2H")
    assert table.after().missed == [(0, "Do")]


def test_hands_up():
    table = laid("hands-up", "5S", "2S").do(2, "raise a hand").do(0, "lever la main").do(1, "raise a hand")
    assert (table.counts, table.after().penalties) == ([2, 4, 3], [])
    assert laid("hands-up", "6S", "2S").after().penalties == []


def test_animal():
    def table():
        return (
            Table("AS 2C | 3C | 8S 4C", "2S", "skip", "reverse", wild("animal")).play(0, "AS").play(2, "8S")
        )

    assert table().after().penalties == [(2, "forgot-to-say")]
    assert table().say(2, "blaireau").after().penalties == []
    assert table().say(2, "an okapi").choose(0, "Yes").choose(1, "No").penalties == []
    assert table().say(2, "a teapot").choose(0, "No").choose(1, "No").penalties == [(2, "forgot-to-say")]


@pytest.mark.parametrize(("card", "turn"), [("QS", 3), ("KS", 1)])
def test_queen_spins(card, turn):
    assert Table(f"{card} 2C | 3C | 4C | 5C | 6C | 7C", "2S", wild("queen-spins")).play(0, card).turn == turn


def test_stride():
    table = (
        Table("3S 2C | 5S 4C | 4S 5C | 6C", "2S", wild("stride")).play(0, "3S").play(1, "5S", "step three")
    )
    assert (table.play(2, "4S").turn, table.draw(1).turn, table.after().penalties) == (1, 0, [])


def test_red_twins():
    table = Table("4H 2C | 3C | 4C | 5C | 6C", "4D", wild("red-twins"))
    assert (table.play(0, "4H").turn, table.draw(2).turn, table.draw(4).turn) == (2, 4, 0)
    assert laid("red-twins", "4S", "4D").turn == 1


def test_royal_favour():
    table = Table("QH 2C KS | 3C", "JH", wild("royal-favour")).play(0, "QH")
    assert table.choose(0, "2C").hand(0) == ["KS"]
    assert laid("royal-favour", "QH", "10H").after(30).counts[0] == 2


def test_ten_aside():
    table = laid("ten-aside", "10H", "2H")
    assert (table.view()["piles"], table.turn) == ({"discard": ["2H"], "→ Ben": ["10H"]}, 2)
    assert (laid("ten-aside", "10S", "2S").turn, laid("ten-aside", "JS", "2S").top) == (1, "JS")


def test_four_on_four():
    assert laid("four-on-four", "4S", "4H", "spades").after().penalties == []
    assert laid("four-on-four", "4S", "5S", "spades").after().missed == [(0, "4 of spades")]


def test_repeal():
    table = Table("5S | 6S 7S | 3S 4S", "2S", "new-rule", "spades", wild("repeal"))
    table.play(0, "5S", "5 of spades")
    table.act(0, "invent", rule={"repeal": "spades"})
    assert "spades" in table.game.table.rules
    assert table.say(0, "A new rule is in effect").play(1, "6S").after().penalties == []


@pytest.mark.parametrize(
    ("sign", "counts"), [("paper", [3, 3, 3]), ("scissors", [2, 4, 3]), ("rock", [2, 3, 3])]
)
def test_rock_paper_scissors(sign, counts):
    table = laid("rock-paper-scissors", "KS", "QS")
    seen = table.updates(1)
    assert table.choose(0, "rock").updates(1) == seen
    assert table.choose(1, sign).counts == counts
    assert table.events(kind="announced")[0]["words"] == f"Ana: rock. Ben: {sign}."
    assert "question" not in laid("rock-paper-scissors", "KS", "JS").view(0)


def test_high_card():
    table = Table("KS 2C 5C | 3C 9H", "2S", wild("high-card")).play(0, "KS")
    assert ([event["cards"] for event in table.events(kind="showed")], table.counts) == (
        [["5C"], ["9H"]],
        [3, 2],
    )
    assert laid("high-card", "QS", "2S").events(kind="showed") == []


def test_the_pack_is_whole_and_uses_only_the_public_api():
    files = [path for path in (PACK / "brelan_wild" / "rules").glob("*.*") if path.stem != "__init__"]
    assert sorted(path.stem.replace("_", "-") for path in files) == sorted(ENTRY_POINTS)
    assert len(files) >= 48
    assert sum(path.suffix == ".toml" for path in files) >= 46
    readme = (PACK / "README.md").read_text()
    assert [name for name in ENTRY_POINTS if f"`{name}`" not in readme] == []
    assert not any(re.search(r"brelan\w*\._", path.read_text()) for path in files)


@pytest.mark.long
def test_installed_with_pip_every_rule_of_the_pack_is_found(serve):
    server = serve()
    server.install(PACK)
    listed = server.run("plugins").stdout
    assert [name for name in ENTRY_POINTS if name not in listed.split()] == []
    assert "broken" not in listed.lower()
