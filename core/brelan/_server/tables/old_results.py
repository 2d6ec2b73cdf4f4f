"""Giving a result to each game that finished in format 1, which kept none."""

import logging
import time

import attrs
import trio

from brelan._errors import Refused, Unrecoverable
from brelan._server.tables.from_store import recover
from brelan._store.results import StoredResult
from brelan._store.store import Damaged, Store, StoreError
from brelan._table.guard import Guard
from brelan._table.model import CodeSource
from brelan._table.record import Record
from brelan._table.result import result_of

logger = logging.getLogger("brelan")

_READ_AT_ONCE = 50
_RETRY_SECONDS = 5


async def add_old_results(store: Store, source: CodeSource, guard: Guard) -> None:
    """It takes at most half of the server's time. A table that cannot be read waits for the next start."""
    while True:
        try:
            for code in await store.tables_without_result():
                began = time.thread_time()
                try:
                    await store.add_old_result(code, await _result(store, source, guard, code))
                except (Damaged, Refused, Unrecoverable) as error:
                    logger.warning("table %s gets no result for now: %s", code, error)
                await trio.sleep(time.thread_time() - began)
        except StoreError:
            await trio.sleep(_RETRY_SECONDS)
        else:
            return


async def _result(store: Store, source: CodeSource, guard: Guard, code: str) -> StoredResult | None:
    listing = await store.listing(code)
    if listing is None:
        return None
    stepper = (await recover(store, source, guard, listing)).stepper
    result = result_of(stepper, None, listing.touched)
    if result is None:
        return None
    played_out = await _finishing_command(store, code, stepper.number) not in ("Close", "Rematch")
    return StoredResult.of(attrs.evolve(result, played_out=played_out), listing.members)


async def _finishing_command(store: Store, code: str, last: int) -> str | None:
    for after in reversed(range(0, last, _READ_AT_ONCE)):
        try:
            for record in map(Record.read, await store.records(code, after, _READ_AT_ONCE)):
                if record.tells("finished"):
                    return record.kind
        except (ValueError, TypeError) as error:
            raise Damaged("its journal cannot be read") from error
        await trio.lowlevel.checkpoint()
    return None
