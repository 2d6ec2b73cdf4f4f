"""Whether a server would take a host's rule file. It asks the game first, which random play does not."""

from brelan._check.faults import Fault, crash
from brelan._check.subjects import Subject
from brelan._errors import Refused
from brelan._plugins.library import Library
from brelan._rules.rule import RuleSpec
from brelan._workers.work import read_rule_file
from brelan.testing import PracticeTable


def _refusal(library: Library, game: str, preset: str | None, spec: RuleSpec, source: str) -> str | None:
    dealt = PracticeTable(game, preset=preset).game
    others = [rule.spec for rule in dealt.table.rules]
    try:
        read_rule_file(library, game, spec, source, others, dealt.options)
    except Refused as refusal:
        return refusal.reason.en
    return None


def turned_down(subject: Subject, library: Library, notes: list[str]) -> Fault | None:
    """It is a fault if no preset takes the file, and a note if only some do."""
    if subject.rule_file is None:
        return None
    presets: list[str | None] = [*library.game(subject.game).presets] or [None]
    spec = RuleSpec(subject.rules[0].name)
    try:
        with library.in_use():
            refusals = {
                preset: why
                for preset in presets
                if (why := _refusal(library, subject.game, preset, spec, subject.rule_file))
            }
    except Exception as error:
        return crash(error, "Vetting the file")
    if len(refusals) == len(presets):
        return Fault("load", f"A server would turn it down. {refusals[presets[0]]}")
    notes += [
        f"With the preset {preset}, a server would turn it down. {why}" for preset, why in refusals.items()
    ]
    return None
