"""One table's house rules, as the core drives them.

A rule is in one or more of three places:

    loaded    the host or a player has brought it in
    bound     its hooks are called. In a game with `rules_wait` this lags behind `loaded` until `bind`;
              otherwise the two are the very same dict
    former    it failed, or it is the host's and a player's rule secretly replaced it. It is kept only so
              that the host's list can go on showing it

`loaded` is replaced at each change, never changed in place, since `bound` may be the same dict.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, Literal

from attrs import define, evolve, field

from brelan._bounds import bounds_lifted
from brelan._errors import Refused, Unrecoverable
from brelan._rules.rule import Rule, RuleInfo, RuleSpec
from brelan._rules.rule_code import RuleCode
from brelan._rules.rulebook import RuleSource
from brelan._text import Text
from brelan._typed import from_data

Change = Literal["added", "reloaded", "removed", "failed", "bound"]
MAX_RULES = 128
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
    """The stored form. `bound` is None when it is the same as `loaded`."""

    loaded: list[SavedRule] = field(factory=list)
    bound: list[SavedRule] | None = None
    former: list[FormerRule] = field(factory=list)


def _copy_of(rule: Rule) -> Rule:
    return evolve(rule, memory=deepcopy(rule.memory) if rule.memory else {})


class RuleSet:
    __slots__ = ("_former", "_game", "_on_change", "_waits", "book", "bound", "fired", "loaded", "source")
    bound: dict[str, Rule]

    def __init__(
        self,
        source: RuleSource,
        game: str,
        state: RulesState,
        *,
        waits: bool,
        on_change: Callable[[Rule | None, Change], None],
    ) -> None:
        self.source = source
        self._game = game
        self._waits = waits
        self._on_change = on_change
        self._former = state.former
        self.fired: list[str] = []
        """The host's rules that had an effect in this step."""
        self.loaded = {saved.spec.name: self._restore(saved) for saved in state.loaded}
        bound = {
            saved.spec.name: self.loaded[saved.spec.name] if saved.loaded else self._restore(saved)
            for saved in state.bound or ()
        }
        self._bind(self.loaded if state.bound is None else bound)

    def copy(self, on_change: Callable[[Rule | None, Change], None]) -> "RuleSet":
        """The same rules with memories of their own, for a simulation. No code is looked up again."""
        copy = object.__new__(RuleSet)
        copy.source = self.source
        copy.book = self.book
        copy.fired = []
        copy._game = self._game
        copy._waits = self._waits
        copy._on_change = on_change
        copy._former = self._former.copy()
        copy.bound = {name: _copy_of(rule) for name, rule in self.bound.items()}
        copy.loaded = copy.bound
        if self.changes_wait:
            copy.loaded = {
                name: copy.bound[name] if self.bound.get(name) is rule else _copy_of(rule)
                for name, rule in self.loaded.items()
            }
        return copy

    def installed(self) -> Sequence[RuleInfo]:
        return self.source.installed(self._game)

    def note_fired(self, rule: Rule) -> None:
        if rule.spec.author is None and rule.name not in self.fired:
            self.fired.append(rule.name)

    # Loading and unloading

    def start_with(self, specs: Sequence[RuleSpec], *, check: bool = True) -> None:
        """The rules that a table opens with. Nobody is told of them."""
        for spec in specs:
            if check:
                self.check_for_host(spec)
            self.loaded[spec.name] = self.open(spec)
        self._bind(self.loaded)

    def load(self, spec: RuleSpec) -> Rule:
        rule = self.open(spec)
        self._check_room(spec)
        again = spec.author is None and spec.name in self.hosts_names()
        for rival, _ in self.rivals(rule):
            self._replace(rival, spec)
        previous = self.loaded.get(spec.name)
        if previous is not None and previous.spec.author != spec.author:
            self._replace(previous, spec)
        elif previous is not None and previous.spec.params == spec.params and spec.data is None:
            # The same rule, perhaps in another version: it keeps what it remembers.
            saved = deepcopy(self._save_rule(previous))
            rule = previous if previous.spec == spec else self._restore(saved, spec)
        if spec.author is None:
            self.forget(spec.name)
        self.loaded = {**self.loaded, spec.name: rule}
        self._settle(rule, "reloaded" if again else "added")
        return rule

    def unload(self, name: str) -> None:
        self._settle(self._remove(name), "removed")

    @property
    def changes_wait(self) -> bool:
        """Whether the loaded rules are not yet those that bind."""
        return self.bound is not self.loaded

    def bind(self) -> None:
        if self.changes_wait:
            self._bind(self.loaded)
            self._on_change(None, "bound")

    def drop(self, faults: Sequence[tuple[str, str]]) -> None:
        """Unload rules that failed, at once even where changes wait. A fault is a name and what it did."""
        failed = []
        for name, why in faults:
            rule = self.bound.get(name) or self.loaded[name]
            failed.append(rule)
            self._former.append(FormerRule(rule.spec, why))
            self.bound = {other: kept for other, kept in self.bound.items() if other != name}
            # A mended version may already be waiting for the next deal.
            if name in self.loaded and self.loaded[name].spec == rule.spec:
                self._remove(name)
        del self._former[:-_MAX_FORMER]
        self._bind(self.bound if self._waits else self.loaded)
        for rule in failed:
            self._on_change(rule, "failed")

    def _bind(self, rules: dict[str, Rule]) -> None:
        self.bound = rules
        self.book = self.source.rulebook(self._game, [rule.spec for rule in rules.values()])

    def _settle(self, rule: Rule, change: Change) -> None:
        if not self._waits:
            self._bind(self.loaded)
        self._on_change(rule, change)

    def _remove(self, name: str) -> Rule:
        self.loaded = dict(self.loaded)
        return self.loaded.pop(name)

    def _replace(self, old: Rule, new: RuleSpec) -> None:
        """Nobody may learn that a player's rule pushed another out, so the host's list keeps showing it."""
        self._remove(old.name)
        if old.spec.author is None and new.author is not None:
            self._former.append(FormerRule(old.spec, None))

    # What the host may know

    def secretly_replaced(self) -> list[RuleSpec]:
        return [former.spec for former in self._former if former.fault is None]

    def hosts_rules(self) -> list[FormerRule]:
        """The rules that the host may know of, by name, each with its fault if it failed."""
        known = [FormerRule(rule.spec, None) for rule in self.loaded.values()] + self._former
        return sorted((rule for rule in known if rule.spec.author is None), key=lambda rule: rule.spec.name)

    def hosts_names(self) -> set[str]:
        """The rules that are in force, for all that the host knows."""
        return {rule.spec.name for rule in self.hosts_rules() if rule.fault is None}

    def kept_params(self, name: str) -> dict[str, Any]:
        """What a rule that is loaded again keeps of its parameters: those that its installed version has."""
        known = next(
            (rule.params.get("properties", ()) for rule in self.installed() if rule.name == name), ()
        )
        loaded = next((rule.spec.params for rule in self.hosts_rules() if rule.spec.name == name), {})
        return {key: value for key, value in loaded.items() if key in known}

    def forget(self, name: str) -> None:
        self._former[:] = [former for former in self._former if former.spec.name != name]

    # Whether a rule may come in

    def rivals(self, new: Rule) -> list[tuple[Rule, str]]:
        """The loaded rules that cannot be played with this one, each with what both lay claim to."""
        code = self._code(new.spec)
        claims = set(code.claims(new.params))
        rivals = []
        for old in self.loaded.values():
            if old.name != new.name:
                other = self._code(old.spec)
                shared = claims.intersection(other.claims(old.params)) if claims else ()
                if shared or old.name in code.excludes or new.name in other.excludes:
                    rivals.append((old, ", ".join(sorted(shared))))
        return rivals

    def check_for_host(self, spec: RuleSpec) -> None:
        """A host is refused where a player would replace, except by a rule that the host may not know of."""
        self._check_room(spec)
        for old, shared in self.rivals(self.open(spec)):
            if old.spec.author is None:
                why = Text(": both give a meaning to {shared}", " : toutes deux portent sur {shared}").format(
                    shared=shared
                )
                raise Refused(
                    "bad_request", _EXCLUDED.format(new=spec.name, old=old.name, why=why if shared else "")
                )

    def _check_room(self, spec: RuleSpec) -> None:
        if len(self.loaded) >= MAX_RULES and spec.name not in self.loaded:
            raise Refused(
                "bad_request",
                Text("A table holds at most {most} rules.", "Une table a {most} règles au plus.").format(
                    most=MAX_RULES
                ),
            )

    # Opening and saving

    def _code(self, spec: RuleSpec) -> RuleCode:
        return self.source.code(self._game, spec)

    def open(self, spec: RuleSpec, memory: dict[str, Any] | None = None) -> Rule:
        """A rule with its parameters read. It is not loaded."""
        code = self._code(spec)
        if code.params is None and spec.params:
            raise Refused(
                "bad_request",
                Text("Rule {rule} takes no parameters.", "La règle {rule} n’a pas de réglages.").format(
                    rule=repr(spec.name)
                ),
            )
        params = None if code.params is None else from_data(spec.params, code.params, "params")
        return Rule(spec, spec.name, code.summary, code.tags, params, {} if memory is None else memory)

    def _restore(self, saved: SavedRule, upgrade: RuleSpec | None = None) -> Rule:
        """Open a rule with what it remembered. An upgrade that cannot migrate starts afresh."""
        spec = upgrade or saved.spec
        code = self._code(spec)
        memory = saved.memory
        if memory and saved.version != code.version:
            if code.migrate is not None and saved.version < code.version:
                for version in range(saved.version, code.version):
                    memory = code.migrate(memory, version)
            elif upgrade is None:
                raise Unrecoverable(f"rule {spec.name!r} cannot read its memory of version {saved.version}")
            else:
                memory = {}
        with bounds_lifted():
            return self.open(spec, memory)

    def _save_rule(self, rule: Rule) -> SavedRule:
        version = self._code(rule.spec).version
        return SavedRule(rule.spec, rule.memory, version, self.loaded.get(rule.name) is rule)

    def save(self) -> RulesState:
        loaded = [self._save_rule(rule) for rule in self.loaded.values()]
        bound = [self._save_rule(rule) for rule in self.bound.values()] if self.changes_wait else None
        return RulesState(loaded, bound, self._former)
