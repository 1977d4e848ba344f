from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Any

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import apply_decision_status
from hub.changeset.event import Event, Key, PageName
from hub.changeset.field_values import with_items, with_readiness, without_items, written_value
from hub.changeset.move_page import retype
from hub.common.names import Speller
from hub.errors import InputError, NotFoundError, SealedError
from hub.markdown.document import Document
from hub.markdown.escape import one_line
from hub.markdown.frontmatter import MAX_DEPTH
from hub.markdown.links import target_of, wikilink
from hub.markdown.values import Value, plain_key
from hub.pastes.feature_links import drop_unlinked_topics
from hub.reconcile.feature_status import follow_status
from hub.reconcile.open_items import note_closing, note_held
from hub.schema import fields
from hub.schema.page import Page
from hub.store.snapshot import Snapshot

# A new key is refused as a typo if it is this similar to a known key, out of 100.
_TYPO, _TYPO_IN_A_LONG_KEY = 85, 80
_LONG_KEY = 6
_SEALS = ("seal", "raw_seal")


@dataclass(frozen=True, kw_only=True)
class Set(Event):
    """Change a page's frontmatter. Values are checked against SCHEMA.md."""

    example = "hub set csv-export status=in-progress readiness.v1=in-progress tags+=data"

    page: PageName
    values: Annotated[
        Mapping[str, Any],
        Key("Keys and values. `tags+` adds, `tags-` removes, `readiness.v1` sets one entry."),
    ] = field(default_factory=dict)
    unset: Annotated[Sequence[str], Key("A key to remove.")] = ()


def write(snapshot: Snapshot, event: Set) -> Changeset:
    page = snapshot.find(event.page)
    wanted = [*event.values.items(), *((key, None) for key in event.unset)]
    if not wanted:
        raise InputError("There is nothing to set. Give KEY=VALUE, such as status=fixed.")
    changes = Changeset(snapshot, page.path)
    # Set the type first, since it decides where the file is and which statuses there are.
    for type in (value for key, value in wanted if value and plain_key(str(key)) == "type"):
        page = retype(changes, page, str(type))
    document = changes.document(page.path)
    for key, value in wanted:
        try:
            document = _apply(changes, page, document, one_line(str(key)), _as_value(value))
        except InputError as error:
            raise InputError(f"Cannot set {key}: {error}") from None
    changes.save(document, touch="last_updated" not in event.values)
    apply_decision_status(changes, page.path)
    drop_unlinked_topics(changes, page)
    if not any(plain_key(str(key)).startswith("readiness") for key, _ in wanted):
        follow_status(changes, page)
    note_closing(changes, page)
    note_held(changes, page)
    changes.log_title = f"{page.title}: {', '.join(_as_typed(*pair) for pair in wanted)}"
    return changes


def _apply(
    changes: Changeset, page: Page, document: Document, address: str, value: Value | None
) -> Document:
    sign = address[-1:] if address.endswith(("+", "-")) else ""
    key, _, entry = address.removesuffix(sign).partition(".")
    key = plain_key(key) if fields.is_known(plain_key(key)) else key
    _check_key(page, key)
    # A value that someone has set is no longer a guess.
    document = without_items(document, "inferred", [key])
    if entry or (key == "readiness" and isinstance(value, dict)):
        entries = value if isinstance(value, dict) and not entry else {entry: value}
        for name, state in entries.items():
            document = _with_entry(changes.snapshot, document, key, name, state)
        return document
    if not value and (sign or value != []):
        return document if sign else document.with_values({key: None})
    if sign and fields.is_known(key) and key not in fields.LIST_KEYS:
        raise InputError(f"it is not a list. Write {key}=VALUE.")
    plain = _validated(changes.snapshot, page, key, value, must_exist=sign != "-")
    items = plain if isinstance(plain, list) else [plain]
    if key == "features":
        confirmed = (
            items if sign else fields.read_field(key, written_value(document, "inferred_features"))
        )
        document = without_items(document, "inferred_features", confirmed)
    if sign:
        return (with_items if sign == "+" else without_items)(document, key, items)
    return document.with_values({key: plain})


def _check_key(page: Page, key: str) -> None:
    if key in _SEALS:
        raise SealedError(f"Only hub writes `{key}`. Use `hub reseal {page.name} --why …`.")
    if not key:
        raise InputError("the key is empty. Write KEY=VALUE.")
    if key == "title":
        raise InputError(f"the title is the page's first heading. Edit it in {page.path}.")
    if key == "features" and page.type == "milestone" and key not in page.meta:
        raise InputError(
            f"a milestone's scope is on its features. Use `hub milestone {page.name} --feature "
            f"FEATURE`, or `hub set FEATURE --unset readiness.{page.name}`."
        )
    is_new = not fields.is_known(key) and key not in page.meta
    if is_new and (near := _mistyped(key)):
        raise InputError(f"did you mean `{near}`? If not, add the key to {page.path} by hand.")


def _mistyped(key: str) -> str | None:
    """The known key that this key is probably a typo of. A short key must match more closely."""
    least = _TYPO_IN_A_LONG_KEY if len(key) >= _LONG_KEY else _TYPO
    return next(iter(Speller(fields.known_keys()).closest(key, least)), None)


def _with_entry(
    snapshot: Snapshot, document: Document, key: str, name: str, value: Value | None
) -> Document:
    if key == "readiness":
        state = fields.read_field(key, {name: value}).popitem()[1] if value else None
        try:
            return with_readiness(document, snapshot.find(name, "milestone"), state)
        except NotFoundError:
            # An entry for a milestone that does not exist can still be removed.
            if state:
                raise
    current = written_value(document, key) or {}
    if not isinstance(current, dict) or (key != "readiness" and fields.is_known(key)):
        raise InputError(f"`{key}` has no entries. Write {key}=VALUE.")
    entries = {k: v for k, v in {**current, name: value}.items() if v is not None}
    return document.with_values({key: entries or None})


def _validated(snapshot: Snapshot, page: Page, key: str, value: Value, must_exist: bool) -> Value:
    if key == "status":
        return snapshot.schema.type(page.type).status(str(value))
    if key == "type":
        return page.type
    if key == "kind" and page.type != "note":
        return value
    plain = fields.read_field(key, value)
    if key not in fields.LINK_KEYS:
        return str(plain) if isinstance(plain, int) else plain
    links = [_link(snapshot, key, link, must_exist) for link in _listed(plain)]
    return links[0] if isinstance(plain, str) else links


def _link(snapshot: Snapshot, key: str, reference: str, must_exist: bool) -> Value:
    try:
        return wikilink(snapshot.find(reference, fields.LINK_KEYS[key]).name)
    except NotFoundError:
        if must_exist:
            raise
        return wikilink(target_of(reference))


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _as_value(value: object, depth: int = 0) -> Value | None:
    """A JSON or Python value as frontmatter, in which every scalar is text."""
    if depth >= MAX_DEPTH:
        raise InputError(f"it is nested deeper than the limit of {MAX_DEPTH}.")
    if isinstance(value, Mapping):
        return {one_line(str(k)): _as_value(v, depth + 1) or "" for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [_as_value(item, depth + 1) or "" for item in value]
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | int | float | date):
        return one_line(str(value))
    if value is not None:
        raise InputError(f"a {type(value).__name__} cannot be stored in frontmatter.")
    return None


def _as_typed(key: str, value: object) -> str:
    shown = ",".join(map(str, value)) if isinstance(value, list) else value
    return f"unset {key}" if value is None else f"{key}={shown}"
