"""A link fits several files."""

from collections.abc import Iterator

from hub.common.phrases import some_of
from hub.findings import WARNING, Fault
from hub.graph.link_graph import Web
from hub.lint.links import spelled
from hub.lint.rule import Rule


def check(web: Web) -> Iterator[Fault]:
    for source, link, to in web.doubtful_references:
        if to.is_ambiguous:
            message = f"{spelled(link)} could be any of {some_of(to.paths, 5)}"
            nearest = to.paths[0].removesuffix(".md")
            path = nearest if "/" in nearest else f"/{nearest}"
            fix = f"Rename one of them, or link by path, as in [[{path}]]."
            yield Fault(source, link.line, message, fix, link.target)


RULE = Rule("ambiguous-link", WARNING, on_hub=lambda subject: check(subject.web), on_folder=check)
