"""`hub redact`: removes a text from every file, raw files too. By design, it cannot be undone."""

import re
from collections.abc import Iterator

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import seal_of
from hub.changeset.result import Result
from hub.dispatch.dispatcher import Task, dispatch
from hub.errors import InputError
from hub.markdown.document import Document
from hub.schema.page import Page, text_of
from hub.schema.seals import raw_seal
from hub.store import journal
from hub.store.cache import discard_cache
from hub.store.layout import INBOX, INDEX, LISTS, RAW, REDACTIONS
from hub.store.location import SCHEMA, Location
from hub.store.lock import locked
from hub.store.snapshot import Snapshot
from hub.store.transactions import WRITER_PATIENCE_SECONDS
from hub.store.walk import walk
from hub.text.redaction import MASK, Trace, cut_short, pattern_for

_FEWEST_CHARACTERS = 3
_LONGEST = 10_000
_PLACES = ("wiki/", "brain/", f"{RAW}/", f"{INBOX}/", f"{LISTS}/", INDEX)
_NAME_ENDING = re.compile(r"(?:-[0-9a-f]{4,6})?$")


def redact(location: Location, text: str, *, dry_run: bool = False) -> Result:
    if not _FEWEST_CHARACTERS <= sum(map(str.isalnum, text)) <= _LONGEST:
        raise InputError(f"Give {_FEWEST_CHARACTERS} to {_LONGEST:,} letters or digits to remove.")
    task = Task("redact", lambda snapshot: _Redaction(snapshot, text).changes())
    (result,) = dispatch(location, [task], dry_run=dry_run)
    if not dry_run:
        with locked(location, WRITER_PATIENCE_SECONDS):
            journal.forget(location)
            discard_cache(location)
    return result


class _Redaction:
    def __init__(self, snapshot: Snapshot, text: str) -> None:
        self._snapshot, self._text = snapshot, text
        self._changes = Changeset(snapshot, log_title="Text was removed")
        self._whole = pattern_for(text)
        self._truncated = dict(self._cut_short())

    def changes(self) -> Changeset:
        snapshot, changes = self._snapshot, self._changes
        if self._whole.search(snapshot.document(SCHEMA).text):
            raise InputError(
                "That text is in SCHEMA.md, so pages may be built on it. Give more of it."
            )
        for path, _ in sorted(walk(snapshot.location)):
            if path.startswith(_PLACES) and path != REDACTIONS:
                self._scrub(path)
        if snapshot.schema.settings.workspace:
            changes.notes.append(
                "Only the shared hub was searched. Run it for each project too, with `hub -C`."
            )
        if not changes.files:
            changes.notes.append("That text is nowhere in this hub.")
            return changes
        for page in snapshot.pages():
            self._reseal(page)
        changes.unsealed = set(changes.files)
        traces = snapshot.read(REDACTIONS) or b""
        changes.files[REDACTIONS] = traces + f"{Trace.of(self._text).line()}\n".encode()
        changes.notes.append(
            "Git's history still has the text, and so does every clone, export and site made "
            "before now. Revoke it if it is a credential; `git filter-repo` can rewrite history."
        )
        return changes

    def _cut_short(self) -> Iterator[tuple[str, str]]:
        """Yield each name or title that was cut short inside the text, with its masked form."""
        for page in self._snapshot.pages():
            raw = text_of(page, "raw")
            kept = self._snapshot.peek(raw) if raw.startswith(f"{RAW}/") else None
            if not self._whole.search(f"{page.title} {(kept or b'').decode(errors='ignore')}"):
                continue
            for short in (_NAME_ENDING.sub("", page.name, 1), page.title.partition("…")[0]):
                rest = self._whole.sub(MASK, short)
                if part := cut_short(self._text, rest):
                    start = [found.start() for found in pattern_for(part).finditer(rest)][-1]
                    yield rest, rest[:start] + MASK

    def _clean(self, text: str) -> str:
        text = self._whole.sub(MASK, text)
        for truncated, masked in self._truncated.items():
            text = text.replace(truncated, masked)
        return text

    def _scrub(self, path: str) -> None:
        changes, data = self._changes, self._snapshot.peek(path) or b""
        cleaned = data
        try:
            document = Document.read(data, path)
            cleaned = Document(self._clean(document.text), path, document.encoding).to_bytes()
        except InputError:
            changes.notes.append(f"{path} is not plain text, so it was not searched.")
        if path.endswith(".eml") and b"base64" in data:
            changes.notes.append(f"{path} has encoded parts, which were not searched.")
        folder, slash, name = path.rpartition("/")
        new_path = folder + slash + self._clean(name)
        if new_path != path:
            changes.moved[new_path], changes.files[path] = path, None
        if (new_path, cleaned) != (path, data):
            changes.files[new_path] = cleaned

    def _reseal(self, page: Page) -> None:
        """Renew the seals that were valid, so that a redaction cannot hide an earlier edit."""
        changes, snapshot = self._changes, self._snapshot
        path = next((new for new, old in changes.moved.items() if old == page.path), page.path)
        raw = text_of(page, "raw")
        data = changes.files.get(self._clean(raw))
        if data is not None and raw_seal(snapshot.read(raw) or b"") == text_of(page, "raw_seal"):
            changes.set(path, {"raw_seal": raw_seal(data)}, touch=False)
        seal = page.meta.get("seal") if path in changes.files else None
        if seal and seal == seal_of(snapshot.document(page.path), page):
            renewed = seal_of(changes.document(path), changes.page(path))
            changes.set(path, {"seal": renewed}, touch=False)
