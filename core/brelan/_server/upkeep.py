"""What the server does unasked: taking up tables, letting old ones go, and reloading edited packs."""

import logging
import time
from contextlib import suppress

import trio

from brelan._errors import Refused
from brelan._server.hall import Elsewhere, Hall, SetAside
from brelan._server.hosts import pinned
from brelan._store.store import Damaged, StoreError
from brelan._table.hosting import LoadRule, hosts_rules
from brelan._typed import to_data

logger = logging.getLogger("brelan")

_DAY = 86400


async def take_up_orphans(hall: Hall) -> None:
    """After a restart, these are all the running tables; in a cluster, those of a server that stopped."""
    while True:
        with suppress(StoreError):
            for code in await hall.store.orphans():
                with suppress(Elsewhere, SetAside, Refused):
                    await hall.find(code)
                await trio.lowlevel.checkpoint()
        await trio.sleep(0.5)


async def expire_tables(hall: Hall) -> None:
    limits = hall.settings.limits
    ages = {
        "waiting": limits.unstarted_hours * 3600,
        "playing": limits.abandoned_days * _DAY,
        "finished": limits.finished_days * _DAY,
    }
    while True:
        with suppress(StoreError):
            hall.running_tables = await hall.store.count_running()
        # A server that was off for a month first gives its players a moment to come back.
        await trio.sleep(min(300, *ages.values()))
        hall.doorman.forget_the_quiet()
        with suppress(StoreError):
            await _expire(hall, ages)


async def _expire(hall: Hall, ages: dict[str, float]) -> None:
    store, now = hall.store, time.time()
    codes = await store.untouched(finished=True, since=now - ages["finished"])
    codes += await store.untouched(finished=False, since=now - min(ages["waiting"], ages["playing"]))
    for code in dict.fromkeys(codes + hall.doorman.counted_tables()):
        await trio.lowlevel.checkpoint()
        async with hall.alone_with(code):
            room = hall.rooms.get(code)
            if code in hall.aside or (room is not None and (room.sessions or room.closed)):
                continue
            try:
                listing = await store.listing(code)
            except Damaged:
                continue
            if listing is None or listing.phase == "finished":
                hall.doorman.ended(code)  # it may have ended on another server
            if listing is None or listing.touched > now - ages[listing.phase]:
                continue
            if room is not None:
                if room.sessions or room.unsaved:
                    continue
                room.closed = True
                del hall.rooms[code]
            if await store.claim(code) is None:
                await store.delete(code)
                hall.doorman.ended(code)
                logger.info("table %s has expired", code)


async def reload_packs(hall: Hall) -> None:
    """For `--reload`. A pack that no longer imports is logged by the scan, and its old version stays."""
    seen = hall.library.packs
    while True:
        await trio.sleep(0.3)
        await hall.scanner.refresh()
        if hall.library.packs is seen:
            continue
        seen = hall.library.packs
        for room in list(hall.rooms.values()):
            game = room.croupier.state.game
            for rule in hosts_rules(room.croupier.sitting):
                old = rule.spec
                new = seen.rules.get(game, {}).get(old.name)
                if (
                    not old.digest
                    or (new and new.digest == old.digest)
                    or room.croupier.state.phase == "finished"
                ):
                    continue
                try:
                    room.step(LoadRule(to_data(await pinned(hall, game, old.name, old.params))))
                    logger.info("table %s: rule %r is reloaded", room.code, old.name)
                except Refused as refusal:
                    logger.warning("table %s keeps its version of %r: %s", room.code, old.name, refusal)
                    room.tell_host(old.name, f"The table keeps its version of {old.name!r}. {refusal}")
