"""A view is missing or out of date, or its markers are damaged. --fix re-derives it.

One whose lines are only out of order, as a merge leaves them, is not reported.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from hub.changeset.changeset import Changeset
from hub.common.phrases import joined
from hub.findings import WARNING, Fault
from hub.lint.freshness import stale_views
from hub.lint.rule import Rule
from hub.lint.subject import PageText, Subject
from hub.markdown.document import Document
from hub.store.layout import INDEX, REGISTER
from hub.views.derive import derive, whole_hub

_MARKER = re.compile(r"hub:(view|end)\s+([\w-]+)\s*-->")
_BY_REFRESH = "Run `hub refresh`. Views fall behind after a merge, or an edit by hand."
_BY_MOVING = "Move the words that were typed between its markers out, or a refresh overwrites them."


def in_hub(subject: Subject) -> Iterator[Fault]:
    derived = stale_views(subject)
    stale = defaultdict(list)
    for path, view in derived.stale:
        stale[path].append(view)
    fixes = {path: _BY_MOVING for path, _ in derived.overwritten} | dict(derived.obstacles)
    for path, views in stale.items():
        fix = fixes.get(path, _BY_REFRESH)
        document = subject.document(path)
        region = document.regions.whole.get(views[0])
        message = f"out of date: the {'views' if len(views) > 1 else 'view'} {joined(views)}"
        yield Fault(path, document.line_of(region.start) if region else 1, message, fix, views[0])
    for path in derived.stale_lists:
        if derived.owners[path] not in stale:
            yield Fault(path, 1, "this full list is out of date", _BY_REFRESH)
    for path in (INDEX, REGISTER):
        yield from _damaged_markers(subject.document(path))


def on_page(source: PageText) -> Iterator[Fault]:
    """A page whose markers plainly come in pairs is spared the parse."""
    markers = _MARKER.findall(source.text) if "hub:" in source.text else []
    names = dict.fromkeys(name for _, name in markers)
    if markers != [(kind, name) for name in names for kind in ("view", "end")]:
        yield from _damaged_markers(source.document)


def _damaged_markers(document: Document) -> Iterator[Fault]:
    for name, offset in document.regions.damaged.items():
        fix = f"Leave one `<!-- hub:view {name} -->` and one `<!-- hub:end {name} -->` around it."
        message = f"the markers of the view {name} are damaged, so it is not kept up to date"
        yield Fault(document.path, document.line_of(offset), message, fix, name)


def repair(subject: Subject, changes: Changeset) -> None:
    derived = derive(subject.snapshot, whole_hub(subject.snapshot))
    changes.files = derived.files
    changes.notes += (note for _, note in derived.overwritten)
    changes.is_logged = False


RULE = Rule("stale-view", WARNING, on_page=on_page, on_hub=in_hub, repair=repair)
