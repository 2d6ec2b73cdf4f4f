"""One task that reads many connections, since waking a task for each move would add a fifth to its cost."""

import selectors
from collections.abc import Callable
from typing import Generic, TypeVar

import trio

from brelan._server.wire import TlsWire, Wire

T = TypeVar("T")


class _Line(Generic[T]):
    __slots__ = ("done", "error", "hear", "result", "wire")

    def __init__(self, wire: Wire, hear: Callable[[bytes], T | None]) -> None:
        self.wire, self.hear, self.done = wire, hear, trio.Event()
        self.result: T | None = None
        self.error: Exception | None = None


class Switchboard:
    def __init__(self) -> None:
        self._selector = selectors.DefaultSelector()
        # Trio can wait for an epoll or a kqueue. Windows has neither.
        self._descriptor: int | None = getattr(self._selector, "fileno", lambda: None)()

    async def run(self) -> None:
        while self._descriptor is not None:
            await trio.lowlevel.wait_readable(self._descriptor)
            for key, _ in self._selector.select(0):
                line = key.data
                try:
                    chunk = line.wire.receive_now()
                    if chunk is None:
                        continue
                    if chunk:
                        line.result = line.hear(chunk)
                        if line.result is None:
                            continue
                except Exception as error:
                    line.error = error
                self._selector.unregister(key.fd)
                line.done.set()

    async def listen(self, wire: Wire, hear: Callable[[bytes], T | None]) -> T | None:
        """Give each chunk to `hear`, until it returns something or raises. None if the connection ends."""
        if self._descriptor is None or isinstance(wire, TlsWire):
            while chunk := await wire.receive():
                if (result := hear(chunk)) is not None:
                    return result
            return None
        line = _Line(wire, hear)
        self._selector.register(wire.socket, selectors.EVENT_READ, line)
        try:
            await line.done.wait()
        finally:
            if not line.done.is_set():
                self._selector.unregister(wire.socket)
        if line.error is not None:
            raise line.error
        return line.result

    def close(self) -> None:
        self._selector.close()
