from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Key, PageEvent
from hub.changeset.new_page import make_or_reuse
from hub.changeset.result import Citation
from hub.markdown.escape import one_line, prose, quotation, shorten
from hub.markdown.links import wikilink
from hub.search.answers import Answer, Source, answer
from hub.store.snapshot import Snapshot

_LONGEST_TITLE = 200
_MOST_QUOTED = 3


@dataclass(frozen=True, kw_only=True)
class Ask(Event):
    """Find the passages that answer a question. Nothing is written without --keep."""

    example = 'hub ask "Why did we choose SQLite?"'

    text: Annotated[str, Key("The question.", argument=True)]
    answer: Annotated[str, Key("Your own answer. --keep saves it with its sources.")] = ""
    keep: Annotated[bool, Key("Save the answer as a note.")] = False


def write(snapshot: Snapshot, event: Ask) -> Changeset:
    changes = Changeset(snapshot)
    found = answer(snapshot, event.text, with_kept=not event.keep)
    changes.citations += (Citation(s.page.name, s.passage, s.flags) for s in found.sources)
    changes.details["known"] = found.is_known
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
    if event.keep and (event.answer.strip() or found.is_known):
        _keep(changes, event, found.sources if found.is_known else [])
    elif event.keep:
        changes.notes.append("Nothing was kept. To save an answer of your own, give --answer.")
    elif event.answer:
        changes.notes.append("Your answer was not saved. Add --keep to save it.")
    return changes


def _not_known_note(found: Answer) -> str:
    missing = f" No page mentions: {', '.join(found.unmentioned)}." if found.unmentioned else ""
    if found.sources:
        return f"The hub may not know: these passages match only part of the question.{missing}"
    return f"The hub doesn't know.{missing} `hub search --raw` also looks in the raw inputs."


def _keep(changes: Changeset, event: Ask, sources: list[Source]) -> None:
    if event.answer.strip():
        cited = [f"Sources: {', '.join(map(_cited, sources))}"] if sources else []
        text, trust = "\n\n".join([prose(event.answer, 2), *cited]), ""
    else:
        quoted = (f"{quotation(s.passage)}\n\nFrom {_cited(s)}" for s in sources[:_MOST_QUOTED])
        text, trust = "\n\n".join(quoted), "inferred"
    note = PageEvent(title=shorten(one_line(event.text), _LONGEST_TITLE), trust=trust)
    make_or_reuse(changes, "note", note, {"kind": "answer"}, {"text": text})


def _cited(source: Source) -> str:
    return wikilink(source.page.name) + (f" ({', '.join(source.flags)})" if source.flags else "")
