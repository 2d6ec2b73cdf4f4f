"""The long runs: `python -m tests.bench.endurance [kills] [churn] [age] [siege] [faults] [takeover]`."""

import random
import socket
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from tests.support.crashes import Party, crash_rounds
from tests.support.packs import DEAL, lay_rule, lay_snap
from tests.support.server import Server
from tests.support.valkey import Valkey
from tests.support.web import metric
from tests.support.wire import Closed, Raw, frame, seat_players


def mebibytes(server):
    return round(metric(server, "process_resident_memory_bytes") / 2**20, 1)


def kills(folder):
    with Server(folder) as server:
        acknowledged = crash_rounds(server, rounds=100, seed=1, tables=8)
        assert "Traceback" not in server.log
    print(f"100 kills, {acknowledged} acknowledged actions: none lost or doubled; every view matched")


def churn(folder):
    with Server(folder, "--log-level", "warning") as server:
        players = [Raw(server) for _ in range(3)]
        for number in range(1, 10_001):
            host = players[0].ok("create", game=("mao", "tarot")[number % 2])
            for player in players:
                player.messages, player.events = [], []
                player.ok("join", table=host["table"])
            players[0].ok("start", **host)
            players[0].ok("close", **host)
            if number % 1000 == 0:
                print(f"{number} tables have come and gone: {mebibytes(server)} MiB", flush=True)


def age(folder):
    """Tables of each age take turns, so that the machine's drift falls on both alike."""
    with Server(folder) as server:

        def cost(party, moves):
            before = metric(server, "brelan_cpu_seconds_total")
            for _ in range(moves):
                party.move()
            return metric(server, "brelan_cpu_seconds_total") - before

        old, spent = Party(server, "mao", 0), [0, 0]
        cost(old, 10_000)
        for seed in range(10):
            cost(young := Party(server, "mao", seed), 100)
            spent = [spent[0] + cost(young, 200), spent[1] + cost(old, 200)]
    print(f"a move and four pings: {spent[0] * 500:.0f} µs at move 100, {spent[1] * 500:.0f} at 10,000")


def siege(folder, seconds=30):
    with Server(folder, limited=True) as server:
        party, end = Party(server, "tarot", 0), time.monotonic() + seconds
        before = mebibytes(server)

        def pester(data, pause):
            with suppress(OSError, Closed):
                client = Raw(server)
                client.socket.settimeout(seconds)
                client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
                for piece in data:
                    if time.monotonic() > end:
                        break
                    client.socket.sendall(piece)
                    with suppress(BlockingIOError):
                        if pause == 0:
                            client.socket.setblocking(False)
                            client.socket.recv(1 << 20)
                    client.socket.settimeout(seconds)
                    time.sleep(pause)

        ping, games = frame({"type": "ping", "id": 1, "pad": "x" * 99}), frame({"type": "games", "id": 1})
        pests = [([ping * 20] * 10**5, 0), ([games] * 10**4, 0.01), ([bytes([byte]) for byte in ping], 1)]
        for pest in pests:
            threading.Thread(target=pester, args=pest, daemon=True).start()
        waits = []
        while time.monotonic() < end:
            time.sleep(random.uniform(0.05, 0.1))
            started = time.perf_counter()
            party.move()
            waits.append(time.perf_counter() - started)
        dropped = metric(server, "brelan_dropped_clients_total")
        print(
            f"{len(waits)} moves, the slowest {1000 * max(waits):.0f} ms; {before} to {mebibytes(server)} MiB"
        )
        print(f"{dropped:.0f} client dropped for not reading")


def faults(folder):
    site = lay_snap(folder / "site")
    lay_rule(site, "raises", "1 / 0")
    lay_rule(site, "loops", "while True: pass")
    with Server(folder, site=site) as server:
        for rule in ("raises", "loops"):
            _, (ana, _ben) = seat_players(server, "snap", 2, rules=[rule], options={"deal": DEAL})
            started = time.perf_counter()
            ana.act("play", card="AS")
            assert ana.notices[0]["rule"] == rule
            print(
                f"a rule that {rule} is unloaded, and the move made, in {time.perf_counter() - started:.3f} s"
            )


def takeover(folder, tables=500, moves=100):
    """Each table has to be replayed from its snapshot, which is on average 100 steps old."""
    valkey = Valkey(folder / "valkey").start()
    try:
        with (
            Server(folder / "one", "--store", valkey.url) as one,
            Server(folder / "two", "--store", valkey.url) as two,
        ):
            parties = [Party(one, ("mao", "tarot")[seed % 2], seed) for seed in range(tables)]
            with ThreadPoolExecutor(20) as pool:
                list(pool.map(lambda party: [party.move() for _ in range(moves)], parties))
            cpu, first = metric(two, "brelan_cpu_seconds_total"), None
            one.kill()
            killed = time.monotonic()
            while (held := metric(two, "brelan_tables")) < tables and time.monotonic() < killed + 120:
                first = first or (held and time.monotonic() - killed)
                time.sleep(0.1)
            cpu = metric(two, "brelan_cpu_seconds_total") - cpu
            print(f"{held:.0f} tables taken over from {first:.1f} to {time.monotonic() - killed:.1f} s")
            print(f"{1000 * cpu / tables:.1f} ms of CPU a table")
    finally:
        valkey.kill()


if __name__ == "__main__":
    runs = {run.__name__: run for run in (kills, churn, age, siege, faults, takeover)}
    for name in sys.argv[1:] or runs:
        with tempfile.TemporaryDirectory() as scratch:
            runs[name](Path(scratch))
