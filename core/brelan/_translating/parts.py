"""What can be translated here. Each part has a catalogue of its own, and none is imported to find it."""

import importlib.util
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from brelan._errors import Refused
from brelan._plugins.entries import ADDITIONS, GAMES, SERVER, Entry
from brelan._text import unknown

_CORE = Path(__file__).parent.parent


def _source(package: str, *inner: str) -> Path | None:
    """A package's folder, or the file of a lone module."""
    spec = importlib.util.find_spec(package)
    if spec is None:
        return None
    if spec.submodule_search_locations:
        return Path(next(iter(spec.submodule_search_locations)), *inner)
    return Path(spec.origin) if spec.origin else None


def _command(point: EntryPoint) -> tuple[str, Path | None]:
    """A command goes by the name of the folder that holds its module."""
    *folders, module = point.module.split(".")
    return (folders or [module])[-1].strip("_"), _source(*(folders or [module]))


def installed_parts() -> dict[str, Path]:
    """A game goes by its name, and any other plugin by its distribution's."""
    points = entry_points()
    found: list[tuple[str, Path | None]] = [("core", _CORE)]
    found += [("page", _source(*point.module.split("."))) for point in points.select(group="brelan.web")]
    found += [(point.name, _source(point.module.partition(".")[0])) for point in points.select(group=GAMES)]
    found += map(_command, points.select(group="brelan.commands"))
    for group in sorted(points.groups):
        if group == SERVER or group.startswith(ADDITIONS):
            entries = map(Entry.of, points.select(group=group))
            found += [(entry.pack, _source(entry.module.partition(".")[0])) for entry in entries]
    parts: dict[str, Path] = {}
    games = points.select(group=GAMES).names
    for name, source in found:
        # A game's own rules are in its catalogue already.
        if source is not None and (name in games or source not in parts.values()):
            parts.setdefault(name, source)
    return parts


def chosen_parts(names: list[str]) -> dict[str, Path]:
    """With no names, all of them. Raises `Refused` for one that is not installed."""
    parts = installed_parts()
    for name in names:
        if name not in parts:
            raise Refused("not_found", unknown("part to translate named", name, parts))
    return {name: parts[name] for name in names or parts}
