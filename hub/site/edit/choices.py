"""The values of a page that the site lets a person choose: status, severity and readiness."""

from collections.abc import Sequence
from typing import NamedTuple

from hub.schema.fields import READINESS
from hub.schema.page import SEVERITIES, Page, list_of, readiness_of, text_of
from hub.store.catalog import link_key

_WITH_SEVERITY = ("bug", "risk")


class Choice(NamedTuple):
    page: Page
    key: str  # as `hub set` takes it
    label: str
    value: str
    options: dict[str, str]  # the label of each value


def choices_for(page: Page, statuses: Sequence[str], milestones: Sequence[Page]) -> list[Choice]:
    """A decision's status is not among them: it is accepted or rejected, with a reason."""
    found = []
    if statuses and page.type != "decision" and list(statuses) != [page.status]:
        found.append(_choice(page, "status", "Status", page.status, statuses))
    if page.type in _WITH_SEVERITY or "severity" in page.meta:
        found.append(_choice(page, "severity", "Severity", text_of(page, "severity"), SEVERITIES))
    if page.type == "feature":
        found += (readiness_choice(page, milestone) for milestone in milestones)
    return found


def readiness_choice(feature: Page, milestone: Page) -> Choice:
    names = set(map(link_key, [milestone.name, *list_of(milestone, "aliases")]))
    states = (state for name, state in readiness_of(feature).items() if link_key(name) in names)
    label = f"Readiness for {milestone.title}"
    choice = _choice(feature, f"readiness.{milestone.name}", label, next(states, ""), READINESS)
    choice.options[""] = "Not in scope"
    return choice


def _choice(page: Page, key: str, label: str, value: str, values: Sequence[str]) -> Choice:
    # A value that was written by hand is listed too, or the list would show another as current.
    listed = dict.fromkeys([*values, value])
    options = {one: one.replace("-", " ").capitalize() or "None" for one in listed}
    return Choice(page, key, label, value, options)
