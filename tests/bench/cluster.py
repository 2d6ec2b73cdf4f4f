"""What a move costs in a cluster, where one server holds the table and another its players.

`python -m tests.bench.cluster [TABLES]`: Crazy Eights, a move per table every 2 seconds, by the
page's door.
"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from brelan._bench.lines import Ports
from brelan._bench.players import Crowd, Party
from brelan._net.listeners import most_descriptors
from tests.support.server import EXAMPLES, Server, pip_install
from tests.support.valkey import Valkey
from tests.support.web import metric
from tests.support.wire import Raw


class Relayed(Party):
    def __init__(self, holder, relay):
        self.holder = holder
        super().__init__(Ports(relay.port, relay.web_port), "page", 4, {})

    def open(self):
        host = self.holder.ok("create", game="eights", options={"deals": 0})
        for player in self.players:
            player.ask("join", table=host["table"])
        self.holder.ok("start", **host)
        for player in self.players:
            player.ask("ping")


def measure(holder, relay, valkey, tables):
    def cpu():
        info = dict(line.split(":", 1) for line in valkey.say("INFO cpu").decode().split() if ":" in line)
        store = float(info["used_cpu_sys"]) + float(info["used_cpu_user"])
        return [*(metric(server, "brelan_cpu_seconds_total") for server in (holder, relay)), store]

    def memory():
        return sum(metric(server, "process_resident_memory_bytes") for server in (holder, relay))

    with closing(Crowd(None, [], 2)) as crowd:
        opener, empty = Raw(holder), memory()
        for _ in range(tables):
            crowd.add(Relayed(opener, relay))
        crowd.begin()
        crowd.play(4, lambda _: None)
        before, crowd.latencies = cpu(), []
        crowd.play(20, lambda _: None)
        moves = len(crowd.latencies)
        for name, start, end in zip(("holder", "relay", "store"), before, cpu(), strict=True):
            print(f"{name}: {1e6 * (end - start) / moves:.0f} µs a move")
        print(f"{moves} moves, p99 {1000 * sorted(crowd.latencies)[moves * 99 // 100]:.1f} ms")
        print(f"{(memory() - empty) / tables / 1024:.0f} KiB a table, in both servers")


if __name__ == "__main__":
    most_descriptors()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pip_install(EXAMPLES / "brelan-eights", site := folder / "site")
        valkey = Valkey(folder / "valkey").start()
        try:
            one, two = (Server(folder / name, "--store", valkey.url, site=site) for name in ("one", "two"))
            with one, two:
                measure(one, two, valkey, int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
        finally:
            valkey.kill()
