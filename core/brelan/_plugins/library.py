"""The games, rules and bots that this process can load."""

import importlib
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, cached_property, reduce
from importlib.metadata import entry_points
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from brelan._errors import Lacking, Overrun, Refused, summary
from brelan._game.bot import Bot, Level
from brelan._game.game import Game
from brelan._game.options import Preset
from brelan._packing import pack_alone
from brelan._plugins import rule_files
from brelan._plugins.entries import ADDITIONS, BOTS, GAMES, PRESETS, RULES, Broken, Entry, Packs, why_broken
from brelan._plugins.game_class import checked_game_class
from brelan._plugins.packs import import_frozen
from brelan._rules.rule import RuleInfo, RuleSpec
from brelan._rules.rule_code import RuleCode
from brelan._rules.rule_set import RuleSet, RulesState
from brelan._rules.rulebook import Rulebook
from brelan._rules.rules import Rules
from brelan._schema import json_schema
from brelan._search.levels import own_bots
from brelan._text import Text, no_such

T = TypeVar("T")
_CACHED = 512


def _remember(kept: OrderedDict[Any, T], key: object, value: T) -> T:
    kept[key] = value
    if len(kept) > _CACHED:
        kept.popitem(last=False)
    return value


def _identity(spec: RuleSpec) -> tuple[object, ...]:
    return spec.name, spec.digest, None if spec.data is None else pack_alone(spec.data)


_GAME = Text("game", "jeu")
_RULE = Text("rule", "règle")
_PRESET = Text("preset", "variante")
_LEVEL = Text("bot level", "niveau de robot")


