"""`hub review`: prints a review as text, markdown, GitHub annotations, SARIF or JSON."""

import itertools
import sys

import click

from hub.cli.ci_formats import annotation, sarif
from hub.cli.command import hub_command, working_folder
from hub.cli.options import choice_option, limit_option
from hub.cli.output import paint, print_json, say, say_more, warn
from hub.cli.review_markdown import HEADINGS, markdown, state_of
from hub.codebase.git import top_folder
from hub.errors import InputError
from hub.markdown.escape import one_line
from hub.reconcile.review.report import Review, review, review_hub
from hub.store.location import find_hub


@hub_command("review", group="Read", example="hub review --base main --format markdown")
@click.option(
    "--base",
    default="",
    metavar="REF",
    help="Review the work since this branch left REF. Default: the trunk.",
)
@choice_option("--format", ["text", "markdown", "github", "sarif"], "Output format.")
@click.option("--strict", is_flag=True, help="Exit with 1 if there is a finding.")
@limit_option("items of each kind", for_people=20)
def command(base: str, format: str | None, strict: bool, limit: int, as_json: bool) -> None:
    """Show what a branch and the working tree mean for what is known.

    It finds the lines of pages and documents that the work makes wrong, and added lines that hold
    forbidden text. It lists the rules, decisions and features of the changed files, with their
    grave bugs and risks. It also works with no hub.
    """
    if as_json and format not in (None, "text"):
        raise InputError(f"--json and --format {format} are two formats. Drop one.")
    here = working_folder()
    hub = find_hub(here)
    found = review_hub(hub, base) if hub else review(top_folder(here) or here, base)
    if as_json:
        print_json(found.to_json(limit))
    elif format == "sarif":
        print_json(sarif(found.checked.findings, found.prefix, found.notes))
    elif format == "markdown":
        say(markdown(found, limit))
    elif format == "github":
        _print_annotations(found)
    else:
        _print_text(found, limit)
    if strict and found.checked.findings:
        sys.exit(1)


def _print_annotations(found: Review) -> None:
    for finding in found.checked.findings:
        say(annotation(finding, found.prefix + finding.file))
    for note in found.notes:
        say(f"::notice title=hub review::{note}")
    say(found.summary)


def _print_text(found: Review, limit: int) -> None:
    for kind, heading in HEADINGS.items():
        if bearings := found.bearings[kind]:
            say(paint(heading, bold=True))
        for one in bearings[:limit]:
            state = [paint(f"({state_of(one)})", dim=True)] if state_of(one) else []
            name = f"[[{one.name}]]" if one.name else one_line(one.file)
            words = f"{one.title.rstrip('.')}. {one.statement}" if one.statement else one.title
            say(" ", paint(name, "cyan"), paint(one_line(words)), *state)
            if one.doubt:
                say("   ", paint(f"Doubted: {one.doubt}", "yellow"))
        say_more(len(bearings) - limit, indent="  ")
    if findings := found.checked.findings:
        say(paint("Findings", "yellow", bold=True))
    for fix, alike in itertools.groupby(findings[:limit], lambda finding: finding.fix):
        for finding in alike:
            place = paint(one_line(f"{finding.file}:{finding.line}:"), bold=True)
            say(" ", place, paint(finding.message))
        say("   ", paint(one_line(fix), "cyan"))
    say_more(len(findings) - limit, indent="  ")
    for note in found.notes:
        warn(note)
    say(found.summary)
