"""The cache by file: each page and raw file is read once, and its record is kept until it changes.

The same read gives the catalog its rows, so a lint with no cache parses no page twice for them.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial

from hub.common.decode import MAX_IMPORT_BYTES
from hub.errors import HubError, StorageError
from hub.findings import Fault
from hub.lint.record import File, PageFile, record_of, text_in
from hub.lint.rule import Rule, all_rules
from hub.lint.workers import in_batches
from hub.schema.model import Schema
from hub.store.catalog import Catalog, Scanned, digest, page_rows
from hub.store.layout import RAW, REDACTIONS
from hub.store.lint_records import RecordRows, Records, page_version, page_versions, record_rows
from hub.store.location import Location
from hub.store.pending import Pending
from hub.store.snapshot import Snapshot
from hub.store.stamps import UNSETTLED
from hub.store.walk import other_stamps, read_scanned

_FAULTS = "faults"  # The faults of a file are stored as one more fact.


class FileCache:
    def __init__(self, snapshot: Snapshot, rules: Sequence[Rule], workers: int = 1) -> None:
        self._snapshot = snapshot
        self._rules = [rule for rule in rules if rule.on_page or rule.facts]
        self._workers = workers

    @cached_property
    def records(self) -> Records:
        key = [self._redactions, *((r.id, [fact.name for fact in r.facts]) for r in self._rules)]
        return Records(self._snapshot.cache, digest(ascii(key).encode()).hex())

    @cached_property
    def other_versions(self) -> dict[str, str]:
        """The version of each file that is not a page. One that may still change gets a new one."""
        stamps, new = other_stamps(self._snapshot.location), f"at {time.time_ns()}"
        return {path: new if stamp == UNSETTLED else str(stamp) for path, stamp in stamps.items()}

    @cached_property
    def page_versions(self) -> dict[str, str]:
        return page_versions(self._snapshot.cache)

    def update_catalog(self) -> None:
        """Brings the catalog up to date, and keeps the record of each page that this reads."""
        snapshot = self._snapshot
        Catalog(snapshot.cache, snapshot.location, snapshot.schema, snapshot.pending).catch_up(
            self._read_pages
        )

    def update(self) -> None:
        """Reads the files that have no current record, and forgets those that are gone."""
        known, pages = self.records.versions(), self.page_versions
        raw = {p: version for p, version in self.other_versions.items() if p.startswith(f"{RAW}/")}
        if gone := known.keys() - pages.keys() - raw.keys():
            self.records.forget(gone)
        unread = [(path, None) for path, version in pages.items() if known.get(path) != version]
        for _ in self._read_pages(unread):
            pass  # The catalog has these pages already.
        unread_raw = [
            (path, version) for path, version in raw.items() if known.get(path) != version
        ]
        read = partial(_read_raw_files, self._snapshot.location, self._ids, self._redactions)
        for records in in_batches(read, unread_raw, self._workers):
            self.records.save(records)

    def faults(self) -> Iterator[tuple[str, Fault]]:
        """Yields the faults that the page checks found, each with its rule's id."""
        for _, faults in self.records.facts(_FAULTS):
            yield from ((id, Fault(*fault)) for id, fault in faults)

    @cached_property
    def _redactions(self) -> str:
        with suppress(HubError):
            return text_in(REDACTIONS, self._snapshot.peek(REDACTIONS) or b"")
        return ""

    @property
    def _ids(self) -> list[str]:
        return [rule.id for rule in self._rules]

    def _read_pages(self, pages: Sequence[tuple[str, bytes | None]]) -> Iterator[list[Scanned]]:
        snapshot = self._snapshot
        hub = (snapshot.location, snapshot.schema, snapshot.pending)
        read = partial(_read_pages, *hub, self._ids, self._redactions)
        for scanned, records in in_batches(read, pages, self._workers):
            self.records.save(records)
            yield scanned


def _read_pages(
    location: Location,
    schema: Schema,
    pending: Pending,
    rule_ids: Sequence[str],
    redactions: str,
    pages: Sequence[tuple[str, bytes | None]],
) -> tuple[list[Scanned], list[RecordRows]]:
    """Reads a batch of pages, perhaps in a worker. One that has the given digest is not parsed."""
    rules = [rule for rule in all_rules() if rule.id in rule_ids]
    scanned, records = [], []
    for path, known in pages:
        try:
            data, error = pending.applied(path, read_scanned(location, path)), ""
        except StorageError as cause:
            data, error = b"", str(cause)
        found = None if data is None else b"" if error else digest(data)
        if data is None or found is None or (found == known and not error):
            scanned.append(Scanned(path, found))
            continue
        file = PageFile(path, data, schema, redactions, error)
        rows = page_rows(file.parsed, schema)
        scanned.append(Scanned(path, found, rows))
        version, facts = page_version(found), _facts(file, rules)
        records.append(record_rows(path, version, facts, repr(rows.page), _link_text(file)))
    return scanned, records


def _read_raw_files(
    location: Location, rule_ids: Sequence[str], redactions: str, files: Sequence[tuple[str, str]]
) -> list[RecordRows]:
    rules = [rule for rule in all_rules() if rule.id in rule_ids]
    records = []
    for path, version in files:
        data = b""
        with suppress(StorageError):
            data = read_scanned(location, path, MAX_IMPORT_BYTES + 1) or b""
        # hub stores nothing this large. It is someone's attachment, and may not fit in memory.
        facts = {} if len(data) > MAX_IMPORT_BYTES else _facts(File(path, data, redactions), rules)
        records.append(record_rows(path, version, facts))
    return records


def _facts(file: File, rules: Sequence[Rule]) -> dict[str, object]:
    faults, facts = record_of(file, rules)
    return facts | {_FAULTS: faults} if faults else facts


def _link_text(file: PageFile) -> str:
    """Returns all that the link graph takes from a page, except where on it the links stand."""
    links = [f"{k.target}#{k.anchor}|{k.kind}|{k.key}|{k.in_view}" for k in file.parsed.links]
    return "\n".join([file.page.title, str(file.page.meta.get("aliases")), *links])
