"""Random playouts of `hearts`, beside a Python loop over OpenSpiel's. The method is in docs/figures.md."""

import statistics
import sys
import time
from pathlib import Path
from random import Random

import click
import pyspiel

from brelan.testing import PracticeTable

sys.path.append(str(Path(__file__).parents[2] / "docs" / "examples" / "brelan-classics"))
from brelan_classics.hearts import Hearts

CARDS = 52
FIRST = PracticeTable(Hearts, options={"passing": False, "deals": 1}).position()
OPEN_SPIEL = pyspiel.load_game("hearts", {"pass_cards": False})


def play_out(seed, random):
    position = FIRST.new_game(seed)
    assert position.play_out(random) == CARDS
    return position.outcome().scores


def moves_and_play(seed, random):
    position = FIRST.new_game(seed)
    while not position.finished:
        position.play(random.choice(position.moves()))
    return position.outcome().scores


def open_spiel(seed, random):
    """Its quickest loop: the cards are dealt evenly, so chance needs no weights."""
    state = OPEN_SPIEL.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return state.returns()


def open_spiel_with_chance(seed, random):
    """The loop that serves for any of its games."""
    state = OPEN_SPIEL.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(random.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(random.choice(state.legal_actions()))
    return state.returns()


def moves_a_second(play, deals):
    random = Random(0)
    began = time.process_time()
    for seed in range(deals):
        play(seed, random)
    return deals * CARDS / (time.process_time() - began)


@click.command()
@click.option("--rounds", default=30, help="Each round times every loop in turn.")
@click.option("--deals", default=100, help="For each loop, in each round.")
def main(rounds, deals):
    """A move is a card played. Dealing and scoring are in the time, and count as no move."""
    loops = (play_out, moves_and_play, open_spiel, open_spiel_with_chance)
    rates = [{play: moves_a_second(play, deals) for play in loops} for _ in range(rounds)]
    print(f"{'medians':24}{'moves a CPU second':>20}{'/ open_spiel':>14}{'/ with_chance':>15}")
    for play in loops:
        rate = statistics.median(each[play] for each in rates)
        quickest, usual = (
            statistics.median(each[play] / each[other] for each in rates) for other in loops[2:]
        )
        print(f"{play.__name__:24}{rate:20,.0f}{quickest:14.2f}{usual:15.2f}")


if __name__ == "__main__":
    main()
