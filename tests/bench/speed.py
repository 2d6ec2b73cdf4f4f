"""Brelan beside its yardsticks, in one run: `python -m tests.bench.speed [--peers DIR] [--rounds N]`.

DIR holds relay.py and peers/run.sh (boardgame.io and Colyseus). Without it, Brelan is measured alone.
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

from tests.support.server import EXAMPLES, ROOT, Server, pip_install
from tests.support.valkey import Valkey
from tests.support.wire import seat_players

RATIOS = {"eights": "boardgame.io", "mao classic": "eights", "tarot fft": "eights", "2500 paced": "250 paced"}


def output(*command, **how):
    return subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **how
    ).stdout


def yardsticks(folder, scratch, seconds):
    peers = shutil.copytree(folder / "peers", scratch / "peers", copy_function=shutil.copyfile)
    peers.chmod(0o700)
    output("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", cwd=peers)

    def peer(name):
        report = json.loads(output("bash", peers / "run.sh", name, 50, seconds))
        return {"moves_per_cpu_second": report["moves_per_cpu_s"]} | {
            key: report[key] for key in ("bytes_per_move", "p50_ms", "p99_ms")
        }

    return {
        "boardgame.io": lambda: peer("bgio"),
        "Colyseus, state sync": lambda: peer("colyseus-immediate"),
        "bare relay": lambda: {
            "moves_per_cpu_second": int(output(sys.executable, folder / "relay.py", 50, seconds))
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
    parser.add_argument("--peers", type=Path, default=ROOT.parent / "shared" / "bench")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=6)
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
                report = brelan("eights", "--store", valkey.url)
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

        rows = {
            "eights": lambda: brelan("eights"),
            **(yardsticks(chosen.peers, scratch, chosen.seconds) if chosen.peers.is_dir() else {}),
            "mao classic": lambda: json.loads(
                output(sys.executable, "-m", "tests.bench.mao_classic", chosen.seconds)
            ),
            "mao classic, by its bots": lambda: brelan("mao", "--preset", "classic"),
            "tarot fft": lambda: brelan("tarot", "--preset", "fft"),
            "250 paced": lambda: brelan("eights", "--tables", 250, "--pace", 2, seconds=3 * chosen.seconds),
            "2500 paced": lambda: brelan("eights", "--tables", 2500, "--pace", 2, seconds=3 * chosen.seconds),
            "on valkey": on_valkey,
            "loading a pack": lambda: delay_while_loading(scratch),
        }
        rows = {
            name: run for name, run in rows.items() if not chosen.only or any(w in name for w in chosen.only)
        }
        reports = {name: [] for name in rows}
        for _ in range(chosen.rounds):
            for name, run in rows.items():
                reports[name].append(run())
                print(name, reports[name][-1], file=sys.stderr, flush=True)
    for name, other in RATIOS.items():
        for run, beside in zip(reports.get(name, ()), reports.get(other, ()), strict=False):
            run[f"times {other}"] = round(run["moves_per_cpu_second"] / beside["moves_per_cpu_second"], 2)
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
