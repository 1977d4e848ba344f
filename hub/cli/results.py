"""Prints the result of a write. `folder` is what its paths are relative to, if not the project."""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hub.changeset.result import Change, Citation, Result
from hub.cli.output import document_heading, paint, print_json, say
from hub.common.phrases import counted
from hub.markdown.escape import one_line
from hub.schema.page import state_of

_ACTION_COLOURS = {"created": "green", "updated": "yellow", "removed": "red"}
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
# A note with one of these words is shown even if its result is one of hundreds.
_URGENT = ("Warning:", "Masked")
_MOST_FILES = 30
_MOST_RESULTS = 20
_MOST_IN_DOUBT = 2


def print_result(result: Result, *, as_json: bool, dry_run: bool, folder: str = "") -> None:
    if as_json:
        print_json(result.to_json())
        return
    _print_outcome(result)
    # "No updates needed" would contradict the findings that audit has just listed.
    if result.changed or not (result.trigger == "ask" or result.details.get("findings")):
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
    if result.details.get("known") is False:
        # The doubt comes before the passages that it is about.
        doubt, *others = result.notes
        say(paint(doubt, "yellow") + ("\n" if _cited(result) else ""))
        result = replace(result, notes=others)
    for _, heading, passage in _cited(result):
        say(*heading)
        say(paint(f"  {passage}\n"))
    if page := result.page:
        facts = f"({page.type}, {state_of(page)}) [[{page.name}]]"
        say(paint(one_line(page.title), bold=True), paint(facts, dim=True))
    for note in result.notes:
        say(paint(f"  {note}" if result.page else note))


def _cited(result: Result) -> list[tuple[float, list[str], str]]:
    """The score, heading and passage of each page and document. Pages keep their own order."""
    pages = [(cited.score, _page_heading(cited), cited.passage) for cited in result.citations]
    documents = [
        (found["score"], document_heading(found), f"> {found['passage']}")
        for found in result.details.get("documents", ())
    ]
    if not result.details.get("known"):
        del documents[_MOST_IN_DOUBT:]
    return list(heapq.merge(pages, documents, key=lambda cited: -cited[0]))


def _page_heading(citation: Citation) -> list[str]:
    flags = [paint(f"({', '.join(citation.flags)})", "yellow")] if citation.flags else []
    return [paint(f"[[{citation.name}]]", "cyan", bold=True), *flags]


def _changes(results: Sequence[Result]) -> list[Change]:
    """Each changed file once, with its first action."""
    by_path: dict[str, Change] = {}
    for result in results:
        for change in result.changed:
            by_path.setdefault(change.path, change)
    return list(by_path.values())


def _action(action: str) -> str:
    return f"  {paint(action, _ACTION_COLOURS[action])}"
