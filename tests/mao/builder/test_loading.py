"""`brelan rule load CODE FILE`, at a table on a real server."""

import subprocess
import sys

import pytest
import trio

from brelan_clients import connect
from tests.support.wire import Raw

DEAL = {"hands": [["6S", "2H"], ["3C", "4C"]], "top": "9S"}


@pytest.mark.long
async def test_a_host_loads_a_file_saved_on_windows(server, tmp_path):
    async def load(name, source, encoding="utf-8"):
        (tmp_path / name).write_bytes(source.replace("\n", "\r\n").encode(encoding))
        return await trio.to_thread.run_sync(server.run, "rule", "load", table["table"], tmp_path / name)

    options = {"deal": DEAL, "turn_seconds": 0, "grace_seconds": 0.05}
    with trio.fail_after(120):
        async with (
            connect(server.url, name="Ana", language="fr") as ana,
            connect(server.url, name="Ben") as ben,
        ):
            table = await ana.create("mao", preset="bare", options=options)
            await ana.join(table["table"])
            await ben.join(table["table"])
            await ana.request("start", **table)

            typo = await load("typo.toml", 'when = "play"\nthen = [{ say = Ahoy }]\n')
            assert typo.returncode != 0
            assert "typo.toml: Line 2 is not TOML" in typo.stderr
            wall = await load("wall.toml", 'when = "play"\nthen = [{ forbid = true }]\n')
            assert "could block the game" in wall.stderr
            source = 'when = "PLAY"\nif = [{ rank = 6 }]\nthen = [{ say = "Ahoy", fr = "Ohé" }]\n'
            assert (await load("ahoy.toml", source, "utf-8-sig")).stdout.startswith("Loaded ahoy ")

            await ana.act({"type": "play", "card": "6S"})
            assert (await ana.next_event("penalty", seat=0))["phrase"] == "Ohé"
            loaded = await ana.request("table_rules", **table)
            assert {rule["name"] for rule in loaded["rules"]} == {"match", "turn", "ahoy"}


def test_saved_inventions_are_all_kept_and_an_edit_is_said_to_replace(server, tmp_path):
    def load(name, phrase):
        (tmp_path / name).write_text(f'when = "play"\nif = {{ rank = 6 }}\nthen = {{ say = "{phrase}" }}')
        return server.run("rule", "load", made["table"], tmp_path / name).stdout

    ana = Raw(server)
    made = ana.ok("create", game="mao", preset="bare")
    assert load("invention-1.toml", "Monday").startswith("Loaded invention-1 ")
    assert load("invention-1.toml", "Friday").startswith("Loaded invention-1-2 ")
    assert "replaces" not in load("ahoy.txt", "Ahoy")
    assert "It replaces the earlier ahoy" in load("ahoy.toml", "Ahoy there")
    source = (tmp_path / "invention-1.toml").read_text()
    assert ana.ok("load_rule", rule="invention-1", source=source, **made)["rule"] == "invention-1-2"

    ana.ok("join", table=made["table"])
    ana.ok("start", fill=True, **made)
    ana.ok("close", **made)
    revealed = {rule["name"]: rule["summary"] for rule in ana.sync()["reveal"]}
    ana.close()
    assert revealed.keys() == {"match", "turn", "ahoy", "invention-1", "invention-1-2"}
    assert "Monday" in revealed["invention-1"]
    assert "Friday" in revealed["invention-1-2"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ohé.txt", "."], ids=["a file", "a pack"])
def test_the_check_and_a_pack_read_what_the_command_reads(name, tmp_path):
    source = "when = “play”\r\nif = [{ rank = “dame” }]\r\nthen = [{ say = « Ohé » }]\r\n".encode("utf-16")
    (tmp_path / "ohé.txt").write_bytes(source)
    (tmp_path / "sailors").mkdir()
    (tmp_path / "sailors/__init__.py").touch()
    (tmp_path / "sailors/ohe.toml").write_bytes(source)
    entry = '[project.entry-points."brelan.rules.mao"]\nohe = "sailors:ohe.toml"'
    (tmp_path / "pyproject.toml").write_text(f'[project]\nname = "sailors"\n{entry}')
    command = [
        sys.executable,
        "-m",
        "brelan",
        "check",
        name,
        "--game",
        "mao",
        "--tables",
        "2",
        "--moves",
        "20",
    ]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "No fault" in checked.stdout, checked
