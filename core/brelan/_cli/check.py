"""`brelan check`: what it takes, and how it tells what it found."""

import secrets
import shlex
import sys
import textwrap
from functools import partial

import click

from brelan._check.faults import ADVICE, Fault
from brelan._check.language import check_language
from brelan._check.run import MOVES, TABLES, Report
from brelan._check.run import check as check_subject
from brelan._check.script import as_python
from brelan._check.server_plugin import NeedsSettings, check_server_plugin
from brelan._check.subjects import LanguageSubject, ServerSubject, subjects_of
from brelan._check.trial import Finding
from brelan._text import printable


@click.command()
@click.argument("target", metavar="NAME_OR_PATH")
@click.option("--game", help="The game of a rule file, or of a name that two games' rules share.")
@click.option("--seed", type=click.IntRange(0), help="Repeat an earlier check.")
@click.option("--tables", type=click.IntRange(2), default=TABLES, show_default=True, help="Tables to play.")
@click.option(
    "--moves", type=click.IntRange(10), default=MOVES, show_default=True, help="Most moves at each."
)
def check(target: str, game: str | None, seed: int | None, tables: int, moves: int) -> None:
    """Play a game, or a rule pack inside its game, at random, and report its faults.

    Give the name of an installed game, rule, server plugin, language or pack, a package's folder, or one
    rule's file.
    """
    seed = secrets.randbelow(10**6) if seed is None else seed
    failed = False
    with subjects_of(target, game) as subjects:
        for subject in subjects:
            if isinstance(subject, ServerSubject):
                failed = not _server_plugin_passes(subject) or failed
                continue
            if isinstance(subject, LanguageSubject):
                failed = not _language_passes(subject) or failed
                continue
            click.echo(printable(f"Checking {subject}, with seed {seed}."))
            report = check_subject(subject, seed, tables, moves, partial(_show_progress, tables))
            if sys.stderr.isatty():
                click.echo("\r\x1b[K", nl=False, err=True)
            _tell(report)
            failed = failed or bool(report.findings)
    if failed:
        chosen = [("--game", game, None), ("--tables", tables, TABLES), ("--moves", moves, MOVES)]
        flags = [word for flag, value, usual in chosen if value != usual for word in (flag, str(value))]
        click.echo(
            "\nTo check again: " + shlex.join(["brelan", "check", target, *flags, "--seed", str(seed)])
        )
        sys.exit(1)


def _language_passes(subject: LanguageSubject) -> bool:
    click.echo(printable(f"Checking {subject}."))
    reading = check_language(subject.entry)
    if reading.faults:
        click.secho("\nFAULT: English is shown in place of these.", fg="red", bold=True)
        for fault in reading.faults:
            _say(fault)
    if reading.waiting:
        _say(f"Note: entries that are empty or fuzzy, and so are shown in English: {reading.waiting}.", "")
    if not reading.faults:
        click.secho(f"No fault in {len(reading.translations)} translations.", fg="green")
    return not reading.faults


def _server_plugin_passes(subject: ServerSubject) -> bool:
    click.echo(printable(f"Checking {subject}."))
    try:
        click.secho(f"No fault in {check_server_plugin(subject.entry)}.", fg="green")
    except NeedsSettings as lack:
        _say(f"Note: Its hooks were not tried: {lack} Give `PracticeServer` its settings, in a test.", "")
    except Fault as fault:
        _tell(Report([Finding(fault)]))
        return False
    return True


def _show_progress(tables: int, done: int, report: Report) -> None:
    line = f"  {done}/{tables} tables, {report.steps} steps"
    if sys.stderr.isatty():
        click.echo(f"\r{line}", nl=False, err=True)
    elif done % max(1, tables // 4) == 0:
        click.echo(line, err=True)


def _say(text: str, indent: str = "  ") -> None:
    click.echo(textwrap.indent("\n".join(map(printable, text.splitlines())), indent))


def _tell_finding(finding: Finding) -> None:
    _say(finding.fault.what)
    if finding.fault.place:
        _say(finding.fault.place)
    if finding.setup is not None:
        _say("This run leads to it:")
        _say("\n".join(as_python(finding.setup, finding.moves or [])), "    ")


def _tell(report: Report) -> None:
    for kind, (headline, advice) in ADVICE.items():
        if findings := [finding for finding in report.findings if finding.fault.kind == kind]:
            click.secho(f"\nFAULT: {headline}.", fg="red", bold=True)
            for finding in findings:
                _tell_finding(finding)
            if advice:
                _say(advice)
    for note in report.notes:
        _say(f"Note: {note}", "")
    if not report.findings:
        played = f"{report.steps} steps at {report.tables} tables, {report.finished} played to the end"
        click.secho(f"No fault in {played}.", fg="green")
