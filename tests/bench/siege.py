"""One address does its worst within the default limits: `python -m tests.bench.siege [ATTACK...]`.

Each attack gets a new server on loopback, and comes from another process at 127.0.0.2. Meanwhile a table of
Tarot at 127.0.0.1 makes 40 moves a second. A move's wait is counted from when it was due, so a stall counts
against every move that it holds up.
"""

import argparse
import itertools
import multiprocessing
import os
import random
import socket
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from brelan_clients import fill
from tests.support.server import Server
from tests.support.web import metric
from tests.support.wire import Closed, Raw, frame, seat_players

SOURCE = "127.0.0.2"
CONNECTIONS = 120
MOVES_PER_SECOND = 40


class Pest(Raw):
    def __init__(self, server, **greeting):
        super().__init__(server, "Pest", source=SOURCE, **greeting)

    def get(self, kind, /, **fields):
        """Ask until the limits allow it. What was read is thrown away."""
        while (reply := self.ask(kind, **fields)).get("code") == "rate_limited":
            time.sleep(0.05)
        assert reply["type"] == "ok", reply
        return {key: value for key, value in reply.items() if key not in ("type", "id")}


def table(server, game="mao", players=2, **create):
    pests = [Pest(server) for _ in range(players)]
    create["options"] = {"turn_seconds": 0} | create.get("options", {})
    host = pests[0].get("create", game=game, **create)
    for pest in pests:
        pest.get("join", table=host["table"])
    pests[0].get("start", **host)
    return host, pests


def with_a_past(server):
    host, pests = table(server, players=8)
    for _ in range(40):
        for pest in pests:
            pest.get("act", action={"type": "draw", "say": "Mao, thank you, hello"})
    return host, pests


def watchers(server, host, count):
    pests = [Pest(server, text=True, language=("en", "fr")[number % 2]) for number in range(count)]
    for pest in pests:
        pest.get("watch", table=host["table"])
    return pests


# An attack sets itself up, and returns its connections, each with the requests that it sends round and round.


def swearing(server):
    """The longest list of words that is accepted, against lines of one-letter words."""
    host, pests = table(server, players=8, preset="classic")
    sizes = sorted(
        itertools.product([200, 100, 50, 20], [137, 60, 40, 30, 20]), key=lambda size: -size[0] * size[1]
    )
    for count, length in sizes:
        words = [f"{'a ' * length}"[: length - 4] + f"b{number:03}" for number in range(count)]
        params = {"words": words}
        while (reply := pests[0].ask("load_rule", rule="swearing", params=params, **host)).get(
            "code"
        ) == "rate_limited":
            time.sleep(0.05)
        if reply["type"] == "ok":
            break
    assert reply["type"] == "ok", reply
    return [(pest, [("chat", {"text": "a " * 140})]) for pest in pests]


def rule_files(server):
    """Files that are dear to read."""
    host, _ = table(server)
    sources = ["a" + ".a" * 15990 + "=1", "a=" + "[" * 30000, 'when = "play"\nthen = [{ say = "Hello" }]']
    requests = [("load_rule", host | {"rule": "file", "source": source}) for source in sources]
    return [(Pest(server), requests) for _ in range(CONNECTIONS - 2)]


def inventions(server):
    """Inventing over and over, at 20 tables."""
    attacks = []
    for _ in range(20):
        _, pests = table(
            server, preset="bare", rules=["new-rule"], options={"hand_size": 1, "show_turn": True}
        )
        while not any(pest.view.get("inventions") for pest in pests):
            for seat, pest in enumerate(pests):
                pest.get("ping")
                if pest.view.get("turn") == [seat]:
                    top = pest.view["piles"]["discard"][-1]
                    cards = [
                        card for card in pest.view["hand"] if card[-1] == top[-1] or card[:-1] == top[:-1]
                    ]
                    pest.get("act", action={"type": "play", "card": cards[0]} if cards else {"type": "draw"})
        rule = {"when": "play", "if": [{"rank": ["6"]}], "then": [{"say": "Six"}]}
        attacks += [(pest, [("act", {"action": {"type": "invent", "rule": rule}})]) for pest in pests]
    return attacks


