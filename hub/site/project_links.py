"""Links from the site to the project around the hub: its files, folders and commits."""

import posixpath
import re
from functools import cached_property
from html import unescape
from urllib.parse import quote

from markupsafe import Markup

from hub.codebase.anchors import Anchor
from hub.codebase.document_commits import commit_ids
from hub.codebase.documents import project_files
from hub.codebase.hosting import find_hosting
from hub.search.document_index import project_documents
from hub.site.html.link_tags import external_link
from hub.site.privacy.publication import Publication
from hub.store.access import reading
from hub.store.layout import hub_places
from hub.store.snapshot import Snapshot

_SHORTEST_ID = 7
# It reads HTML that hub has made, in which all text is escaped. The first two choices pass over
# the elements that may hold no link, and over tags.
_MENTION = re.compile(
    r"<(a|button|h1|label|pre|summary|svg)\b.*?</\1>|<(?!code>)[^<>]*+>"
    r"|<code>(?P<code>[^<>]++)</code>|(?<![\w/#-])(?P<id>[0-9a-f]{7,40})(?![\w/-])",
    re.DOTALL,
)
_LINE = re.compile(r"(?::|#L)(\d+)[-:L\d]*$")


def document_address(path: str) -> str:
    """Where `hub serve` shows a document. A static site has neither this nor a commit's address."""
    return f"project/{path}.html"


def commit_address(id: str) -> str:
    return f"commits/{id}.html"


def linked_path(source: str, target: str) -> str:
    """Where a markdown link in `source` leads. Both paths are from the top of the project."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), target)).lstrip("/")


class ProjectLinks:
    """Only a file that git tracks, or a commit that it knows, gets an address."""

    def __init__(self, snapshot: Snapshot, public: Publication) -> None:
        self._location = snapshot.location
        hosting = find_hosting(snapshot.location.project, snapshot.schema.settings.trunk)
        # A repository or a branch may be named after a person whom the site leaves out.
        address = " ".join(hosting or ())
        self.hosting = hosting if public.text(address, any_case=True) == address else None

    @cached_property
    def documents(self) -> set[str]:
        return {document.path for document in reading(self._location, project_documents)}

    def from_page(self, source: str, target: str) -> str:
        """The project's path that a link leads to, from the file at `source` in the hub."""
        return linked_path(f"{self._location.folder}/{source}", target)

    def file_url(self, path: str, anchor: str = "") -> str:
        """`anchor` is a heading's, or a line such as `L12`."""
        if not self.hosting or path not in self._paths:
            return ""
        if line := _LINE.fullmatch(f"#{anchor}"):
            return self.hosting.file_url(path, line[1])
        return self.hosting.file_url(path) + (f"#{quote(anchor)}" if anchor else "")

    def commit_url(self, id: str) -> str:
        commit = self._commits.get(id[:_SHORTEST_ID], "") if self.hosting else ""
        return self.hosting.commit_url(commit) if self.hosting and commit.startswith(id) else ""

    def linked(self, html: Markup) -> Markup:
        """The HTML, with a link on each commit's id, and on each path that is set as code."""
        return Markup(_MENTION.sub(self._link, html)) if self.hosting else html

    def _link(self, found: re.Match[str]) -> str:
        name = unescape(found["code"] or found["id"] or "")
        url = name and (self.commit_url(name) or (found["code"] and self._code_url(name)))
        return external_link(url, found[0]) if url else found[0]

    def _code_url(self, name: str) -> str:
        anchor, line = Anchor.parse(name), _LINE.search(name)
        # A lone word such as `app` or `docs` seldom means the folder, and `/docs` is a route.
        is_a_path = ("/" in name or "." in name) and not name.startswith("/") and " " not in name
        return self.file_url(anchor.base, f"L{line[1]}" if line else "") if is_a_path else ""

    @cached_property
    def _paths(self) -> set[str]:
        """The project's files and folders. The hub's own are left out, as some may be private."""
        paths = set(project_files(self._location.project, hub_places(self._location)))
        folders = paths
        while folders := {path.rpartition("/")[0] for path in folders} - paths - {""}:
            paths = paths | folders
        return paths

    @cached_property
    def _commits(self) -> dict[str, str]:
        return {commit[:_SHORTEST_ID]: commit for commit in commit_ids(self._location.project)}
