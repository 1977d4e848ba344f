"""Every address of the site, and what is there. The server and the static site both ask here."""

from functools import cache, partial
from importlib import import_module

from hub.resources import modules_in
from hub.site.model.audience import Audience
from hub.site.model.contents import Contents
from hub.site.rendering.viewpoint import Route, Viewpoint
from hub.store.access import reading
from hub.store.location import Location
from hub.views.themes import themes


class Website:
    """The hub as it was when this was made. A `revision` makes its pages reload on a change."""

    def __init__(self, location: Location, audience: Audience, revision: str = "") -> None:
        # Themes cost more than all the rest, so a served site waits until their view is asked for.
        # A build finds them first, while there is most room for their working memory.
        all_themes = cache(partial(reading, location, themes))
        if not revision:
            all_themes()
        self.contents = reading(location, lambda snapshot: Contents(snapshot, audience, all_themes))
        self.revision = revision
        names = modules_in("hub.site.sections")
        sections = (import_module(f"hub.site.sections.{name}") for name in names)
        routes: list[Route] = [route for s in sections for route in s.routes(self.contents)]
        self._routes = dict(routes)
        self.addresses = self._routes.keys()

    def render(self, address: str) -> bytes:
        return self._routes[address](self.viewpoint(address))

    def viewpoint(self, address: str) -> Viewpoint:
        return Viewpoint(self.contents, address, self.revision)
