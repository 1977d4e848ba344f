from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Key, PageEvent
from hub.changeset.new_page import make_or_reuse
from hub.changeset.result import Citation
from hub.markdown.escape import literal, one_line, prose, quotation, shorten
from hub.markdown.links import wikilink
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.search.answers import Answer, Source

_LONGEST_TITLE = 200
_MOST_QUOTED = 3


@dataclass(frozen=True, kw_only=True)
class Ask(Event):
    """Find the pages, documents and commits that answer a question. Only --keep writes."""

    example = 'hub ask "Why did we choose SQLite?"'

    text: Annotated[str, Key("The question.", argument=True)]
    answer: Annotated[str, Key("Your own answer. --keep saves it with its sources.")] = ""
    keep: Annotated[bool, Key("Save the answer as a note.")] = False


def write(snapshot: Snapshot, event: Ask) -> Changeset:
    from hub.reconcile.drift.doubts import doubts
    from hub.search.answers import answer

    changes = Changeset(snapshot)
    found = answer(snapshot, event.text, with_kept=not event.keep)
    doubted = doubts(snapshot, [source.page for source in found.sources])
    in_doubt = [source for source in found.sources if source.page.path in doubted]
    for source in in_doubt:
        source.flags.append("doubted")
    changes.citations += (
        Citation(s.page.name, s.passage, s.flags, round(s.score, 3)) for s in found.sources
    )
    changes.details["known"] = found.is_known
    changes.details["documents"] = [hit.to_json() for hit in found.documents]
    if not found.is_known:
        changes.notes.append(_not_known_note(found))
        if snapshot.schema.settings.workspace:
            changes.notes.append("Only the shared hub was asked. `hub search` spans the projects.")
    changes.notes += (
        f"[[{s.page.name}]] is {'answered' if 'answered' in s.flags else 'superseded'} by "
        f"[[{s.successor.name}]]."
        for s in found.sources
        if s.successor
    )
    changes.notes += (f"[[{s.page.name}]] is doubted: {doubted[s.page.path]}" for s in in_doubt)
    # A document's words stay in the document: a note may cite it, but never copies it.
    if event.keep and (event.answer.strip() or (found.is_known and found.sources)):
        _keep(changes, event, found)
    elif event.keep:
        changes.notes.append("Nothing was kept. To save an answer of your own, give --answer.")
    elif event.answer:
        changes.notes.append("Your answer was not saved. Add --keep to save it.")
    return changes


def _not_known_note(found: "Answer") -> str:
    words = ", ".join(found.unmentioned)
    missing = f" No page, document or commit mentions: {words}." if words else ""
    if found.sources or found.documents:
        return f"The hub may not know: these passages match only part of the question.{missing}"
    return f"The hub doesn't know.{missing} `hub search --raw` also looks in the raw inputs."


def _keep(changes: Changeset, event: Ask, found: "Answer") -> None:
    sources = found.sources
    if event.answer.strip():
        names = [*map(_cited, sources), *(literal(hit.citation) for hit in found.documents)]
        cited = [f"Sources: {', '.join(names)}"] if found.is_known else []
        text, trust = "\n\n".join([prose(event.answer, 2), *cited]), ""
    else:
        quoted = (f"{quotation(s.passage)}\n\nFrom {_cited(s)}" for s in sources[:_MOST_QUOTED])
        text, trust = "\n\n".join(quoted), "inferred"
    note = PageEvent(title=shorten(one_line(event.text), _LONGEST_TITLE), trust=trust)
    make_or_reuse(changes, "note", note, {"kind": "answer"}, {"text": text})


def _cited(source: "Source") -> str:
    return wikilink(source.page.name) + (f" ({', '.join(source.flags)})" if source.flags else "")
