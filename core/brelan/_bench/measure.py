"""One run: start a server, seat the players, play, and read the server's own counters."""

import gc
import http.client
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from attrs import frozen
from rich.progress import Progress

from brelan._bench.lines import Door, Ports
from brelan._bench.players import Crowd, Party
from brelan._config.folder import DataFolder
from brelan._errors import Refused
from brelan._game.bot import Bot
from brelan._net.listeners import most_descriptors
from brelan._plugins.library import current_library

_WARM_UP_SECONDS = 2
_IDLE_SECONDS = 2


@frozen
class Load:
    game: str
    tables: int
    seats: int | None
    seconds: float
    pace: float
    preset: str | None
    options: dict[str, Any]
    store: str | None
    door: Door = "tcp"
    python: str = sys.executable
    """The one whose Brelan is measured."""
    bot: Bot | None = None
    """Who plays, if not the offers or the game's first bot."""


class _Server:
    def __init__(self, process: "subprocess.Popen[str]", folder: DataFolder) -> None:
        assert process.stdout is not None
        urls = [process.stdout.readline() for _ in range(2)]
        if not all(urls):
            raise Refused("unavailable", "The server did not start.")
        self.ports = Ports(*(int(url.rpartition(":")[2]) for url in urls))
        self._token = folder.read(folder.metrics_token)

    def metrics(self) -> dict[str, float]:
        with closing(http.client.HTTPConnection("127.0.0.1", self.ports.web, timeout=60)) as connection:
            connection.request("GET", "/metrics", headers={"Authorization": f"Bearer {self._token}"})
            lines = connection.getresponse().read().decode().splitlines()
        return {
            name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")
        }


@contextmanager
def _server(load: Load) -> Iterator[_Server]:
    with tempfile.TemporaryDirectory() as data:
        command = [load.python, "-P", "-m", "brelan", "serve", "--port", "0", "--web-port", "0"]
        command += ["--data", data, "--no-rate-limit", "--log-level", "warning"]
        environment = {name: value for name, value in os.environ.items() if not name.startswith("BRELAN_")}
        environment |= {"BRELAN_LIMITS_TABLES": "1000000", "BRELAN_LIMITS_CONNECTIONS": "1000000"}
        environment |= {"BRELAN_STORE": load.store or ""}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
            try:
                server = _Server(process, DataFolder(Path(data)))
                _keep_apart(process.pid)
                yield server
            finally:
                process.kill()


def _keep_apart(server: int) -> None:
    """A core for the server, and another for its players."""
    if hasattr(os, "sched_setaffinity") and len(cores := sorted(os.sched_getaffinity(0))) > 1:
        os.sched_setaffinity(server, cores[:1])
        os.sched_setaffinity(0, cores[1:])


def measure(load: Load, progress: Progress) -> dict[str, Any]:
    library = current_library()
    game = library.game(load.game)
    seats = load.seats or min(max(4, game.seats[0]), game.seats[1])
    if load.tables * seats + 100 > most_descriptors():
        raise Refused(
            "unavailable", f"{load.tables * seats} connections need more open files: see `ulimit -n`."
        )
    preset, named, _ = library.unfold(load.game, load.preset)
    rules = [library.pin(load.game, name, params) for name, params in named.items()]
    create = {"game": load.game, "preset": preset, "options": {**game.hurried, **load.options}}
    bot = load.bot or (next(iter(game.bots.values())) if game.out_of_turn else None)
    with _server(load) as server, closing(Crowd(bot, rules, load.pace)) as crowd:
        # What the first table alone pays for is not the cost of a table.
        first = Party(server.ports, load.door, seats, create)
        first.players[0].ask("games")
        empty = server.metrics()
        for _ in progress.track(range(load.tables), description="Seating"):
            crowd.add(Party(server.ports, load.door, seats, create))
        time.sleep(0.5)
        seated = server.metrics()
        time.sleep(_IDLE_SECONDS)
        idle = server.metrics()
        report: dict[str, Any] = {"game": load.game, "preset": preset, "door": load.door}
        report |= {"tables": load.tables, "seats": seats}
        report["idle_cpu_percent"] = round(100 * _cpu(seated, idle) / _IDLE_SECONDS, 1)
        report["kib_per_idle_table"] = _memory(empty, idle, load.tables)
        if load.seconds:
            report |= _play(load, server, crowd, progress)
            report["kib_per_played_table"] = _memory(empty, server.metrics(), load.tables)
    return report


def _cpu(before: dict[str, float], after: dict[str, float]) -> float:
    return after["brelan_cpu_seconds_total"] - before["brelan_cpu_seconds_total"]


def _memory(before: dict[str, float], after: dict[str, float], tables: int) -> float | None:
    name = "process_resident_memory_bytes"  # on Linux only
    return round((after[name] - before[name]) / tables / 1024, 1) if name in after else None


@contextmanager
def _no_collections() -> Iterator[None]:
    """A pause of the players' own garbage collector would be timed as the server's."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _play(load: Load, server: _Server, crowd: Crowd, progress: Progress) -> dict[str, Any]:
    task = progress.add_task("Playing", total=_WARM_UP_SECONDS + load.seconds)
    with _no_collections():
        crowd.begin()
        crowd.play(_WARM_UP_SECONDS, lambda seconds: progress.advance(task, seconds))
        before, started = server.metrics(), time.perf_counter()
        crowd.latencies, crowd.bytes, crowd.refused = [], 0, 0
        crowd.play(load.seconds, lambda seconds: progress.advance(task, seconds))
        elapsed, cpu = time.perf_counter() - started, _cpu(before, server.metrics())
    latencies = sorted(crowd.latencies)
    if not (moves := len(latencies)):
        raise Refused("unavailable", "No move was made. Use --option to keep the game from waiting.")
    return {
        "moves": moves,
        "refused": crowd.refused,
        "moves_per_cpu_second": round(moves / cpu),
        "moves_per_second": round(moves / elapsed),
        "server_cpu_percent": round(100 * cpu / elapsed),
        "p50_ms": round(1000 * latencies[moves // 2], 2),
        "p99_ms": round(1000 * latencies[moves * 99 // 100], 2),
        "bytes_per_move": round(crowd.bytes / moves),
    }
