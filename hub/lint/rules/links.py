"""Rules about where links lead."""

import math
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from hub.common.names import Speller, closest, fold_name, page_name_of
from hub.common.phrases import some_of
from hub.errors import HubError
from hub.findings import WARNING, Fault
from hub.graph.link_graph import Reference
from hub.graph.resolver import Anchors, beside
from hub.lint.rule import link_rule
from hub.lint.subject import LinkSubject, Subject
from hub.markdown.links import Link, target_of
from hub.schema.page import Page, is_sealed
from hub.store.catalog import ALIAS, digest, link_key, names_of
from hub.store.workspaces import split_link, workspace_of

if TYPE_CHECKING:
    from hub.changeset.changeset import Changeset

# A suggestion compares a name with every page's, so in a huge hub only the most wanted get one.
_MOST_COMPARISONS = 10_000_000
_INLINE = re.compile(r"\[([^\[\]|\n]*)\]\([^\"'\n]*\)")


@link_rule("broken-link", WARNING)
def broken_link(hub: LinkSubject) -> Iterator[Fault]:
    """A wikilink leads to no page. It may be worth writing, so the most wanted come first."""
    wanted: dict[str, list[Reference]] = defaultdict(list)
    for reference in hub.graph.doubtful_references:
        _, link, to = reference
        if (
            to.is_missing
            and link.kind != "markdown"
            and not (hub.is_hub and _names_a_project(link))
        ):
            wanted[fold_name(page_name_of(link.target))].append(reference)
    if not wanted:
        return
    demand = {name: len({ref.source for ref in references}) for name, references in wanted.items()}
    missing = sorted(wanted, key=lambda name: (-demand[name], name))
    by_title = {fold_name(title): page_name_of(path) for path, title in hub.graph.titles.items()}
    meant = _suggestions(hub, missing) | by_title
    for name in missing:
        near = meant.get(name)
        fix = f"Did you mean [[{near}]]?" if near else "Write that page, or remove the link."
        pages = f", and {demand[name]} pages want it" if demand[name] > 1 else ""
        for source, link, _ in wanted[name]:
            message = f"{_written(link)} does not exist{pages}"
            yield Fault(source, link.line, message, fix, link.target)


def _suggestions(hub: LinkSubject, missing: list[str]) -> dict[str, str]:
    """Returns the page that each missing name may have meant."""
    names = [page_name_of(path) for path in hub.graph.titles]

    def suggest(wanted: Sequence[str]) -> dict[str, str]:
        speller = Speller(names)
        return {name: near[0] for name in wanted if (near := speller.closest(name))}

    affordable = missing[: math.ceil(_MOST_COMPARISONS / len(names))]
    version = digest("\0".join(names).encode()).hex()
    return hub.cached_each("suggestions", dict.fromkeys(affordable, version), suggest)


@broken_link.also_on_project
def _broken_links_to_projects(hub: LinkSubject) -> Iterator[Fault]:
    """Checks links like `[[project:page]]`. Outside a workspace, as in a lone clone, none is."""
    workspace = workspace_of(hub.location) if hub.is_hub else None
    if workspace is None:
        return

    @cache
    def names_in(project: str) -> tuple[set[str], list[str]] | None:
        with suppress(HubError):  # A broken hub is for its own lint to report.
            if other := workspace.named(project):
                pages = hub.pages_in(other.location)
                return _link_keys(pages), [page.name for page in pages]
        return None

    @cache
    def fix_for(target: str) -> str:
        project, page = split_link(target)
        if not workspace.named(project):
            if near := closest(project, [other.name for other in workspace.hubs]):
                return f"Did you mean [[{near[0]}:{page}]]?"
            return f"The workspace has no project {project}."
        names = names_in(project)
        if names is None or link_key(target_of(page)) in names[0]:
            return ""
        near = closest(page, names[1])
        return (
            f"Did you mean [[{project}:{near[0]}]]?" if near else f"Write that page in {project}."
        )

    for path, line, written, target in hub.cached("links to projects", lambda: _to_projects(hub)):
        if fix := fix_for(target):
            yield Fault(path, line, f"{written} does not exist", fix, target)


def _to_projects(hub: LinkSubject) -> list[tuple[str, int, str, str]]:
    own = _link_keys(hub.pages())
    return [
        # Asking for the page makes its file an input, so the cached line stays right.
        (hub.page(path).path, link.line, _written(link), link.target)
        for path, links in hub.graph.links.items()
        for link in links
        if ":" in link.target and _names_a_project(link) and not link.in_view
        if link_key(target_of(link.target)) not in own
    ]


def _link_keys(pages: Sequence[Page]) -> set[str]:
    return {key for page in pages for key, rank in names_of(page) if rank <= ALIAS}


def _names_a_project(link: Link) -> bool:
    return link.kind != "markdown" and bool(split_link(link.target)[0])


