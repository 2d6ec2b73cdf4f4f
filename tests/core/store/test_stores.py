"""One suite for both stores."""

import sqlite3
from contextlib import closing

import attrs
import pytest
import trio

from brelan._store import valkey as valkey_store
from brelan._store.results import LAST_NUMBER, StoredResult, plugin_lease
from brelan._store.sqlite import open_sqlite
from brelan._store.store import Damaged, Listing, Snapshot, Write

RECORDS = [b"\x00one\xff", b"two" * 500, b"three"]


def listing(code, **changes):
    plain = Listing(
        code, "snap", "playing", False, False, 4, ["Zoé"], ["Zoé"], b"host", [b"\xff"], None, 100.5
    )
    return attrs.evolve(plain, **changes)


@pytest.fixture(params=["sqlite", pytest.param("valkey", marks=pytest.mark.slow)])
def opening(request, tmp_path):
    if request.param == "sqlite":
        return lambda: open_sqlite(tmp_path / "brelan.sqlite")
    url = request.getfixturevalue("valkey").url
    return lambda: valkey_store.open_valkey(url, "key@here:1", print)


async def keep(store, code, **changes):
    assert await store.claim(code) is None
    assert not await store.commit(
        [Write(code, 1, RECORDS, Snapshot(0, b"\x00state"), listing(code, **changes))]
    )


async def test_what_is_committed_is_there_after_reopening(opening):
    async with opening() as store:
        await keep(store, "A")
        await store.commit([Write("A", 4, [b"four"], Snapshot(4, b"later"))])
    async with opening() as store:
        assert await store.listing("A") == listing("A")
        assert await store.snapshot("A") == (4, b"later")
        assert await store.records("A", 0) == [*RECORDS, b"four"]
        assert await store.records("A", 1, 2) == RECORDS[1:]
        assert await store.records("A", 4) == []


async def test_commits_of_many_tables_and_of_one_make_one_journal(opening):
    codes, kept = [f"T{number}" for number in range(30)], list(RECORDS)
    async with opening() as store:
        for code in codes:
            await keep(store, code)
    for _ in range(2):
        async with opening() as store:
            for code in codes:
                await store.claim(code)
            for batch in range(9):
                first, records = len(kept) + 1, [b"%d" % (len(kept) + more) for more in range(7)]
                writes = [Write(code, first, records) for code in codes]
                for together in [[write] for write in writes] if batch == 4 else [writes]:
                    assert not await store.commit(together)
                kept += records
                assert await store.records("T7", 0) == kept
                assert await store.records("T29", len(kept) - 9, 5) == kept[-9:-4]
    async with opening() as store:
        await store.claim("T7")
        await store.delete("T7")
        assert (await store.records("T7", 0), await store.records("T8", 0)) == ([], kept)


async def test_the_inbox_is_filed_before_it_has_many_tables(tmp_path):
    """Filing takes a page for each, and every table waits for it."""
    async with open_sqlite(tmp_path / "brelan.sqlite") as store:
        with closing(sqlite3.connect(tmp_path / "brelan.sqlite")) as database:
            waiting = []
            for batch in range(100):
                await store.commit([Write(f"T{batch}-{each}", 1, [b"move"]) for each in range(10)])
                waiting += database.execute("SELECT count(*) FROM inbox").fetchone()
        assert max(waiting) == 130
        assert await store.records("T0-0", 0) == await store.records("T99-9", 0) == [b"move"]


async def test_a_players_tables_are_listed_until_they_leave_or_the_table_is_deleted(opening):
    async def codes(id, limit=9):
        return [each.code for each in await store.of_player(id, limit)]

    async with opening() as store:
        await keep(store, "OVER", ids=["zoe", "ben"], phase="finished", touched=300)
        await keep(store, "OLD", ids=["", "zoe"], private=True)
        await keep(store, "NEW", ids=["ben"], other_ids=["zoe"], touched=200)
    async with opening() as store:
        assert (await codes("zoe"), await codes("zoe", 1), await codes("")) == (
            ["NEW", "OLD", "OVER"],
            ["NEW"],
            [],
        )
        for code in ("NEW", "OVER"):
            await store.claim(code)
        await store.commit([Write("NEW", 4, [], None, listing("NEW", ids=["ben"]))])
        await store.delete("OVER")
        assert (await codes("zoe"), await codes("ben")) == (["OLD"], ["NEW"])


async def test_an_unknown_table_has_nothing(opening):
    async with opening() as store:
        assert await store.listing("A") is None
        assert await store.records("A", 0) == []
        with pytest.raises(Damaged):
            await store.snapshot("A")


