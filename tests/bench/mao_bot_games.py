"""Bots play seeded games of Mao to their end: `python -m tests.bench.mao_bot_games --help`.

They play at 2 to 12 seats, under each preset with up to four more rules, and with both referees. One bot in
ten is a learner. Bots and idle people join and leave, and some tables restart. The games are short: from five
seats up, hands have three cards and the first player out wins. The cards are counted after every step.
"""

import sys
import traceback
from collections import Counter

import click

from tests.mao.bots.games import play

SHOWN = ("played", "drew", "penalty", "accused", "dismissed", "out", "rule_added", "joined", "away", "left")


@click.command()
@click.option("--games", default=1000)
@click.option("--seed", default=0, help="Of the first game; the others count on from it.")
@click.option("--every", default=100, help="Print the figures so far after so many games.")
def main(games, seed, every):
    """Play at 2 to 12 seats, with players joining and leaving. Fail if a table hangs or loses a card."""
    events, failed = Counter(), []
    for done, each in enumerate(range(seed, seed + games), 1):
        try:
            events += play(each)
        except Exception:
            failed.append(each)
            print(f"seed {each}: {traceback.format_exc(limit=-3)}")
        if done % every == 0 or done == games:
            counts = ", ".join(f"{events[kind]} {kind}" for kind in SHOWN)
            print(f"{done} games from seed {seed}, {len(failed)} failed: {counts}", flush=True)
    sys.exit(f"Failed seeds: {failed}" if failed else 0)


if __name__ == "__main__":
    main()
