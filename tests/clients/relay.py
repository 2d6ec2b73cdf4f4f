"""A network that loses what it is told to."""

from functools import partial

import msgpack
import trio


class Relay:
    """Stands between a client and a server. `mishaps` says, by request type, what befalls the next one."""

    def __init__(self, port):
        self.port, self.mishaps, self.requests, self.holding = port, {}, [], trio.Event()

    async def serve(self, near):
        far, doomed = await trio.open_tcp_stream("127.0.0.1", self.port), {}

        async def carry(source, target):
            unread = b""
            async for data in source:
                unread += data
                while len(unread) >= 4 and len(unread) >= (end := 4 + int.from_bytes(unread[:4])):
                    message, unread = msgpack.unpackb(unread[4:end]), unread[end:]
                    if source is near:
                        self.requests.append(message)
                        doomed[message["id"]] = self.mishaps.pop(message["type"], None)
                    mishap = doomed.get(message.get("id"))
                    if mishap == ("request lost" if source is near else "reply lost"):
                        return nursery.cancel_scope.cancel()
                    if source is far and mishap == "unavailable":
                        message = {"type": "error", "id": message["id"], "code": mishap, "message": "Full."}
                    if source is far and mishap == "held":
                        self.holding.set()
                        await trio.sleep_forever()
                    body = msgpack.packb(message)
                    await target.send_all(len(body).to_bytes(4) + body)
            return nursery.cancel_scope.cancel()

        try:
            async with far, trio.open_nursery() as nursery:
                nursery.start_soon(carry, near, far)
                nursery.start_soon(carry, far, near)
        except* trio.BrokenResourceError:
            pass


async def listen(nursery, handler):
    listeners = await nursery.start(partial(trio.serve_tcp, handler, 0, host="127.0.0.1"))
    return f"tcp://127.0.0.1:{listeners[0].socket.getsockname()[1]}"
