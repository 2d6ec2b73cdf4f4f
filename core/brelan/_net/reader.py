"""One task that reads many connections, since waking a task for each move would add a fifth to its cost.

A move needs no waiting, so it is handled here in passing. The connection's own task is woken only for other
requests. With TLS, and on Windows, each task reads for itself, through the same handler.
"""

import selectors
from collections.abc import Callable
from typing import Generic, TypeVar

import trio

from brelan._net.connection import Connection, TlsConnection

T = TypeVar("T")

_BUSY = 4
_MOST_PASSES = 3


class _Listener(Generic[T]):
    __slots__ = ("connection", "done", "error", "hear", "result")

    def __init__(self, connection: Connection, hear: Callable[[bytes], T | None]) -> None:
        self.connection = connection
        self.hear = hear
        self.done = trio.Event()
        self.result: T | None = None
        self.error: Exception | None = None


class SharedReader:
    def __init__(self) -> None:
        self._selector = selectors.DefaultSelector()
        # Trio can wait for an epoll or a kqueue. Windows has neither.
        self._descriptor: int | None = getattr(self._selector, "fileno", lambda: None)()

    async def run(self) -> None:
        while self._descriptor is not None:
            await trio.lowlevel.wait_readable(self._descriptor)
            # On a busy server, more has come while we read. It may as well share the next commit.
            for _ in range(_MOST_PASSES):
                if self._hear_those_ready() < _BUSY:
                    break

    def _hear_those_ready(self) -> int:
        """One chunk from each. Returns how many they were."""
        ready = self._selector.select(0)
        for key, _ in ready:
            listener = key.data
            try:
                chunk = listener.connection.receive_now()
                if chunk is None:
                    continue
                if chunk:
                    listener.result = listener.hear(chunk)
                    if listener.result is None:
                        continue
            except Exception as error:
                listener.error = error
            self._selector.unregister(key.fd)
            listener.done.set()
        return len(ready)

    async def listen(self, connection: Connection, hear: Callable[[bytes], T | None]) -> T | None:
        """Give each chunk to `hear`, until it returns something or raises. None if the connection ends."""
        if self._descriptor is None or isinstance(connection, TlsConnection):
            while chunk := await connection.receive():
                if (result := hear(chunk)) is not None:
                    return result
            return None
        listener = _Listener(connection, hear)
        self._selector.register(connection.socket, selectors.EVENT_READ, listener)
        try:
            await listener.done.wait()
        finally:
            if not listener.done.is_set():
                self._selector.unregister(connection.socket)
        if listener.error is not None:
            raise listener.error
        return listener.result

    def close(self) -> None:
        self._selector.close()
