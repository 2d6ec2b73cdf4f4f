"""Whoever causes work pays for it, and nothing that a client can ask for is without a bound."""

import time
from types import SimpleNamespace

import pytest
import trio
from attrs import define, frozen

from brelan import Game, Text, hookimpl, option
from brelan._config.settings import Settings
from brelan._server import meter
from brelan._server.doors import routes
from brelan._server.doors.responses import plain
from brelan._server.limits import Address
from tests.support.app import greeted, library_of, running_app, seated
from tests.support.snap import Snap, SnapOptions

PEST = "192.0.2.1"


@pytest.fixture
def cpu(monkeypatch):
    """Stands for the CPU's clock, so that no test here depends on the machine's speed."""

    class Cpu:
        seconds = 0.0
        starved = 0.0

        def thread_time(self):
            return self.seconds

        def perf_counter(self):
            return self.seconds + self.starved

    monkeypatch.setattr(meter, "time", Cpu())
    return meter.time


async def codes(client, requests):
    return [(await client.ask(kind, **fields)).get("code") for kind, fields in requests]


@pytest.mark.parametrize("kind", ["act", "chat", "watch", "host_actions"])
async def test_any_costly_request_is_charged_and_leaves_half_the_loop_to_others(
    tmp_path, autojump_clock, cpu, monkeypatch, kind
):
    async with running_app(tmp_path, library_of(Snap)) as app:
        host, pest, _ = await seated(app, address=PEST)
        _, ana, _ = await seated(app)

        def costly(original):
            def run(*arguments):
                cpu.seconds += 0.02
                return original(*arguments)

            return run

        stepper = app.registry.live[host["table"]].stepper
        for method in ("step", "full_update", "host_offers"):
            monkeypatch.setattr(stepper, method, costly(getattr(stepper, method)))
        fields = host | {"action": {"type": "ponder"}, "text": "Hello"}
        began = trio.current_time()
        answers = await codes(pest, [(kind, fields)] * 30)
        assert answers[0] != "rate_limited"
        assert answers.count("rate_limited") > 15
        assert trio.current_time() - began > 2 * cpu.seconds - 0.1
        began = trio.current_time()
        assert (await ana.ask("act", action={"type": "pass"}), trio.current_time()) == ({}, began)


async def test_the_connections_of_one_address_take_turns_at_costly_work(tmp_path, autojump_clock, cpu):
    starts = []

    @define
    class Pondering(Snap):
        def explain(self, seat, action):
            starts.append(trio.current_time())
            cpu.seconds += 0.02

    async with running_app(tmp_path, library_of(Pondering)) as app, trio.open_nursery() as nursery:
        pests = [(await seated(app, address=PEST))[1] for _ in range(10)]
        for pest in pests:
            nursery.start_soon(lambda pest=pest: pest.ask("act", action={"type": "ponder"}))
        await trio.sleep(5)
    assert [round(start - starts[0], 2) for start in starts] == [
        0,
        *(round(0.04 * n - 0.02, 2) for n in range(1, 10)),
    ]


@pytest.mark.parametrize(
    ("used", "starved", "billed"),
    [(0.0001, 0, 0.0001), (0.02, 0, 0.02), (0.02, 3, 0.02), (0.0001, 3, 0.0005)],
)
def test_the_meter_bills_cpu_time_and_not_a_wait_for_the_cpu(cpu, used, starved, billed):
    bills, measure = [], meter.Meter()
    for before in (0.0003, 5):  # with and without an earlier reading to go by
        cpu.seconds += before
        measure.start()
        cpu.seconds += used
        cpu.starved += starved
        measure.bill(SimpleNamespace(pay=lambda seconds, stored: bills.append(seconds)))
    assert bills == pytest.approx([billed, billed])


