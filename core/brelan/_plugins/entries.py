"""Entry points, and what a look through the installed ones finds."""

from functools import lru_cache
from importlib.metadata import Distribution, EntryPoint, entry_points
from typing import Any, NamedTuple

from attrs import define, field

from brelan._errors import Overrun, Refused, summary
from brelan._game.bot import Level
from brelan._game.options import Preset
from brelan._rules.rule import RuleInfo

GAMES = "brelan.games"
RULES = "brelan.rules."
PRESETS = "brelan.presets."
BOTS = "brelan.bots."
SERVER = "brelan.server"
ADDITIONS = (RULES, PRESETS, BOTS)
"""How the groups begin that add to a game. Its name follows."""


@define
class Broken:
    group: str
    name: str
    pack: str
    version: str
    why: str


@define
class Packs:
    """What a scan found in the packs: the distributions that add to a game of someone else's."""

    rules: dict[str, dict[str, RuleInfo]] = field(factory=dict)
    presets: dict[str, dict[str, Preset]] = field(factory=dict)
    bots: dict[str, dict[str, Level]] = field(factory=dict)
    broken: list[Broken] = field(factory=list)
    path: list[str] = field(factory=list)


class Entry(NamedTuple):
    """An entry point, with the hash of its pack's copy once there is one."""

    group: str
    name: str
    target: str
    pack: str
    version: str
    digest: str = ""

    @classmethod
    def of(cls, point: EntryPoint) -> "Entry":
        pack, version = _origin(point.dist) if point.dist else ("", "")
        return cls(point.group, point.name, point.value, pack, version)

    @property
    def game(self) -> str:
        """Empty for what belongs to no game."""
        return self.name if self.group == GAMES else "".join(self.group.split(".", 2)[2:])

    @property
    def module(self) -> str:
        return self.target.partition(":")[0].strip()

    def load(self) -> Any:
        return EntryPoint(self.name, self.target, self.group).load()

    def broken(self, why: str) -> Broken:
        return Broken(self.group, self.name, self.pack, self.version, why)


@lru_cache(maxsize=16)
def _origin(dist: Distribution) -> tuple[str, str]:
    metadata = dist.metadata  # parsed afresh at each access
    return ("".join(metadata.get_all("Name") or ()), "".join(metadata.get_all("Version") or ()))


def server_entries() -> dict[str, Entry]:
    """The server plugins, by name. Raises `Refused` if two share one, since neither can be passed over."""
    found: dict[str, Entry] = {}
    for entry in sorted(map(Entry.of, entry_points(group=SERVER))):
        if found.setdefault(entry.name, entry) != entry:
            packs = f"{found[entry.name].pack} and {entry.pack}"
            raise Refused("plugin_failed", f"{packs} both have a server plugin named {entry.name!r}.")
    return found


def why_broken(error: BaseException) -> str:
    return "It takes too long to import." if isinstance(error, Overrun) else summary(error)
