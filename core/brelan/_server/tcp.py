"""The protocol over TCP."""

import trio

from brelan._errors import Refused
from brelan._protocol.frames import Frames, frame
from brelan._server.hall import Hall
from brelan._server.limits import Address
from brelan._server.session import Later, Session
from brelan._server.switchboard import Switchboard
from brelan._server.wire import Wire


class _Link:
    __slots__ = ("wire",)

    def __init__(self, wire: Wire) -> None:
        self.wire = wire

    def send(self, messages: list[bytes]) -> None:
        self.wire.send(b"".join(map(frame, messages)))


async def converse(
    hall: Hall, board: Switchboard, wire: Wire, address: Address, refusal: Refused | None, *,
    peer: bool = False,
) -> None:  # fmt: skip
    session, frames = Session(hall, _Link(wire), address, refusal, peer=peer), Frames()

    def hear(chunk: bytes) -> Later | None:
        """One message at most, so that a client who sends many at once takes turns with the others."""
        frames.feed(chunk)
        if (body := frames.take()) is None:
            return None
        return session.take(body) or (trio.lowlevel.checkpoint if frames.begun else None)

    try:
        while later := await board.listen(wire, hear):
            await later()
            while (body := frames.take()) is not None:
                await trio.lowlevel.checkpoint()
                await session.receive(body)
        await session.answered()
    except Refused as last:
        await session.turn_out(last)
    finally:
        session.end()
