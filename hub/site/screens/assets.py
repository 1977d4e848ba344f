"""The style sheets and scripts, as they are shipped."""

from collections.abc import Iterator
from importlib.resources import files

from hub.site.html.renderer import Route, Viewpoint
from hub.site.model.contents import Contents

ASSETS = {f"assets/{file.name}": file for file in (files("hub.site") / "assets").iterdir()}


def routes(contents: Contents) -> Iterator[Route]:
    return ((address, _asset) for address in ASSETS)


def _asset(at: Viewpoint) -> bytes:
    return ASSETS[at.address].read_bytes()
