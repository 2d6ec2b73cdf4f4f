"""Real servers in processes of their own, and real installs for them to find."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.forked import Forked

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"


def pip_install(source, site):
    """Install or upgrade a package in a folder that stands for site-packages, without the network."""
    for old in Path(site).glob(f"{Path(source).name.replace('-', '_')}-*.dist-info"):
        for file in sorted(old.rglob("*"), reverse=True):  # pip --target leaves the old version's metadata
            file.unlink() if file.is_file() else file.rmdir()
        old.rmdir()
    flags = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-compile", "--upgrade"]
    done = subprocess.run(
        [sys.executable, "-m", "pip", "install", *flags, "--target", site, source],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def lay_pack(site, name, version, entry_points, files):
    """What pip leaves of a package, made in no time. `entry_points` is {group: {name: target}}."""
    site = Path(site)
    for path, source in files.items():
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_text(source)
    info = site / f"{name}.dist-info"
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    lines = []
    for group, entries in entry_points.items():
        lines += [f"[{group}]", *(f"{key} = {target}" for key, target in entries.items())]
    (info / "entry_points.txt").write_text("\n".join(lines) + "\n")
    os.utime(site)


class Server:
    """`brelan serve` on free loopback ports, which it keeps when it is started again.

    With `forked`, it and its commands start sooner: see forked.py for what that leaves out.
    """

    def __init__(
        self, folder, *flags, env=None, site=None, limited=False, python=sys.executable, forked=False
    ):
        self.data, self.site = Path(folder) / "data", Path(site or Path(folder) / "site")
        self.site.mkdir(parents=True, exist_ok=True)
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.log_file = Path(folder) / "server.log"
        self.flags = ["--practice", *([] if limited else ["--no-rate-limit"]), *map(str, flags)]
        path = os.pathsep.join(filter(None, [str(self.site), os.environ.get("PYTHONPATH")]))
        ours = {name: value for name, value in os.environ.items() if not name.startswith("BRELAN_")}
        # A plugin that loops can hold a busy machine's server for longer than a `hello` may take.
        patience = {} if limited else {"BRELAN_LIMITS_HELLO_SECONDS": "120"}
        self.env = ours | {"PYTHONPATH": path} | patience | (env or {})
        self.command = [str(python), "-P", "-m", "brelan"]
        self.forked = forked
        self.port = self.web_port = 0
        self.process = None

    def _launch(self, arguments, log_file):
        if self.forked:
            return Forked(arguments, self.env, log_file)
        with open(log_file, "a") as log:
            command = [*self.command, *map(str, arguments)]
            return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, env=self.env, text=True)

    def start(self):
        ports = ["--port", self.port, "--web-port", self.web_port]
        self.process = self._launch(["serve", *ports, "--data", self.data, *self.flags], self.log_file)
        with self.process.stdout as out:
            self.url, self.web = out.readline().strip(), out.readline().strip()
        assert self.web, f"the server did not start:\n{self.log}"
        self.port, self.web_port = (int(url.rpartition(":")[2]) for url in (self.url, self.web))
        return self

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def admin_token(self):
        return (self.data / "admin-token").read_text().strip()

    def install(self, source):
        pip_install(source, self.site)

    def run(self, *arguments):
        """A `brelan` command on this server's data folder."""
        return self.run_plain(*arguments, "--data", self.data)

    def run_plain(self, *arguments):
        with tempfile.NamedTemporaryFile("r") as errors:
            process = self._launch(arguments, errors.name)
            with process.stdout as out:
                output = out.read()
            return subprocess.CompletedProcess(process.args, process.wait(), output, errors.read())

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
