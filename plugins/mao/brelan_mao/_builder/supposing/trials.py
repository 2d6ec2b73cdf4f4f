"""One case of a rule, as goals for the search. Each goal runs the word that the table itself would run."""

from collections.abc import Sequence
from typing import Any

from brelan import Text
from brelan_mao._builder import cases
from brelan_mao._builder.cases import Case, Cases, Outcome
from brelan_mao._builder.conditions import REASONS
from brelan_mao._builder.form import Data
from brelan_mao._builder.naming import NAMED
from brelan_mao._builder.outcomes import PERSONAL
from brelan_mao._builder.supposing.memory import Reach
from brelan_mao._builder.supposing.moments import MadeUp, Setting, Unknown
from brelan_mao._builder.supposing.search import Fact, Facts, Goal
from brelan_mao._builder.values import Flag, folded
from brelan_mao._builder.whom import seats_for
from brelan_mao._builder.word import Part, Word, quoted
from brelan_mao._card import CARDS, Card

ANY_CARD = tuple(CARDS.values())
_UNLUCKY = Text("luck will not have it", "le sort ne le veut pas")


def whole_cases(data: Data) -> list[Case]:
    """A case for each clause. The table splits one whose outcomes belong to several hooks."""
    parts = Cases(data).all
    whole = {case.number: case for case in parts}
    return [
        case._replace(outcomes=[each for part in parts if part.number == number for each in part.outcomes])
        for number, case in sorted(whole.items())
    ]


def setting_for(when: str, rule: Sequence[Case], firing: Sequence[Case], cards: Sequence[Card]) -> Setting:
    """`firing` are those cases of the `rule` whose outcomes may already have happened."""
    parts = [part for case in rule if case.when == when for _, _, part in case.tests]
    names: dict[str, Text | None] = {}
    if when in ("penalty", "accuse"):
        names = {reason: Text("for {it}", "pour {it}").format(it=told) for reason, told in REASONS.items()}
    for part in parts:
        if "event" in part:
            names[folded(part["event"])] = quoted(Text(part["event"]))
        if "every" in part:
            names[f"every {part['every']}"] = Text("{seconds} s").format(seconds=part["every"])
    if when != "time":
        names[""] = Text("something else", "autre chose")
    sought = sum(part.get("of") == "hand" and not part.get("not") for part in parts)
    return Setting(when, Reach(firing, when), cards, names, max(1, sought))


def holds(case: Case, place: int, setting: Setting) -> Goal:
    """That one of a case's conditions is met."""
    _, word, part = case.tests[place]
    guess = _guess(word, part, case, place)

    def goal(facts: Facts) -> bool:
        try:
            found = word.run(part, MadeUp(facts, setting, searching_hand=part.get("of") == "hand"))
        except Unknown:
            return bool(facts[guess] == _is_positive(word, part))
        return found is not None and found != part.get("not", False)

    return goal


def conditions(case: Case, setting: Setting) -> list[Goal]:
    return [holds(case, place, setting) for place in range(len(case.tests))]


def fails(goal: Goal) -> Goal:
    return lambda facts: not goal(facts)


def _is_positive(word: Word, part: Part) -> bool:
    return bool(part[word.key]) if isinstance(word.value, Flag) else not part.get("not", False)


def _guess(word: Word, part: Part, case: Case, place: int) -> Fact:
    """For a condition that cannot be worked out: it may be so or not, as long as its opposite is not."""

    def put(is_so: bool) -> Part:
        return part | ({word.key: is_so} if isinstance(word.value, Flag) else {"not": not is_so})

    if word.key == "chance":
        return Fact(
            f"luck {case.number} {place}",
            [True, False],
            lambda lucky: word.tell(part, "") if lucky else _UNLUCKY,
        )
    return Fact(repr(put(True)), [True, False], lambda is_so: word.tell(put(is_so), case.when))


def seats(case: Case, facts: Facts, setting: Setting) -> Sequence[int]:
    """Whom the case is for. Nobody is spared, and one who cannot be worked out is the next player."""
    try:
        return [1] if case.who in NAMED else seats_for(case.who, MadeUp(facts, setting))
    except Unknown:
        return [1]


def effects(case: Case, outcome: Outcome, facts: Facts, setting: Setting) -> list[Any] | None:
    """What an outcome would ask of the table. None if that cannot be worked out."""
    moment = MadeUp(facts, setting)
    whom = seats(case, facts, setting)
    if not whom and outcome.word.key in PERSONAL:
        return []
    try:
        # Those before it may change what it reads from the memory.
        for earlier in case.outcomes[: case.outcomes.index(outcome)]:
            if whom or earlier.word.key not in PERSONAL:
                list(cases.run(earlier, moment, whom))
        return list(cases.run(outcome, moment, whom))
    except Unknown:
        return None