class Library:
    """With a pack folder, packs come from its frozen copies; without, from wherever they are installed."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self.packs = Packs()
        self.broken: dict[tuple[str, str], Broken] = {}
        self._games: dict[str, type[Game[Any]]] = {}
        self._own: dict[str, dict[str, RuleInfo]] = {}
        self._given: dict[tuple[str, str], RuleCode] = {}
        self._bots: dict[tuple[str, str], Bot] = {}
        self._codes: OrderedDict[object, RuleCode] = OrderedDict()
        self._books: OrderedDict[object, Rulebook] = OrderedDict()

    @cached_property
    def entries(self) -> dict[str, dict[str, Entry]]:
        """By group and name: the games, and what is imported in the ordinary way along with them."""
        everything = entry_points()
        found = {GAMES: {point.name: Entry.of(point) for point in everything.select(group=GAMES)}}
        for name, game in found[GAMES].items():
            for group in (start + name for start in ADDITIONS):
                entries = [Entry.of(point) for point in everything.select(group=group)]
                packs = [entry for entry in entries if entry.pack != game.pack and self.folder is None]
                # The game's own come last, so that no pack takes their names.
                found[group] = {e.name: e for e in packs + [e for e in entries if e.pack == game.pack]}
        return found

    def _note_broken(self, entry: Entry, error: BaseException) -> None:
        self.broken[entry.group, entry.name] = entry.broken(why_broken(error))

    def _missing(self, group: str, what: Text, name: str, known: Sequence[str]) -> Lacking:
        for broken in [*self.broken.values(), *self.packs.broken]:
            if (broken.group, broken.name) == (group, name):
                return Lacking(
                    "plugin_failed",
                    Text(
                        "The {what} {name} of {pack} is broken. {why}",
                        "Hors d’usage : {what} {name}, de {pack}. {why}",
                    ).format(what=what, name=repr(name), pack=broken.pack, why=broken.why),
                )
        return Lacking("not_found", no_such(what, name, known))

    # Games

    def game(self, name: str) -> type[Game[Any]]:
        if name in self._games:
            return self._games[name]
        entry = self.entries[GAMES].get(name)
        if entry is not None and (GAMES, name) not in self.broken:
            try:
                return self.add_game(name, entry.load())
            except (Exception, SystemExit, Overrun) as error:
                self._note_broken(entry, error)
        raise self._missing(GAMES, _GAME, name, list(self.entries[GAMES]))

    def add_game(self, name: str, game: Any) -> type[Game[Any]]:
        self._games[name] = checked_game_class(game)
        return self._games[name]

    def games(self) -> dict[str, type[Game[Any]]]:
        """Those that load. The others are noted in `broken`."""
        for name in self.entries[GAMES]:
            try:
                self.game(name)
            except Refused:
                continue
        return dict(sorted(self._games.items()))

    # Rules

    def load(self, game: str, target: str, digest: str = "") -> Any:
        """What an entry point names. `package:name.toml` is a rule file, for the game to read."""
        name, _, attribute = (part.strip() for part in target.partition(":"))
        if digest and self.folder is not None:
            module = import_frozen(self.folder, digest, name)
        else:
            module = importlib.import_module(name)
        if attribute.lower().endswith(".toml"):
            source = rule_files.decode(files(module).joinpath(attribute).read_bytes())
            return self.game(game).build_rule(self.game(game).parse_rule(source))
        return reduce(getattr, attribute.split("."), module) if attribute else module

    def describe(self, entry: Entry) -> RuleInfo:
        game, digest = entry.game, entry.digest
        code = RuleCode(self.game(game).hooks, entry.name, self.load(game, entry.target, digest))
        params = json_schema(code.params) if code.params else {}
        if not digest:
            self._given[game, entry.name] = code
        target = entry.target if digest else ""
        return RuleInfo(entry.name, entry.pack, entry.version, code.summary, params, digest, target)

    def _own_rules(self, game: str) -> dict[str, RuleInfo]:
        if game not in self._own:
            self.game(game)
            rules = {}
            for entry in self.entries.get(RULES + game, {}).values():
                try:
                    rules[entry.name] = self.describe(entry)
                except (Exception, SystemExit, Overrun) as error:
                    self._note_broken(entry, error)
            self._own[game] = rules
        return self._own[game]

    def add_rule(self, game: str, name: str, plugin: object) -> None:
        """Take a plugin that is not installed."""
        code = RuleCode(self.game(game).hooks, name, plugin)
        self._own_rules(game)[name] = RuleInfo(name, "", "", code.summary)
        self._given[game, name] = code
        self._books.clear()

    def fork(self) -> "Library":
        """A library to which games, rules and bots can be added without this one getting them."""
        twin = Library(self.folder)
        twin.packs, twin.broken, vars(twin)["entries"] = self.packs, dict(self.broken), self.entries
        twin._games, twin._given = dict(self._games), dict(self._given)
        twin._bots = dict(self._bots)
        twin._own = {game: dict(rules) for game, rules in self._own.items()}
        return twin

    def _rules(self, game: str) -> dict[str, RuleInfo]:
        return self.packs.rules.get(game, {}) | self._own_rules(game)

    def installed(self, game: str) -> list[RuleInfo]:
        return [info for _, info in sorted(self._rules(game).items())]

    def is_own(self, game: str, name: str) -> bool:
        """Whether a rule came with its game, so that no scan of the packs can change it."""
        return name in self._own_rules(game)

    def pin(self, game: str, name: str, params: Mapping[str, Any] | None = None) -> RuleSpec:
        rules = self._rules(game)
        if name not in rules:
            raise self._missing(RULES + game, _RULE, name, list(rules))
        info = rules[name]
        return RuleSpec(
            name, dict(params or {}), None, None, info.pack, info.version, info.digest, info.target
        )

    def code(self, game: str, spec: RuleSpec) -> RuleCode:
        if spec.data is None and not spec.digest:
            if spec.name not in self._own_rules(game):
                raise self._missing(RULES + game, _RULE, spec.name, list(self._rules(game)))
            return self._given[game, spec.name]
        key = (game, *_identity(spec))
        if code := self._codes.get(key):
            return code
        cls = self.game(game)
        if spec.data is not None:
            return _remember(self._codes, key, RuleCode(cls.hooks, spec.name, cls.build_rule(spec.data)))
        try:
            code = RuleCode(cls.hooks, spec.name, self.load(game, spec.target, spec.digest))
        except (Exception, SystemExit) as error:
            told = Text(
                "Rule {rule} of {pack} cannot be loaded. {why}",
                "La règle {rule} de {pack} ne peut pas être chargée. {why}",
            )
            pack = f"{spec.pack} {spec.version}"
            raise Lacking(
                "plugin_failed", told.format(rule=repr(spec.name), pack=pack, why=summary(error))
            ) from None
        return _remember(self._codes, key, code)

    def rulebook(self, game: str, specs: Sequence[RuleSpec]) -> Rulebook:
        key = (game, *map(_identity, specs))
        if book := self._books.get(key):
            self._books.move_to_end(key)
            return book
        return _remember(
            self._books, key, Rulebook(self.game(game).hooks, {s.name: self.code(game, s) for s in specs})
        )

    # Presets

    def presets(self, game: str) -> dict[str, Preset]:
        presets = dict(self.game(game).presets)
        for entry in self.entries.get(PRESETS + game, {}).values():
            try:
                presets.setdefault(entry.name, as_preset(entry.load()))
            except (Exception, SystemExit) as error:
                self._note_broken(entry, error)
        return presets | {n: p for n, p in self.packs.presets.get(game, {}).items() if n not in presets}

    def unfold(self, game: str, preset: str | None) -> tuple[str | None, dict[str, Any], dict[str, Any]]:
        """A preset's name, its rules (each name with its parameters) and its options. None is the default."""
        presets = self.presets(game)
        name = preset = next(iter(self.game(game).presets), None) if preset is None else preset
        chain: dict[str, Preset] = {}
        while name is not None and name not in chain:
            if name not in presets:
                raise self._missing(PRESETS + game, _PRESET, name, list(presets))
            chain[name] = presets[name]
            name = presets[name].extends
        rules: dict[str, Any] = {}
        options: dict[str, Any] = {}
        for link in reversed(chain.values()):
            rules.update(
                (r, {}) if isinstance(r, str) else (r["name"], r.get("params", {})) for r in link.rules
            )
            options.update(link.options)
        return preset, rules, options

    # Bots

    def _own_bot(self, game: str, name: str) -> Bot | None:
        """One that is in no pack's copy. It is imported when asked for, so a broken one stops no other."""
        if bot := own_bots(self.game(game)).get(name) or self._bots.get((game, name)):
            return bot
        entry = self.entries.get(BOTS + game, {}).get(name)
        if entry is not None and (entry.group, name) not in self.broken:
            try:
                self.add_bot(game, name, as_bot(entry.load()))
            except (Exception, SystemExit, Overrun) as error:
                self._note_broken(entry, error)
        return self._bots.get((game, name))

    def add_bot(self, game: str, name: str, bot: Bot) -> None:
        self._bots[game, name] = bot

    def _level_names(self, game: str) -> list[str]:
        added = [name for each, name in self._bots if each == game]
        others = {*self.entries.get(BOTS + game, ()), *added, *self.packs.bots.get(game, ())}
        return list(dict.fromkeys([*own_bots(self.game(game)), *sorted(others)]))

    def level(self, game: str, name: str) -> Level:
        """The installed version of a bot. Raises `Lacking` if there is none, or it is broken."""
        if bot := self._own_bot(game, name):
            return Level.of(name, bot)
        if level := self.packs.bots.get(game, {}).get(name):
            return level
        raise self._missing(BOTS + game, _LEVEL, name, self._level_names(game))

    def levels(self, game: str) -> dict[str, Level]:
        """Those that load, with the default first. The others are noted in `broken`."""
        levels = {}
        for name in self._level_names(game):
            with suppress(Lacking):
                levels[name] = self.level(game, name)
        return levels

    def bot(self, game: str, level: Level) -> Bot:
        if level.digest:
            return as_bot(self.load(game, level.target, level.digest))
        if bot := self._own_bot(game, level.name):
            return bot
        raise self._missing(BOTS + game, _LEVEL, level.name, self._level_names(game))

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Let the jobs and bots that run in this block find their rules here."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


def as_preset(loaded: object) -> Preset:
    if not isinstance(loaded, Preset):
        raise Refused("plugin_failed", "A preset's entry point must name a `brelan.Preset`.")
    return loaded


def as_bot(loaded: object) -> Bot:
    if not isinstance(loaded, Bot) or not callable(loaded.think) or not isinstance(loaded.title, Text):
        raise Refused("plugin_failed", "A bot's entry point must name a `brelan.Bot(think, Text(...))`.")
    return loaded


_current: ContextVar[Library | None] = ContextVar("library", default=None)
_installed = cache(Library)


def current_library() -> Library:
    return _current.get() or _installed()


def find_rule(game: str, name: str, params: Mapping[str, Any] | None = None) -> RuleSpec:
    """The installed version of a rule. For jobs and bots: a step must not depend on what is installed."""
    return current_library().pin(game, name, params)


def open_rules(game: str, specs: Sequence[RuleSpec]) -> Rules:
    """Rules away from any table, so that a bot can call their hooks."""
    library = current_library()
    waits = library.game(game).rules_wait
    rule_set = RuleSet(library, game, RulesState(), waits=waits, on_change=lambda rule, change: None)
    rule_set.start_with(specs, check=False)
    return Rules(rule_set)
