"""A link names a heading or a block that its page does not have."""

from collections.abc import Iterator
from functools import cache

from hub.common.names import closest
from hub.errors import HubError
from hub.findings import WARNING, Fault
from hub.graph.link_graph import Web
from hub.graph.resolver import Anchors
from hub.lint.links import spelled
from hub.lint.rule import Rule


def check(web: Web) -> Iterator[Fault]:
    anchors_of = cache(lambda path: Anchors(web.document(path)))
    for source, link, to in web.references:
        if not link.anchor or len(to.paths) != 1 or (path := to.paths[0]) not in web.pages:
            continue
        try:
            found = anchors_of(path)
        except HubError:
            continue
        if not found.has(link.anchor, on_github=link.kind == "markdown"):
            kind = "block" if link.anchor.startswith("^") else "heading"
            near = closest(link.anchor, found.headings) if kind == "heading" else []
            fix = f"Did you mean #{near[0]}?" if near else f"Add the {kind}, or link to the page."
            message = f"{spelled(link)} leads to {path}, which has no such {kind}"
            yield Fault(source, link.line, message, fix, f"{link.target}#{link.anchor}")


RULE = Rule("broken-anchor", WARNING, on_hub=lambda subject: check(subject.web), on_folder=check)
