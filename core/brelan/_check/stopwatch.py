"""Time limits, and a library whose rules are timed and listened to, hook by hook."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from weakref import WeakSet

from attrs import evolve

from brelan._check.wording import EnglishOnly
from brelan._errors import Overrun
from brelan._plugins.library import Library
from brelan._rules.rule import RuleSpec
from brelan._rules.rulebook import Rulebook
from brelan._watchdog import Watchdog

HOOK_SECONDS = 0.02
STEP_SECONDS = 0.25
WORKER_SECONDS = 30
_MORE_THAN_ALLOWED = 1000


class Stopwatch:
    """A table's guard. Hooks are timed during a step, but not in a replay, which is given extra time."""

    def __init__(self) -> None:
        self.watchdog, self.running = Watchdog(STEP_SECONDS), False

    def start(self, extra_seconds: float = 0) -> None:
        self.running = not extra_seconds
        self.watchdog.start(extra_seconds)

    def stop(self) -> None:
        self.watchdog.stop()
        self.running = False

    @contextmanager
    def for_worker(self) -> Iterator[None]:
        """The limit on what a server would run elsewhere: a bot, a job or a recovery."""
        self.watchdog.seconds = WORKER_SECONDS
        self.watchdog.start()
        try:
            yield
        finally:
            self.watchdog.stop()
            self.watchdog.seconds = STEP_SECONDS


class TimedLibrary(Library):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.stopwatch = Stopwatch()
        self.fired: set[str] = set()
        self.listened_to: set[str] = set()
        self.copies: dict[str, Path] = {}
        """By distribution: the folder of its copy."""
        self.english = EnglishOnly()
        self._timed: WeakSet[Rulebook] = WeakSet()

    def rulebook(self, game: str, specs: Sequence[RuleSpec]) -> Rulebook:
        book = super().rulebook(game, specs)
        if book not in self._timed:
            self._timed.add(book)
            for name, hook in book.hooks.items():
                calls = (evolve(c, function=self._time(c.rule, name, c.function)) for c in hook.calls)
                book.hooks[name] = evolve(hook, calls=tuple(calls))
        return book

    def _time(self, rule: str, hook: str, function: Callable[..., object]) -> Callable[..., object]:
        stopwatch = self.stopwatch

        def timed(*arguments: object) -> object:
            if not stopwatch.running:
                return function(*arguments)
            began = stopwatch.watchdog.seconds_left
            result = function(*arguments)
            if isinstance(result, Iterator):
                result = list(islice(result, _MORE_THAN_ALLOWED))
            if began - stopwatch.watchdog.seconds_left > HOOK_SECONDS:
                raise Overrun
            if rule in self.listened_to and result is not None and result not in ([], ()):
                self.fired.add(rule)
                self.english.note(result, f"what {rule!r} returns from {hook}")
            return result

        return timed
