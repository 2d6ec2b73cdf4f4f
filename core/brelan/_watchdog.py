"""Interrupts plugin code that runs for too long on the thread that steps the tables."""

import ctypes
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from brelan._errors import Overrun

_TICK = 0.05


class Watchdog:
    """Raises `Overrun` between `start` and `stop` once `seconds` have passed, and again at each tick.

    The ticking begins with the first step and ends by itself when no step is running, so a busy server
    pays no system call per step and an idle one is never woken.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._deadline = 0.0
        self._ticking = False
        self._thread = threading.current_thread()
        self._by_signal = hasattr(signal, "setitimer") and self._thread is threading.main_thread()

    def start(self) -> None:
        self._deadline = time.monotonic() + self.seconds
        if not self._ticking:
            self._ticking = True
            if self._by_signal:
                signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
            else:
                threading.Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._deadline = 0.0

    def _on_alarm(self, *_: object) -> None:
        if not self._deadline:
            self._ticking = False
            signal.setitimer(signal.ITIMER_REAL, 0)
        elif time.monotonic() > self._deadline:
            raise Overrun

    def _watch(self) -> None:
        """Without signals (on Windows), only Python code can be interrupted: not a sleep or a regex."""
        while self._ticking:
            time.sleep(_TICK)
            if 0 < self._deadline < time.monotonic():
                thread = ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Overrun))

    @contextmanager
    def installed(self) -> Iterator["Watchdog"]:
        previous = signal.signal(signal.SIGALRM, self._on_alarm) if self._by_signal else None
        try:
            yield self
        finally:
            self._deadline, self._ticking = 0.0, False
            if self._by_signal:
                signal.setitimer(signal.ITIMER_REAL, 0)
                signal.signal(signal.SIGALRM, previous)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """For a one-off, such as importing a plugin."""
    with Watchdog(seconds).installed() as watchdog:
        watchdog.start()
        yield
