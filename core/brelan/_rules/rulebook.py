"""A set of rules, lined up hook by hook. Tables with the same rules share it."""

from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter
from operator import itemgetter
from typing import Any, Protocol

import pluggy
from attrs import frozen

from brelan._rules.hookspecs import Hookspecs, Spec, named_parameters, specs_of
from brelan._rules.rule import RuleInfo, RuleSpec
from brelan._rules.rule_code import RuleCode

Arguments = Mapping[str, object]


@frozen
class Call:
    rule: str
    function: Callable[..., object]
    arguments: Callable[[Arguments], Any]
    """Picks those that it names: one by itself, or else a tuple."""
    takes_one: bool
    takes_params: bool
    takes_memory: bool


@frozen
class Hook:
    calls: tuple[Call, ...]
    effects: tuple[type, ...]
    first_only: bool


class Rulebook:
    """Hooks run in the order in which their rules were loaded, but for `tryfirst` and `trylast`.

    They are called one by one, not through pluggy's own loop, which loses every result to one exception
    without naming the plugin, and cannot hand each rule its own parameters.
    """

    def __init__(self, hooks: Hookspecs, rules: Mapping[str, RuleCode]) -> None:
        self.hooks: dict[str, Hook] = {}
        for name, spec in specs_of(hooks).items():
            by_rule = {rule: code.hooks[name] for rule, code in rules.items() if name in code.hooks}
            calls = tuple(_call(rule, hook.function, spec) for rule, hook in _in_order(by_rule))
            self.hooks[name] = Hook(calls, spec.effects, spec.first_only)


def _in_order(by_rule: Mapping[str, Sequence[pluggy.HookImpl]]) -> list[tuple[str, pluggy.HookImpl]]:
    """Among rules that ask for the same end of the line, the one loaded first gets the very end."""
    loaded = [(rule, hook) for rule, hooks in by_rule.items() for hook in hooks]
    first = [(rule, hook) for rule, hook in loaded if hook.tryfirst and not hook.trylast]
    middle = [(rule, hook) for rule, hook in loaded if not hook.tryfirst and not hook.trylast]
    last = [(rule, hook) for rule, hooks in reversed([*by_rule.items()]) for hook in hooks if hook.trylast]
    return first + middle + last


def _call(rule: str, function: Callable[..., object], spec: Spec) -> Call:
    parameters = named_parameters(function)
    names = [each.name for each in parameters]
    own = ("params" in names, "memory" in names)
    if all(_is_plain(each, spec) for each in parameters):
        pick = itemgetter(*names) if names else lambda arguments: ()
        return Call(rule, function, pick, len(names) == 1, *own)
    by_place = [each for each in parameters if each.kind is not each.KEYWORD_ONLY]
    by_name = [each for each in parameters if each.kind is each.KEYWORD_ONLY]
    # As in pluggy: what the game passes comes first, then the spec's default, then the hook's own.
    defaults = {each.name: each.default for each in parameters if each.default is not each.empty}
    defaults |= spec.defaults

    def with_defaults(arguments: Arguments) -> Arguments:
        given = {**defaults, **arguments}
        return {name: given[name] for name in names}

    def call(given: Arguments) -> object:
        return function(*[given[each.name] for each in by_place], **{k.name: given[k.name] for k in by_name})

    return Call(rule, call, with_defaults, True, *own)


def _is_plain(parameter: Parameter, spec: Spec) -> bool:
    """Whether it is passed by position and has no default. A hook with only such takes the quick way."""
    has_default = parameter.default is not parameter.empty or parameter.name in spec.defaults
    return parameter.kind is not parameter.KEYWORD_ONLY and not has_default


class RuleSource(Protocol):
    """Where a table finds its rules' code. The same spec always gives the same code."""

    def code(self, game: str, spec: RuleSpec) -> RuleCode: ...

    def rulebook(self, game: str, specs: Sequence[RuleSpec]) -> Rulebook: ...

    def installed(self, game: str) -> Sequence[RuleInfo]: ...
