"""Rules about a page's frontmatter."""

from collections.abc import Iterator
from shlex import quote
from typing import TYPE_CHECKING

from hub.common.names import did_you_mean
from hub.findings import ERROR, WARNING, Fault
from hub.lint.record import PageFile
from hub.lint.rule import all_rules, hub_rule, page_rule
from hub.lint.subject import Subject
from hub.schema.page import list_of
from hub.store.location import SCHEMA

if TYPE_CHECKING:
    from hub.changeset.changeset import Changeset

_FIXES_WHEN_STALE = {
    "target_date": "Set its status to done, or move its `target_date`.",
    "status": "Run `hub refresh architecture`, and correct the prose.",
}


@page_rule("unreadable", ERROR, any_folder=True)
def unreadable(file: PageFile) -> Iterator[Fault]:
    """A page is binary or too large, its frontmatter is not YAML, or SCHEMA.md has a mistake."""
    return file.problems("unreadable")


@page_rule("missing-field", ERROR)
def missing_field(file: PageFile) -> Iterator[Fault]:
    """A page lacks `type` or `status`. A missing `last_updated` or `created` is a warning.

    --fix adds the type whose folder the page is in, and a status only where the type has just one.
    """
    for fault in file.problems("missing-field"):
        yield fault if fault.target in ("type", "status") else fault._replace(level=WARNING)


@missing_field.repaired_by
def _add_implied_fields(hub: Subject, changes: "Changeset") -> None:
    from hub.schema.fields import implied_values

    for page in hub.pages():
        kind = hub.schema.types.get(page.type)
        implied = implied_values(kind) if kind else {}
        if implied.keys() - page.meta.keys():
            for fault in hub.page_file(page.path).problems("missing-field"):
                if fault.target in implied:
                    changes.set(page.path, {fault.target: implied[fault.target]}, touch=False)


@page_rule("invalid-field", ERROR)
def invalid_field(file: PageFile) -> Iterator[Fault]:
    """A key has a wrong value: an unknown type or severity, a doubtful date, two values."""
    return file.problems("invalid-field")


@invalid_field.also_on_hub
def _unknown_rules(hub: Subject) -> Iterator[Fault]:
    known, settings = [rule.id for rule in all_rules()], hub.schema.settings
    named = [(SCHEMA, "lint_ignore", name) for name in settings.lint_ignore]
    named += ((SCHEMA, "lint_enable", name) for name in settings.lint_enable)
    for page in (page for page in hub.pages() if "lint_ignore" in page.meta):
        named += ((page.path, "lint_ignore", name) for name in list_of(page, "lint_ignore"))
    for path, key, name in named:
        if name not in known:
            line = hub.document(path).line_of_key(key)
            fix = did_you_mean(name, known).strip() or f"Remove it from `{key}`."
            yield Fault(path, line, f"there is no rule '{name}'", fix, key, WARNING)


@page_rule("invalid-status", ERROR)
def invalid_status(file: PageFile) -> Iterator[Fault]:
    """A status is not in its type's row in SCHEMA.md. --fix respells `WontFix` or `In Progress`."""
    return file.problems("invalid-status")


@invalid_status.repaired_by
def _respell_statuses(hub: Subject, changes: "Changeset") -> None:
    for page in hub.pages():
        known = hub.schema.types.get(page.type)
        letters = page.status.replace("-", "")
        meant = [s for s in known.statuses if s.replace("-", "") == letters] if known else []
        if len(meant) == 1 and f"\nstatus: {meant[0]}\n" not in hub.text(page.path):
            changes.set(page.path, {"status": meant[0]}, touch=False)


@hub_rule("stale", WARNING)
def stale(hub: Subject) -> Iterator[Fault]:
    """A page is overdue for a review.

    That is work in progress untouched for `work_days`; a milestone past its date; a risk, a
    question or the architecture not refreshed in `refresh_days`; a `review_by` that has passed; or
    a note or a verified implementation older than `note_days`.
    """
    from hub.schema.staleness import staleness

    today = hub.today
    for page in hub.pages():
        if found := staleness(page, hub.schema, today):
            confirm = f"Check it, and if it still holds run `hub confirm {quote(page.name)}`."
            fix = _FIXES_WHEN_STALE.get(found.key, confirm)
            yield hub.at_key(page, found.key, found.reason, fix, found.key)
