"""Workers do only what is wanted, in bounded time and memory."""

import os
import signal
import time

import psutil
import pytest

from tests.support.packs import SNAP, lay_snap
from tests.support.server import Server
from tests.support.wire import seat_players

# A line of chat starts a job, which runs that line. Its `folder` is the one that the game lies in.
JOBS = """
import os, pathlib, signal, time
folder = pathlib.Path(__file__).parent

def job(line):
    exec(line)
    return "done"

Snap.chat = lambda self, seat, words: self.table.start_job("job", job, words)
Snap.job_done = lambda self, name, result: self.table.emit("job", result=result)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    limits = {"BRELAN_LIMITS_JOB_SECONDS": "0.3", "BRELAN_LIMITS_WORKER_MEBIBYTES": "50"}
    with Server(folder, site=lay_snap(folder / "site", SNAP + JOBS), env=limits, forked=True) as started:
        yield started


def results(player, count=1):
    def ended():
        return [event.get("result") for event in player.events if event["kind"] == "job"]

    player.until(lambda: len(ended()) >= count)
    return ended()


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("time.sleep(3600)", "ran out of time"),
        ("signal.signal(signal.SIGALRM, signal.SIG_IGN); time.sleep(3600)", "ran out of time"),
        ("sum(range(10**12))", "ran out of time"),
        ("kept = b'x' * 10**8; time.sleep(3600)", "more memory than the limit"),
    ],
    ids=["asleep", "asleep and deaf", "looping in C", "greedy"],
)
@pytest.mark.long
def test_a_job_that_overreaches_fails_and_the_next_one_runs(server, line, why):
    host, (ana, _ben) = seat_players(server, "snap", 2)
    if "memory" in why:
        line = f"signal.signal(signal.SIGALRM, signal.SIG_IGN); {line}"
    ana.ok("chat", text=line)
    assert results(ana) == [None]
    assert why in next(entry for entry in server.log.splitlines() if f"{host['table']}: job" in entry)
    ana.ok("chat", text="pass")
    assert results(ana, 2) == [None, "done"]


@pytest.mark.long
def test_a_worker_that_keeps_what_quick_jobs_took_is_replaced(server):
    _, (ana, _ben) = seat_players(server, "snap", 2)
    for count in range(1, 9):
        ana.ok("chat", text="os.kept = [*getattr(os, 'kept', []), b'x' * 10**7]; assert len(os.kept) <= 3")
        assert results(ana, count) == ["done"] * count


def test_a_job_is_not_blamed_for_the_time_that_its_worker_stood_frozen(server):
    _, (ana, _ben) = seat_players(server, "snap", 2)
    os.mkfifo(server.site / "pid")
    ana.ok("chat", text="(folder / 'pid').write_text(str(os.getpid())); os.kill(os.getpid(), signal.SIGSTOP)")
    worker = psutil.Process(int((server.site / "pid").read_text()))
    while worker.status() != psutil.STATUS_STOPPED:
        ana.sync()
    time.sleep(1.5)  # the freeze itself, which outlasts the limit and its grace
    worker.send_signal(signal.SIGCONT)
    assert results(ana) == ["done"]


@pytest.mark.parametrize("closed", [False, True], ids=["replaced", "its table closed"])
def test_a_job_that_nobody_wants_is_dropped(serve, site, closed):
    server = serve(site=lay_snap(site, SNAP + JOBS))
    (host, (eve, _fay)), (_, (ana, _ben)) = (seat_players(server, "snap", 2) for _ in range(2))
    os.mkfifo(site / "gate")
    ana.ok("chat", text="(folder / 'gate').read_text()")  # keeps the one worker busy
    for number in range(195):
        eve.ok("chat", text=f"(folder / 'ran-{number}').touch()")
    if closed:
        eve.ok("close", **host)
    (site / "gate").write_text("open")
    assert results(ana) == ["done"]
    ana.ok("chat", text="pass")
    assert results(ana, 2) == ["done", "done"]
    assert [file.name for file in site.glob("ran-*")] == ([] if closed else ["ran-194"])


@pytest.mark.long
def test_a_job_that_is_under_way_is_stopped_when_its_table_closes(serve, site):
    server = serve(site=lay_snap(site, SNAP + JOBS), env={"BRELAN_LIMITS_JOB_SECONDS": "3600"})
    (host, (eve, _fay)), (_, (ana, _ben)) = (seat_players(server, "snap", 2) for _ in range(2))
    os.mkfifo(site / "begun")
    eve.ok("chat", text="(folder / 'begun').write_text('yes'); time.sleep(3600)")
    assert (site / "begun").read_text() == "yes"
    eve.ok("close", **host)
    ana.ok("chat", text="pass")
    assert results(ana) == ["done"]
