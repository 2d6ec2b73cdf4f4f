"""A server's tables under a mock clock."""

import gc

import pytest
import trio

from brelan import Illegal
from brelan._server.tables.live_table import LiveTable
from brelan._store.store import StoreError
from tests.support.app import greeted, library_of, running_app, seated
from tests.support.snap import Snap


class Timed(Snap):
    def timed_out(self, seat):
        if self.options.hand_size == 13:
            raise RuntimeError("unlucky")
        self.table.turn.advance()


@pytest.fixture
def open_app(tmp_path):
    library = library_of(Timed)
    return lambda: running_app(tmp_path, library)


async def turn_after(seconds, player):
    await trio.sleep(seconds)
    return player.view["turn"]


async def test_clocks_stand_still_in_a_pause_and_while_the_server_is_down(open_app, autojump_clock):
    async with open_app() as app:
        host, ana, _ = await seated(app, turn_seconds=20)
        await trio.sleep(5)
        await ana.ask("pause", **host)
        await trio.sleep(1000)
        await ana.ask("resume", **host)
        await trio.sleep(5)
        await ana.ask("chat", text="Ten seconds left")
    await trio.sleep(1000)
    async with open_app() as app:
        back = await greeted(app)
        await back.ask("join", table=host["table"], token=ana.token)
        assert (await turn_after(9.9, back), await turn_after(0.2, back)) == ([0], [1])
        assert back.view["players"][1]["connected"]
        await trio.sleep(20)
        assert not back.view["players"][1]["connected"]


async def test_a_clean_stop_leaves_the_clock_where_it_stood(open_app, autojump_clock):
    async with open_app() as app:
        host, ana, _ = await seated(app, turn_seconds=20)
        await trio.sleep(15)
        await app.registry.close()
    async with open_app() as app:
        back = await greeted(app)
        await back.ask("join", table=host["table"], token=ana.token)
        assert (await turn_after(4.9, back), await turn_after(0.2, back)) == ([0], [1])


async def test_an_empty_table_sleeps_leaves_memory_and_comes_back(open_app, autojump_clock):
    async with open_app() as app:
        host, ana, ben = await seated(app, turn_seconds=3, away_seconds=60)
        view, number = dict(ana.view), app.registry.live[host["table"]].stepper.number
        for player in (ana, ben):
            player.client.leave(on_purpose=False)
        await trio.sleep(3600)
        gc.collect()
        assert not [
            each for each in gc.get_objects() if type(each) is LiveTable and each.code == host["table"]
        ]
        back = await greeted(app)
        await back.ask("join", table=host["table"], token=ana.token)
        assert (back.view["hand"], app.registry.live[host["table"]].stepper.number) == (
            view["hand"],
            number + 3,
        )


async def test_a_game_that_fails_at_a_timer_pauses_and_tells_its_host(open_app, autojump_clock):
    async with open_app() as app:
        _, ana, ben = await seated(app, turn_seconds=3, hand_size=13)
        await trio.sleep(60)
        assert ben.view["paused"]
        assert "paused" in ana.messages[-1]["message"]
        assert "notice" not in [message["type"] for message in ben.messages]


async def test_a_commit_that_was_kept_though_it_failed_is_shown_once(open_app, autojump_clock):
    async with open_app() as app:
        host, ana, ben = await seated(app)
        reader = await greeted(app, text=True)
        await reader.ask("watch", table=host["table"])
        commit = app.store.commit

        async def kept_but_unanswered(writes):
            app.store.commit = commit
            await commit(writes)
            raise StoreError("timed out")

        app.store.commit = kept_but_unanswered
        play = {"n": 1, "action": {"type": "play", "card": ana.view["hand"][0]}}
        assert (await ana.ask("act", **play))["code"] == "unavailable"
        assert ben.view["turn"] == [0]
        assert await turn_after(1, ben) == [1]
        assert await ana.ask("act", **play) == {"duplicate": True}
        kinds = [event["kind"] for message in ben.messages for event in message.get("events", ())]
        assert kinds.count("played") == 1
        events = [event for message in reader.messages for event in message.get("events", ())]
        (played,) = (event for event in events if event["kind"] == "played")
        assert played["text"].startswith("Ana plays")


async def test_a_player_whose_removal_was_not_kept_is_sent_to_rejoin(open_app, autojump_clock):
    async with open_app() as app:
        host, ana, ben = await seated(app)
        app.store._writer.execute("PRAGMA query_only = ON")
        assert (await ana.ask("remove", seat=1, **host))["code"] == "unavailable"
        await trio.sleep(1)
        assert (ben.connection.scope.cancel_called, await app.status.healthy()) == (True, False)
        await trio.sleep(10)
        assert await app.status.healthy()


async def test_a_tiny_clock_cannot_make_a_table_spin(open_app, autojump_clock):
    async with open_app() as app:
        await seated(app, turn_seconds=1e-6)
        await trio.sleep(6)
        assert 500 < app.metrics.steps < 650  # ten seconds' worth, with the burst


async def test_nothing_is_shown_until_it_is_committed_and_waiting_steps_share_a_commit(
    open_app, autojump_clock
):
    async with open_app() as app, trio.open_nursery() as nursery:
        tables = [await seated(app) for _ in range(3)]
        commit, disk, batches = app.store.commit, trio.Event(), []

        async def slow(writes):
            batches.append(len(writes))
            await disk.wait()
            return await commit(writes)

        app.store.commit = slow
        (host, ana, ben), watcher = tables[0], await greeted(app)
        heard = [len(client.messages) for client in (ana, ben, watcher)]
        for _, first, _ in tables:
            nursery.start_soon(lambda first=first: first.ask("act", action={"type": "pass"}))
            await trio.sleep(1)
        nursery.start_soon(lambda: watcher.ask("watch", table=host["table"]))
        nursery.start_soon(lambda: ben.ask("act", action={"type": "play", "card": "none"}))
        await trio.sleep(1)
        assert [len(client.messages) for client in (ana, ben, watcher)] == heard
        disk.set()
        assert (await turn_after(1, watcher), batches) == ([1], [1, 2])


async def test_a_start_that_is_refused_leaves_no_bot_seated(tmp_path, autojump_clock):
    class Choosy(Snap):
        def start(self):
            raise Illegal("Not with these players.")

    async with running_app(tmp_path, library_of(Choosy)) as app:
        ana = await greeted(app)
        host = await ana.ask("create", game="snap", seats=4)
        await ana.ask("join", table=host["table"])
        assert (await ana.ask("start", fill=True, **host))["message"] == "Not with these players."
        onlooker = await greeted(app)
        await onlooker.ask("watch", table=host["table"])
        assert [player["name"] for player in onlooker.view["players"]] == ["Ana"]
