"""A markdown link or image points to a file, other than a page, that is not in the folder."""

import posixpath
from collections.abc import Iterator

from hub.graph.resolver import beside
from hub.graph.web import Web
from hub.lint.finding import WARNING, Fault
from hub.lint.links import is_file_link, leaves_the_folder
from hub.lint.rule import Rule


def check(web: Web) -> Iterator[Fault]:
    for reference in web.references:
        source, link, to = reference
        if to.paths or not is_file_link(reference.link) or leaves_the_folder(reference):
            continue
        # Without an ending it is a folder or a site's route; hidden files are not looked at.
        path = beside(source, link.target)
        if posixpath.splitext(path)[1] not in ("", ".html") and "/." not in f"/{path}":
            fix = "Add the file, or correct the path."
            yield Fault(source, link.line, f"{link.target} does not exist", fix, link.target)


RULE = Rule("missing-file", WARNING, on_hub=lambda subject: check(subject.web), on_folder=check)
