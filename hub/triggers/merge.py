import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.edit_page import append_to_section
from hub.changeset.event import Event, Key, PageName
from hub.changeset.field_values import items_of, with_items, without_items
from hub.changeset.move_page import drop_lists, relink
from hub.changeset.new_page import NOT_WRITTEN
from hub.common.decode import fold_line_ends
from hub.common.phrases import joined
from hub.errors import InputError, SealedError
from hub.markdown.document import Document
from hub.markdown.escape import literal, prose, shorten
from hub.markdown.links import wikilink
from hub.markdown.values import Value
from hub.schema.fields import LIST_KEYS
from hub.schema.page import Page, is_sealed, list_of, readiness_of, text_of
from hub.store.snapshot import Snapshot

_MOVED_KEYS = [key for key in LIST_KEYS if key not in ("inferred", "lint_ignore")]


@dataclass(frozen=True, kw_only=True)
class Merge(Event):
    """Merge one page into another, with its text and the links to and from it.

    PAGE is retired. It keeps only a link to INTO, and the frontmatter that did not move.
    """

    example = "hub merge csv-download csv-export"
    group = "Maintain"

    page: PageName
    into: Annotated[str, Key("The page that stays.", argument=True)]


def write(snapshot: Snapshot, event: Merge) -> Changeset:
    old, kept = snapshot.find(event.page), snapshot.find(event.into)
    _check(old, kept)
    changes = Changeset(snapshot, kept.path, log_title=f"{old.name} into {kept.name}")
    relink(changes, old, kept.path)
    source, target = changes.document(old.path), changes.document(kept.path)
    for key in _MOVED_KEYS:
        target = with_items(target, key, items_of(source, key))
    if kept.type == "rule" and not (list_of(old, "applies_to") and list_of(kept, "applies_to")):
        target = target.with_values({"applies_to": None})  # One of them applied everywhere.
    target = without_items(target, "inferred_features", items_of(target, "features"))
    target = with_items(target, "aliases", [old.name] if old.name != kept.name else [])
    if added := {k: v for k, v in readiness_of(old).items() if k not in readiness_of(kept)}:
        states: dict[str, Value] = {**readiness_of(kept), **added}
        target = target.with_values({"readiness": states})
    if (text := _own_text(source)) and text not in _own_text(target):
        target = append_to_section(target, f"From {literal(old.title)}", prose(text))
    changes.save(target)
    changes.save(_stub(source, old, kept, str(snapshot.today)))
    drop_lists(changes, old, with_views=True)
    if "duplicate" in snapshot.schema.type(old.type).statuses:
        changes.set(old.path, {"status": "duplicate"})
    changes.notes.append(f"[[{old.name}]] is merged into this page, and retired.")
    changes.notes += _left_behind(old, kept)
    return changes


def _left_behind(old: Page, kept: Page) -> Iterator[str]:
    """Notes on the old page's values that the kept page does not take over."""
    mine, theirs = _states(old), _states(kept)
    if lost := [f"{key}={value}" for key, value in mine.items() if theirs.get(key, value) != value]:
        yield f"It had {joined(lost)}. This page keeps its own; `hub set` changes them."
    if kept.type == "rule":
        yield f'Agents are told only this rule, and no longer "{shorten(old.title, 80)}".'


def _states(page: Page) -> dict[str, str]:
    states = {key: text_of(page, key) for key in ("severity", "sentiment", "target_date")}
    states |= {f"readiness.{name}": state for name, state in readiness_of(page).items()}
    return {key: value for key, value in {"status": page.status, **states}.items() if value}


def _check(old: Page, kept: Page) -> None:
    if old == kept:
        raise InputError(f"Both names lead to {old.path}, so there is nothing to merge.")
    if old.type != kept.type:
        raise InputError(f"One is of type {old.type} and the other {kept.type}. Link them instead.")
    if sealed := next(filter(is_sealed, (old, kept)), None):
        raise SealedError(f"{sealed.name} is sealed. Record a decision that supersedes both.")


def _own_text(document: Document) -> str:
    """The body without the title, the views, and any heading that has only a view under it."""
    title = [(h.start, h.end) for h in document.structure.headings if h.level == 1][:1]
    parts, done = [], document.body_start
    for start, end in sorted([*title, *document.view_spans]):
        before = fold_line_ends(document.text[done:start])
        after = document.text[end : end + 200].lstrip()
        ends_section = not after or after.startswith(("#", "<!-- hub:"))
        leaves_bare = ends_section and (start, end) not in title
        parts.append(re.sub(r"(?m)^## .*\s*\Z", "", before) if leaves_bare else before)
        done = end
    parts.append(document.text[done:])
    text = "\n\n".join(filter(None, (part.strip("\r\n") for part in parts)))
    return re.sub(rf"(?m)^## .*\s+{re.escape(NOT_WRITTEN)}", "", text).strip()


def _stub(document: Document, old: Page, kept: Page, today: str) -> Document:
    pointer = wikilink(kept.name if old.name != kept.name else kept.path[:-3])
    body = f"\n# {literal(old.title)}\n\nMerged into {pointer}.\n"
    document = document.spliced(document.body_start, len(document.text), body)
    moved: dict[str, Value | None] = dict.fromkeys(_MOVED_KEYS)
    return document.with_values(moved | {"retired": today, "merged_into": pointer})
