"""Interrupting a step at each of its lines in turn, and comparing the table with its journal each time."""

import sys
from collections import Counter

import trio

from brelan._errors import Overrun
from brelan._packing import unpack
from brelan._table.record import Record, seen_by
from brelan._table.stepper import Stepper
from tests.support.server import ROOT

_OURS = tuple(str(ROOT / folder) for folder in ("core", "plugins", "tests/core", "tests/support/snap"))


class Interruption:
    """Within `with`, raises `Overrun` inside `Stepper.step`, at the `stride`th place of ours not yet `tried`.

    A place is a line, and how often the step has passed it. Counting lines from the step's start would miss
    some, as one move takes a few more than the next.
    """

    def __init__(self, tried, stride):
        self._tried = tried
        self._places_left = stride
        self._passes = Counter()
        self.landed_in = None
        self._step = None

    def _on_call(self, frame, event, value):
        if self._step is None and frame.f_code is Stepper.step.__code__:
            self._step = frame
        ours = self._step is not None and frame.f_code.co_filename.startswith(_OURS)
        return self._on_line if ours else None

    def _on_line(self, frame, event, value):
        if event == "line":
            line = frame.f_code.co_filename, frame.f_lineno
            self._passes[line] += 1
            if (place := (line, self._passes[line])) not in self._tried:
                self._tried.add(place)
                self._places_left -= 1
            if self._places_left == 0:
                self.landed_in = frame.f_code.co_name
                raise Overrun
        elif event == "return" and frame is self._step:
            self._step = None
        return self._on_line

    def __enter__(self):
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *_):
        sys.settrace(None)


class Witness:
    """Replays a table's journal from the store, on its own, as far as it goes."""

    def __init__(self, app, library, code, player):
        self._app, self._code, self._player = app, code, player
        self._copy = Stepper.restore(app.registry.live[code].stepper.snapshot(), library)
        self._messages_read = len(player.messages)

    async def check(self):
        while self._app.registry.live[self._code].broken:  # noqa: ASYNC110 (on the mock clock)
            await trio.sleep(0.1)
        await self._app.committer.settled()
        table, copy = self._app.registry.live[self._code], self._copy
        records = await self._app.store.records(self._code, copy.number)
        assert [copy.replay(Record.read(record)) for record in records] == [None] * len(records)
        copy.end_replay(skipped=0)
        live = table.stepper
        assert unpack(live.model.save()) == unpack(copy.model.save())
        assert (live.number, live.views, live.history) == (copy.number, copy.views, copy.history)
        messages = self._player.messages[self._messages_read :]
        self._messages_read += len(messages)
        shown = [event for message in messages for event in message.get("events", ())]
        stored = [unpack(event, "en") for event in seen_by(table.viewers[self._player.client], records)]
        assert shown == stored


async def interrupt_everywhere(app, library, host, player, action, *, prepare=None, answer=None, stride=1):
    """Make one move again and again, interrupted a line later each time. Returns where that landed.

    `action` gives the move. `answer` is the error's code that it gets when nothing interrupts it.
    """
    witness, landings = Witness(app, library, host["table"], player), []
    tried = set()
    while True:
        if prepare is not None:
            await prepare()
        table = app.registry.live[host["table"]]
        table.take_snapshot()  # then one more step, so that each rollback has as much to replay
        await player.ask("mute", seat=1, muted=False, **host)
        seat = table.viewers[player.client]
        n = table.stepper.state.tickets[seat].n + 1
        move = action()
        with Interruption(tried, stride) as interruption:
            reply = await player.ask("act", n=n, action=move)
        await witness.check()
        kept = app.registry.live[host["table"]].stepper.state.tickets[seat].n == n
        assert kept == ("code" not in reply), f"in {interruption.landed_in}: {reply}"
        if interruption.landed_in is None:
            assert reply.get("code") == answer
            break
        landings.append(interruption.landed_in)
    return landings
