"""A port on loopback that leads to another over a slow line, whose bandwidth all its connections share."""

import math
import socket
import threading
from contextlib import suppress
from functools import partial

import trio


class Direction:
    def __init__(self, bytes_a_second, delay):
        self._rate = bytes_a_second
        self._delay = delay
        self._free_at = 0.0

    async def carry(self, source, sink, opened_at):
        sending, arriving = trio.open_memory_channel(math.inf)
        async with trio.open_nursery() as nursery, sending:
            nursery.start_soon(self._deliver, arriving, sink)
            while data := await source.receive_some(4096):
                await trio.sleep_until(opened_at)
                self._free_at = max(self._free_at, trio.current_time()) + len(data) / self._rate
                sending.send_nowait((self._free_at + self._delay, data))

    async def _deliver(self, arriving, sink):
        async for due, data in arriving:
            await trio.sleep_until(due)
            await sink.send_all(data)
        await sink.send_eof()


async def _serve(listener, target, round_trip, down, up):
    directions = Direction(up, round_trip / 2), Direction(down, round_trip / 2)

    async def connect(near):
        opened_at = trio.current_time() + round_trip  # TCP's handshake
        with suppress(ExceptionGroup):
            async with await trio.open_tcp_stream("127.0.0.1", target) as far, trio.open_nursery() as nursery:
                nursery.start_soon(directions[0].carry, near, far, opened_at)
                nursery.start_soon(directions[1].carry, far, near, opened_at)

    await trio.serve_listeners(connect, [trio.SocketListener(trio.socket.from_stdlib_socket(listener))])


def slow_line(target, *, round_trip, down, up):
    """Returns its port. `down` and `up` are in bytes a second. It lasts as long as this process."""
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    threading.Thread(
        target=partial(trio.run, _serve, listener, target, round_trip, down, up), daemon=True
    ).start()
    return port
