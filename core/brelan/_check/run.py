"""The whole check of one subject."""

from collections.abc import Callable, Iterator

from attrs import define, field

from brelan._check.copies import library_with_copies, with_authors_paths
from brelan._check.faults import Fault
from brelan._check.plans import plans
from brelan._check.reading import hook_notes, read
from brelan._check.replay import replay_elsewhere
from brelan._check.searching import leaks_to_search, slow_search
from brelan._check.shrink import shrink
from brelan._check.stopwatch import TimedLibrary
from brelan._check.subjects import Subject
from brelan._check.trial import Finding, Trial, blocked, dealt_differently, finding_at, play
from brelan._check.vetting import turned_down
from brelan._check.watched import WatchedTable
from brelan._plugins.game_class import shared_fields

TABLES, MOVES = 20, 300
_REPLAYED_ELSEWHERE = 6


@define
class Report:
    findings: list[Finding] = field(factory=list)
    notes: list[str] = field(factory=list)
    """What was not tested, or could be better. These fail nothing."""
    tables: int = 0
    finished: int = 0
    steps: int = 0


Progress = Callable[[int, Report], None]


def _notes(subject: Subject, library: TimedLibrary, tables: list[WatchedTable]) -> Iterator[str]:
    names = [entry.name for entry in subject.rules]
    if silent := [name for name in names if name not in library.fired]:
        yield f"No effect ever came from {', '.join(silent)}: test what random play does not reach."
    if english := [r.name for r in library.installed(subject.game) if r.name in names and not r.summary.fr]:
        yield f"The summary of {', '.join(english)} is in English only: set `SUMMARY = Text(en, fr)`."
    yield from library.english.notes(but={rule.summary.en for rule in library.installed(subject.game)})
    for name in names:
        yield from hook_notes(library, subject.game, name)
    if subject.own:
        yield from slow_search(tables)
    views = [views for table in tables[:1] for _, views in table.journal.steps]
    has_hands = any("hand" in own for seen in views for own in seen.private.values())
    if subject.own and has_hands and not any(table.dealt for table in tables):
        yield "The game has no `cards()`, so its cards were not counted and only its hands were kept secret."


def _never_played(subject: Subject, trials: list[Trial], tables: list[WatchedTable]) -> Fault | None:
    why = next((trial.refusal for trial in trials if trial.refusal), "")
    if not tables:
        return Fault("load", f"No table could start. {why}")
    loaded = {move.arguments[0] for table in tables for move in table.moves if move.method == "load_rule"}
    if subject.rules and not subject.own and not loaded:
        return Fault("load", f"No table would take it. {why}")
    for entry in subject.presets:
        refusals = [trial.refusal for trial in trials if trial.preset == entry.name and not trial.started]
        if refusals and all(table.setup.preset != entry.name for table in tables):
            return Fault("load", f"No table could start with preset {entry.name!r}. {refusals[0]}")
    return None


def check(subject: Subject, seed: int, tables: int, moves: int, progress: Progress) -> Report:
    """Play stops at its first fault. Faults that are found by reading stop it only if they must."""
    with library_with_copies(subject.game) as library:
        report = _check(subject, library, seed, tables, moves, progress)
        for finding in report.findings:
            finding.fault.place = with_authors_paths(finding.fault.place, library)
    return report


def _check(
    subject: Subject, library: TimedLibrary, seed: int, tables: int, moves: int, progress: Progress
) -> Report:
    report = Report([Finding(fault) for fault in read(subject, library)])
    if any(finding.fault.kind not in ("translation", "renderer") for finding in report.findings):
        return report
    if fault := turned_down(subject, library, report.notes):
        report.findings.append(Finding(fault))
        return report
    if subject.own:
        report.notes += shared_fields(library.game(subject.game)).values()
    library.listened_to = {entry.name for entry in subject.rules}
    trials = []
    with library.stopwatch.watchdog:
        for plan in plans(subject, library, tables, seed):
            trials.append(trial := play(library, plan, moves))
            if trial.table is not None and trial.started:
                report.tables += 1
                report.steps += len(trial.table.journal.steps)
                report.finished += trial.table.finished_by_itself
            progress(len(trials), report)
            if trial.finding is not None:
                report.findings.append(shrink(library, plan, trial.finding))
                return report
            if subject.own:
                finding = dealt_differently(library, plan) if len(trials) == 1 else None
            else:
                finding = blocked(library, plan, trial.table, moves) if trial.table else None
            if not finding and trial.table and trial.started and (subject.own or subject.rules):
                finding = leaks_to_search(trial.table, moves, report.notes)
            if finding:
                report.findings.append(finding)
                return report
    played = [trial.table for trial in trials if trial.table is not None and trial.started]
    if fault := _never_played(subject, trials, played):
        report.findings.append(Finding(fault))
    elif found := replay_elsewhere(library, [table.journal for table in played[:_REPLAYED_ELSEWHERE]], seed):
        report.findings.append(finding_at(played[found[0]], found[1]))
    else:
        report.notes += _notes(subject, library, played)
    return report
