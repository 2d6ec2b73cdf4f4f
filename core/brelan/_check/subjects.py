"""What a name or a path stands for. A package that is not installed is made to look as if it were."""

import configparser
import importlib
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from attrs import field, frozen

from brelan._catalogues import LANGUAGES
from brelan._errors import Refused
from brelan._plugins import rule_files
from brelan._plugins.entries import ADDITIONS, BOTS, GAMES, PRESETS, RULES, SERVER, Entry
from brelan._text import quote, unknown

Groups = dict[str, dict[str, str]]


@frozen
class Subject:
    """A game with the rules that ship with it, or some rules, presets and bots inside their game."""

    game: str
    own: Entry | None = None
    """The game's entry point, if the game itself is to be checked."""
    rules: list[Entry] = field(factory=list)
    presets: list[Entry] = field(factory=list)
    bots: list[Entry] = field(factory=list)
    rule_file: str | None = None
    """Its text, if the one rule is a file that a host would load."""

    def __str__(self) -> str:
        names = [entry.name for entry in (*self.rules, *self.presets, *self.bots)]
        return self.game if self.own else f"{', '.join(names)} in {self.game}"


@frozen
class ServerSubject:
    entry: Entry

    def __str__(self) -> str:
        return f"the server plugin {self.entry.name}"


@frozen
class LanguageSubject:
    entry: Entry

    def __str__(self) -> str:
        return f"the language {self.entry.name} of {self.entry.pack}"


AnySubject = Subject | ServerSubject | LanguageSubject


def _plain(distribution: str) -> str:
    return distribution.lower().replace("_", "-").replace(".", "-")


def _is_plugin(group: str) -> bool:
    return group in (GAMES, SERVER, LANGUAGES) or group.startswith(ADDITIONS)


def _installed() -> list[Entry]:
    everything = entry_points()
    groups = sorted(filter(_is_plugin, everything.groups))
    return [Entry.of(point) for group in groups for point in everything.select(group=group)]


def _subjects(entries: list[Entry], rule_file: str | None = None) -> list[AnySubject]:
    subjects: list[AnySubject] = [ServerSubject(e) for e in entries if e.group == SERVER]
    subjects += [LanguageSubject(entry) for entry in entries if entry.group == LANGUAGES]
    for game in sorted({entry.game for entry in entries} - {""}):
        own = next((entry for entry in entries if (entry.group, entry.name) == (GAMES, game)), None)
        rules, presets, bots = (
            [e for e in entries if e.group == group + game] for group in (RULES, PRESETS, BOTS)
        )
        subjects.append(Subject(game, own, rules, presets, bots, rule_file))
    return subjects


def _by_name(name: str, game: str | None) -> list[Entry]:
    """A game comes before a rule of the same name, and a rule before a distribution."""
    installed = _installed()
    if game is not None and game not in (games := {entry.game for entry in installed} - {""}):
        raise Refused("not_found", unknown("game", game, games))
    entries = [entry for entry in installed if game in (None, entry.game)]
    named = [entry for entry in entries if entry.name == name]
    for own in named:
        if own.group == GAMES:
            return [entry for entry in entries if entry.game == name and entry.pack == own.pack]
    if found := named or [entry for entry in entries if _plain(entry.pack) == _plain(name)]:
        return found
    raise Refused("not_found", unknown("game, rule, pack or path", name, {entry.name for entry in entries}))


