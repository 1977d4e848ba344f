"""The site's routing table. `hub serve` and `hub site` both get their content here."""

from functools import partial
from importlib.resources import files
from itertools import chain

from hub.site.audience import Audience
from hub.site.contents import Contents
from hub.site.html.renderer import Renderer
from hub.site.screens import dashboards, page_detail, search_data
from hub.store.access import reading
from hub.store.location import Location

ASSETS = {f"assets/{file.name}": file for file in (files("hub.site") / "assets").iterdir()}


class Website:
    """The site for the hub as it was when this object was made.

    With a `revision`, the screens reload in the browser when the hub changes.
    """

    def __init__(self, location: Location, audience: Audience, revision: str = "") -> None:
        read = partial(Contents, audience=audience, defers_themes=bool(revision))
        self.contents = reading(location, read)
        self.revision = revision
        self._routes = dict(
            chain(
                ((address, _asset) for address in ASSETS),
                page_detail.routes(self.contents),
                dashboards.routes(self.contents),
                search_data.routes(self.contents),
            )
        )
        self.addresses = self._routes.keys()

    def render(self, address: str) -> bytes:
        return self._routes[address](self.renderer(address))

    def renderer(self, address: str) -> Renderer:
        return Renderer(self.contents, address, self.revision)


def _asset(renderer: Renderer) -> bytes:
    return ASSETS[renderer.address].read_bytes()
