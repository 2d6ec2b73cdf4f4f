"""One seeded game among bots, played to its end while players come and go."""

from collections import Counter
from contextlib import suppress
from importlib.metadata import entry_points
from random import Random

from brelan import Refused
from brelan.testing import PracticeTable
from brelan_mao import Mao

BUNDLED = sorted(e.name for e in entry_points(group="brelan.rules.mao") if e.value.startswith("brelan_mao."))
LONGEST_GAME, LONGEST_LULL = 4 * 3600, 150


def level(random):
    return "learner" if random.random() < 0.1 else "leader"


def open_table(random, seed):
    seats = 2 + seed % 11
    options = {
        "referee": random.choice(["server", "players"]),
        "hand_size": random.choice([3, 3, 5, 7]) if seats < 5 else 3,
        "after_mao": random.choice(["continue", "redeal"]),
        "language": random.choice(["both", "fr", "en"]),
        # Each invention is vetted over twenty deals of its own.
        "bots_invent": "always" if random.random() < 0.1 else "never",
        "absent_seconds": 40,
        "maos": random.choice([1, 2]) if seats < 5 else 1,
    }
    bots, preset = [level(random) for _ in range(seats)], random.choice(list(Mao.presets))
    table = PracticeTable("mao", bots=bots, preset=preset, options=options, seed=seed, start=False)
    for name in random.sample(BUNDLED, random.randint(0, 4)):
        with suppress(Refused):  # some exclude each other
            table.load_rule(name)
    table.start()
    return table


def come_and_go(table, random):
    """People here never move: they time out, sit out, leave and return. Two bots always stay."""
    players, seated = table.game.table.players, table.game.seated
    bots = [seat for seat in seated if players[seat].bot]
    people = [seat for seat in seated if not players[seat].bot]
    changes = [
        (len(seated) < 12, lambda: table.add_bot(level(random))),
        (len(seated) < 12 and len(people) < 2, table.join),
        (len(bots) > 2, lambda: table.remove(random.choice(bots))),
        *((True, lambda s=s: (table.come_back if players[s].away else table.leave)(s)) for s in people),
    ]
    random.choice([change for possible, change in changes if possible])()


def play(seed):
    """Raises if a bot fails, a card is lost or the table hangs. Gives the count of each kind of event."""
    random = Random(seed)
    table = open_table(random, seed)
    restart_at, moved = random.uniform(0, 1000), (0, 0)

    def watch():
        nonlocal moved
        assert Counter(table.game.cards()) == Counter(table.game.pack()), "a card was lost or doubled"
        if table.game.moves != moved[0]:
            moved = table.game.moves, table.now
        return table.finished

    while not table.finished:
        next_change = table.now + random.uniform(2, 20 + table.now / 2)
        if not table.run(watch, seconds=next_change - table.now):
            table.wait(next_change - table.now)
        assert table.now - moved[1] < LONGEST_LULL, "the table hangs"
        assert table.now < LONGEST_GAME, "the game has no end"
        if not table.finished:
            come_and_go(table, random)
        if table.now > restart_at and not table.finished:
            table.restart()
            restart_at = LONGEST_GAME
    return Counter(event["kind"] for event in table.events())