def _read_project(folder: Path) -> tuple[str, Groups, list[Path]]:
    """A source folder's distribution name, entry points and import roots."""
    try:
        toml = folder / "pyproject.toml"
        data: dict[str, Any] = tomllib.loads(toml.read_text("utf-8-sig")) if toml.is_file() else {}
        config = configparser.ConfigParser(interpolation=None)
        config.read(folder / "setup.cfg", "utf-8-sig")
        tool, project = data.get("tool", {}), data.get("project", {})
        poetry = tool.get("poetry", {})
        groups = project.get("entry-points") or poetry.get("plugins") or {}
        if not groups and config.has_section("options.entry_points"):
            groups = {
                group: dict(line.replace(" ", "").split("=", 1) for line in lines.strip().splitlines())
                for group, lines in config["options.entry_points"].items()
            }
        wheel = tool.get("hatch", {}).get("build", {}).get("targets", {}).get("wheel", {})
        roots = [(folder / package).parent for package in wheel.get("packages", ())]
        name = project.get("name") or poetry.get("name") or config.get("metadata", "name", fallback="")
        groups = {group: dict(entries) for group, entries in groups.items() if _is_plugin(group)}
    except (OSError, ValueError, TypeError, AttributeError, configparser.Error) as error:
        raise Refused("bad_request", f"Cannot read the project in {folder}: {error}") from None
    if not any(groups.values()):
        raise Refused(
            "bad_request",
            f"{folder} declares no plugin. Its pyproject.toml needs an entry under "
            f'[project.entry-points."{GAMES}"], [project.entry-points."{RULES}GAME"], '
            f'[project.entry-points."{BOTS}GAME"] or [project.entry-points."{SERVER}"]. '
            "A package that declares them elsewhere can be installed, and checked by name.",
        )
    return str(name or folder.name), groups, [*roots, folder / "src", folder]


def _read_file(file: Path, game: str | None, scratch: Path) -> tuple[Groups, str | None]:
    """Make a package of one file. Returns its entry point, and its text if it is a rule file."""
    if game is None:
        raise Refused("bad_request", f"Say which game {file.name} is a rule for, with `--game`.")
    package = scratch / "brelan_checked_file"
    package.mkdir()
    rule_file = None
    try:
        if file.suffix == ".py":
            shutil.copyfile(file, package / f"{_plain(file.stem).replace('-', '_')}.py")
            target = f"{package.name}.{_plain(file.stem).replace('-', '_')}"
        else:
            rule_file = rule_files.read(file)
            (package / "rule.toml").write_text(rule_file, "utf-8")
            target = f"{package.name}:rule.toml"
    except OSError as error:
        raise Refused("bad_request", f"Cannot read {file}: {error.strerror}.") from None
    (package / "__init__.py").touch()
    return {RULES + game: {_plain(rule_files.name_of(file)): target}}, rule_file


def _is_path(target: str) -> bool:
    """A folder that happens to have a game's name, and is no project, does not hide that game."""
    path = Path(target)
    try:
        project = any((path / name).is_file() for name in ("pyproject.toml", "setup.cfg"))
        spelt_as_path = rule_files.is_meant(target) or path.suffix == ".py"
        if spelt_as_path and not path.exists():
            raise Refused("not_found", f"There is no file or folder {quote(target)}.")
    except OSError as error:
        raise Refused("bad_request", f"Cannot read {quote(target)}: {error.strerror}.") from None
    return project or spelt_as_path


@contextmanager
def subjects_of(target: str, game: str | None) -> Iterator[list[AnySubject]]:
    if not _is_path(target):
        yield _subjects(_by_name(target, game))
        return
    path, before = Path(target).resolve(), list(sys.path)
    if path.name in ("pyproject.toml", "setup.cfg"):
        path = path.parent
    with tempfile.TemporaryDirectory(prefix="brelan-check-") as scratch:
        if path.is_dir():
            name, groups, roots = _read_project(path)
            rule_file = None
        else:
            groups, rule_file = _read_file(path, game, Path(scratch))
            name = path.name
            roots = []
        # First on the path, this hides an installed version of the same distribution.
        info = Path(scratch, f"{_plain(name).replace('-', '_').replace('/', '_')}-0.dist-info")
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 0\n", "utf-8")
        lines = [
            line
            for group, entries in groups.items()
            for line in (f"[{group}]", *(f"{entry} = {value}" for entry, value in entries.items()))
        ]
        (info / "entry_points.txt").write_text("\n".join(lines), "utf-8")
        sys.path[:0] = [scratch, *map(str, roots)]
        importlib.invalidate_caches()
        try:
            try:
                entries = [entry for entry in _installed() if entry.pack == name]
            except ValueError as error:
                raise Refused("bad_request", f"An entry point of {path} is wrong: {error}") from None
            if not (chosen := [entry for entry in entries if game in (None, entry.game)]):
                raise Refused("not_found", f"{path} has nothing for the game {quote(game)}.")
            yield _subjects(chosen, rule_file)
        finally:
            sys.path[:] = before
