"""What the link rules share."""

from hub.markdown.links import Link


def spelled(link: Link) -> str:
    address = link.target + (f"#{link.anchor}" if link.anchor else "")
    return address if link.kind == "markdown" else f"[[{address}]]"