async def test_a_move_that_is_slow_to_judge_counts_as_many_requests(
    tmp_path, autojump_clock, cpu, monkeypatch
):
    def ponder(*_):
        cpu.seconds += 0.04

    async with running_app(tmp_path, library_of(Snap)) as app:
        _, ana, _ = await seated(app)
        moves = [("act", {"action": {"type": "ponder"}})] * 30
        assert set(await codes(ana, moves)) == {"illegal_action"}
        monkeypatch.setattr(Snap, "explain", ponder)
        slow = await codes(ana, moves)
        assert (slow[0], slow.count("rate_limited") > 10) == ("illegal_action", True)


async def test_drawing_qr_codes_leaves_half_the_time_to_the_loop(autojump_clock, cpu, monkeypatch):
    def slow_drawing(text):
        cpu.seconds += 0.03
        return plain(200)

    monkeypatch.setattr(routes, "time", cpu)
    monkeypatch.setattr(routes, "_draw_qr_code", slow_drawing)
    door = routes.Routes(games={}, status=None, metrics_hashes=[], shared_urls=list, plugins=None)
    request = routes.Request("GET", "/qr.svg", "text=new", {}, Address(PEST, Settings()))
    for _ in range(3):
        await door.answer(request)
    assert trio.current_time() == pytest.approx(0.1)


async def test_work_that_begins_cheaply_cannot_all_fall_due_at_once(autojump_clock, cpu):
    address, bell, ends = Address(PEST, Settings()), trio.Event(), []

    async def work():
        await bell.wait()
        cpu.seconds += 0.02
        ends.append(trio.current_time())

    async def metered():
        await meter.Meter().run(work(), address, address)

    async with trio.open_nursery() as nursery:
        for _ in range(10):
            nursery.start_soon(metered)
        await trio.sleep(1)
        bell.set()
    assert ends[-1] - ends[0] == pytest.approx(2 * 9 * 0.02 - 0.02)


@pytest.mark.parametrize(("words", "all_of_them"), [("Hi", True), ("🂡" * 280, False)])
async def test_missed_events_come_in_order_up_to_a_size(tmp_path, autojump_clock, words, all_of_them):
    async with running_app(tmp_path, library_of(Snap), rate_limit=False) as app:
        host, ana, _ = await seated(app)
        for number in range(600):
            await ana.ask("chat", text=f"{number:03}{words}"[:280])
        late = await greeted(app, text=True, language="fr")
        await late.ask("watch", since=0, **host)
    lines = [event["text"][:9] for event in late.messages[-2]["events"] if event["kind"] == "chat"]
    assert lines == [f"Ana : {number:03}" for number in range(600 - len(lines), 600)]
    assert (len(lines) == 600, len(lines) > 200) == (all_of_them, True)


async def test_spectators_share_a_translation_only_in_one_language(tmp_path, autojump_clock):
    async with running_app(tmp_path, library_of(Snap)) as app:
        host, ana, _ = await seated(app)
        wordings = [{"text": True}, {"text": True, "language": "fr"}, {}, {"text": True}]
        crowd = [await greeted(app, **wording) for wording in wordings]
        for spectator in crowd:
            await spectator.ask("watch", **host)
        await ana.ask("pause", **host)
    told = [spectator.messages[-1]["events"][0].get("text") for spectator in crowd]
    assert told == ["The game is paused.", "La partie est en pause.", None, "The game is paused."]


@pytest.mark.parametrize(("spectators", "refused"), [(0, False), (110, True)])
async def test_a_step_costs_more_before_a_crowd(tmp_path, autojump_clock, cpu, spectators, refused):
    async with running_app(tmp_path, library_of(Snap)) as app:
        host, ana, _ = await seated(app)
        for _ in range(spectators):
            await (await greeted(app, PEST)).ask("watch", **host)
        assert ("rate_limited" in await codes(ana, [("pause", host), ("resume", host)] * 50)) == refused


async def test_cheap_requests_may_come_four_seconds_worth_at_once(tmp_path, autojump_clock, cpu):
    async with running_app(tmp_path, library_of(Snap), requests_per_second=5) as app:
        ana = await greeted(app)
        await trio.sleep(60)
        assert await codes(ana, [("ping", {})] * 21) == [None] * 20 + ["rate_limited"]


