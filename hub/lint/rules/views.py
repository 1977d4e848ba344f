"""Rules about what hub generates: views, full lists and the index."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from hub.common.names import fold_name, page_name_of
from hub.common.phrases import joined
from hub.findings import WARNING, Fault
from hub.lint.record import PageFile
from hub.lint.rule import hub_rule
from hub.lint.subject import Subject
from hub.schema.page import is_retired, list_of
from hub.store.layout import INDEX, LISTS, REGISTER
from hub.store.lint_records import feature_revisions
from hub.store.snapshot import FEATURE_KEYS

if TYPE_CHECKING:
    from hub.changeset.changeset import Changeset
    from hub.markdown.document import Document
    from hub.views.derive import Reach

_MARKER = re.compile(r"hub:(view|end)\s+([\w-]+)\s*-->")
_LINK_TARGET = re.compile(r"\[\[([^\[\]|#\n]+)|\]\(([^()\n]+\.md)")
_BY_REFRESH = "Run `hub refresh`. Views fall behind after a merge, or an edit by hand."
_BY_MOVING = "Move the words that anyone typed between its markers out, then run `hub refresh`."
# The views of these types show nothing but their page, and the pages that name it as a feature.
_LOCAL_TYPES = ("feature", "decision")


@hub_rule("stale-view", WARNING)
def stale_view(hub: Subject) -> Iterator[Fault]:
    """A view is missing or out of date, or its markers are damaged. --fix generates it again.

    A view whose lines are only out of order, as a merge leaves them, is not reported. Nor is
    one that waits for the trunk with `views: trunk`, unless someone typed in it.
    """
    index_lists = {f"{LISTS}/index.{type}.md": type for type in hub.schema.directive_first()}
    versions = _view_versions(hub, index_lists)
    found = hub.cached_each("views", versions, partial(_outdated, hub, index_lists))
    hosts = sorted(found.keys() - index_lists.keys() | {INDEX})
    stale = {host: found[host]["view"] for host in hosts if "view" in found.get(host, ())}
    faults, waits = (Fault(*fault) for fault in stale.values()), hub.awaits_trunk
    yield from (fault for fault in faults if not waits or fault.fix != _BY_REFRESH)
    for host in (host for host in hosts if host not in stale and not waits):
        for key in index_lists if host == INDEX else [host]:
            for path in found.get(key, {}).get("lists", ()):
                yield Fault(path, 1, "this full list is out of date", _BY_REFRESH)
    for path in (INDEX, REGISTER):
        yield from _damaged_markers(hub.document(path))


def _view_versions(hub: Subject, index_lists: dict[str, str]) -> dict[str, str]:
    """Returns a version for each file that has views, and for each full list of the index."""
    from hub.views.derive import whole_hub

    snapshot, lists = hub.snapshot, defaultdict(list)
    for path in sorted(path for path in hub.other_files if path.startswith(f"{LISTS}/")):
        # A full list is named OWNER.VIEW.md.
        lists[path.removeprefix(f"{LISTS}/").rsplit(".", 2)[0]].append((path, hub.version(path)))
    for page in hub.pages():
        if "raw" in page.meta and sum(len(list_of(page, key)) for key in FEATURE_KEYS) > 1:
            hub.version(page.path)  # Views quote the text of such a paste, so it is an input.
    naming, everything = feature_revisions(snapshot.cache), snapshot.revision()
    versions = {}
    for path in whole_hub(snapshot).hosts:
        host, shown = hub.at(path), everything
        if host and host.type in _LOCAL_TYPES:
            shown = str([naming.get(key) for key in snapshot.link_keys(host)])
        versions[path] = f"{hub.version(path)} {shown} {lists[page_name_of(path)]}"
    for path, type in index_lists.items():
        versions[path] = f"{hub.version(path)} {snapshot.revision(type)}"
    return versions


def _outdated(hub: Subject, index_lists: dict[str, str], keys: Sequence[str]) -> dict[str, Any]:
    """Generates the views of these files, and returns what differs from the files on disk."""
    from hub.views.derive import Reach, derive

    types = {index_lists[key] for key in keys if key in index_lists}
    derived = derive(hub.snapshot, Reach(set(keys) - index_lists.keys(), types))
    found: dict[str, Any] = defaultdict(dict)
    stale = defaultdict(list)
    for path, view in derived.stale:
        stale[path].append(view)
    fixes = {path: _BY_MOVING for path, _ in derived.overwritten} | dict(derived.obstacles)
    for path, views in stale.items():
        document = hub.document(path)
        region = document.regions.whole.get(views[0])
        line = document.line_of(region.start) if region else 1
        message = f"out of date: the {'views' if len(views) > 1 else 'view'} {joined(views)}"
        found[path]["view"] = Fault(path, line, message, fixes.get(path, _BY_REFRESH), views[0])
    for path in derived.stale_lists:
        key = path if path in index_lists else derived.owners[path]
        found[key].setdefault("lists", []).append(path)
    return found


@stale_view.also_on_page
def _damaged_markers_on_page(file: PageFile) -> Iterator[Fault]:
    """Parses the page only if its markers do not plainly come in pairs."""
    if "hub:" in file.text:
        markers = _MARKER.findall(file.text)
        names = dict.fromkeys(name for _, name in markers)
        if markers != [(kind, name) for name in names for kind in ("view", "end")]:
            yield from _damaged_markers(file.document)


def _damaged_markers(document: "Document") -> Iterator[Fault]:
    for name, offset in document.regions.damaged.items():
        fix = f"Leave one `<!-- hub:view {name} -->` and one `<!-- hub:end {name} -->` around it."
        message = f"the markers of the view {name} are damaged, so it is not kept up to date"
        yield Fault(document.path, document.line_of(offset), message, fix, name)


@stale_view.repaired_by
def _refresh_views(hub: Subject, changes: "Changeset") -> None:
    from hub.views.derive import whole_hub

    _regenerate(changes, whole_hub(hub.snapshot))
    changes.is_logged = False


def _regenerate(changes: "Changeset", reach: "Reach") -> None:
    from hub.views.derive import derive

    if changes.snapshot.is_off_trunk:
        return
    derived = derive(changes.snapshot, reach)
    changes.files = derived.files
    changes.notes += (note for _, note in derived.overwritten)


@hub_rule("unindexed", WARNING)
def unindexed(hub: Subject) -> Iterator[Fault]:
    """A page is neither in `index.md` nor on the full lists that it links to. --fix adds it."""
    if hub.awaits_trunk:
        return
    files = [INDEX, *(path for path in hub.other_files if path.startswith(f"{LISTS}/index."))]
    listed = {
        fold_name(page_name_of(a or b))
        for path in files
        for a, b in _LINK_TARGET.findall(hub.text(path))
    }
    for page in hub.pages():
        if (
            fold_name(page.name) not in listed
            and page.type in hub.schema.types
            and not is_retired(page)
        ):
            yield Fault(page.path, 1, "it is not in the index", "Run `hub refresh`.", INDEX)


@unindexed.repaired_by
def _refresh_index(hub: Subject, changes: "Changeset") -> None:
    from hub.views.derive import Reach

    _regenerate(changes, Reach({INDEX}, set(hub.schema.types)))
