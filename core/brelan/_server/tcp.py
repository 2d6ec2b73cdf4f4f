"""The protocol over TCP."""

import trio

from brelan._errors import Refused
from brelan._protocol.frames import Frames
from brelan._server.hall import Hall
from brelan._server.limits import Address
from brelan._server.session import Session
from brelan._server.wire import Wire


class _Link:
    __slots__ = ("wire",)

    def __init__(self, wire: Wire) -> None:
        self.wire = wire

    def send(self, messages: list[bytes]) -> None:
        self.wire.send(b"".join([len(message).to_bytes(4) + message for message in messages]))


async def converse(
    hall: Hall, wire: Wire, address: Address, refusal: Refused | None, *, peer: bool = False
) -> None:
    session, frames = Session(hall, _Link(wire), address, refusal, peer=peer), Frames()
    try:
        while chunk := await wire.receive():
            frames.feed(chunk)
            body = frames.take()
            while body is not None:
                await session.receive(body)
                if (body := frames.take()) is not None:
                    await trio.lowlevel.checkpoint()
        await session.answered()
    except Refused as last:
        await session.turn_out(last)
    finally:
        session.end()