async def test_long_lines_cost_more_than_short_ones(tmp_path, autojump_clock, cpu):
    async with running_app(tmp_path, library_of(Snap)) as app:
        _, ana, ben = await seated(app)
        assert set(await codes(ana, [("chat", {"text": "Hi"})] * 100)) == {None}
        assert "rate_limited" in await codes(ben, [("chat", {"text": "é" * 200})] * 100)


async def test_a_table_has_only_so_many_spectators_who_say_only_so_much(tmp_path, autojump_clock):
    limits = {"spectators": 2, "spectator_lines": 3}
    async with running_app(tmp_path, library_of(Snap), **limits) as app:
        host, ana, _ = await seated(app)
        first, second, third = [await greeted(app) for _ in range(3)]
        answers = [await each.ask("watch", **host) for each in (first, second, third, first)]
        assert [answer.get("code") for answer in answers] == [None, None, "rate_limited", None]
        await ana.ask("close", **host)
        assert await codes(first, [("chat", {"text": "Hi"})] * 4) == [None, None, None, "rate_limited"]
        assert await ana.ask("chat", text="Good game") == {}
    async with running_app(tmp_path, library_of(Snap), **limits) as app:
        later = await greeted(app)
        await later.ask("watch", **host)
        assert "3 lines" in (await later.ask("chat", text="Hi"))["message"]


async def test_a_full_journal_pauses_its_table_which_loses_nothing(tmp_path, autojump_clock):
    limit = {"journal_mebibytes": 0.01}
    async with running_app(tmp_path, library_of(Snap), **limit) as app:
        host, ana, ben = await seated(app)
        assert "rate_limited" in await codes(ben, [("chat", {"text": "x" * 200})] * 30)
        assert "journal is full" in (await ben.ask("chat", text="Hello?"))["message"]
        assert (ana.view["paused"], "journal_mebibytes" in ana.messages[-1]["message"]) == (True, True)
        await app.registry.close()
    async with running_app(tmp_path, library_of(Snap), **limit) as app:
        back = await greeted(app)
        assert (await back.ask("join", token=ana.token, **host))["seat"] == 0
        assert "journal is full" in (await back.ask("resume", **host))["message"]
        assert "table" in await back.ask("rematch", **host)
        assert "rate_limited" in await codes(back, [("join", host | {"token": ana.token})] * 120)
        assert sum(map(len, await app.store.records(host["table"], 0))) < 0.013 * 2**20


async def test_a_table_past_the_limit_opens_and_plays_on_once_it_is_raised(tmp_path, autojump_clock):
    async with running_app(tmp_path, library_of(Snap)) as app:
        host, ana, _ = await seated(app)
    async with running_app(tmp_path, library_of(Snap), journal_mebibytes=1e-6) as app:
        watcher = await greeted(app)
        assert (await watcher.ask("watch", **host), watcher.view["counts"]) == ({}, [5, 5])
    async with running_app(tmp_path, library_of(Snap)) as app:
        back = await greeted(app)
        await back.ask("join", token=ana.token, **host)
        assert await back.ask("act", action={"type": "pass"}) == {}


def with_bounds(most):
    """Snap and a rule for it, whose option and parameter may go up to `most`."""

    @frozen
    class Bounded(SnapOptions):
        stake: int = option(1, Text("Stake"), maximum=most, live=True)

    @define
    class Staked(Snap, Game[Bounded]):
        pass

    class Banned:
        @frozen
        class Params:
            words: list[str] = option((), Text("Words"), most_items=most, longest=most)

        card_played = staticmethod(hookimpl(lambda params: None))

    return library_of(Staked, banned=Banned())


