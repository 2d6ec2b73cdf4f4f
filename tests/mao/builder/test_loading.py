"""`brelan rule load CODE FILE`, at a table on a real server."""

import trio

from brelan_clients import connect

DEAL = {"hands": [["6S", "2H"], ["3C", "4C"]], "top": "9S"}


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
