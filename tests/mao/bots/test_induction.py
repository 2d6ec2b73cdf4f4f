import pytest

from brelan_mao import Card
from brelan_mao._bots import wording
from brelan_mao._bots.induction import Notebook
from brelan_mao._bots.whose_turn import WhoseTurn

CARDS = [(rank, suit) for rank in range(1, 14) for suit in "SHDC"]


def clues(rank, suit):
    return {f"rank {rank}": 3, f"suit {suit}": 3, "red" if suit in "HD" else "black": 3}


def show(notebook, cards, rule):
    for card in cards:
        foreseen, number = notebook.foresee(clues(*card)), notebook.note(clues(*card))
        notebook.mark(number, "it", rule(*card))
        notebook.settle(number, foreseen)
        notebook.revise(None)


def foreseen(notebook):
    return {card for card in CARDS if notebook.foresee(clues(*card)).get("it", 0) > 0.5}


@pytest.mark.parametrize(
    "rule",
    [
        lambda rank, suit: rank == 6,
        lambda rank, suit: rank == 6 or suit == "C",
        lambda rank, suit: rank == 6 and suit in "HD",
        lambda rank, suit: suit == "S" and rank != 12,
    ],
)
def test_a_rule_is_found_from_its_examples(rule):
    notebook = Notebook()
    show(notebook, CARDS * 3, rule)
    assert foreseen(notebook) == {card for card in CARDS if rule(*card)}


def test_one_example_leaves_its_rivals_in_doubt():
    notebook = Notebook()
    show(notebook, [(2, "S"), (3, "D"), (4, "C"), (6, "H")], lambda rank, suit: rank == 6)
    assert 0.2 < notebook.foresee(clues(6, "S"))["it"] < 0.8
    assert 0.2 < notebook.foresee(clues(7, "H"))["it"] < 0.8


def test_what_came_before_a_new_rule_is_no_evidence_against_it():
    notebook = Notebook()
    show(notebook, CARDS * 4, lambda rank, suit: False)
    notebook.turn_page()
    show(notebook, CARDS, lambda rank, suit: rank == 6)
    assert foreseen(notebook) == {(6, suit) for suit in "SHDC"}


@pytest.mark.parametrize(("then", "twist"), [(1, "reverse"), (0, "skip 1")])
def test_the_next_move_tells_a_skip_from_a_reversal_at_a_table_of_three(then, twist):
    turn, twists = WhoseTurn(), {"reverse": 0.03, "skip 1": 0.03}
    turn.begin([0], [1])
    turn.move_on(0, (0, 1, 2), False, 1, 7, twists)
    turn.weigh(2, 1, 0)
    assert turn.twists()[7][twist] == pytest.approx(0.5)
    turn.move_on(2, (0, 1, 2), False, 1, 8, twists)
    turn.weigh(then, 1, 0)
    assert turn.twists()[7][twist] > 0.9


@pytest.mark.parametrize(
    ("heard", "card", "other", "expected"),
    [
        ("Queen of spades", "QS", "3S", "3 of spades"),
        ("huit Knar", "8H", "KH", "King Knar"),
        ("Dame de cœur", "QH", "JC", "Valet de trèfle"),
        ("Hail to the king", "5H", "3S", "Hail to the king"),
    ],
)
def test_the_words_that_name_the_card_change_with_it(heard, card, other, expected):
    assert wording.filled(wording.with_blanks(heard, Card(card)), Card(other)) == expected
