"""What the link rules share."""

from hub.graph.resolver import beside
from hub.graph.web import Reference
from hub.pages.links import Link


def spelled(link: Link) -> str:
    address = link.target + (f"#{link.anchor}" if link.anchor else "")
    return address if link.kind == "markdown" else f"[[{address}]]"


def is_file_link(link: Link) -> bool:
    """Whether it is a markdown link to something other than a page."""
    return link.kind == "markdown" and not link.target.lower().endswith(".md")


def leaves_the_folder(reference: Reference) -> bool:
    """A markdown link may lead to the code or to a site's root, which lint does not see."""
    source, link, _ = reference
    is_outside = link.target.startswith("/") or beside(source, link.target).startswith("..")
    return link.kind == "markdown" and is_outside
