"""How soon the lobby is usable on a slow line: `python -m tests.bench.lobby [ROUNDS [PYTHON]]`.

Chromium, at a phone's size, holds each request and each WebSocket message to 150 ms and 1.6 Mbit/s. The lobby
is usable once it shows each game's "Play now". PYTHON is that of another install, to measure it instead.
"""

import json
import shutil
import statistics
import sys
import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.people import PHONE, QUIET
from tests.support.server import Server

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
NOTE_WHEN_USABLE = """
window.usable = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector(".game button.primary"))
        requestAnimationFrame(() => resolve(performance.now()));
}).observe(document, { childList: true, subtree: true }));
"""
FETCHED = """until => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .filter((each) => each.startTime < until && each.transferSize > 0).map((each) => each.transferSize)"""


def visit(context, address):
    page = context.new_page()
    session = context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_LINE)
    page.goto(address, wait_until="commit")
    ms = page.evaluate("usable")
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate(FETCHED, ms)
    page.close()
    return {"seconds": round(ms / 1000, 2), "requests": len(sizes), "kib": round(sum(sizes) / 1024)}


def two_visits(python=sys.executable):
    """A first visit with an empty cache, and the next in a new tab."""
    with tempfile.TemporaryDirectory() as folder, Server(folder, limited=True, python=python) as server:
        server.run("tables")  # its first look through the packs is over
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
            context = browser.new_context(**PHONE)
            context.add_init_script(NOTE_WHEN_USABLE)
            visits = {which: visit(context, server.web) for which in ("first", "next")}
            browser.close()
    return {f"{which}_{name}": value for which, figures in visits.items() for name, value in figures.items()}


if __name__ == "__main__":
    runs = [two_visits(*sys.argv[2:]) for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 5)]
    print(json.dumps({name: statistics.median(run[name] for run in runs) for name in runs[0]}))