def bots(server, game="tarot", level="strong", seats=5):
    """A hundred tables of bots, left to play flat out."""
    pest = Pest(server)
    for _ in range(100):
        options = {"bot_seconds": 0} | ({"pause_seconds": 0} if game == "tarot" else {})
        host = pest.get("create", game=game, seats=seats, options=options)
        for _ in range(seats):
            pest.get("add_bot", level=level, **host)
        pest.get("start", **host)
    return []


def mao_bots(server):
    return bots(server, "mao", None, 8)


def watching(server):
    """Asking for a long history, with sentences."""
    host, _ = with_a_past(server)
    requests = [("watch", {"table": host["table"]}), ("watch", {"table": host["table"], "since": 0})]
    return [(pest, requests) for pest in watchers(server, host, CONNECTIONS - 8)]


def audience(server):
    """Pausing and resuming before 110 spectators."""
    host, pests = table(server, preset="classic")
    crowd = watchers(server, host, 110)
    draw = ("act", {"action": {"type": "draw", "say": "Mao"}})
    return [(pest, [("pause", host), ("resume", host), draw]) for pest in pests] + [
        (pest, []) for pest in crowd
    ]


def chatter(server):
    """Chat at finished tables."""
    attacks = []
    for _ in range(30):
        host, pests = table(server)
        pests[0].get("close", **host)
        attacks += [(pest, [("chat", {"text": "🂡" * 280})]) for pest in pests + watchers(server, host, 2)]
    return attacks


def rules(server):
    """Tables and hot-loads with every rule there is, in ever new orders."""
    host, (pest, _) = table(server, preset="bare")
    names = []
    for rule in pest.get("rules", game="mao", **host)["rules"]:
        while (reply := pest.ask("load_rule", rule=rule["name"], **host)).get("code") == "rate_limited":
            time.sleep(0.05)
        names += [rule["name"]] if reply["type"] == "ok" else []

    def requests(chance):
        for _ in range(50):
            name = chance.choice(names)
            yield "unload_rule", host | {"rule": name}
            yield "load_rule", host | {"rule": name}
            yield "create", {"game": "mao", "preset": "bare", "rules": chance.sample(names, len(names))}

    return [(Pest(server), list(requests(random.Random(seed)))) for seed in range(CONNECTIONS - 2)]


def lobby(server):
    """Asking for lists, results, and replays with cards."""
    host, pests = with_a_past(server)
    pests[0].get("close", **host)
    requests = [
        ("games", {}),
        ("tables", {}),
        ("rules", {"game": "mao"} | host),
        ("replay", {"table": host["table"], "token": host["host_token"], "open": True}),
        ("replay", {"table": host["table"], "token": host["host_token"], "open": True, "views": True}),
        ("results", {}),
        ("ping", {"junk": [[0] * 60] * 60}),
    ]
    return [(Pest(server, text=True, player_key="k" * 16), requests) for _ in range(CONNECTIONS - 8)]


def deaf(server):
    """Clients that ask for much, and never read."""

    def ask_for_ever(pest):
        pest.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        with suppress(OSError):
            while True:
                pest.socket.sendall(frame({"type": "games", "id": 1}))

    for pest in [Pest(server) for _ in range(CONNECTIONS)]:
        threading.Thread(target=ask_for_ever, args=[pest], daemon=True).start()
    return []


def pages(server):
    """Fetching the page, its files and new QR codes."""

    def fetch_for_ever(number):
        for count in itertools.count():
            path = ("/cards/trumps.js", f"/qr.svg?text={number}-{count}{'x' * 280}", "/")[count % 3]
            address = ("127.0.0.1", server.web_port)
            with suppress(OSError), socket.create_connection(address, 30, (SOURCE, 0)) as connection:
                connection.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n".encode())
                while connection.recv(65536):
                    pass

    for number in range(CONNECTIONS):
        threading.Thread(target=fetch_for_ever, args=[number], daemon=True).start()
    return []


