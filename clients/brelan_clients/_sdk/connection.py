"""A way to the server that outlasts any one link.

A connection is in one of three states:

    up        it has a link that is alive, and has been greeted
    down      the link has ended. Another is sought at once for a client at a table, else when one is wanted
    failed    the server refused it, stayed away for too long, or it was closed. That is for good
"""

import ssl
from collections.abc import Awaitable, Callable
from random import uniform

import trio

from brelan_clients._sdk.errors import ClientError, Refused, Unreachable
from brelan_clients._sdk.link import Address, Link, Message

GREETING_SECONDS = 10
PASSING_REFUSALS = ("unavailable", "rate_limited")


async def back_off(failures: int) -> None:
    # Uneven, so that the clients of a restarted server do not all come back in the same instant.
    await trio.sleep(min(2.0, 0.05 * 2.0 ** min(failures, 6)) * uniform(0.5, 1))


class Connection:
    """`greet` is given each new link before anyone else is. `on_message` and `at_table` are `Link`'s."""

    def __init__(
        self,
        address: Address,
        ssl_context: ssl.SSLContext | None,
        patience: float,
        *,
        greet: Callable[[Link], Awaitable[None]],
        on_message: Callable[[Message, Message | None], None],
        at_table: Callable[[], bool],
    ) -> None:
        self.address = address
        self.patience = patience
        self.failure: ClientError | None = None
        self._ssl_context = ssl_context
        self._greet = greet
        self._on_message = on_message
        self._at_table = at_table
        self._link: Link | None = None
        self._change = trio.Event()
        self._wanted = trio.Event()

    @property
    def is_up(self) -> bool:
        return self._link is not None and self._link.alive

    async def link(self) -> Link:
        """The link, once there is one."""
        while self._link is None or not self._link.alive:
            self._wanted.set()
            await self.changed()
        return self._link

    async def changed(self) -> None:
        """Wait until the link comes or goes, or `wake` is called. Raises the failure, if there is one."""
        if self.failure is None:
            await self._change.wait()
        else:
            await trio.lowlevel.checkpoint()
            raise self.failure

    def wake(self) -> None:
        self._change.set()
        self._change = trio.Event()

    def fail(self, error: ClientError) -> None:
        self.failure = self.failure or error
        self.wake()

    async def run(self, task_status: trio.TaskStatus[None]) -> None:
        """Keep a link open. It has started once the first is up, or has failed."""
        async with trio.open_nursery() as nursery:
            try:
                try:
                    ended = await self._open(nursery)
                finally:
                    task_status.started()
                while True:
                    await ended.wait()
                    self.wake()
                    if not self._at_table():
                        await self._wanted.wait()  # servers close idle connections: no need to fight it
                    ended = await self._open_again(nursery)
            except ClientError as error:
                self.fail(error)

    async def _open_again(self, nursery: trio.Nursery) -> trio.Event:
        deadline = trio.current_time() + self.patience
        failures = 0
        while True:
            await back_off(failures)
            try:
                return await self._open(nursery)
            except ClientError as error:
                if isinstance(error, Refused) and error.code not in PASSING_REFUSALS:
                    raise
                if trio.current_time() >= deadline:
                    raise Unreachable(f"The connection was lost. {error}") from None
            failures += 1

    async def _open(self, nursery: trio.Nursery) -> trio.Event:
        """Open a link, and greet the server on it. The event is set when the link ends."""
        ended = trio.Event()

        async def run(link: Link) -> None:
            await link.run()
            ended.set()

        with trio.move_on_after(GREETING_SECONDS):
            stream = await self.address.open(self._ssl_context)
            link = Link(stream, self._on_message, self._at_table)
            nursery.start_soon(run, link)
            try:
                await self._greet(link)
            except BaseException:
                link.hang_up()
                raise
            self._link = link
            self._wanted = trio.Event()
            self.wake()
            return ended
        raise Unreachable(f"Cannot reach {self.address}: no answer in {GREETING_SECONDS} seconds.")
