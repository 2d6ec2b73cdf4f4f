"""How long vetting takes, and whether it refuses fair rules: `python -m tests.bench.mao_vetting [RULES]`.

Simple random rules are vetted under `classic`, for 2, 4 and 12 players, and for 4 after ten inventions.
"""

import statistics
import sys
import time
from random import Random

from brelan import RuleSpec
from brelan.testing import PracticeTable
from brelan_mao._builder.inventions import random_rule
from brelan_mao._builder.vetting import vet
from brelan_mao._options import MaoOptions


def main(count):
    classic = [rule.spec for rule in PracticeTable("mao", 2, preset="classic").game.table.rules]
    print("players  earlier inventions  refused  median CPU s  slowest")
    for players, earlier in ((2, 0), (4, 0), (12, 0), (4, 10)):
        names, seconds, refused = [f"Player {n}" for n in range(players)], [], 0
        for seed in range(count):
            random = Random(f"{players} {earlier} {seed}")
            rule, *others = (RuleSpec(f"#{n}", data=random_rule(random)) for n in range(earlier + 1))
            start = time.process_time()
            refused += vet(rule, classic + others, MaoOptions(), names) is not None
            seconds.append(time.process_time() - start)
        median, tally = statistics.median(seconds), f"{refused}/{count}"
        print(f"{players:7}  {earlier:18}  {tally:>7}  {median:12.2f}  {max(seconds):7.2f}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 40)
