"""A worker process, and the work that it can be given. It reads pickled calls until its input closes."""

import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import attrs

from brelan._errors import Overrun, Refused, summary
from brelan._game.bot import Decision
from brelan._game.options import Options
from brelan._game.rule import RuleSpec
from brelan._packing import pack, unpack
from brelan._plugins.library import Broken, Library, Packs, run_job
from brelan._protocol.frames import frame
from brelan._table.bots import Question
from brelan._watchdog import time_limit


def warm_up(library: Library, broken: dict[tuple[str, str], Broken]) -> None:
    library.broken |= broken
    for game in library.games():
        library.installed(game)


def think(library: Library, game: str, question: Question) -> Decision:
    """The server keeps a bot's memory as bytes, and so spends no time on it."""
    memory = None if question.memory is None else pickle.loads(question.memory)
    decision = question._replace(memory=memory).ask(library.game(game))
    return Decision(
        None if decision.memory is None else pickle.dumps(decision.memory),
        None if decision.action is None else dict(unpack(pack(decision.action), "en")),
        max(0.0, float(decision.pause)),
        None if decision.wake is None else float(decision.wake),
    )


def do_job(library: Library, function: str, data: bytes) -> bytes:
    return pack(run_job(function, unpack(data)))


def read_rule_file(
    library: Library, game: str, spec: RuleSpec, source: str, others: Sequence[RuleSpec], options: Options
) -> RuleSpec:
    cls = library.game(game)
    spec = attrs.evolve(spec, data=unpack(pack(cls.parse_rule(source))))
    library.code(game, spec)
    cls.vet_rule(spec, others, options)
    return spec


def adopt(library: Library, packs: Packs) -> None:
    """Take up a scan's findings, and the folders where the packs' own dependencies now lie."""
    library.packs = packs
    sys.path += [folder for folder in packs.path if folder not in sys.path]
    sys.path_importer_cache.clear()


def main() -> None:
    # Whatever a plugin prints goes to the log, and not into our answers.
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with suppress(AttributeError, OSError):
        os.nice(2)
    library = Library(Path(sys.argv[1]))
    while size := int.from_bytes(calls.read(4)):
        answer: tuple[str, Any]
        try:
            seconds, call = pickle.loads(calls.read(size))
            # The server would kill us, but not if it has been killed itself.
            with time_limit(seconds), library.in_use():
                function, arguments = pickle.loads(call)
                data = pickle.dumps(("done", function(library, *arguments)))
        except BaseException as error:
            if isinstance(error, Refused):
                answer = ("refused", error)
            else:
                answer = ("failed", "it ran out of time" if isinstance(error, Overrun) else summary(error))
            data = pickle.dumps(answer)
        with suppress(BrokenPipeError):
            answers.write(frame(data))
            answers.flush()
    os._exit(0)
