"""Seeded Mao games under random mixes of every rule: `python -m tests.bench.mao_soak [GAMES [SEED]]`.

The rules are the bundled ones, brelan-wild's, and built ones that use every word. Both referees are tried,
with players who come, go and make mistakes. A game takes about 0.3 CPU seconds.
"""

import sys
import time
import traceback
from collections import Counter

from tests.mao.soak import play


def main(games=2000, first=0):
    events, failed = Counter(), []
    for seed in range(first, first + games):
        try:
            events += play(seed)
        except Exception:
            failed.append(seed)
            print(f"Seed {seed}:", traceback.format_exc(limit=-4))
        if (seed - first + 1) % 100 == 0:
            print(f"{seed - first + 1} played, {len(failed)} failed", flush=True)
    print(f"{games} games in {time.process_time():.0f} CPU seconds; {len(failed)} failed: {failed}")
    print(", ".join(f"{count} {kind}" for kind, count in events.most_common()))
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
