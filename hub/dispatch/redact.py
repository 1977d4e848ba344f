"""`hub redact`: removes a text from every file, raw files too. By design, it cannot be undone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import PurePosixPath

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import seal_of
from hub.changeset.result import Result
from hub.common.decode import MAX_IMPORT_BYTES, MAX_TEXT_BYTES, decode_page_exactly
from hub.common.names import fold_name
from hub.dispatch.dispatcher import Task, dispatch
from hub.errors import InputError
from hub.memory.handoff_records import RECORDS
from hub.schema.page import Page, list_of, text_of
from hub.schema.seals import raw_seal
from hub.store import journal
from hub.store.cache import discard_cache
from hub.store.layout import INBOX, INDEX, LISTS, RAW, REDACTIONS
from hub.store.location import SCHEMA, Location
from hub.store.lock import locked
from hub.store.pending_file import is_pending_file
from hub.store.snapshot import Snapshot
from hub.store.transactions import WRITER_PATIENCE_SECONDS
from hub.store.walk import is_walked, walk
from hub.text.escapes import Found, find_as_read
from hub.text.redaction import MASK, Trace, cut_short, pattern_for
from hub.text.scrub import Scrubber
from hub.views.derive import whole_hub

_FEWEST_CHARACTERS = 3
_LONGEST = 10_000
_PLACES = ("wiki/", "brain/", f"{RAW}/", f"{INBOX}/", f"{LISTS}/", INDEX)
_NAME_ENDING = re.compile(r"(?:-[0-9a-f]{4,6})?$")
_CUT_IN_A_VIEW = re.compile(r"\[\[([^\[\]]+)\]\] — ([^…\n]+)…")


def redact(location: Location, text: str, *, dry_run: bool = False) -> Result:
    if not _FEWEST_CHARACTERS <= sum(map(str.isalnum, text)) <= _LONGEST:
        raise InputError(f"Give {_FEWEST_CHARACTERS} to {_LONGEST:,} letters or digits to remove.")
    task = Task("redact", lambda snapshot: _Redaction(snapshot, text).changes())
    (result,) = dispatch(location, [task], dry_run=dry_run, as_stored=True)
    if not dry_run:
        with locked(location, WRITER_PATIENCE_SECONDS):
            journal.forget(location)
            discard_cache(location)
            _remove_emptied_folders(location, result, text)
    return result


def _remove_emptied_folders(location: Location, result: Result, text: str) -> None:
    """Remove the folders that have the text in their names. Their files have moved."""
    for change in result.changed:
        for folder in PurePosixPath(change.path).parents:
            if pattern_for(text).search(str(folder)):
                with suppress(OSError):
                    (location.root / folder).rmdir()


class _Redaction:
    def __init__(self, snapshot: Snapshot, text: str) -> None:
        self._snapshot, self._text = snapshot, text
        self._changes = Changeset(snapshot, log_title="Text was removed")
        self._whole = pattern_for(text)
        self._files = sorted(
            (path, file.stat().st_size)
            for path, file in walk(snapshot.location)
            if path.startswith(_PLACES) and path != REDACTIONS
        )
        self._mask = MASK
        # Texts that are replaced as a whole: names and titles that the pattern cannot fix.
        self._special = dict(self._cut_short())
        self._scrubber = Scrubber(self._find, lambda replacement: replacement)
        self._choose_mask()
        self._number_namesakes()

    def changes(self) -> Changeset:
        snapshot, changes = self._snapshot, self._changes
        if self._whole.search(snapshot.document(SCHEMA).text):
            raise InputError(
                "That text is in SCHEMA.md, so pages may be built on it. Give more of it."
            )
        for path, size in self._files:
            self._scrub(path, size)
        if passed := sorted(self._passed_over()):
            changes.notes.append(f"Hidden or linked, so not searched: {', '.join(passed)}.")
        if snapshot.schema.settings.workspace:
            changes.notes.append(
                "Only the shared hub was searched. Run it for each project too, with `hub -C`."
            )
        if not changes.files:
            where = "what was searched" if changes.notes else "this hub"
            changes.notes.append(f"That text is nowhere in {where}.")
            return changes
        for page in snapshot.pages():
            self._reseal(page)
        self._reseal_pending()
        changes.unsealed = changes.verbatim = set(changes.files)
        traces = snapshot.read(REDACTIONS) or b""
        changes.files[REDACTIONS] = traces + f"{Trace.of(self._text).line()}\n".encode()
        changes.notes.append(
            "Git's history still has the text, and so does every clone, export and site made "
            "before now. Revoke it if it is a credential; `git filter-repo` can rewrite history."
        )
        return changes

    def _passed_over(self) -> Iterator[str]:
        """Yield what a walk of the hub leaves out, unless it is an empty file such as .gitkeep."""
        location, walked = self._snapshot.location, {path for path, _ in self._files}
        for place in _PLACES:
            for file in (location.root / place).rglob("*"):
                path = file.relative_to(location.root).as_posix()
                if file.is_symlink() and file.is_dir():
                    yield from () if is_walked(location, path) else [path]
                elif path not in walked and file.is_file() and file.stat().st_size:
                    yield from () if path == REDACTIONS else [path]

    def _choose_mask(self) -> None:
        """Number the mask if an earlier redaction took a name, so that two people stay apart."""
        pages = self._snapshot.pages()
        names = [path for path, _ in self._files]
        names += (name for page in pages for name in (page.name, *list_of(page, "aliases")))
        taken = set(map(fold_name, names))
        hit = [name for name in names if self._clean(name) != name]
        numbers = count(2)
        while any(fold_name(self._clean(name)) in taken for name in hit):
            self._mask = f"{MASK}-{next(numbers)}"

    def _number_namesakes(self) -> None:
        """Keep apart the files whose names differ only in how they spell the text."""
        taken = {fold_name(path) for path, _ in self._files}
        for path, _ in self._files:
            stem, numbers = PurePosixPath(path).stem, count(2)
            if (clean := self._clean(stem)) != stem:
                while fold_name(self._clean_path(path)) in taken:
                    self._special[stem] = f"{clean}-{next(numbers)}"
                taken.add(fold_name(self._clean_path(path)))

    def _cut_short(self) -> Iterator[tuple[str, str]]:
        """Yield each name or title that was cut short inside the text, with its masked form."""
        in_views = self._cut_short_in_views()
        for page in self._snapshot.pages():
            raw = text_of(page, "raw")
            is_raw = raw.startswith(f"{RAW}/")
            kept = self._snapshot.location.read(raw, MAX_TEXT_BYTES) if is_raw else None
            said = f"{page.title} {text_of(page, 'summary')} ".encode() + (kept or b"")
            if not find_as_read(said, self._find_whole):
                continue
            own = (_NAME_ENDING.sub("", page.name, 1), page.title.partition("…")[0])
            for short in (*own, *in_views[page.name]):
                if part := cut_short(self._text, self._whole.sub(MASK, short)):
                    start = [found.start() for found in pattern_for(part).finditer(short)][-1]
                    yield short, self._whole.sub(MASK, short[:start]) + MASK

    def _cut_short_in_views(self) -> dict[str, list[str]]:
        """The descriptions that views cut short, by page. A branch does not generate them anew."""
        found = defaultdict(list)
        if self._snapshot.is_off_trunk:
            hosts = whole_hub(self._snapshot).hosts
            for path in (p for p, _ in self._files if p in hosts or p.startswith(f"{LISTS}/")):
                text = (self._snapshot.peek(path) or b"").decode(errors="replace")
                for name, short in _CUT_IN_A_VIEW.findall(text):
                    found[name].append(short)
        return found

    def _find_whole(self, text: str) -> Iterator[Found]:
        return (Found(self._mask, *match.span()) for match in self._whole.finditer(text))

    def _find(self, text: str) -> Iterator[Found]:
        """Find the text. The kind of a find is what replaces it."""
        for special, masked in self._special.items():
            for match in re.finditer(re.escape(special), text):
                yield Found(masked.replace(MASK, self._mask), *match.span())
        yield from self._find_whole(text)

    def _clean(self, text: str) -> str:
        return self._scrubber.text(text)

    def _clean_path(self, path: str) -> str:
        top, *names = path.split("/")
        return "/".join([top, *map(self._clean, names)])

    def _scrub(self, path: str, size: int) -> None:
        changes, new_path = self._changes, self._clean_path(path)
        if size > MAX_IMPORT_BYTES:
            rename = " Its name has the text, so rename it." if new_path != path else ""
            changes.notes.append(f"{path} is larger than 200 MB, so it was not searched.{rename}")
            return
        data = self._snapshot.peek(path) or b""
        cleaned = self._clean_file(data, new_path)
        if new_path != path:
            changes.moved[new_path], changes.files[path] = path, None
        if (new_path, cleaned) != (path, data):
            changes.files[new_path] = cleaned

    def _clean_file(self, data: bytes, path: str) -> bytes:
        scrubber, notes = self._scrubber, self._changes.notes
        try:
            if path.lower().endswith(".eml"):
                skipped, data = scrubber.skipped, scrubber.mail(data)
                if scrubber.skipped > skipped:
                    notes.append(
                        f"{path} has attachments that are not text, and were not searched."
                    )
            elif b"Transfer-Encoding: base64" in data:
                notes.append(f"{path} has mail in base64, which was not searched.")
            is_input = path.startswith((f"{RAW}/", f"{INBOX}/"))
            return scrubber.file(data, None if is_input else decode_page_exactly(data, path)[1])
        except InputError:
            notes.append(f"{path} is not plain text, so it was not searched.")
            return data

    def _reseal(self, page: Page) -> None:
        """Renew the seals that were valid, so that a redaction cannot hide an earlier edit."""
        changes, snapshot = self._changes, self._snapshot
        path = next((new for new, old in changes.moved.items() if old == page.path), page.path)
        raw = text_of(page, "raw")
        data = changes.files.get(self._clean_path(raw))
        if data is not None and raw_seal(snapshot.read(raw) or b"") == text_of(page, "raw_seal"):
            changes.set(path, {"raw_seal": raw_seal(data)}, touch=False)
        seal = page.meta.get("seal") if path in changes.files else None
        if seal and seal == seal_of(snapshot.document(page.path), page):
            renewed = seal_of(changes.document(path), changes.page(path))
            changes.set(path, {"seal": renewed}, touch=False)

    def _reseal_pending(self) -> None:
        """A branch's handoff page waits in a pending file, with the seal of its record."""
        changes, snapshot = self._changes, self._snapshot
        seals = {
            raw_seal(snapshot.read(path) or b"").encode(): raw_seal(data).encode()
            for path, data in changes.files.items()
            if data and path.startswith(RECORDS)
        }
        for path in (path for path, _ in self._files if seals and is_pending_file(path)):
            before = data = changes.files.get(path) or snapshot.read(path) or b""
            for old, new in seals.items():
                data = data.replace(old, new)
            if data != before:
                changes.files[path] = data
