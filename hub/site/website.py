"""The site's routing table. `hub serve` and `hub site` both get their content here."""

from importlib.resources import files
from itertools import chain

from hub.site.contents import Contents
from hub.site.edit.editor import Editor
from hub.site.edit.screens import Editing
from hub.site.html.renderer import Renderer
from hub.site.privacy.audience import Audience
from hub.site.project_links import ProjectLinks
from hub.site.screens import dashboards, page_detail, search_data
from hub.store.access import reading
from hub.store.location import Location
from hub.store.snapshot import Snapshot

ASSETS = {f"assets/{file.name}": file for file in (files("hub.site") / "assets").iterdir()}


class Website:
    """The site for the hub as it was when this object was made.

    With a `revision`, the screens reload in the browser when the hub changes. With an `editor`,
    they have forms.
    """

    def __init__(
        self,
        location: Location,
        audience: Audience,
        revision: str = "",
        editor: Editor | None = None,
    ) -> None:
        def read(snapshot: Snapshot) -> tuple[Contents, ProjectLinks, Editing | None]:
            # Taken first, so that a form's version is never newer than what its screen shows.
            versions = snapshot.digests() if editor else {}
            contents = Contents(snapshot, audience, defers_themes=bool(revision))
            editing = Editing(editor, contents, versions) if editor else None
            return contents, ProjectLinks(snapshot, contents.public), editing

        self.contents, self._links_out, self._editing = reading(location, read)
        self.revision = revision
        self._routes = dict(
            chain(
                ((address, _asset) for address in ASSETS),
                page_detail.routes(self.contents),
                dashboards.routes(self.contents),
                search_data.routes(self.contents),
                self._editing.routes() if self._editing else (),
            )
        )
        self.addresses = self._routes.keys()

    def render(self, address: str) -> bytes:
        return self._routes[address](self.renderer(address))

    def renderer(self, address: str) -> Renderer:
        return Renderer(self.contents, address, self.revision, self._links_out, self._editing)


def _asset(renderer: Renderer) -> bytes:
    return ASSETS[renderer.address].read_bytes()
