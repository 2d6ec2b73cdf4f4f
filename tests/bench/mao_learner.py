"""How fast Mao's learner learns: `python -m tests.bench.mao_learner --help`. See docs/figures.md.

The learner sits with three leaders, under `classic` and five rules that only the leaders are told. The server
referees, and nobody invents. A turn counts as penalised if the learner takes any penalty between its start
and the learner's next turn, a move out of turn included. Seeds count from 0; it was tuned on those from 5000.

The rules are drawn, unfiltered, from the generator that bots invent with: one condition on a played card, and
one outcome for its player. With `--wide`, a rule has one or two conditions of many more kinds, may also bind
other players, forbid, allow, play again or give a card, and its phrases are nonsense words.
"""

import math
import pickle
import statistics
import time
from collections import Counter
from random import Random

import click

from brelan import Bot, RuleSpec, Text
from brelan.testing import PracticeTable
from brelan_mao import Mao
from brelan_mao._bots.thinking import BOTS
from brelan_mao._builder.form import check
from brelan_mao._builder.inventions import random_rule

TURNS, JUDGED_FROM, BAND = 100, 60, 10
LEARNER = 3
OUT_OF_TURN = [("returned", None), ("penalty", "out-of-turn")]
RANKS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
SUITS = ["spades", "hearts", "diamonds", "clubs"]
think_seconds, memory_bytes = [], []


def timed(mind, sight):
    started = time.process_time()
    decision = BOTS["learner"].think(mind, sight)
    think_seconds.append(time.process_time() - started)
    if len(think_seconds) % 200 == 0:
        memory_bytes.append(len(pickle.dumps(decision.memory)))
    return decision


def forgetful(mind, sight):
    """The learner with every theory taken from it. It keeps the guesses that it starts with."""
    if mind is not None:
        lessons = mind.hearsay.lessons
        for notebook in (lessons.moves, lessons.asides, lessons.cards):
            notebook.happened, notebook.doubted, notebook.theories = {}, {}, Unwritable()
    return BOTS["learner"].think(mind, sight)


class Unwritable(dict):
    def __setitem__(self, thing, theory):
        pass


def wide_rule(random):
    """One or two conditions, any of eight outcomes, and other players bound too."""

    def condition():
        of = {"of": "below"} if random.random() < 0.25 else {}
        return random.choice(
            [
                {"rank": random.choice(RANKS), **of},
                {"rank": random.sample(RANKS, 2), **of},
                {"rank": random.choice(["face", "number", "odd", "even"]), **of},
                {"suit": random.choice([*SUITS, "red", "black"]), **of},
                {"same": random.choice(["rank", "suit", "colour"])},
                {random.choice(["higher", "lower", "apart"]): random.randint(1, 4)},
                {"hand": random.randint(2, 6)},
                {"after": random.choice(["play", "draw"])},
            ]
        )

    phrase = " ".join("".join(random.choices("bdklmnprstv", k=1)[0] + random.choice("aiou") for _ in range(3))
                      for _ in range(random.randint(1, 2)))  # fmt: skip
    outcomes = [{"say": phrase}, {"do": phrase}, {"skip": 1}, {"reverse": True}, {"again": True}]
    outcomes += [{"forbid": True}, {"allow": "match"}, {"take": 1}]
    outcome = random.choices(outcomes, (8, 3, 1, 1, 1, 1, 1, 1))[0]
    rule = {"when": "play", "if": [condition() for _ in range(random.randint(1, 2))], "then": [outcome]}
    if "say" in outcome or "do" in outcome:
        rule["who"] = random.choices(["player", "next", "previous", "others", "everyone"], (6, 1, 1, 1, 1))[0]
    return check(rule)


