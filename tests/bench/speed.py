"""Brelan by each door, beside its yardsticks, in one run: `python -m tests.bench.speed [--rounds N]`.

The yardsticks are boardgame.io and Colyseus, in peers/, which needs Node and npm, and relay.py.
Rounds are interleaved, as a machine's speed drifts, and each figure or ratio is the median of its rounds.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from tests.bench.lobby import two_visits
from tests.support.server import EXAMPLES, Server, pip_install
from tests.support.valkey import Valkey
from tests.support.wire import seat_players

PACED_SECONDS = 31
HERE = Path(__file__).parent
RATIOS = [
    ("eights, page", "boardgame.io"),
    ("eights, page", "Colyseus"),
    ("eights, websocket", "boardgame.io"),
    ("eights, tcp", "boardgame.io"),
    ("eights, tcp", "Colyseus"),
    ("mao classic, page", "eights, page"),
    ("tarot fft, page", "eights, page"),
]


def output(*command, **how):
    return subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **how
    ).stdout


def yardsticks(scratch, seconds):
    peers = shutil.copytree(HERE / "peers", scratch / "peers")
    output("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", cwd=peers)

    def peer(name):
        report = json.loads(output("bash", peers / "run.sh", name, 50, seconds))
        return {"moves_per_cpu_second": report["moves_per_cpu_s"]} | {
            key: report[key] for key in ("bytes_per_move", "p50_ms", "p99_ms")
        }

    return {
        "boardgame.io": lambda: peer("bgio"),
        "Colyseus": lambda: peer("colyseus-immediate"),
        "bare relay": lambda: {
            "moves_per_cpu_second": int(output(sys.executable, HERE / "relay.py", 50, seconds))
        },
    }


def delay_while_loading(scratch):
    """The longest wait for a ping at one table, while another loads a pack that was just installed."""
    with Server(tempfile.mkdtemp(dir=scratch)) as server:
        (host, (ana, _ben)), (_, (other, _dan)) = (
            seat_players(server, "mao", 2, options={"turn_seconds": 0}) for _ in range(2)
        )
        server.install(EXAMPLES / "brelan-pirates")
        loading = threading.Thread(target=lambda: ana.ok("load_rule", rule="ahoy", **host))
        started, waits = time.perf_counter(), []
        loading.start()
        while loading.is_alive():
            sent = time.perf_counter()
            other.sync()
            waits.append(time.perf_counter() - sent)
            loading.join(0.001)
        assert other.seen("rule_added") == []
        assert ana.seen("rule_added")
        return {
            "longest_wait_ms": round(1000 * max(waits), 1),
            "load_seconds": round(time.perf_counter() - started, 2),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--only", nargs="*", help="the rows whose names hold any of these words")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        pip_install(EXAMPLES / "brelan-eights", scratch / "site")

        def brelan(*flags, seconds=chosen.seconds):
            command = [sys.executable, "-m", "brelan", "bench", *flags, "--seconds", seconds, "--json"]
            return json.loads(output(*command, env=os.environ | {"PYTHONPATH": str(scratch / "site")}))

        def on_valkey():
            valkey = Valkey(Path(tempfile.mkdtemp(dir=scratch)) / "valkey").start()
            try:
                report = brelan("eights", "--door", "page", "--store", valkey.url)
                info = dict(line.split(":", 1) for line in valkey.say("INFO").decode().split() if ":" in line)
                records = sum(int(valkey.say(f"XLEN {key}")[1:]) for key in _journals(valkey))
                cpu = float(info["used_cpu_sys"]) + float(info["used_cpu_user"])
                memory = int(info["used_memory"]) - int(info["used_memory_startup"])
                return report | {
                    "valkey_us_per_move": round(1e6 * cpu / records),
                    "valkey_bytes_per_move": memory // records,
                }
            finally:
                valkey.kill()

        def paced(tables):
            """Long enough for the server to ping every connection once."""
            return brelan("eights", "--door", "page", "--tables", tables, "--pace", 2, seconds=PACED_SECONDS)

        others = yardsticks(scratch, chosen.seconds)
        # Those that are compared run one just after the other.
        rows = {
            "Colyseus": others["Colyseus"],
            "eights, tcp": lambda: brelan("eights"),
            "boardgame.io": others["boardgame.io"],
            "eights, page": lambda: brelan("eights", "--door", "page"),
            "mao classic, page": lambda: json.loads(
                output(sys.executable, "-m", "tests.bench.mao_classic", chosen.seconds, "page")
            ),
            "tarot fft, page": lambda: brelan("tarot", "--preset", "fft", "--door", "page"),
            "eights, websocket": lambda: brelan("eights", "--door", "websocket"),
            "on valkey": on_valkey,
            "bare relay": others["bare relay"],
            "paced": lambda: paced(2500),
            "loading a pack": lambda: delay_while_loading(scratch),
            "lobby": two_visits,
        }
        rows = {
            name: run for name, run in rows.items() if not chosen.only or any(w in name for w in chosen.only)
        }
        reports = {name: [] for name in rows}
        for _ in range(chosen.rounds):
            for name, run in rows.items():
                reports[name].append(run())
                print(name, reports[name][-1], file=sys.stderr, flush=True)
    for name, other in RATIOS:
        pairs = zip(reports.get(name, ()), reports.get(other, ()), strict=False)
        if ratios := [run["moves_per_cpu_second"] / beside["moves_per_cpu_second"] for run, beside in pairs]:
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"{name} against {other}: {statistics.median(ratios):.2f} ({spread})")
    for name, runs in reports.items():
        numbers = [key for key, value in runs[0].items() if isinstance(value, int | float)]
        print(
            json.dumps({"row": name} | {key: statistics.median(run[key] for run in runs) for key in numbers})
        )


def _journals(valkey):
    return [
        word for word in valkey.say("KEYS brelan:journal:*").decode().split() if word.startswith("brelan")
    ]


if __name__ == "__main__":
    main()
