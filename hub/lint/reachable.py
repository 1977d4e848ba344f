"""The pages that a reader or an agent comes to without following a link from another page."""

from collections.abc import Callable, Iterator

from hub.common.names import fold, stem
from hub.graph.link_graph import Web
from hub.lint.subject import Subject
from hub.markdown.links import wikilinks_in
from hub.schema.fields import NOTE_KINDS
from hub.schema.page import Page, list_of, text_of
from hub.store.layout import LISTS

_FOLDER_DOORS = ("index", "log", "readme", "schema")
# In the context, the risk register or `hub recall`, whatever links to them.
_ALWAYS_FOUND = ("architecture", "stack", "handoff", "rule", "milestone", "risk", "open-question")
_VIEWED_THROUGH = ("features", "inferred_features", "milestones", "readiness")


def is_folder_door(path: str) -> bool:
    return fold(stem(path)) in _FOLDER_DOORS


def hub_doors(subject: Subject) -> Callable[[str], bool]:
    listed = {path for page in subject.pages("architecture") for path in _listed_on(subject, page)}
    return lambda path: path in listed or _is_found_anyway(subject, subject.web.pages[path])


def _listed_on(subject: Subject, page: Page) -> Iterator[str]:
    """The pages that its views show, and those on the views' full lists."""
    links = [link for link in subject.web.links[page.path] if link.in_view]
    for file in subject.other_files:
        if file.startswith(f"{LISTS}/{page.name}."):
            text = subject.text(file)
            links += wikilinks_in(text, text)
    return subject.web.reached_by(links, page.path)


def listed_by_views(web: Web) -> set[str]:
    """The pages that a feature's or a milestone's view shows, because they name it."""
    return {s for s, link, to in web.keyed_references if link.key in _VIEWED_THROUGH and to.paths}


def _is_found_anyway(subject: Subject, page: Page) -> bool:
    if page.type == "implementation":
        return "version" in page.meta or "retired" in page.meta
    return (
        page.type in (*_ALWAYS_FOUND, "person")
        # Nothing needs to lead to what is closed, and a paste waits in `hub triage`.
        or not subject.is_open(page)
        or bool(text_of(page, "raw") or list_of(page, "code") or list_of(page, "capabilities"))
        # A note of any kind is a memory: it is looked up, and not arrived at.
        or text_of(page, "kind") in NOTE_KINDS
    )
