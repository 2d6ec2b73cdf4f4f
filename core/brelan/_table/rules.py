"""The house rules of one table: which are loaded, which bind, and calling their hooks."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from types import GeneratorType, MappingProxyType
from typing import Any, Literal

from attrs import define, field

from brelan._errors import Overrun, Refused, RuleFault, Unrecoverable, summary
from brelan._game.rule import Rule, RuleInfo, RuleSpec
from brelan._table.rulebook import Shelf
from brelan._text import Text, quote
from brelan._typed import from_data

Change = Literal["added", "reloaded", "removed", "failed", "bound"]
MAX_RULES = 128
_MAX_EFFECTS = 256
_MAX_FORMER = 64
_EXCLUDED = Text(
    "Rule {new!r} cannot be played with {old!r}{why}. Unload {old!r} first.",
    "La règle {new!r} ne se joue pas avec {old!r}{why}. Retirez d’abord {old!r}.",
)


@define
class SavedRule:
    spec: RuleSpec
    memory: dict[str, Any]
    version: int
    loaded: bool
    """For a bound rule: whether it is also the loaded one, with the very same memory."""


@define
class FormerRule:
    """A rule that failed, or one of the host's that a player's secretly replaced (it has no fault)."""

    spec: RuleSpec
    fault: str | None


@define
class RulesState:
    loaded: list[SavedRule] = field(factory=list)
    bound: list[SavedRule] | None = None
    former: list[FormerRule] = field(factory=list)


class Rules:
    """A table's rules. Iterating, `in` and `[name]` are about those that bind now."""

    __slots__ = ("_book", "_bound", "_changed", "_fired", "_former", "_game", "_loaded", "_shelf", "_waiting")

    def __init__(
        self, shelf: Shelf, game: str, state: RulesState, changed: Callable[[Rule | None, Change], None]
    ) -> None:
        self._shelf, self._game, self._changed = shelf, game, changed
        self._waiting = shelf.game(game).rules_wait
        self._former = state.former
        self._fired: list[str] = []
        self._loaded = {saved.spec.name: self._restore(saved) for saved in state.loaded}
        bound = {
            saved.spec.name: self._loaded[saved.spec.name] if saved.loaded else self._restore(saved)
            for saved in state.bound or ()
        }
        self._bind(self._loaded if state.bound is None else bound)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._bound.values())

    def __contains__(self, name: object) -> bool:
        return name in self._bound

    def __getitem__(self, name: str) -> Rule:
        return self._bound[name]

    def has(self, hook: str) -> bool:
        """Whether any rule has this hook: if not, its arguments need not be built."""
        return bool(self._book.hooks[hook].calls)

    def call(
        self,
        hook: str,
        /,
        *,
        skip: Callable[[Rule], bool] | None = None,
        quiet: bool = False,
        **arguments: object,
    ) -> list[tuple[Rule, Any]]:
        """Call a hook of each rule, and list the effects, each with its rule.

        A hook may return None, one effect or several, of the types that its spec returns. If the spec names
        `params` or `memory`, each rule gets its own. The host can ask which rules fired, so be `quiet`
        where that would tell something hidden.
        """
        calls, allowed = self._book.hooks[hook]
        effects: list[tuple[Rule, Any]] = []
        bound = self._bound
        for name, function, pick, takes_one, takes_own in calls:
            rule = bound[name]
            if skip is not None and skip(rule):
                continue
            if takes_own:
                arguments["params"], arguments["memory"] = rule.params, MappingProxyType(rule.memory)
            picked = pick(arguments)
            try:
                result = function(picked) if takes_one else function(*picked)
                if result is None:
                    continue
                results = _several(result) if type(result) in (list, tuple, GeneratorType) else (result,)
            except Overrun as overrun:
                raise RuleFault(name, f"ran out of time in {hook}") from overrun
            except (Exception, SystemExit) as error:
                raise RuleFault(name, f"raised in {hook}: {summary(error)}") from error
            for effect in results:
                if not isinstance(effect, allowed):
                    expected = ", ".join(dict.fromkeys(cls.__name__ for cls in allowed))
                    raise RuleFault(
                        name, f"returned {quote(effect)} from {hook}; expected None or {expected}"
                    )
                effects.append((rule, effect))
            if results and not quiet and rule.spec.author is None and name not in self._fired:
                self._fired.append(name)
        return effects

    def installed(self) -> Sequence[RuleInfo]:
        """The rules on this server. It changes between steps: show it, but decide nothing by it."""
        return self._shelf.installed(self._game)

    def load(self, spec: RuleSpec) -> Rule:
        """Add a rule, in place of any that has its name or that it excludes."""
        rule = self._open(spec, {})
        self._check_room(spec)
        again = spec.author is None and spec.name in self._hosts_names()
        for rival, _ in self._rivals(rule):
            self._replace(rival, spec)
        previous = self._loaded.get(spec.name)
        if previous is not None and previous.spec.author != spec.author:
            self._replace(previous, spec)
        elif previous is not None and previous.spec.params == spec.params and spec.data is None:
            saved = deepcopy(self._save_rule(previous))
            rule = previous if previous.spec == spec else self._restore(saved, spec)
        if spec.author is None:
            self._forget(spec.name)
        self._loaded = {**self._loaded, spec.name: rule}
        self._settle(rule, "reloaded" if again else "added")
        return rule

    def unload(self, name: str) -> None:
        """Take a loaded rule away."""
        self._settle(self._remove(name), "removed")

    def bind(self) -> None:
        """In a game with `rules_wait`: let the rules that are loaded now take effect."""
        if self._bound is not self._loaded:
            self._bind(self._loaded)
            self._changed(None, "bound")

    # The rest is the core's.

    def _load_all(self, specs: Sequence[RuleSpec]) -> None:
        """The rules that a table opens with."""
        for spec in specs:
            self._check_for_host(spec)
            self._loaded[spec.name] = self._open(spec, {})
        self._bind(self._loaded)

    def _open(self, spec: RuleSpec, memory: dict[str, Any]) -> Rule:
        code = self._shelf.code(self._game, spec)
        if code.params is None and spec.params:
            raise Refused("bad_request", f"Rule {spec.name!r} takes no parameters.")
        params = None if code.params is None else from_data(spec.params, code.params, "params")
        return Rule(spec, spec.name, code.summary, code.tags, params, memory)

    def _restore(self, saved: SavedRule, spec: RuleSpec | None = None) -> Rule:
        """Open a rule with what it remembered. An upgrade (`spec`) that cannot migrate starts afresh."""
        code, memory = self._shelf.code(self._game, spec or saved.spec), saved.memory
        if memory and saved.version != code.version:
            if code.migrate is not None and saved.version < code.version:
                for version in range(saved.version, code.version):
                    memory = code.migrate(memory, version)
            elif spec is None:
                raise Unrecoverable(
                    f"rule {saved.spec.name!r} cannot read its memory of version {saved.version}"
                )
            else:
                memory = {}
        return self._open(spec or saved.spec, memory)

    def _save_rule(self, rule: Rule) -> SavedRule:
        version = self._shelf.code(self._game, rule.spec).version
        return SavedRule(rule.spec, rule.memory, version, self._loaded.get(rule.name) is rule)

    def _save(self) -> RulesState:
        loaded = [self._save_rule(rule) for rule in self._loaded.values()]
        bound = None if self._bound is self._loaded else [self._save_rule(rule) for rule in self]
        return RulesState(loaded, bound, self._former)

    def _bind(self, rules: dict[str, Rule]) -> None:
        self._bound = rules
        self._book = self._shelf.rulebook(self._game, [rule.spec for rule in rules.values()])

    def _settle(self, rule: Rule, change: Change) -> None:
        if not self._waiting:
            self._bind(self._loaded)
        self._changed(rule, change)

    def _remove(self, name: str) -> Rule:
        self._loaded = dict(self._loaded)
        return self._loaded.pop(name)

    def _replace(self, old: Rule, new: RuleSpec) -> None:
        """Nobody may learn that a player's rule pushed another out, so the host's list keeps showing it."""
        self._remove(old.name)
        if old.spec.author is None and new.author is not None:
            self._former.append(FormerRule(old.spec, None))

    def _hosts_names(self) -> set[str]:
        """The rules that are in force, for all that the host knows."""
        replaced = [former.spec for former in self._former if former.fault is None]
        specs = [rule.spec for rule in self._loaded.values()] + replaced
        return {spec.name for spec in specs if spec.author is None}

    def _forget(self, name: str) -> None:
        self._former[:] = [former for former in self._former if former.spec.name != name]

    def _drop(self, faults: Sequence[tuple[str, str]]) -> None:
        failed = []
        for name, why in faults:
            rule = self._bound.get(name) or self._loaded[name]
            failed.append(rule)
            self._former.append(FormerRule(rule.spec, why))
            self._bound = {other: kept for other, kept in self._bound.items() if other != name}
            # A mended version may already be waiting for the next deal.
            if name in self._loaded and self._loaded[name].spec == rule.spec:
                self._remove(name)
        del self._former[:-_MAX_FORMER]
        self._bind(self._bound if self._waiting else self._loaded)
        for rule in failed:
            self._changed(rule, "failed")

    def _rivals(self, new: Rule) -> list[tuple[Rule, str]]:
        """The loaded rules that cannot be played with this one, each with what both lay claim to."""
        code = self._shelf.code(self._game, new.spec)
        claims, rivals = set(code.claims(new.params)), []
        for old in self._loaded.values():
            if old.name != new.name:
                other = self._shelf.code(self._game, old.spec)
                shared = claims.intersection(other.claims(old.params)) if claims else ()
                if shared or old.name in code.excludes or new.name in other.excludes:
                    rivals.append((old, ", ".join(sorted(shared))))
        return rivals

    def _check_room(self, spec: RuleSpec) -> None:
        if len(self._loaded) >= MAX_RULES and spec.name not in self._loaded:
            raise Refused("bad_request", f"A table holds at most {MAX_RULES} rules.")

    def _check_for_host(self, spec: RuleSpec) -> None:
        """A host is refused where a player would replace, except by a rule that the host may not know of."""
        self._check_room(spec)
        for old, shared in self._rivals(self._open(spec, {})):
            if old.spec.author is None:
                why = Text(f": both give a meaning to {shared}", f" : toutes deux portent sur {shared}")
                raise Refused(
                    "bad_request", _EXCLUDED.format(new=spec.name, old=old.name, why=why if shared else "")
                )


def _several(results: Any) -> list[object]:
    effects = []
    for count, effect in enumerate(results):
        if count >= _MAX_EFFECTS:
            raise ValueError(f"more than {_MAX_EFFECTS} effects")
        if effect is not None:
            effects.append(effect)
    return effects
