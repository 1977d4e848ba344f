"""A markdown link or image points to a file that is not in the folder."""

import posixpath
from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.graph.link_graph import Web
from hub.graph.resolver import beside
from hub.lint.rule import Rule


def check(web: Web) -> Iterator[Fault]:
    for source, link, to in web.doubtful_references:
        if to.is_missing and link.kind == "markdown" and _can_be_judged(source, link.target):
            fix = "Add the file, or correct the path."
            yield Fault(source, link.line, f"{link.target} does not exist", fix, link.target)


def _can_be_judged(source: str, target: str) -> bool:
    """Not so a folder, a site's route, or a file that is hidden or outside, such as the code."""
    path = f"/{beside(source, target)}"
    is_route = target.startswith("/") or posixpath.splitext(path)[1] in ("", ".html")
    return not is_route and "/." not in path


RULE = Rule("missing-file", WARNING, on_hub=lambda subject: check(subject.web), on_folder=check)
