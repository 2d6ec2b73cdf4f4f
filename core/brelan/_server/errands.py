"""A table's slow work, done in worker processes: its bots' thinking and its game's jobs."""

import logging
import math
from typing import TYPE_CHECKING

from brelan._errors import Refused
from brelan._packing import unpack
from brelan._server import worker
from brelan._server.workers import WorkerFailed
from brelan._store.store import Damaged, StoreError
from brelan._table.bots import Bots, BotSeat
from brelan._table.commands import Act, JobDone
from brelan._table.record import seen_by
from brelan._table.sitting import Job

if TYPE_CHECKING:
    from brelan._server.room import Room

logger = logging.getLogger("brelan")

PAST_STEPS = 2000
"""How far back the journal is read, for a bot that has lost its memory or a client that asks `since`."""


async def past_events(room: "Room", viewer: int, last: int) -> list[bytes]:
    """What a viewer saw in the steps up to `last`."""
    await room.committed()
    first, events = max(0, last - PAST_STEPS), []
    try:
        records = await room.hall.store.records(room.code, first, last - first) if last > first else []
        events = seen_by(viewer, records)
    except (StoreError, Damaged, ValueError, TypeError) as error:
        logger.warning("table %s: its past cannot be read: %s", room.code, error)
    return events


class Errands:
    __slots__ = ("_jobs", "_room", "_thinking", "bots")

    def __init__(self, room: "Room") -> None:
        self._room, self._thinking = room, False
        self._jobs: tuple[int, ...] = ()
        self.bots = Bots(room.croupier)

    def plan(self) -> float:
        """Start what can be started, and say when, in table time, a bot is next due."""
        room = self._room
        state = room.croupier.state
        if state.jobs and not state.paused:
            for name, job in state.jobs.items():
                if job.number not in self._jobs:
                    self._jobs += (job.number,)
                    room.hall.spawn(self._do_job, name, job)
        if not self.bots.seats:
            return math.inf
        if not self._thinking and self.bots.next_to_think():
            self._thinking = True
            room.hall.spawn(self._think)
        due = self.bots.next_due()
        return due[0] if due else math.inf

    def move_bot(self, now: float) -> None:
        due = self.bots.next_due()
        if due is None or due[0] > now + 1e-6:
            return
        bot = due[1]
        move = self.bots.take_move(bot)
        if move is not None and not self._room.attempt(move) and isinstance(move, Act):
            self._room.hall.complain(
                "bot", f"table {self._room.code}: a {bot.level!r} bot's move was refused"
            )
            bot.stale = False
            self.bots.decided(bot, None, now)

    async def _think(self) -> None:
        try:
            if bot := self.bots.next_to_think():
                await self._ask(bot)
        except Refused:
            return  # the room broke down, and the next one has bots of its own
        self._thinking = False
        self._room.plan()

    async def _ask(self, bot: BotSeat) -> None:
        room, hall = self._room, self._room.hall
        if bot.missed is not None:
            past = await past_events(room, bot.seat, bot.missed)
            bot.events[:0], bot.missed = past, None
        if self.bots.seats.get(bot.seat) is not bot:
            return
        at = room.now()
        question = self.bots.question(bot, at)
        try:
            async with hall.doorman.creator(room.code).bot_turns:
                decision = await hall.bot_workers.run(worker.think, room.croupier.state.game, question)
        except (WorkerFailed, Refused) as failure:
            hall.complain("bot", f"table {room.code}: a {bot.level!r} bot failed: {failure}")
            decision = None
        self.bots.decided(bot, decision, at)

    async def _do_job(self, name: str, job: Job) -> None:
        room = self._room
        try:
            async with room.hall.doorman.creator(room.code).job_turns:
                result = unpack(await room.hall.job_workers.run(worker.do_job, job.function, job.data))
        except (WorkerFailed, Refused) as failure:
            logger.warning("table %s: job %r failed: %s", room.code, name, failure)
            result = None
        room.step_or_halt(JobDone(name, job.number, result))
        self._jobs = tuple(number for number in self._jobs if number != job.number)
