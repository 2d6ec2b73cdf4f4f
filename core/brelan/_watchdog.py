"""Interrupts plugin code that takes too long, judged by the time that it really used.

A busy or frozen machine is nobody's fault, so the wall clock is never read. A timer ticks while a step runs,
and each tick adds what the step used since the one before:

- the CPU time of its thread;
- or one tick's worth, if it used next to none. A thread that is starved or frozen misses ticks, and has a
  real slice of CPU between those that it does see. One that sees ticks and does nothing is asleep.
"""

import ctypes
import signal
import sys
import threading
import time
from types import FrameType, TracebackType
from typing import Self

from brelan._errors import Overrun

_TICK = 0.005
_NEXT_TO_NO_CPU = _TICK / 10
_IMPORT_SECONDS = 10
"""An import is paid for once, and one that is cut short leaves modules half made. It has its own limit."""


class Watchdog:
    """Raises `Overrun` between `start` and `stop` once `seconds` are used, and again at each tick.

    It works inside `with`. The signals begin with a step and end by themselves when none is running, so a
    busy server pays no system call per step and an idle one is never woken. They begin only after the
    `grace`, which is not counted: a signal costs half as much as a move, and most steps are over by then.
    """

    def __init__(self, seconds: float, grace: float = 0) -> None:
        self.seconds = seconds
        self._first_tick = max(grace, _TICK)
        self._running = False
        self._left = 0.0
        self._spent_importing = 0.0
        self._cpu_at_last_tick: float | None = None
        self._ticking = False
        self._thread = threading.get_ident()
        self._by_signal = (
            hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        )

    def start(self, extra_seconds: float = 0) -> None:
        self._left = self.seconds + extra_seconds
        self._cpu_at_last_tick = None
        self._running = True
        if not self._ticking:
            self._ticking = True
            if self._by_signal:
                signal.setitimer(signal.ITIMER_REAL, self._first_tick, _TICK)
            else:
                threading.Thread(target=self._tick_from_a_thread, daemon=True).start()

    @property
    def seconds_left(self) -> float:
        """As of the last tick."""
        return self._left

    def stop(self) -> None:
        self._running = False

    def _is_over(self, cpu: float, frame: FrameType | None) -> bool:
        """Count one tick. The first of a step only sets the mark."""
        before = self._cpu_at_last_tick
        self._cpu_at_last_tick = cpu
        if before is None:
            self._spent_importing = 0
            return False
        used = cpu - before if cpu - before > _NEXT_TO_NO_CPU else _TICK
        if _is_importing(frame):
            self._spent_importing += used
        else:
            self._left -= used
        over = self._left <= 0 or self._spent_importing >= _IMPORT_SECONDS
        # Never in this file: an interrupted `stop` would leave us armed against whatever runs next.
        return over and frame is not None and frame.f_globals is not globals()

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        if not self._running:
            self._ticking = False
            signal.setitimer(signal.ITIMER_REAL, 0)
        elif self._is_over(time.thread_time(), frame):
            raise Overrun

    def _tick_from_a_thread(self) -> None:
        """Without signals (on Windows), only Python code can be interrupted: not a sleep or a regex."""
        while self._ticking:
            time.sleep(_TICK)
            frame = sys._current_frames().get(self._thread)
            if self._running and self._is_over(time.process_time(), frame) and self._running:
                thread = ctypes.c_ulong(self._thread)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Overrun))

    def __enter__(self) -> Self:
        if self._by_signal:
            self._previous_handler = signal.signal(signal.SIGALRM, self._on_alarm)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._running = False
        self._ticking = False
        if self._by_signal:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, self._previous_handler)


class TimeLimit(Watchdog):
    """One limit on a whole `with` block, such as a bot's thinking."""

    def __enter__(self) -> Self:
        super().__enter__()
        self.start()
        return self


def _is_importing(frame: FrameType | None) -> bool:
    """Every import goes through this one function of importlib's."""
    while frame is not None:
        if frame.f_code.co_name == "_find_and_load":
            return True
        frame = frame.f_back
    return False
