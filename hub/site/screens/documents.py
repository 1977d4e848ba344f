"""The project's documents and commit messages, as screens of `hub serve`.

They are read at each request, as search reads them: the same files, with the same masks.
"""

import re
from functools import partial

from markupsafe import Markup

from hub.codebase.document_commits import commit_ids, read_messages
from hub.codebase.file_kinds import is_markdown
from hub.markdown.document import Document
from hub.markdown.links import Link
from hub.markdown.other_markups import as_markdown
from hub.search.document_index import project_documents, reads_documents
from hub.search.document_reader import Reader
from hub.site.html.from_markdown import Destination, to_html
from hub.site.html.jinja import long_date
from hub.site.html.renderer import Renderer
from hub.site.project_links import linked_path
from hub.store.access import reading
from hub.store.document_sources import file_stamp
from hub.store.layout import REDACTIONS
from hub.store.location import Location
from hub.store.snapshot import Snapshot

_DOCUMENT = re.compile(r"project/(.+)\.html")
_COMMIT = re.compile(r"commits/([0-9a-f]{40,64})\.html")


def render(location: Location, renderer: Renderer) -> bytes | None:
    """The screen at the renderer's address. None unless that is a document or commit hub reads."""
    if found := _DOCUMENT.fullmatch(renderer.address):
        return reading(location, partial(_document, found[1], renderer))
    if found := _COMMIT.fullmatch(renderer.address):
        return reading(location, partial(_commit, found[1], renderer))
    return None


def _document(path: str, renderer: Renderer, snapshot: Snapshot) -> bytes | None:
    location = snapshot.location
    documents = {one.path: one for one in project_documents(snapshot)}
    # A link has no stamp. Its target may be a file that hub does not read.
    is_read = path in documents and file_stamp(location.project, path) is not None
    text = _reader(snapshot).masked_text(path) if is_read else ""
    if not text:
        return None

    def follow(link: Link) -> Destination:
        if not link.target:
            return renderer.follow("", link)
        target = linked_path(path, link.target)
        in_hub = target.removeprefix(f"{location.folder}/")
        if page := renderer.contents.pages.get(in_hub):
            return Destination(renderer.page_href(page), page.title, "file")
        return renderer.to_project(target, link.anchor, stays=True)

    document = Document(as_markdown(text, path), path)
    is_marked_up = is_markdown(path) or path.lower().endswith((".rst", ".adoc"))
    return renderer.render(
        "document.html",
        kind=documents[path].kind + (", archived" if documents[path].is_archived else ""),
        title=(is_marked_up and document.title) or path.rpartition("/")[2],
        source=path,
        url=renderer.links_out.file_url(path),
        body=to_html(document.body, follow) if is_marked_up else _as_text(text),
    )


def _commit(id: str, renderer: Renderer, snapshot: Snapshot) -> bytes | None:
    project = snapshot.location.project
    if not reads_documents(snapshot) or id not in commit_ids(project):
        return None
    (message,), reader = read_messages(project, [id]), _reader(snapshot)
    return renderer.render(
        "document.html",
        kind=f"commit, {long_date(message.date)}",
        title=reader.masked(message.subject) or id[:10],
        source=id,
        url=renderer.links_out.commit_url(id),
        body=_as_text(reader.masked(message.body)),
    )


def _reader(snapshot: Snapshot) -> Reader:
    redactions = (snapshot.read(REDACTIONS) or b"").decode(errors="replace")
    return Reader(snapshot.location.project, redactions)


def _as_text(text: str) -> Markup:
    return Markup('<pre class="raw" dir="auto">{}</pre>').format(text) if text else Markup()
