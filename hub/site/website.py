"""Every address of the site, and what is there. The server and the static site both ask here."""

from functools import partial
from importlib import import_module

from hub.resources import modules_in
from hub.site.html.renderer import Route, Viewpoint
from hub.site.model.audience import Audience
from hub.site.model.contents import Contents
from hub.store.access import reading
from hub.store.location import Location


class Website:
    """The hub as it was when this was made. A `revision` makes its pages reload on a change."""

    def __init__(self, location: Location, audience: Audience, revision: str = "") -> None:
        read = partial(Contents, audience=audience, defers_themes=bool(revision))
        self.contents = reading(location, read)
        self.revision = revision
        names = modules_in("hub.site.screens")
        sections = (import_module(f"hub.site.screens.{name}") for name in names)
        routes: list[Route] = [route for s in sections for route in s.routes(self.contents)]
        self._routes = dict(routes)
        self.addresses = self._routes.keys()

    def render(self, address: str) -> bytes:
        return self._routes[address](self.viewpoint(address))

    def viewpoint(self, address: str) -> Viewpoint:
        return Viewpoint(self.contents, address, self.revision)
