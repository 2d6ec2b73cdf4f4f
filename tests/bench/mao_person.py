"""A simulated person plays whole deals of `classic`: `python -m tests.bench.mao_person [DEALS] [FIRST]`.

Tables have two to five seats and the default clocks, on the mock clock, with both referees and in both
languages. People take 2 to 5 s a tap and 0.45 s a letter, with 300 ms of lag each way. A deal with bots stops
at its first Mao. Where players referee, a fault counts whether or not it was called. mao_person_page.py has
the same person play through the page.
"""

import sys
from collections import Counter

from tests.mao.fair.knowledge import plain
from tests.mao.fair.person import Endless, Silent, peoples_penalties, play_a_deal, uncalled

REFEREES = ("server", "players")


def knowing(seeds, language, referee):
    moves = lines = faults = 0
    for seed in seeds:
        table, persons = play_a_deal(seed, language, referee)
        kinds = Counter(event["kind"] for event in table.events() if event.get("seat", 99) < len(persons))
        moves += kinds["played"] + kinds["drew"]
        lines += kinds["said"]
        if found := peoples_penalties(table, persons) + uncalled(table, persons):
            print(f"  deal {seed}: {found[0]}")
            faults += len(found)
    print(f"{language} {referee}: {len(seeds)} deals, {moves} moves, {lines} lines, {faults} faults")
    return faults


def speechless(seeds, referee, kind):
    due = escaped = longest = 0
    for seed in seeds:
        table, (person,) = play_a_deal(seed, "en", referee, kind)
        called = Counter(plain(event.get("phrase", "")) for event in peoples_penalties(table, [person]))
        due += person.overdue().total()
        longest = max(longest, person.longest_hold)
        if free := person.overdue() - called:
            print(f"  deal {seed}: {free}")
            escaped += free.total()
    name = kind.__name__.lower()
    print(f"{name} {referee}: {due} omissions, {escaped} unpunished; a turn waited {longest:.1f} s at most")
    return escaped


def main(deals=200, first=0):
    seeds = range(first, first + deals)
    wrong = sum(knowing(seeds, language, referee) for language in ("en", "fr") for referee in REFEREES)
    few = seeds[: max(1, deals // 4)]
    wrong += sum(speechless(few, referee, kind) for kind in (Silent, Endless) for referee in REFEREES)
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
