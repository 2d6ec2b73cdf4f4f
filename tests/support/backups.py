"""Backing up and restoring, by the manual's own commands."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.server import ROOT


def follow_manual(heading, server, folder):
    """Run the commands under a heading of storage.md, on this server's data folder."""
    section = (ROOT / "docs" / "storage.md").read_text().partition(f"# {heading}\n")[2]
    script = re.search(r"```sh\n(.*?)```", section, re.S)[1].replace("/var/lib/brelan", str(server.data))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run(["sh", "-ec", script], cwd=folder, env=server.env | {"PATH": path}, check=True)


def back_up(server):
    follow_manual("Backing up", server, server.data.parent)


def restore(server):
    """Stop it, and start it again from its backup."""
    server.stop()
    follow_manual("Restoring", server, server.data.parent)
    server.start()
