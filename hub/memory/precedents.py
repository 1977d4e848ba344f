"""Reads a page's precedents for `hub recall`: bans, rejected options and work already tried."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from hub.common.phrases import some_of
from hub.markdown.escape import code_span, shorten
from hub.schema.page import Page, list_of, text_of
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

_LONGEST_SUBJECT = 3000
_LONGEST_REASON = 300
_MOST_PATHS = 3
_WORK = {
    "done": ("done", "This was already done."),
    "verified": ("done", "This was already done, and verified."),
    "failed": ("failed", "This was tried, and it failed."),
    "superseded": ("dropped", "This was done, and later superseded."),
    "planned": ("underway", "This is already planned."),
    "in-progress": ("underway", "This is already in progress."),
}
_SETTLED_WORDS = ("A decision rejected", "A decision forbids")
_PROPOSED_WORDS = (
    "A decision that is only proposed would reject",
    "A decision that is only proposed would forbid",
)
_ENDINGS = {"failed": "it failed", "dropped": "was dropped"}
_VERSION = re.compile(r"(?m)^### Version (\d+) \(([\w-]*)(?:, (\d{4}-\d\d-\d\d))?\).*")
_EXPLAINED = re.compile(r": | [—–-] | \(| because ")


class Precedent(NamedTuple):
    verdict: str
    subject: str  # a few words that name the thing
    detail: str  # running text about it
    reason: str
    date: str = ""  # empty if it is the page's own date
    is_code: bool = False  # whether the subject is an entry of `forbid`


def pages_with_precedents(snapshot: Snapshot) -> list[Page]:
    """Returns the pages that can hold a precedent. A lifted rule or an outdated note cannot."""
    corrections = snapshot.paths("note", only_open=True, fields={"kind": "correction"})
    preferences = snapshot.paths("note", only_open=True, fields={"trust": "preference"})
    return [
        *snapshot.pages(("decision", "implementation")),
        *snapshot.pages(("rule", "stack"), only_open=True),
        *snapshot.pages(path=corrections | preferences),
    ]


def precedents(page: Page, document: "Document") -> list[Precedent]:
    read = _READERS[page.type]
    return [
        found._replace(
            subject=found.subject[:_LONGEST_SUBJECT], detail=found.detail[:_LONGEST_SUBJECT]
        )
        for found in read(page, document)
    ]


def option_name(option: str) -> str:
    """Returns a rejected option without the explanation that follows it."""
    return _EXPLAINED.split(option, maxsplit=1)[0]


def _rule(page: Page, document: "Document") -> Iterator[Precedent]:
    never = _part_text(document, "Never")
    advice = _labelled_parts(document, "Why", "Instead")
    for ban in filter(None, [never, page.title]):
        yield Precedent(
            "forbidden", ban, "", f"A rule forbids it: {_sentence(never or ban)}{advice}"
        )
    yield from _forbidden_code(page, "forbidden", "A rule forbids", advice)
    if instead := _part_text(document, "Instead"):
        reason = f"A rule asks for this: {_sentence(instead)}{_label('Never', never or page.title)}"
        yield Precedent("advised", instead, "", reason)


def _decision(page: Page, document: "Document") -> Iterator[Precedent]:
    choice = _part_text(document, "Decision", "Decision Outcome")
    why = _label("Why", _part_text(document, "Why", "Rationale"))
    if page.status == "rejected":
        why = _label("Why", _part_text(document, "Why it was rejected"))
        yield Precedent("rejected", page.title, choice, f"This was proposed, and rejected.{why}")
        return
    successor = " ".join(list_of(page, "superseded_by")) or text_of(page, "superseded_by")
    if page.status == "superseded":
        since = f"superseded by {successor}" if successor else "superseded"
        yield Precedent("dropped", page.title, choice, f"This was decided, and later {since}.")
        return
    is_settled = page.status == "accepted"
    rejects, forbids = _SETTLED_WORDS if is_settled else _PROPOSED_WORDS
    for option in list_of(page, "alternatives"):
        reason = f"{rejects} {_sentence(option)}{_label('Chosen', choice or page.title)}{why}"
        yield Precedent("rejected" if is_settled else "opposed", option_name(option), "", reason)
    if never := _part_text(document, "Never"):
        reason = f"{forbids} it: {_sentence(never)}{why}{_labelled_parts(document, 'Failure mode')}"
        yield Precedent("forbidden" if is_settled else "opposed", never, "", reason)
    yield from _forbidden_code(page, "forbidden" if is_settled else "opposed", forbids, why)
    state = "This is already decided" if is_settled else "This is already proposed"
    reason = f"{state}: {_sentence(choice or page.title)}{why}"
    yield Precedent("decided" if is_settled else "underway", page.title, choice, reason)


def _forbidden_code(page: Page, verdict: str, forbids: str, why: str) -> Iterator[Precedent]:
    scope = some_of([*map(code_span, list_of(page, "applies_to"))], _MOST_PATHS)
    for code in list_of(page, "forbid"):
        reason = f"{forbids} {code_span(code)}{scope and f' in {scope}'}.{why}"
        yield Precedent(verdict, code, "", reason, is_code=True)


def _work(page: Page, document: "Document") -> Iterator[Precedent]:
    verdict, outcome = _WORK.get(page.status, ("underway", f"There is work on it: {page.status}."))
    approach = _part_text(document, "Approach")
    summary = _part_text(document, "Summary") or _part_text(document, page.title)
    names = " ".join([page.title, *list_of(page, "tags")])
    reason = f"{outcome}{_label('Approach', approach)}{_label('Summary', summary)}"
    yield Precedent(verdict, names, f"{approach} {summary}", reason)
    yield from _earlier_versions(document)


def _earlier_versions(document: "Document") -> Iterator[Precedent]:
    from hub.markdown.outline import labelled_text
    from hub.markdown.plain import plain_text

    _, *fields = _VERSION.split(document.section("Earlier versions"))
    for start in range(0, len(fields), 4):
        number, status, day, text = fields[start : start + 4]
        if tried := plain_text(labelled_text(text, "Approach")):
            verdict = "failed" if status == "failed" else "dropped"
            outcome = f"Version {number} tried this, and {_ENDINGS[verdict]}: {_sentence(tried)}"
            why = plain_text(labelled_text(text, "Dropped because"))
            # hub writes these placeholders when nobody gave a reason.
            why = "" if why.startswith(("_", "It failed.")) else why
            yield Precedent(verdict, "", tried, outcome + _label("Why", why), day or "")


def _stack(page: Page, document: "Document") -> Iterator[Precedent]:
    from hub.schema.stack_table import replaced_by, rows

    for row in rows(document):
        for old in replaced_by(row):
            reason = f"The stack has {f'{row.package} {row.version}'.strip()} in place of {old}."
            yield Precedent("rejected", old, "", reason)


def _note(page: Page, document: "Document") -> Iterator[Precedent]:
    kind = "correction" if text_of(page, "kind") == "correction" else "preference"
    advice = _labelled_parts(document, "Why", "How to apply")
    reason = f"A {kind} applies: {_sentence(page.title)}{advice}"
    yield Precedent("advised", page.title, _part_text(document, page.title), reason)


def _part_text(document: "Document", *names: str) -> str:
    # With a warm cache, recall reads no page and loads no parser.
    from hub.markdown.outline import part
    from hub.markdown.plain import plain_text

    return plain_text(part(document, *names)[:_LONGEST_SUBJECT])


def _labelled_parts(document: "Document", *names: str) -> str:
    return "".join(_label(name, _part_text(document, name)) for name in names)


def _label(label: str, text: str) -> str:
    return f" {label}: {_sentence(text)}" if text else ""


def _sentence(text: str) -> str:
    short = shorten(text, _LONGEST_REASON)
    return short if short.endswith((".", "!", "?", "…", "。")) else f"{short}."


_READERS = {
    "rule": _rule,
    "decision": _decision,
    "implementation": _work,
    "stack": _stack,
    "note": _note,
}
