"""Prints the result of a write. `folder` is what its paths are relative to, if not the project."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hub.changeset.result import Change, Result
from hub.cli.output import paint, print_json, say
from hub.common.phrases import counted
from hub.markdown.escape import one_line
from hub.schema.page import state_of

_ACTION_COLOURS = {"created": "green", "updated": "yellow", "removed": "red"}
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
# A note with one of these words is shown even if its result is one of hundreds.
_URGENT = ("Warning:", "Masked")
_MOST_FILES = 30
_MOST_RESULTS = 20


def print_result(result: Result, *, as_json: bool, dry_run: bool, folder: str = "") -> None:
    if as_json:
        print_json(result.to_json())
        return
    _print_outcome(result)
    if result.changed or result.trigger != "ask":
        print_changes([result], dry_run=dry_run, folder=folder)


def print_outcomes(results: Sequence[Result]) -> None:
    """Prints each result's page and notes. Of many results, only the first few, urgent first."""
    if len(results) > _MOST_RESULTS:
        results = sorted(results, key=is_urgent, reverse=True)
    for result in results[:_MOST_RESULTS]:
        _print_outcome(result)
    if unshown := results[_MOST_RESULTS:]:
        say(f"… and {len(unshown):,} more.")


def batch_json(
    trigger: str, results: Sequence[Result], notes: Sequence[str] = ()
) -> dict[str, Any]:
    """One result for a batch, with each item's result in `results`. `notes` are for the batch."""
    diff = "".join(result.diff for result in results)
    whole = Result(trigger=trigger, changed=_changes(results), diff=diff)
    if len(results) == 1:
        whole = results[0]
    whole = replace(whole, notes=[*notes, *whole.notes])
    return whole.to_json() | {"results": [result.to_json() for result in results]}


def print_changes(results: Sequence[Result], *, dry_run: bool, folder: str = "") -> None:
    for line in "".join(result.diff for result in results).splitlines():
        say(paint(line, _DIFF_COLOURS.get(line[:1])))
    changes = _changes(results)
    if not changes:
        say("No updates needed")
        return
    place = f" in {folder}/" if folder else ""
    say(paint(f"Would change{place}:" if dry_run else f"Changed{place}:"))
    for change in changes[:_MOST_FILES]:
        say(_action(change.action), paint(change.path))
    for action, number in Counter(change.action for change in changes[_MOST_FILES:]).items():
        say(_action(action), counted(number, "more file"))


def is_urgent(result: Result) -> bool:
    return any(word in note for note in result.notes for word in _URGENT)


def _print_outcome(result: Result) -> None:
    for citation in result.citations:
        flags = [paint(f"({', '.join(citation.flags)})", "yellow")] if citation.flags else []
        say(paint(f"[[{citation.name}]]", "cyan", bold=True), *flags)
        say(paint(f"  {citation.passage}\n"))
    if page := result.page:
        facts = f"({page.type}, {state_of(page)}) [[{page.name}]]"
        say(paint(one_line(page.title), bold=True), paint(facts, dim=True))
    for note in result.notes:
        say(paint(f"  {note}" if result.page else note))


def _changes(results: Sequence[Result]) -> list[Change]:
    """Each changed file once, with its first action."""
    by_path: dict[str, Change] = {}
    for result in results:
        for change in result.changed:
            by_path.setdefault(change.path, change)
    return list(by_path.values())


def _action(action: str) -> str:
    return f"  {paint(action, _ACTION_COLOURS[action])}"