async def test_the_lobby_lists_running_tables_latest_first(opening):
    async with opening() as store:
        await keep(store, "OLD", touched=1.0)
        await keep(store, "NEW", touched=3.0)
        await keep(store, "HIDDEN", touched=2.0, private=True)
        await keep(store, "OVER")
        await store.commit([Write("OVER", 4, [], None, listing("OVER", phase="finished", touched=2.0))])
        assert [each.code for each in await store.running(with_private=False, limit=9)] == ["NEW", "OLD"]
        assert [each.code for each in await store.running(with_private=True, limit=2)] == ["NEW", "HIDDEN"]
        assert await store.count_running() == 3
        assert await store.untouched(finished=False, since=1.5) == ["OLD"]
        assert await store.untouched(finished=True, since=2.5) == ["OVER"]


async def test_deleting_leaves_nothing_and_spares_the_others(opening):
    async with opening() as store:
        await keep(store, "A")
        await keep(store, "B")
        await store.delete("A")
        assert (await store.listing("A"), await store.records("A", 0)) == (None, [])
        assert (await store.count_running(), await store.records("B", 0)) == (1, RECORDS)


async def test_tables_that_were_handed_over_are_offered_to_the_next_server(opening):
    async with opening() as store:
        await keep(store, "A")
        await keep(store, "B", phase="finished")
        await store.release(["A", "B"], wanted=True)
    async with opening() as store:
        assert await store.orphans() == ["A"]


async def test_only_the_holder_of_a_lease_writes(valkey):
    lost = trio.Event()
    async with (
        valkey_store.open_valkey(valkey.url, "key@one:1", lambda code: lost.set()) as one,
        valkey_store.open_valkey(valkey.url, "key@two:2", print) as two,
    ):
        await keep(one, "A")
        assert await two.claim("A") == "key@one:1"
        assert await two.holders(["A", "B"]) == ["key@one:1", None]
        assert await two.commit([Write("A", 4, [b"intruder"])]) == ["A"]
        valkey.say("ZADD brelan:leases 0 A")  # as if `one` had been frozen
        assert await one.commit([Write("A", 4, [b"late"])]) == ["A"]
        assert await two.claim("A") is None
        assert await one.commit([Write("A", 4, [b"later"])]) == ["A"]
        assert await two.commit([Write("A", 4, [b"four"])]) == []
        assert await two.commit([Write("A", 4, [b"twice"])]) == ["A"]
        assert await one.records("A", 3) == [b"four"]
        await lost.wait()


async def test_a_claim_on_a_store_that_went_back_is_no_key_to_the_store_as_it_was(valkey):
    """Database 1 stands for a replica that lags, and SWAPDB for its promotion."""
    async with valkey_store.open_valkey(valkey.url, "key@one:1", print) as store:
        await keep(store, "A")
        valkey.say("SWAPDB 0 1")
        await store.claim("A")
        await store.commit([Write("A", 1, [b"another", b"game", b"altogether"])])
        valkey.say("SWAPDB 0 1")
        assert await store.commit([Write("A", 4, [b"of the other game"])]) == ["A"]
        assert await store.records("A", 0) == RECORDS


async def test_results_are_numbered_in_order_and_outlive_their_tables(opening):
    async with opening() as store:
        for code, members in (("A", ["zoe", "ben"]), ("B", []), ("C", ["zoe"])):
            await keep(store, code)
            await store.commit(
                [Write(code, 4, [b"end"], result=StoredResult(b"\xff" + code.encode(), members))]
            )
            await store.delete(code)
    a, b, c = (1, b"\xffA"), (2, b"\xffB"), (3, b"\xffC")
    async with opening() as store:
        assert (await store.results_after(0, 9), await store.results_after(1, 1)) == ([a, b, c], [b])
        assert (await store.results_after(3, 9), await store.results_before(1, 9)) == ([], [])
        assert (await store.results_before(LAST_NUMBER, 2), await store.results_before(2, 9)) == ([c, b], [a])
        assert await store.results_before(LAST_NUMBER, 9, "zoe") == [c, a]
        assert (await store.results_before(3, 9, "zoe"), await store.results_before(9, 9, "eve")) == ([a], [])


async def test_a_plugins_progress_is_kept_apart_from_anothers(opening):
    async with opening() as store:
        assert await store.claim(plugin_lease("league")) is None
        assert await store.keep_progress("league", b"\x00far")
    async with opening() as store:
        assert (await store.progress("league"), await store.progress("other")) == (b"\x00far", None)
        assert await store.orphans() == []


async def test_valkey_in_format_1_gives_each_finished_table_its_result_once(valkey):
    async with valkey_store.open_valkey(valkey.url, "key@here:1", print) as store:
        await keep(store, "A", phase="finished")
        await keep(store, "B")
    valkey.say("SET brelan:format 1")
    for waiting in (["A"], []):
        async with valkey_store.open_valkey(valkey.url, "key@here:1", print) as store:
            assert await store.tables_without_result() == waiting
            await store.add_old_result("A", StoredResult(b"\xffA", ["zoe"]))
            assert await store.results_after(0, 9) == [(1, b"\xffA")]
            assert await store.results_before(LAST_NUMBER, 9, "zoe") == [(1, b"\xffA")]
            assert await store.records("B", 0) == RECORDS