ATTACKS = {
    each.__name__: each
    for each in (
        swearing,
        rule_files,
        inventions,
        bots,
        mao_bots,
        watching,
        audience,
        chatter,
        rules,
        lobby,
        deaf,
        pages,
    )
}


def attack(name, server, pipe):
    """In a process of its own, which yields the CPU as a client on another machine would."""
    os.nice(10)
    answers = Counter()

    def pester(pest, requests):
        with suppress(Closed, OSError):
            for kind, fields in itertools.cycle(requests):
                answers[pest.ask(kind, **fields).get("code", "ok")] += 1
                pest.messages.clear()
                pest.events.clear()
            while pest.socket.recv(1 << 20):
                pass

    for connection in ATTACKS[name](server):
        threading.Thread(target=pester, args=connection, daemon=True).start()
    pipe.send("begun")
    pipe.recv()
    pipe.send(dict(answers))


def largest_process(server):
    sizes = []
    main = psutil.Process(server.process.pid)
    for process in (main, *main.children()):
        with suppress(psutil.Error):
            sizes.append(process.memory_info().rss)
    return max(sizes) / 2**20


def wait_for_bots(server):
    """How long another address's bot takes to bid, when it may do so at once."""
    options = {"bot_seconds": 0, "pause_seconds": 0}
    host, (ana,) = seat_players(server, "tarot", 1, start=False, options=options)
    began = time.perf_counter()
    ana.ok("start", fill=True, **host)
    ana.until(lambda: ana.view["actions"])
    ana.ok("act", action=fill(ana.view["actions"][0]))
    seq = ana.seq
    ana.until(lambda: ana.seq > seq or ana.view["actions"])
    return time.perf_counter() - began


def measure(name, folder, seconds):
    with Server(folder, "--log-level", "warning", limited=True) as server:
        _, players = seat_players(server, "tarot", 4, options={"pause_seconds": 0, "deals": 1000})
        ours, theirs = multiprocessing.Pipe()
        attacker = multiprocessing.get_context("fork").Process(target=attack, args=(name, server, theirs))
        attacker.start()
        try:
            theirs.close()
            ours.recv()
            cpu, began = metric(server, "brelan_cpu_seconds_total"), time.perf_counter()
            turn = players[0].view["turn"][0]
            waits, memory, chance = [], 0, random.Random(0)
            for number in range(seconds * MOVES_PER_SECOND):
                due = began + number / MOVES_PER_SECOND
                time.sleep(max(0, due - time.perf_counter()))
                player = players[turn]
                player.ok("act", action=fill(chance.choice(player.view["actions"]), chance))
                waits.append(time.perf_counter() - due)
                turn = player.view["turn"][0]
                players[turn].sync()
                if number % 10 == 0:
                    memory = max(memory, largest_process(server))
            load = (metric(server, "brelan_cpu_seconds_total") - cpu) / (time.perf_counter() - began)
            bot_wait = wait_for_bots(server)
            ours.send("enough")
            answers = ours.recv()
        finally:
            attacker.kill()
            attacker.join()
        waits.sort()
        print(
            f"{name:11} p99 {1000 * waits[int(0.99 * len(waits))]:3.0f} ms, max {1000 * waits[-1]:3.0f} ms; "
            f"loop {load:4.0%}; largest process {memory:3.0f} MiB; bots {bot_wait:.1f} s; {answers}",
            flush=True,
        )
        assert "Traceback" not in server.log, server.log


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("attacks", nargs="*", metavar="ATTACK", help=", ".join(ATTACKS))
    parser.add_argument("--seconds", type=int, default=15)
    chosen = parser.parse_args()
    for name in chosen.attacks or ATTACKS:
        with tempfile.TemporaryDirectory() as scratch:
            measure(name, Path(scratch), chosen.seconds)


if __name__ == "__main__":
    main()
