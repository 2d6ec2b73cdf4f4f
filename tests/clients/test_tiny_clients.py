"""The two examples play games that they know nothing of, at one table."""

import shutil
import subprocess
import sys
from functools import partial

import pytest
import trio

from brelan_clients import connect
from tests.support.server import ROOT

FOLDER = ROOT / "clients" / "examples"
PYTHON, NODE = FOLDER / "python" / "client.py", FOLDER / "node" / "client.js"


@pytest.fixture(params=["python", "node"])
def program(request):
    if request.param == "python":
        return [sys.executable, "-I", PYTHON]
    if not shutil.which("node") or not (NODE.parent / "node_modules" / "@msgpack").is_dir():
        pytest.skip(f"missing program: node, with `npm install` run in {NODE.parent}")
    return ["node", NODE]


async def start_once_seated(client, host):
    await client.watch(host["table"])
    await client.next_event("joined", name="Tiny")
    await client.request("start", fill=True, **host)


def command(program, server, table):
    return [*map(str, program), "127.0.0.1", str(server.port), table, "Tiny"]


@pytest.mark.parametrize(
    ("game", "options", "move"),
    [
        ("tarot", {"deals": 1, "pause_seconds": 0}, "Tiny plays the"),
        ("sampler", {}, "Tiny takes ash, elm, "),
    ],
)
async def test_it_plays_a_game_to_the_end(server, program, game, options, move):
    async with connect(server.url, name="Host") as client, trio.open_nursery() as nursery:
        nursery.cancel_scope.relative_deadline = 60
        host = await client.create(game, seats=3 if options else 1, options=options | {"bot_seconds": 0})
        nursery.start_soon(start_once_seated, client, host)
        done = await trio.run_process(command(program, server, host["table"]), capture_stdout=True)
    assert move in done.stdout.decode()
    assert done.stdout.decode().endswith("The game is over.\n")


async def test_it_moves_where_the_turn_is_secret(server, program, nursery):
    run = partial(trio.run_process, stdout=subprocess.DEVNULL, check=False)
    async with connect(server.url, name="Ana") as ana, connect(server.url, name="Ben") as ben:
        with trio.fail_after(60):
            host = await ana.create("mao", preset="bare")
            nursery.start_soon(run, command(program, server, host["table"]))
            await ana.watch(host["table"])
            await ana.next_event("joined")
            await ben.join(host["table"])
            await ana.request("start", **host)
            assert (await ana.next_event("played"))["seat"] == 0


def test_a_wrong_code_is_one_line(server, program):
    done = subprocess.run(command(program, server, "BBBBBB"), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (1, "There is no table 'BBBBBB'.\n")


@pytest.mark.parametrize("file", [PYTHON, NODE], ids=lambda file: file.name)
def test_it_is_within_60_lines(file):
    assert len(file.read_text().splitlines()) <= 60
