"""Server plugins, in real processes: the league, and plugins that go wrong."""

import re
import signal
import subprocess
import sys
from html import unescape

import psutil
import pytest

from tests.support.finished import almost_over, keyed, play_out, win
from tests.support.packs import lay_snap
from tests.support.server import EXAMPLES, Server, lay_pack, pip_install
from tests.support.web import get
from tests.support.wire import Raw

# The league, but when it is told of a game it writes to a pipe, and then waits to read from another.
HELD_LEAGUE = """
import os

import brelan_league
from brelan.server import hookimpl
from brelan_league import Params, lobby_links, page

@hookimpl
def game_finished(result, params, memory):
    brelan_league.game_finished(result, params, memory)
    with open(os.environ["PIPES"] + "/told", "w") as told:
        told.write(f"{result.table} {os.getppid()}")
    open(os.environ["PIPES"] + "/go").read()
"""


def lay_plugin(site, name, source):
    files = {f"plugin_{name}.py": "from brelan import Text\nfrom brelan.server import *\n" + source}
    lay_pack(site, f"plugin_{name}", "1.0", {"brelan.server": {name: f"plugin_{name}"}}, files)


def write_settings(folder, text):
    (folder / "data").mkdir(parents=True, mode=0o700)
    (folder / "data" / "settings.toml").write_text(text)


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    """A site with Snap and the league."""
    site = lay_snap(tmp_path_factory.mktemp("league"))
    pip_install(EXAMPLES / "brelan-league", site)
    return site


class Pipes:
    def __init__(self, folder):
        self.folder = folder
        subprocess.run(["mkfifo", folder / "told", folder / "go"], check=True)

    def told(self):
        """Waits for the hook. Returns its table, and the process of its server."""
        table, server = (self.folder / "told").read_text().split()
        return table, int(server)

    def go(self):
        (self.folder / "go").write_text("")


@pytest.fixture
def held(site, league, tmp_path):
    lay_pack(site, "held", "1.0", {"brelan.server": {"held": "held"}}, {"held.py": HELD_LEAGUE})
    (site / "brelan_league").symlink_to(league / "brelan_league")
    pipes = Pipes(tmp_path)
    pipes.how = {"site": site, "env": {"PIPES": str(tmp_path), "BRELAN_LIMITS_HOOK_SECONDS": "60"}}
    return pipes


def games_counted(server, plugin="league"):
    rows = re.findall(r"<td>\d+</td><td>(.*?)</td><td>\d+</td><td>(\d+)", page(server, plugin))
    return {unescape(name): int(games) for name, games in rows}


def page(server, plugin, path=""):
    return get(server, f"/plugins/{plugin}/{path}").body.decode()


def until_counted(server, name, plugin="league"):
    while name not in (counted := games_counted(server, plugin)):
        pass
    return counted


def kill_with_its_workers(server):
    """A worker that outlived it would take the next word on the pipe."""
    workers = psutil.Process(server.process.pid).children()
    server.kill()
    for worker in workers:
        worker.kill()


@pytest.mark.long
def test_the_league_is_linked_from_the_lobby_and_counts_games_from_before_its_install(serve, site, league):
    before = serve(site=site)
    play_out(keyed(before, "<i>Ana</i>"), keyed(before, "Ben"))
    assert "links" not in Raw(before).ok("games")
    before.stop()
    before.env["PYTHONPATH"] = str(league)
    server = before.start()
    assert re.search(r"server +league +brelan-league \S+ +Rates a club's", server.run("plugins").stdout)
    assert Raw(server, language="fr").ok("games")["links"] == [
        {"path": "/plugins/league/", "title": "Classement"}
    ]
    assert until_counted(server, "Ben") == {"<i>Ana</i>": 1, "Ben": 1}
    assert "<i>" not in page(server, "league")
    assert (
        "Classement" in get(server, "/plugins/league/", {"Accept-Language": "de, fr-CA;q=0.8"}).body.decode()
    )
    assert "Classement" in page(server, "league", "?language=fr")
    assert get(server, "/plugins/league/league.css").getheader("Content-Type") == "text/css"
    assert get(server, "/plugins/league").getheader("Location") == "/plugins/league/"
    assert [get(server, f"/plugins/{path}").status for path in ("league/other", "other/", "")] == [404] * 3


@pytest.mark.long
def test_a_server_that_is_killed_in_the_hook_counts_the_game_exactly_once(serve, held):
    server = serve(**held.how)
    first = play_out(keyed(server, "Ana"), keyed(server, "Ben"))
    assert held.told()[0] == first["table"]
    second = play_out(keyed(server, "Ana"), keyed(server, "Cleo"))  # its hook has not even begun
    kill_with_its_workers(server)
    server.start()
    for table in (first, second):
        assert held.told()[0] == table["table"]
        held.go()
    assert until_counted(server, "Cleo", "held") == {"Ana": 2, "Ben": 1, "Cleo": 1}
    server.kill()
    third = play_out(keyed(server.start(), "Ben"), keyed(server, "Dan"))
    assert held.told()[0] == third["table"]
    held.go()
    assert until_counted(server, "Dan", "held") == {"Ana": 2, "Ben": 2, "Cleo": 1, "Dan": 1}


