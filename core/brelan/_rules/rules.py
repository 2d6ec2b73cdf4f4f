"""A table's house rules, as its game sees them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import GeneratorType, MappingProxyType
from typing import Any

from brelan._errors import Overrun, RuleFault, summary
from brelan._rules.memory import ReadOnlyList, ReadOnlyMemory, read_only
from brelan._rules.rule import Rule, RuleInfo, RuleSpec
from brelan._rules.rule_set import RuleSet
from brelan._text import quote

_MAX_EFFECTS = 256
_ALWAYS_SEVERAL = frozenset({list, tuple, GeneratorType, ReadOnlyList})
_NO_MEMORY: Mapping[str, Any] = MappingProxyType({})


class Rules:
    """A game's `table.rules`. Iterating, `in` and `[name]` are about the rules that bind now.

    A rule is loaded first, and binds afterwards: at once, or in a game with `rules_wait`, at its `bind()`.
    """

    __slots__ = ("_set",)

    def __init__(self, rule_set: RuleSet) -> None:
        self._set = rule_set

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._set.bound.values())

    def __contains__(self, name: object) -> bool:
        return name in self._set.bound

    def __getitem__(self, name: str) -> Rule:
        return self._set.bound[name]

    def has(self, hook: str) -> bool:
        """Whether any rule has this hook: if not, its arguments need not be built."""
        return bool(self._set.book.hooks[hook].calls)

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

        A hook may return None, one effect or any iterable of them, of the types that its spec returns. With
        `firstresult`, the first rule that returns anything but None is the last to be called. If the spec
        names `params` or `memory`, each rule gets its own. Rules for which `skip` is true are not called. The
        host can ask which rules fired, so be `quiet` where that would tell something hidden.

        Raises `RuleFault` if a rule fails. Let it through: the table undoes the step, unloads that rule
        and tries again.
        """
        lined_up = self._set.book.hooks[hook]
        allowed = lined_up.effects
        effects: list[tuple[Rule, Any]] = []
        bound = self._set.bound
        for call in lined_up.calls:
            rule = bound[call.rule]
            if skip is not None and skip(rule):
                continue
            if call.takes_params:
                arguments["params"] = rule.params
            if call.takes_memory:
                arguments["memory"] = memory = read_only(rule.memory) if rule.memory else _NO_MEMORY
            picked = call.arguments(arguments)
            function = call.function
            try:
                result = function(picked) if call.takes_one else function(*picked)
                if result is None:
                    continue
                results = _several(result) if type(result) in _ALWAYS_SEVERAL else _listed(result, allowed)
            except Overrun as overrun:
                raise RuleFault(rule.name, f"ran out of time in {hook}") from overrun
            except (Exception, SystemExit) as error:
                raise RuleFault(rule.name, f"raised in {hook}: {summary(error)}") from error
            if call.takes_memory and type(memory) is ReadOnlyMemory:
                memory.unlock()
            for effect in results:
                if not isinstance(effect, allowed):
                    expected = ", ".join(dict.fromkeys(cls.__name__ for cls in allowed))
                    raise RuleFault(
                        rule.name, f"returned {quote(effect)} from {hook}; expected None or {expected}"
                    )
                effects.append((rule, effect))
            if results and not quiet:
                self._set.note_fired(rule)
            if lined_up.first_only:
                break
        return effects

    def installed(self) -> Sequence[RuleInfo]:
        """The rules on this server. It changes between steps: show it, but decide nothing by it."""
        return self._set.installed()

    def load(self, spec: RuleSpec) -> Rule:
        """Add a rule, in place of any that has its name or that it excludes, and return it.

        Raises `Refused` if its parameters are wrong, its code is not to be had, or the table is full.
        """
        return self._set.load(spec)

    def unload(self, name: str) -> None:
        """Take a loaded rule away. Raises `KeyError` if none has that name."""
        self._set.unload(name)

    def bind(self) -> None:
        """In a game with `rules_wait`: let the rules that are loaded now take effect."""
        self._set.bind()


def _listed(result: object, allowed: tuple[type, ...]) -> Sequence[object]:
    """What may be one effect or several. An effect may itself be iterable, but it is never an iterator."""
    is_one = isinstance(result, allowed) and not hasattr(result, "__next__")
    if is_one or isinstance(result, str | bytes | Mapping) or not isinstance(result, Iterable):
        return (result,)
    # A set's own order differs from one process to the next, and a journal must replay.
    return _several(sorted(result, key=repr) if isinstance(result, set | frozenset) else result)


def _several(results: Any) -> list[object]:
    effects = []
    for count, effect in enumerate(results):
        if count >= _MAX_EFFECTS:
            raise ValueError(f"more than {_MAX_EFFECTS} effects")
        if effect is not None:
            effects.append(effect)
    return effects
