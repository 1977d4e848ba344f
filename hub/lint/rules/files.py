"""Rules about the hub's files: raw files, logs, and text that no file should hold."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from hub.common.decode import line_at
from hub.findings import ERROR, WARNING, Fault
from hub.lint.record import File, PageFile
from hub.lint.rule import hub_rule, page_rule
from hub.lint.subject import Subject
from hub.schema.model import LAYERS
from hub.schema.page import text_of
from hub.store.layout import INBOX, RAW, REDACTIONS, is_generated
from hub.store.location import SCHEMA
from hub.store.logs import log_path, read_entry
from hub.store.pending_file import is_pending_file

if TYPE_CHECKING:
    from hub.text.redaction import Trace

# Records and copies that hub keeps for their own sake.
_KEPT = (f"{RAW}/handoffs/", f"{RAW}/imports/")
# Most lines of a log are hub's own, and need no closer look.
_UNUSUAL_ENTRY = (
    r"(?m)^(?!## \[\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])\] [\w-]+ \| )(?:##|\[\d{4}-).*"
)
_CONFLICT_MARKER = r"(?m)^(?:<{7}|>{7})(?= |\r?$)"
_MOST_SECRETS = 100
_LOOKS_SECRET = "looks like a credential"


@hub_rule("raw-modified", ERROR)
def raw_modified(hub: Subject) -> Iterator[Fault]:
    """A page's raw file is gone, or no longer matches its seal."""
    seals = dict(hub.facts(_seal))
    for page in (page for page in hub.pages() if "raw_seal" in page.meta):
        raw, seal = text_of(page, "raw"), text_of(page, "raw_seal")
        if seal and not (raw.startswith(f"{RAW}/") and raw in hub.other_files):
            fix = "Restore it from git, or correct the path."
            yield hub.at_key(page, "raw", f"its raw file {raw} is gone", fix, raw)
        elif seal and seals.get(raw, seal) != seal:
            fix = f"Restore it from git, or own up with `hub reseal {page.name} --why …`."
            yield hub.at_key(page, "raw", f"its raw file {raw} was edited", fix, raw)


@raw_modified.raw_fact
def _seal(file: File) -> str:
    from hub.schema.seals import raw_seal

    return raw_seal(file.data)


@hub_rule("unprocessed", WARNING)
def unprocessed(hub: Subject) -> Iterator[Fault]:
    """A file waits in `inbox/`, or lies in `raw/` and no page was made from it."""
    used = {text_of(page, "raw") for page in hub.pages()}
    files = sorted(p for p in hub.other_files if p not in used and not p.endswith("/README.md"))
    for path in files:
        if path.startswith(f"{INBOX}/"):
            yield Fault(path, 1, "it is waiting in the inbox", "Run `hub ingest`.")
    if unused := [p for p in files if p.startswith(f"{RAW}/") and not p.startswith(_KEPT)]:
        cited = {path for reference in hub.graph.references for path in reference.to.paths}
        fix = "Run `hub ingest FILE`, or name it in the `raw` of the page that was made from it."
        yield from (Fault(p, 1, "no page was made from it", fix) for p in unused if p not in cited)


@hub_rule("log-format", WARNING)
def log_format(hub: Subject) -> Iterator[Fault]:
    """A log is missing, or has a heading that is not `## [YYYY-MM-DD] operation | title`.

    A file in `wiki/pending/` that hub cannot read is reported too.
    """
    for file in hub.pending.unreadable:
        yield Fault(file.path, file.line, file.problem, 'See "On a branch" in SCHEMA.md.')
    for layer in LAYERS:
        path = log_path(layer)
        if path not in hub.other_files:
            yield Fault(path, 1, "the log is missing", "Restore it from git, or run `hub init`.")
        text, line, counted_to = hub.text(path), 1, 0
        for found in re.finditer(_UNUSUAL_ENTRY, text):
            line += text.count("\n", counted_to, found.start())
            counted_to = found.start()
            entry = read_entry(found[0], layer)
            if not (entry and entry.operation) and not found[0].startswith("###"):
                fix = "Write it as `## [YYYY-MM-DD] operation | title`."
                yield Fault(path, line, "this is not a well-formed log entry", fix)


