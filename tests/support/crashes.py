"""Mao and Tarot tables under load, and a server that is killed at random moments."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

from brelan_clients import fill
from tests.support.wire import Closed, Raw, seat_players

# No clock may move a table between the restart and the look at it.
STILL = {"turn_seconds": 0, "away_seconds": 3600}
GAMES = {
    "mao": {
        "options": STILL | {"show_turn": True, "after_mao": "redeal", "invent_seconds": 0},
        "preset": "bare",
    },
    "tarot": {"options": STILL | {"pause_seconds": 0, "deals": 100}, "preset": "fft"},
}
GAMES["mao"]["rules"] = ["spades", "skip", "reverse", "nice-day", "play-again", "too-early"]
GAMES["mao"]["options"]["grace_seconds"] = 600


class Party:
    """Four players. One action is in flight at a time, and all four have seen the one before."""

    def __init__(self, server, game, seed):
        self.server, self.game, self.random = server, game, random.Random(seed)
        self.open()

    def open(self):
        self.host, self.players = seat_players(self.server, self.game, 4, **GAMES[self.game])
        self.counts, self.in_flight = [0] * 4, None
        self.remember()

    def remember(self):
        self.settled = [(dict(player.sync()), player.seq) for player in self.players]

    def move(self):
        seat = self.players[0].view["turn"][0]
        offers = [
            o
            for o in self.players[seat].view["actions"]
            if self.game == "tarot" or o["type"] in ("play", "draw")
        ]
        self.in_flight = (seat, fill(self.random.choice(offers), self.random))
        self.players[seat].ok("act", n=self.counts[seat] + 1, action=self.in_flight[1])
        self.counts[seat] += 1
        self.in_flight, self.settled = None, None
        self.remember()

    def play_until_killed(self, on_move):
        try:
            while True:
                self.move()
                on_move()
        except Closed:
            pass

    def come_back(self):
        old, self.players = self.players, [Raw(self.server) for _ in range(4)]
        stored = []
        for was, player in zip(old, self.players, strict=True):
            was.until_closed()
            was.close()
            player.token = was.token
            stored.append(player.ok("join", table=self.host["table"], token=was.token, since=0)["n"])
        kept = stored != self.counts
        for seat, (was, player) in enumerate(zip(old, self.players, strict=True)):
            assert player.seq >= was.seq, "a seat was shown a step that was then lost"
            if player.seq == was.seq and not kept and self.settled:
                assert (player.view, player.seq) == self.settled[seat], "a view changed across the restart"
            elif player.seq == was.seq:
                assert player.view == was.view, "a view changed across the restart"
            else:
                assert kept or not self.settled, "a step came from nowhere"
            shown = player.events[: len(player.events) - (player.seq - was.seq)]
            assert shown[-50:] == was.events[-len(shown[-50:]) :], "the events changed across the restart"
        if self.in_flight is not None:
            seat, action = self.in_flight
            self.counts[seat] += 1
            assert not kept or stored == self.counts, "an acknowledged action was lost or doubled"
            retried = self.players[seat].ok("act", n=self.counts[seat], action=action)
            assert retried == ({"duplicate": True} if kept else {})
        else:
            assert not kept, "an acknowledged action was lost or doubled"
        self.in_flight = None
        self.remember()
        if sum(self.counts) > 3000:
            self.open()


def crash_rounds(server, rounds, seed, tables=4):
    """Returns how many actions were acknowledged."""
    chance, acknowledged = random.Random(seed), 0
    parties = [Party(server, game, seed + place) for place, game in enumerate([*GAMES] * (tables // 2))]
    for _ in range(rounds):
        moves = threading.Semaphore(0)
        with ThreadPoolExecutor(len(parties)) as pool:
            playing = [pool.submit(party.play_until_killed, moves.release) for party in parties]
            for _ in range(chance.randrange(1, 150 * tables)):
                acknowledged += moves.acquire(timeout=30)
                if any(party.done() for party in playing):
                    break
            server.kill()
        for party in playing:
            party.result()
        server.start()
        for party in parties:
            party.come_back()
    return acknowledged
