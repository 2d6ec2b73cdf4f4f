"""`pytest --quick`: leave out the tests that are marked `slow`.

A test gets that mark by itself if it names one of `_STARTERS`, or a fixture or a helper that it uses does.
Mark by hand one that starts a server in another way, or that takes seconds. Under `--quick`, a test that
starts a server fails.

A test that takes five seconds or more is marked `long`, which makes it `slow` too. `make test` leaves
those to `make long`.
"""

import inspect
import os
import sys
from functools import cache
from pathlib import Path
from types import CodeType

import pytest

_STARTERS = {"Server", "Valkey", "sync_playwright", "window", "pip_install", "install"}
_SERVER_WORDS = {"serve", "bench", "redis-server", "valkey-server", "chromium", "run-driver"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only tests that need no browser or server process")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: starts a server or a browser, or takes seconds")
    config.addinivalue_line("markers", "long: takes five seconds or more, and is left to `make long`")
    if config.getoption("quick"):
        sys.addaudithook(_refuse_servers)


def _refuse_servers(event, arguments):
    if event == "subprocess.Popen":
        words = {Path(os.fsdecode(word)).name for word in arguments[1]}
        if words & _SERVER_WORDS:
            pytest.fail(f"A quick test starts {arguments[1]}. Mark it `@pytest.mark.slow`.")


def _names(code):
    """The globals and attributes that some code names, in its inner functions too."""
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


@cache
def _reaches_a_starter(function):
    """Whether it names one, or uses a function or a class of the tests' own that does."""
    pending, seen = [function], set()
    while pending:
        function = inspect.unwrap(pending.pop())
        seen.add(function)
        names = _names(function.__code__)
        if names & _STARTERS:
            return True
        named = [function.__globals__.get(name) for name in names]
        called = named + [method for cls in named if inspect.isclass(cls) for method in vars(cls).values()]
        helpers = {
            each for each in called if inspect.isfunction(each) and str(each.__module__).startswith("tests.")
        }
        pending += {inspect.unwrap(helper) for helper in helpers} - seen
    return False


def _starts_something(item):
    # Of fixtures with one name, the last is the nearest, and the one that the test gets.
    fixtures = [definitions[-1].func for definitions in item._fixtureinfo.name2fixturedefs.values()]
    return any(map(_reaches_a_starter, [item.function, *fixtures]))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("long") or _starts_something(item):
            item.add_marker("slow")
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
