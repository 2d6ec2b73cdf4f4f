import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.people import QUIET, Person, TcpPlayer


# By module, so that Playwright's event loop is gone before a Trio test runs in the same worker.
@pytest.fixture(scope="module")
def chromium():
    if (path := shutil.which("chromium")) is None:
        pytest.skip("missing program: chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


# Asking for `serve` makes the browsers close before a test's own server does.
@pytest.fixture
def person(chromium, server, serve):
    """Opens browsers: `person(name, device, at=server)`. A script error in any of them fails the test."""
    people = []

    def arrive(*who, at=server, **settings):
        people.append(Person(chromium, at, *who, **settings))
        return people[-1]

    yield arrive
    for each in people:
        each.context.close()
    assert [fault for each in people for fault in each.faults] == []


@pytest.fixture
def tcp(server):
    players = []

    def arrive(name="Tess", at=server, **greeting):
        players.append(TcpPlayer(at, name, **greeting))
        return players[-1]

    yield arrive
    for each in players:
        each.close()