@page_rule("conflict-marker", ERROR)
def conflict_marker(file: PageFile) -> Iterator[Fault]:
    """A merge left its conflict markers in a page, a log, the index or SCHEMA.md."""
    return _conflicts(file.path, file.text)


@conflict_marker.also_on_hub
def _conflicts_in_other_files(hub: Subject) -> Iterator[Fault]:
    for path in sorted(hub.other_files):
        if path == SCHEMA or is_generated(path):
            yield from _conflicts(path, hub.text(path))


def _conflicts(path: str, text: str) -> Iterator[Fault]:
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return
    from hub.markdown.document import Document

    fix = "Run `hub refresh`, which settles views, logs and dates. Settle what is left by hand."
    document, is_open = Document(text, path), False
    # Indented code is left out: a conflict can make anything look like that.
    fences = [(a, b) for a, b in document.structure.code if text[a] in "`~"]
    for found in re.finditer(_CONFLICT_MARKER, text):
        if not any(start <= found.start() < end for start, end in fences):
            opens = found[0][0] == "<"
            if opens or not is_open:
                yield Fault(path, line_at(text, found.start()), "a merge left a conflict here", fix)
            is_open = opens


@page_rule("secret", WARNING)
def secret(file: PageFile) -> Iterator[Fault]:
    """A page or a raw file holds what looks like a credential. The finding never repeats it."""
    return iter(_secrets(file))


@secret.also_on_hub
def _secrets_in_raw_files(hub: Subject) -> Iterator[Fault]:
    return (Fault(*fault) for _, faults in hub.facts(_raw_secrets) for fault in faults)


def _secrets(file: File) -> list[Fault]:
    from hub.text.secrets import find_secrets

    fix = "Revoke it, since git's history keeps it. Then remove it with `hub redact`."
    # The file's name is searched too, as a line above the first.
    text = f"{file.path}\n{file.text}"
    lines = ((kind, line_at(text, at) - 1) for kind, at, _ in find_secrets(text)[:_MOST_SECRETS])
    return [
        Fault(
            file.path,
            line or 1,
            f"{'this' if line else 'its name'} {_LOOKS_SECRET}: {kind}",
            fix,
            kind,
        )
        for kind, line in lines
    ]


_raw_secrets = secret.raw_fact(_secrets)


@hub_rule("redacted-text", ERROR)
def redacted_text(hub: Subject) -> Iterator[Fault]:
    """Text that `hub redact` removed is back, as a merge from an older branch can bring it."""
    redactions = hub.text(REDACTIONS)
    if not redactions:
        return
    lines = dict([*hub.facts(_redacted_in_page), *hub.facts(_redacted_in_raw_file)])
    for path in (path for path in hub.other_files if is_generated(path) or is_pending_file(path)):
        lines[path] = _redacted_line(File(path, hub.data(path), redactions))
    for path, line in sorted(lines.items()):
        if line:
            fix = "Run `hub redact` again."
            if path in map(log_path, LAYERS) and not hub.awaits_trunk:
                fix = "Run `hub refresh`."
            yield Fault(path, line, "text that was redacted is here again", fix)


def _redacted_line(file: File) -> int:
    """Returns the first line that holds redacted text, or 0."""
    if not file.redactions:
        return 0
    places = (at for trace in _traces(file.redactions) for _, at, _ in trace.find(file.text))
    return next((line_at(file.text, at) for at in places), 0)


_redacted_in_page = redacted_text.fact(_redacted_line)
_redacted_in_raw_file = redacted_text.raw_fact(_redacted_line)


@lru_cache(1)
def _traces(redactions: str) -> list["Trace"]:
    from hub.text.redaction import read_traces

    return read_traces(redactions)
