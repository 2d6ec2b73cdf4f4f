"""A server of one's own, for a game against bots. It ends with the client, and leaves nothing behind."""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from brelan_clients import Unreachable

_PR_SET_PDEATHSIG = 1
STOP_SECONDS = 5


def _end_with_parent() -> None:
    """For the client that is killed outright, and so cannot stop us."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


@contextmanager
def own_server() -> Iterator[str]:
    """Start a server on free loopback ports, and give its address."""
    # The settings of a server that this user hosts, such as its password or its store, are not for this one.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("BRELAN_")}
    with tempfile.TemporaryDirectory(prefix="brelan-play-", ignore_cleanup_errors=True) as folder:
        log, data = Path(folder, "log"), Path(folder, "data")
        flags = [
            "--host",
            "127.0.0.1",
            "--port",
            "0",
            "--web-port",
            "0",
            "--data",
            str(data),
            "--no-rate-limit",
        ]
        with log.open("wb") as errors:
            server = subprocess.Popen(
                [sys.executable, "-P", "-m", "brelan", "serve", *flags],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=environment,
                text=True,
                start_new_session=True,  # Ctrl-C is for the client, which then stops the server
                preexec_fn=_end_with_parent if sys.platform == "linux" else None,
            )
        with server:
            try:
                printed = (word for line in server.stdout or () for word in line.split())
                if (url := next((word for word in printed if word.startswith("tcp://")), None)) is None:
                    why = log.read_text(errors="replace").strip().rpartition("\n")[2]
                    raise Unreachable(f"The server for this game did not start. {why}")
                yield url
            finally:
                _stop(server)


def _stop(server: "subprocess.Popen[str]") -> None:
    server.terminate()
    try:
        server.wait(STOP_SECONDS)
    except (subprocess.TimeoutExpired, KeyboardInterrupt):
        server.kill()
