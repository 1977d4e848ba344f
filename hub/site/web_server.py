"""`hub serve`: the site on 127.0.0.1. It answers only the site's addresses, never a file path."""

import json
import os
import secrets
import threading
from contextlib import suppress
from functools import partial
from hashlib import sha256
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import parse_qs, unquote

from hub.codebase.repository import Repository
from hub.common.dates import today
from hub.errors import HubError, InputError
from hub.site.addresses import IMAGE_TYPES
from hub.site.edit import screens
from hub.site.edit.editor import Editor
from hub.site.edit.paste import MOST_BYTES
from hub.site.html.jinja import environment
from hub.site.privacy.audience import Audience
from hub.site.screens import documents, served_search
from hub.site.website import ASSETS, Website
from hub.store.access import reading
from hub.store.location import Location
from hub.store.walk import walk

DEFAULT_PORT = 4820

_LOOPBACK = "127.0.0.1"
_REVISION = "revision.txt"
_SEARCH = "search.json"
_USUAL_RESULTS, _MOST_RESULTS = 20, 1000
# Files are posted in base64, and text in JSON.
_LARGEST_POST = 2 * MOST_BYTES
_TYPES = {
    **IMAGE_TYPES,
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    # The data files are scripts, which any other site could load without this header.
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class LiveSite:
    """The site for the current state of the hub. A request rebuilds it if files have changed."""

    def __init__(self, location: Location, editor: Editor | None = None) -> None:
        self.editor = editor
        self._assets = ASSETS | screens.ASSETS if editor else ASSETS
        self._location = location
        self._lock = threading.Lock()
        # The first search builds the index of documents, and the next ones wait for it.
        self._searching = threading.Lock()
        self._site: Website | None = None
        self._current()

    def revision(self) -> str:
        """A hash that changes with any file of the hub or of the project, and every day."""
        stamps = []
        for path, entry in walk(self._location):
            with suppress(OSError):
                status = entry.stat()
                stamps.append((path, status.st_mtime_ns, status.st_ctime_ns, status.st_size))
        # Lint looks at the code, and a milestone's verdict at the changes' tasks.
        code = Repository(self._location.project).working_version(self._location.folder)
        return sha256(ascii((today(), sorted(stamps), code)).encode()).hexdigest()[:16]

    def answer(self, address: str) -> tuple[HTTPStatus, str, bytes]:
        """The HTTP status, a file suffix that gives the content type, and the content."""
        suffix = PurePosixPath(address).suffix.lower()
        if address == _REVISION:
            return HTTPStatus.OK, suffix, self.revision().encode()
        if address in self._assets:
            return HTTPStatus.OK, suffix, self._assets[address].read_bytes()
        with self._lock:
            try:
                site = self._built_site_with(address) or self._current()
                if address in site.addresses:
                    return HTTPStatus.OK, suffix, site.render(address)
                if screen := documents.render(self._location, site.renderer(address)):
                    return HTTPStatus.OK, suffix, screen
            except HubError as error:
                page = environment().get_template("broken.html")
                html = page.render(error=str(error), revision=self.revision())
                return HTTPStatus.INTERNAL_SERVER_ERROR, ".html", html.encode()
            return HTTPStatus.NOT_FOUND, ".html", site.renderer(address).render("missing.html")

    def search(self, query: str) -> tuple[HTTPStatus, str, bytes]:
        """The results for a URL's query, such as `q=export&limit=40`. No rebuild is needed."""
        asked = {key: values[0] for key, values in parse_qs(query).items()}
        digits = asked.get("limit", "")[:9]
        limit = min(int(digits), _MOST_RESULTS) if digits.isdecimal() else _USUAL_RESULTS
        find = partial(served_search.results, asked.get("q", ""), limit)
        try:
            with self._searching:
                status, answer = HTTPStatus.OK, reading(self._location, find)
        except HubError as error:
            status, answer = HTTPStatus.INTERNAL_SERVER_ERROR, error.to_json()
        return status, ".json", json.dumps(answer).encode()

    def _built_site_with(self, address: str) -> Website | None:
        """The last site built, if `address` is one of its data files or images.

        These must match the screen that asks for them, so they never cause a rebuild.
        """
        is_part = self._site and address in self._site.addresses and not address.endswith(".html")
        return self._site if is_part else None

    def _current(self) -> Website:
        revision = self.revision()
        if not self._site or self._site.revision != revision:
            self._site = None  # Free the old site first, or both would be in memory.
            everyone = Audience(raw=True, people=True)
            self._site = Website(self._location, everyone, revision, self.editor)
        return self._site


class Server(ThreadingHTTPServer):
    # On Windows, reuse would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, site: LiveSite, port: int) -> None:
        super().__init__((_LOOPBACK, port), _EditingHandler if site.editor else _Handler)
        self.site = site
        self.url = f"http://{_LOOPBACK}:{self.server_port}/"


def open_server(location: Location, port: int | None = None, *, edit: bool = False) -> Server:
    """Listen on `port`. Without one, use the default port, or any free port if that is taken."""
    site = LiveSite(location, Editor(location) if edit else None)
    try:
        return Server(site, DEFAULT_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return Server(site, 0)
        raise InputError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another, or leave --port out."
        ) from None


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        if self._has_own_host():
            site, (path, _, query) = self.server.site, self.path.partition("?")
            address = unquote(path).removeprefix("/") or "index.html"
            self._send(*(site.search(query) if address == _SEARCH else site.answer(address)))
        else:
            refusal = f"This server answers only at {self.server.url}\n"
            self._send(HTTPStatus.FORBIDDEN, ".txt", refusal.encode())

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing: open screens poll every second, so a line per request would be noise."""

    def _has_own_host(self) -> bool:
        """Whether the Host header names this server. Any other name may be DNS rebinding."""
        name, _, port = self.headers.get("Host", "").lower().partition(":")
        return name in (_LOOPBACK, "localhost") and (port or "80") == str(self.server.server_port)

    def _send(self, status: HTTPStatus, suffix: str, content: bytes) -> None:
        headers = {"Content-Type": _TYPES[suffix], "Content-Length": str(len(content)), **_HEADERS}
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(content)


class _EditingHandler(_Handler):
    """Also takes posts, and only from the pages that this run of the server made."""

    def do_POST(self) -> None:
        status, answer = self._answer_post()
        self._send(status, ".json", json.dumps(answer).encode())

    def _answer_post(self) -> tuple[HTTPStatus, dict[str, Any]]:
        editor, headers = self.server.site.editor, self.headers
        assert editor
        length = headers.get("Content-Length", "")
        if not length.isdecimal() or len(length) > 12 or int(length) > _LARGEST_POST:
            error = f"A request must give its length, and hold at most {MOST_BYTES // 10**6} MB."
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, {"error": error, "code": "input"}
        # Read even if it is refused: a browser does not see an answer until it has sent all.
        body = self.rfile.read(int(length))
        if not self._has_own_host() or headers.get("Origin") != f"http://{headers['Host']}":
            error = f"This server takes changes only from its own pages, at {self.server.url}"
            return HTTPStatus.FORBIDDEN, {"error": error, "code": "origin"}
        if not secrets.compare_digest(
            headers.get("X-Hub-Token", "").encode(), editor.token.encode()
        ):
            error = "hub was restarted after this page was opened, so nothing was saved. Try again."
            return HTTPStatus.FORBIDDEN, {"error": error, "code": "token"}
        return editor.answer(self.path.removeprefix("/edit/"), body)
