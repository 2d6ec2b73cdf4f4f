"""A party behind one address, on the default limits, and what a flood of page requests costs the others.

`python -m tests.bench.party [PHONES]`

Each phone loads the page on seven connections, QR code included, and opens two WebSockets.
"""

import multiprocessing
import os
import socket
import sys
import tempfile
import time
from itertools import count

from tests.support.phones import page_files, party
from tests.support.server import Server
from tests.support.wire import Raw

FLOOD_SECONDS = 5
FLOODS = {"files": lambda _: "/main.js", "QR codes": lambda number: f"/qr.svg?text={number:0300}"}


def flood(port, kind):
    """From one address, on as many connections as it may have."""
    sockets = [socket.create_connection(("127.0.0.1", port), 30, ("127.0.0.2", 0)) for _ in range(512)]
    numbers = count()
    for each in sockets:
        each.sendall(
            b"".join(
                f"GET {FLOODS[kind](next(numbers))} HTTP/1.1\r\nHost: x\r\n\r\n".encode() for _ in range(20)
            )
        )
    time.sleep(FLOOD_SECONDS)


def beside_a_flood(server, kind):
    ana = Raw(server)
    ana.ok("join", table=ana.ok("create", game="mao")["table"])
    flooder = multiprocessing.Process(target=flood, args=(server.web_port, kind))
    flooder.start()
    waits = []
    while flooder.is_alive():
        started = time.monotonic()
        ana.ok("chat", text="Still here")
        waits.append(time.monotonic() - started)
        time.sleep(0.025)
    assert flooder.exitcode == os.EX_OK
    waits.sort()
    print(
        f"beside a flood of {kind}: p99 {1000 * waits[len(waits) * 99 // 100]:.0f} ms of {len(waits)} steps"
    )


if __name__ == "__main__":
    phones = int(sys.argv[1]) if len(sys.argv) > 1 else 40
    with tempfile.TemporaryDirectory() as folder, Server(folder, limited=True) as server:
        seconds = party(server, phones)
        print(f"{phones} phones, {len(page_files()) + 2} requests each: all seated in {max(seconds):.1f} s")
        for kind in FLOODS:
            beside_a_flood(server, kind)