@pytest.mark.parametrize("clean_stop", [True, False])
async def test_a_stored_table_keeps_values_that_a_later_bound_refuses(tmp_path, autojump_clock, clean_stop):
    many = {"words": ["word"] * 5}
    async with running_app(tmp_path, with_bounds(9)) as app:
        host, ana, _ = await seated(app, rules=[{"name": "banned", "params": many}], stake=8)
        await ana.ask("set_options", options={"stake": 9}, **host)
        await ana.ask("load_rule", rule="banned", params={"words": ["long word"]}, **host)
        if clean_stop:
            await app.registry.close()
    async with running_app(tmp_path, with_bounds(3)) as app:
        back = await greeted(app)
        await back.ask("join", token=ana.token, **host)
        assert (back.view["options"]["stake"], "paused" in back.view) == (9, False)
        assert await back.ask("set_options", options={"turn_seconds": 60}, **host) == {}
        assert "at most 3, not 4" in (await back.ask("set_options", options={"stake": 4}, **host))["message"]
        for params, why in [
            ({"words": ["a"] * 4}, "3 items, not 4"),
            ({"words": ["word"]}, "3 characters, not 4"),
        ]:
            assert why in (await back.ask("load_rule", rule="banned", params=params, **host))["message"]
        assert "table" in await back.ask("rematch", **host)


async def test_an_address_keeps_its_share_across_a_restart(tmp_path, autojump_clock):
    async with running_app(tmp_path, library_of(Snap), tables_per_address=2) as app:
        codes = [(await seated(app, address=PEST))[0]["table"] for _ in range(2)]
        await app.registry.close()
    async with running_app(tmp_path, library_of(Snap), tables_per_address=2) as app:
        await app.registry.find(codes[0])  # as a server that takes it over would
        assert app.limiter.creator(codes[0]) is app.limiter.address(PEST)
        await app.expiry.count_stored_tables()
        assert (
            "already has 2 tables" in (await (await greeted(app, PEST)).ask("create", game="snap"))["message"]
        )
        assert "table" in await (await greeted(app)).ask("create", game="snap")


async def test_tables_that_wait_for_the_store_together_do_not_pass_the_limit(tmp_path, autojump_clock):
    async with running_app(tmp_path, library_of(Snap), tables_per_address=2) as app:

        async def slow_claim(code):
            await trio.sleep(1)

        app.store.claim = slow_claim
        async with trio.open_nursery() as nursery:
            for client in [await greeted(app) for _ in range(5)]:
                nursery.start_soon(lambda client=client: client.ask("create", game="snap"))
        assert len(app.registry.live) == 2


async def test_only_the_tables_that_a_crash_left_in_play_are_opened_unasked(tmp_path, autojump_clock):
    async with running_app(tmp_path, library_of(Snap)) as app:
        put_away, ana, ben = await seated(app)
        for player in (ana, ben):
            await player.ask("leave")
        await trio.sleep(200)
        in_play, _, _ = await seated(app)
    async with running_app(tmp_path, library_of(Snap)) as app, trio.open_nursery() as nursery:
        nursery.start_soon(app.registry.take_up_orphans)
        await trio.sleep(1)
        assert list(app.registry.live) == [in_play["table"]]
        await trio.sleep(10)
        assert list(app.registry.live) == []
        snapshot = await app.store.snapshot(in_play["table"])
        assert await app.store.records(in_play["table"], snapshot.number) == []
        assert await (await greeted(app)).ask("watch", **put_away) == {}
        nursery.cancel_scope.cancel()


async def test_slow_steps_bring_a_snapshot_sooner(tmp_path, autojump_clock, monkeypatch):
    """Or one refused move would have the loop make two hundred slow ones again."""
    async with running_app(tmp_path, library_of(Snap)) as app:
        host, ana, _ = await seated(app)
        monkeypatch.setattr(time, "perf_counter", iter(range(1000)).__next__)
        await ana.ask("act", action={"type": "pass"})
        monkeypatch.undo()
        assert (await app.store.snapshot(host["table"])).number == 4