def penalised_turns(events):
    """The reasons of the learner's penalties on each of its turns, and how many of those were plays.

    A turn is a card or a draw of its own that was in turn, or a timeout. It answers for every penalty that
    the learner takes from then until its next turn, and the first for those before it too.
    """
    turns, early, plays = [], [], []
    for place, event in enumerate(events):
        if event.get("seat") != LEARNER:
            continue
        sequel = [(later["kind"], later.get("reason")) for later in events[place + 1 : place + 3]]
        if event["kind"] == "penalty":
            (turns[-1] if turns else early).append(event["reason"])
        elif event["kind"] in ("played", "drew", "timed_out") and sequel != OUT_OF_TURN:
            turns.append([] if turns else early)
            plays.append(event["kind"] == "played" and ("returned", None) not in sequel)
    return turns, plays


def play_table(seed, level, draw):
    random = Random(seed)
    rules = [RuleSpec(f"secret-{number}", data=draw(random)) for number in range(5)]
    options = {"bots_invent": "never"}
    table = PracticeTable("mao", bots=["leader"] * 3 + [level], rules=rules, options=options, seed=seed)
    events, read = [], 0
    while len(penalised_turns(events)[0]) <= TURNS:
        table.wait(30)
        updates = table.updates(start=read)
        events, read = events + [e for update in updates for e in update["events"]], read + len(updates)
    turns, plays = penalised_turns(events)
    others = sum(event["kind"] == "penalty" and event["seat"] != LEARNER for event in events)
    return turns[:TURNS], plays[:TURNS], others, table.view()["scores"]


def share(tables, first, last):
    """The percentage of turns from `first` to `last`, with its 95% interval over the tables."""
    values = [100 * statistics.fmean(map(bool, turns[first - 1 : last])) for turns in tables]
    spread = 1.96 * statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.inf
    return f"{statistics.fmean(values):5.1f} ± {spread:3.1f}"


@click.command()
@click.option("--tables", default=100, help="For the learner.")
@click.option("--baseline", default=20, help="Of those tables, how many the bot that does not learn plays.")
@click.option("--seed", default=0, help="Of the first table; the others count on from it.")
@click.option("--wide", is_flag=True, help="Draw harder rules than those that bots invent.")
def main(tables, baseline, seed, wide):
    """Seat a bot with three leaders, under `classic` and five random rules that only they know."""
    Mao.bots = BOTS | {"learner": Bot(timed, Text("Timed")), "forgetful": Bot(forgetful, Text("Forgetful"))}
    draw, counts = wide_rule if wide else random_rule, {"learner": tables, "forgetful": baseline}
    arms = {
        level: [play_table(seed + n, level, draw) for n in range(count)]
        for level, count in counts.items()
        if count
    }
    print(f"{tables} and {baseline} tables from seed {seed}. Percentage of turns with a penalty:")
    print(f"{'turns':>9}", *(f"{level:>12}" for level in arms))
    for first, last in [*((n + 1, n + BAND) for n in range(0, TURNS, BAND)), (JUDGED_FROM, TURNS)]:
        print(
            f"{first:>5}-{last:<3}",
            *(f"{share([t[0] for t in arm], first, last):>12}" for arm in arms.values()),
        )
    for level, arm in arms.items():
        turns, plays, others, scores = zip(*arm, strict=True)
        reasons = Counter(reason for each in turns for turn in each[JUDGED_FROM - 1 :] for reason in turn)
        print(f"{level}: lays a card on {share(plays, JUDGED_FROM, TURNS).strip()}% of those last turns")
        print(f"  its penalties in them: {dict(reasons.most_common())}; the leaders' in all: {sum(others)}")
        own, theirs = (
            statistics.fmean(s[LEARNER] for s in scores),
            statistics.fmean(sum(s[:LEARNER]) / 3 for s in scores),
        )
        print(f"  Maos a table: {own:.1f}, against {theirs:.1f} for a leader")
    cuts = statistics.quantiles(think_seconds, n=100)
    print(
        f"A learner's thought: mean {statistics.fmean(think_seconds) * 1000:.1f} ms, "
        f"99th percentile {cuts[98] * 1000:.0f} ms, most {max(think_seconds) * 1000:.0f} ms. "
        f"Its memory: at most {max(memory_bytes, default=0) // 1000} KB."
    )


if __name__ == "__main__":
    main()
