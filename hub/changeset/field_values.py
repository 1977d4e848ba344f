"""Build and edit frontmatter values: links to pages, lists, and readiness."""

from collections.abc import Iterable, Sequence

from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.escape import one_line
from hub.markdown.links import target_of, wikilink
from hub.markdown.values import Value, plain_key
from hub.schema.fields import LINK_KEYS, is_known, read_field
from hub.schema.page import Page, list_of
from hub.store.catalog import link_key
from hub.store.snapshot import Snapshot


def find_all(snapshot: Snapshot, references: Iterable[str], type: str = "") -> list[Page]:
    pages = (snapshot.find(reference, type) for reference in references)
    return list({page.path: page for page in pages}.values())


def links_to(pages: Iterable[Page]) -> list[Value]:
    return [wikilink(page.name) for page in pages]


def find_links(snapshot: Snapshot, references: Iterable[str], type: str) -> list[Value]:
    return links_to(find_all(snapshot, references, type))


def source_paths(typed: Iterable[str]) -> list[Value]:
    """Normalise typed paths to the form in pages, with forward slashes and no repeats."""
    paths = (one_line(path).replace("\\", "/").removeprefix("./") for path in typed)
    return list(dict.fromkeys(paths))


def scope_values(applies_to: Iterable[str], forbid: Iterable[str]) -> dict[str, Value]:
    """The frontmatter that says where a rule or a decision applies, and what it forbids there."""
    return {
        "applies_to": source_paths(applies_to),
        "forbid": [*dict.fromkeys(map(one_line, forbid))],
    }


def written_value(document: Document, key: str) -> Value:
    """A key's value as the page has it, under any spelling of the key."""
    values = {plain_key(name): value for name, value in document.values.items()}
    return values.get(plain_key(key), "")


def items_of(document: Document, key: str) -> list[Value]:
    value = written_value(document, key)
    if isinstance(value, list):
        return value
    plain = (read_field(key, value) if is_known(key) else value) if value else []
    return plain if isinstance(plain, list) else [plain]


def with_items(document: Document, key: str, items: Sequence[Value]) -> Document:
    """Append the items that the list lacks. Its existing items keep their spelling."""
    present = items_of(document, key)
    known = {_identity(key, item) for item in present}
    added = {_identity(key, item): item for item in items if _identity(key, item) not in known}
    return document.with_values({key: [*present, *added.values()]}) if added else document


def without_items(document: Document, key: str, items: Sequence[Value]) -> Document:
    """Remove the items from the list, and remove the key if the list is then empty."""
    present = items_of(document, key)
    unwanted = {_identity(key, item) for item in items}
    kept = [item for item in present if _identity(key, item) not in unwanted]
    return document if kept == present else document.with_values({key: kept or None})


def with_readiness(document: Document, milestone: Page, state: str | None) -> Document:
    """Set a feature's readiness for a milestone. None takes the feature out of its scope."""
    current = written_value(document, "readiness") or {}
    if not isinstance(current, dict):
        raise InputError(f"{document.path}: `readiness` must be like {{v1: ready}}. Fix it first.")
    names = {link_key(name) for name in [milestone.name, *list_of(milestone, "aliases")]}
    key = next((name for name in current if link_key(target_of(name)) in names), milestone.name)
    states = {name: value for name, value in {**current, key: state}.items() if value is not None}
    return document.with_values({"readiness": states or None})


def _identity(key: str, item: Value) -> str:
    return link_key(target_of(str(item))) if key in LINK_KEYS else str(item)
