"""The terminal tells the table that its player is typing, and keeps what they need in sight."""

from contextlib import asynccontextmanager

import trio

from brelan_clients import connect
from brelan_clients._terminal.phrases import Phrases
from tests.clients.window import window
from tests.support.backups import back_up, restore


@asynccontextmanager
async def ana_and_ben(server, *flags, referee="server", **variables):
    async with connect(server.url, name="Ben") as ben:
        deal = {"hands": [["QS", "9H", "2D"], ["5S", "3C", "4C"]], "top": "4S"}
        options = {"turn_seconds": 0, "grace_seconds": 600, "deal": deal, "referee": referee}
        host = await ben.create("mao", preset="basic", options=options)
        await ben.watch(host["table"])
        async with window(host["table"], "--server", server.url, *flags, **variables) as ana:
            await ben.until(lambda view: view["players"])
            await ben.join(host["table"])
            await ben.request("start", **host)
            await ana.sees("Type a card|Enter alone tells")
            yield ana, ben


async def typing(ben, seats):
    with trio.fail_after(60):
        await ben.until(lambda view: view["typing"] == seats)


async def test_a_call_that_a_restored_backup_has_undone_does_not_stay_in_sight(serve):
    server = serve()
    async with ana_and_ben(server) as (ana, ben):
        await trio.to_thread.run_sync(back_up, server)
        ana.type("9h<enter>")
        await ana.sees("(?s)Penalty for Ana.*Penalty for Ana")  # under the piles, and in the log
        await ben.leave()
        await trio.to_thread.run_sync(restore, server)
        await ana.sees(r"(?s)\A(?!.*Penalty for Ana.*Penalty for Ana).*lost the last moves")


async def test_keys_and_questions_are_signalled_and_the_latest_call_and_notes_are_kept(server, tmp_path):
    async with ana_and_ben(server, XDG_STATE_HOME=str(tmp_path)) as (ana, ben):
        ana.type("qs")
        await typing(ben, [0])
        await ana.sees("Enter: Play Q♠ *\n|Enter: Play Q♠ *$")  # and no hint to name it
        ana.type("<ctrl-u>")
        await typing(ben, [])
        ana.type("accuse<enter>")
        await typing(ben, [0])
        ana.type("<backspace><backspace>")
        await typing(ben, [])
        await ben.request("typing")
        await ana.sees(r"Ben \(host, typing\)")

        ana.type("9h<enter>")
        await ben.next_event("penalty")
        for _ in range(20):
            await ben.act({"type": "do", "gesture": "hum"})
        await ben.act({"type": "do", "gesture": "stop"})
        await ana.sees(r"\*stop\*")
        assert "Penalty for Ana: “Bad card”" in ana.text

        ana.type("/note Same suit?<enter>/notes<enter>")
        await ana.sees(r"Your note: Same suit\?.*\n.*Your note: Same suit\?")
        assert [file.read_text() for file in tmp_path.glob("brelan/notes/*")] == ["Same suit?\n"]
        await ben.request("ping")
        assert "Same suit" not in str(ben.events)


async def test_in_the_line_mode_enter_alone_signals_and_an_early_accusation_can_be_sent_again(server):
    async with ana_and_ben(server, "--plain", referee="players") as (ana, ben):
        ana.type("<enter>")
        await typing(ben, [0])
        await ben.act({"type": "play", "card": "5S"})
        ana.type("accuse ben forgot-to-say Ahoy<enter>")
        await ana.sees("/again sends it again")
        await typing(ben, [])
        ana.type("/again<enter>")
        await ana.sees(r"(?s)/again sends it.*/again sends it")


def test_a_phrase_is_finished_from_the_middle_of_a_line_that_was_heard():
    phrases = Phrases()
    phrases.hear("7 de pique passe une bonne journée")
    phrases.hear("Knar, last card")
    assert phrases.complete("7c pas", []) == "7c passe une bonne journée"
    assert phrases.complete("la", []) == "last card"
    assert phrases.complete("merc", []) is None