@link_rule("broken-anchor", WARNING)
def broken_anchor(hub: LinkSubject) -> Iterator[Fault]:
    """A link names a heading or a block that its page does not have."""

    @cache
    def anchors_of(path: str) -> Anchors | None:
        from hub.markdown.document import Document

        with suppress(HubError):
            return Anchors(Document.read(hub.read(path), path))
        return None

    pages = hub.graph.titles
    for source, link, to in hub.graph.references:
        if not link.anchor or len(to.paths) != 1 or (path := to.paths[0]) not in pages:
            continue
        found = anchors_of(path)
        if found and not found.has(link.anchor, on_github=link.kind == "markdown"):
            kind = "block" if link.anchor.startswith("^") else "heading"
            near = closest(link.anchor, found.headings) if kind == "heading" else []
            fix = f"Did you mean #{near[0]}?" if near else f"Add the {kind}, or link to the page."
            message = f"{_written(link)} leads to {path}, which has no such {kind}"
            yield Fault(source, link.line, message, fix, f"{link.target}#{link.anchor}")


@link_rule("ambiguous-link", WARNING)
def ambiguous_link(hub: LinkSubject) -> Iterator[Fault]:
    """A link fits several files."""
    for source, link, to in hub.graph.doubtful_references:
        if to.is_ambiguous:
            message = f"{_written(link)} could be any of {some_of(to.paths, 5)}"
            nearest = to.paths[0].removesuffix(".md")
            path = nearest if "/" in nearest else f"/{nearest}"
            fix = f"Rename one of them, or link by path, as in [[{path}]]."
            yield Fault(source, link.line, message, fix, link.target)


@link_rule("missing-file", WARNING)
def missing_file(hub: LinkSubject) -> Iterator[Fault]:
    """A markdown link or image points to a file that is not in the folder."""
    for source, link, to in hub.graph.doubtful_references:
        if to.is_missing and link.kind == "markdown" and _can_be_checked(source, link.target):
            fix = "Add the file, or correct the path."
            yield Fault(source, link.line, f"{link.target} does not exist", fix, link.target)


def _can_be_checked(source: str, target: str) -> bool:
    """False for a folder, a site's route, and a file that is hidden or outside, such as code."""
    path = f"/{beside(source, target)}"
    is_route = target.startswith("/") or posixpath.splitext(path)[1] in ("", ".html")
    return not is_route and "/." not in path


@link_rule("relative-link", WARNING, any_folder=False)
def relative_link(hub: LinkSubject) -> Iterator[Fault]:
    """A hub's page links to another by path, which breaks when either moves.

    --fix makes a wikilink.
    """
    for source, link, to in _relative_references(hub):
        fix = f"Write [[{page_name_of(to.paths[0])}]], or run `hub lint --fix`."
        yield Fault(source, link.line, f"{_written(link)} is a relative path", fix, link.target)


@relative_link.repaired_by
def _make_wikilinks(hub: Subject, changes: "Changeset") -> None:
    by_page = defaultdict(list)
    for reference in _relative_references(hub):
        by_page[reference.source].append(reference)
    for path, references in by_page.items():
        document = changes.document(path)
        for _, link, to in sorted(references, key=lambda r: r.link.start, reverse=True):
            if text := _as_wikilink(hub, document.text, link, to.paths[0]):
                document = document.spliced(link.start, link.end, text)
        changes.save(document, touch=False)


def _relative_references(hub: LinkSubject) -> Iterator[Reference]:
    """Leaves out those of a sealed decision, which cannot be edited."""
    pages = hub.graph.titles
    for reference in hub.graph.references:
        source, link, to = reference
        by_path = link.target and (link.kind == "markdown" or link.target.startswith(("./", "../")))
        if (
            by_path
            and len(to.paths) == 1
            and to.paths[0] in pages
            and not is_sealed(hub.page(source))
        ):
            yield reference


def _as_wikilink(hub: Subject, text: str, link: Link, path: str) -> str:
    """Returns "" where a wikilink cannot say the same."""
    name = page_name_of(path)
    if hub.graph.resolver.resolve(link._replace(target=name, kind="wikilink"), path).is_ambiguous:
        name = path.removesuffix(".md")
    source = text[link.start : link.end]
    if link.kind != "markdown":
        return source.replace(link.target, name, 1)
    inline = _INLINE.fullmatch(source)
    if not inline:
        return ""
    heading = Anchors(hub.document(path)).heading(link.anchor) or link.anchor
    address = f"{name}#{heading}" if link.anchor else name
    in_table = text[text.rfind("\n", 0, link.start) + 1 : link.start].lstrip().startswith("|")
    pipe, label = "\\|" if in_table else "|", inline[1]
    return f"[[{address}]]" if label in ("", address) else f"[[{address}{pipe}{label}]]"


def _written(link: Link) -> str:
    address = link.target + (f"#{link.anchor}" if link.anchor else "")
    return address if link.kind == "markdown" else f"[[{address}]]"