@pytest.mark.long
@pytest.mark.parametrize("fate", ["killed", "frozen"])
def test_two_servers_count_a_game_exactly_once_when_one_fails_in_the_hook(serve, held, valkey, fate):
    servers = [serve("--store", valkey.url, **held.how) for _ in range(2)]
    first = play_out(keyed(servers[0], "Ana"), keyed(servers[1], "Ben"))
    table, process = held.told()
    assert table == first["table"]
    failing, other = sorted(servers, key=lambda server: server.process.pid != process)
    if fate == "killed":
        kill_with_its_workers(failing)
    else:
        failing.process.send_signal(signal.SIGSTOP)
        held.go()  # its hook ends, and the new memory waits to be stored
    assert held.told() == (table, other.process.pid)
    held.go()
    assert until_counted(other, "Ben", "held") == {"Ana": 1, "Ben": 1}
    second = play_out(keyed(other, "Ana"), keyed(other, "Cleo"))
    assert held.told() == (second["table"], other.process.pid)
    held.go()
    until_counted(other, "Cleo", "held")
    if fate == "killed":
        failing.start()
    else:
        failing.process.send_signal(signal.SIGCONT)
    third = play_out(keyed(other, "Ana"), keyed(other, "Dan"))
    assert held.told()[0] == third["table"]
    held.go()
    for server in servers:
        assert until_counted(server, "Dan", "held") == {"Ana": 3, "Ben": 1, "Cleo": 1, "Dan": 1}


@pytest.mark.long
@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import time; time.sleep(1000)", "it ran out of time"),
        ("import os; os._exit(3)", "its process died"),
        ("memory['key'] = {1, 2}", "a set cannot be sent or stored"),
    ],
)
def test_a_hook_that_fails_costs_no_table_and_no_other_game_anything(serve, site, fault, logged):
    source = f"""
@hookimpl
def game_finished(result, memory):
    memory.setdefault("winners", []).append(result.players[0].name)
    if result.players[0].name == "Eve":
        {fault}

@hookimpl
def page(request, memory):
    if request.path == "bad":
        {fault}
        return memory
    return Page(" ".join(memory.get("winners", [])))
"""
    lay_plugin(site, "frail", source)
    server = serve(site=site, env={"BRELAN_LIMITS_HOOK_SECONDS": "0.5"})
    ana, ben, cleo = (keyed(server, name) for name in ("Ana", "Ben", "Cleo"))
    almost_over(ana, ben)
    play_out(keyed(server, "Eve"), cleo)
    win(ana)
    assert get(server, "/plugins/frail/bad").status == 500
    while not (winners := page(server, "frail")):
        pass
    assert winners == "Ana"
    assert re.search(f"'frail' failed at the result of table .*{logged}", server.log)
    assert len(cleo.ok("results")["results"]) == 1


def test_the_league_admits_only_its_members_and_the_admin(league, tmp_path):
    write_settings(tmp_path, '[plugins.league.members]\nAna = "tulip lantern"\n')
    with Server(tmp_path, site=league, forked=True) as server:

        def hello(**fields):
            return Raw(server, hello=False).ask("hello", protocol=1, name="Ana", **fields)

        assert "for its members" in hello()["message"]
        assert hello(password="tulip", language="fr")["message"] == "Aucun membre n’a ce mot de passe."
        assert hello(password="tulip lantern")["type"] == "ok"
        assert server.run("tables").returncode == 0
        stranger = Raw(server, hello=False)
        stranger.ask("hello", protocol=1, name="Eve")
        assert stranger.refused("tables") == ("bad_request", "Say `hello` first.")
        assert "tulip" not in server.log


def test_nobody_gets_in_by_an_authenticate_that_fails(serve, site):
    source = """
@hookimpl
def authenticate(visitor):
    assert "secret key" not in repr(visitor)
    return {"Ana": True, "Ben": None, "Eve": False, "Odd": 1}[visitor.name]
"""
    lay_plugin(site, "door", source)
    server = serve(site=site, env={"BRELAN_PASSWORD": "sesame"})

    def let_in(name, **fields):
        greeting = {"protocol": 1, "name": name, "player_key": "the secret key of anyone"}
        return Raw(server, hello=False).ask("hello", **greeting, **fields).get("code", True)

    names = ["Ana", "Ben", "Eve", "Odd", "Unknown"]
    assert [let_in(name) for name in names] == [True, *["unauthorized"] * 2, *["unavailable"] * 2]
    assert [let_in(name, password="sesame") for name in names] == [True, True, "unauthorized", True, True]


@pytest.mark.parametrize(
    ("source", "settings", "complaint"),
    [
        ("import nowhere", "", "No module named 'nowhere'"),
        ("@hookimpl\ndef game_finish(result): ...", "", "Did you mean 'game_finished'?"),
        ("@hookimpl\ndef page(): ...\ndef authenticate(): ...", "", "`authenticate` lacks `@hookimpl`"),
        ("@hookimpl\ndef page(): ...", "[plugins.odd]\nx = 1", "It takes no settings"),
        ("@hookimpl\ndef page(): ...", "[plugins.od]\nx = 1", "Did you mean 'odd'?"),
    ],
)
def test_a_plugin_that_cannot_be_used_keeps_the_server_from_starting(tmp_path, source, settings, complaint):
    write_settings(tmp_path, settings)
    server = Server(tmp_path, forked=True)
    lay_plugin(server.site, "odd", source)
    done = server.run("serve", "--port", 0, "--web-port", 0)
    assert (done.returncode, complaint in done.stderr, "Traceback" in done.stderr) == (1, True, False), (
        done.stderr
    )


@pytest.mark.slow
def test_the_leagues_own_tests_pass(league):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-o", f"pythonpath={league}"]
    done = subprocess.run([*command, EXAMPLES / "brelan-league" / "tests"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
