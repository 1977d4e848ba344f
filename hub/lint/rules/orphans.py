"""Rules about pages that a reader cannot reach by following links."""

from collections.abc import Callable, Iterator
from functools import partial

from hub.common.names import fold_name, page_name_of
from hub.common.phrases import some_of
from hub.findings import WARNING, Fault
from hub.lint.rule import link_rule
from hub.lint.subject import LinkSubject
from hub.markdown.links import wikilinks_in
from hub.schema.model import ON_TRUNK
from hub.schema.page import Page, list_of, text_of
from hub.store.layout import LISTS

_FOLDER_ENTRY_POINTS = ("index", "log", "readme", "schema")
# These are in the context, the risk register or `hub recall`, whatever links to them.
_ALWAYS_FOUND = ("architecture", "stack", "handoff", "rule", "milestone", "risk", "open-question")
# A page that names a feature or a milestone under one of these keys is listed in its view.
_VIEWED_THROUGH = ("features", "inferred_features", "milestones", "readiness")


@link_rule("orphan", WARNING)
def orphan(hub: LinkSubject) -> Iterator[Fault]:
    """No other page links to a page.

    In a hub the index and the logs do not count; a page that a view lists, that agents are told of
    anyway, or that is closed, is no orphan, and nor is a note with a `kind`. In any other folder
    markdown links count too, and index, log, README and SCHEMA pages are never orphans.
    """
    more = ", give it `features`, or `hub retire` it" if hub.is_hub else ""
    fix = f"Link to it from where a reader would need it{more}."
    is_entry_point = _entry_points(hub)
    for path in hub.cached("unlinked pages", partial(_unlinked, hub)):
        if not is_entry_point(path):
            yield Fault(path, 1, "no other page links to it", fix)


def _unlinked(hub: LinkSubject) -> list[str]:
    graph = hub.graph
    reached = {target for _, target in graph.edges}
    if hub.is_hub:
        reached |= {
            s for s, link, to in graph.references if link.key in _VIEWED_THROUGH and to.paths
        }
    return [path for path in graph.titles if path not in reached]


@link_rule("island", WARNING)
def island(hub: LinkSubject) -> Iterator[Fault]:
    """A group of pages link to each other, and nothing joins them to the rest."""
    is_entry_point = _entry_points(hub)
    for group in hub.cached("groups apart", partial(_groups_apart, hub)):
        if not any(map(is_entry_point, group)):
            names = some_of([f"[[{page_name_of(path)}]]" for path in group], 6)
            message = f"{len(group)} pages link only to each other: {names}"
            yield Fault(group[0], 1, message, "Link one of them to a page outside the group.")


def _groups_apart(hub: LinkSubject) -> list[list[str]]:
    """In a hub, the rest is a group with most of the pages. Elsewhere it is the largest group."""
    groups = _connected_groups(hub.graph.edges)
    if hub.is_hub:
        return [group for group in groups if 2 * len(group) <= len(hub.graph.titles)]
    groups.sort(key=lambda group: (len(group), any(map(_opens_a_folder, group))), reverse=True)
    return groups[1:]


def _connected_groups(edges: list[tuple[str, str]]) -> list[list[str]]:
    # This takes a tenth of the time that networkx needs to load and to build its graph.
    group_of: dict[str, list[str]] = {}
    for source, target in edges:
        large = group_of.get(source) or group_of.setdefault(source, [source])
        small = group_of.get(target) or group_of.setdefault(target, [target])
        if large is not small:
            if len(large) < len(small):
                large, small = small, large
            large += small
            group_of.update(dict.fromkeys(small, large))
    return sorted(sorted(group) for path, group in group_of.items() if group[0] == path)


def _entry_points(hub: LinkSubject) -> Callable[[str], bool]:
    """Returns a test for the pages that a reader or an agent finds without following a link."""
    if not hub.is_hub:
        return _opens_a_folder
    listed = set()
    for page in hub.pages("architecture"):
        listed.update(hub.cached(f"listed on {page.path}", partial(_listed_on, hub, page.path)))
    if hub.schema.settings.views == ON_TRUNK and hub.pages("architecture"):
        # Its views will list these, once the trunk has caught up.
        decisions = (page for page in hub.pages("decision") if not list_of(page, "features"))
        listed.update(page.path for page in (*hub.pages("feature"), *decisions))
    return lambda path: path in listed or _is_found_anyway(hub, hub.page(path))


def _opens_a_folder(path: str) -> bool:
    return fold_name(page_name_of(path)) in _FOLDER_ENTRY_POINTS


def _listed_on(hub: LinkSubject, path: str) -> list[str]:
    """Returns the pages that a page's views show, and those on the views' full lists."""
    links = [link for link in hub.graph.links[path] if link.in_view]
    for file in hub.other_files:
        if file.startswith(f"{LISTS}/{page_name_of(path)}."):
            text = hub.text(file)
            links += wikilinks_in(text, text)
    return list(hub.graph.reached_by(links, path))


def _is_found_anyway(hub: LinkSubject, page: Page) -> bool:
    from hub.schema.fields import NOTE_KINDS

    if page.type == "implementation":
        return "version" in page.meta or "retired" in page.meta
    return (
        page.type in (*_ALWAYS_FOUND, "person")
        # Nothing needs to lead to what is closed, and a paste waits in `hub triage`.
        or not hub.schema.is_open(page)
        or bool(text_of(page, "raw") or list_of(page, "code") or list_of(page, "capabilities"))
        # A note with a kind is a memory, which people search for.
        or text_of(page, "kind") in NOTE_KINDS
    )
