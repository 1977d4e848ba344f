"""Make a new page, or update the page that already has its title. No page is overwritten."""

import itertools
import zlib
from collections.abc import Iterable, Mapping, Sequence

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.field_values import with_items, without_items
from hub.changeset.templates import Parts, render_body
from hub.common.names import MARK_LENGTH, fold_name, is_safe_name, page_name_of, slug, title_key
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.escape import literal, one_line, prose
from hub.markdown.frontmatter_edits import render_block
from hub.markdown.structure import words_of
from hub.markdown.values import Value
from hub.schema.fields import DATED_TYPES, REFRESHED_TYPES
from hub.schema.model import ON_TRUNK
from hub.schema.page import Page, is_retired, is_sealed
from hub.schema.seals import raw_seal
from hub.store.catalog import ALIAS
from hub.store.layout import RESERVED_NAMES
from hub.store.snapshot import Snapshot

LONGEST_TITLE = 300
LONGEST_DATED_SLUG = 44
NOT_WRITTEN = "_Not written down yet._"
Values = Mapping[str, Value]


def make_page(
    changes: Changeset, type: str, event: PageEvent, values: Values, parts: Parts, mark: str = ""
) -> str:
    """Add a new page and return its path. Empty values are left out.

    A dated page's name ends in `mark`, a short hash, if one is given.
    """
    snapshot, title = changes.snapshot, one_line(event.title)
    kind = snapshot.schema.type(type)
    if not title or len(title) > LONGEST_TITLE:
        raise InputError(f"A title has 1 to {LONGEST_TITLE} characters. Put the rest in the text.")
    today = str(snapshot.today)
    day = event.date or today
    if not kind.is_single:
        path = f"{kind.place}/{_new_name(changes, kind.name, event, day, mark)}.md"
    elif snapshot.read(path := kind.place) is not None or snapshot.count(kind.name):
        raise InputError(f"A hub has one {kind.name} page. Change it with `hub edit`.")
    is_dated = kind.layer == "wiki" and (event.date or kind.name in DATED_TYPES)
    frontmatter: Values = {
        "type": kind.name,
        "status": kind.status(event.status) if event.status else kind.statuses[0],
        "date": day if is_dated else "",
        "created": day if kind.layer == "brain" else "",
        "last_updated": today,
        "last_refreshed": today if kind.name in REFRESHED_TYPES else "",
        **common_values(event),
        **values,
    }
    block = render_block({key: value for key, value in frontmatter.items() if value})
    body = render_body(snapshot, kind.name, {"title": literal(title), "open": NOT_WRITTEN, **parts})
    changes.files[path] = f"{block}\n{body}".encode()
    changes.subject = changes.subject or path
    return path


def update_page(changes: Changeset, page: Page, event: PageEvent, values: Values) -> None:
    """Give an existing page the values in the event. Lists only grow."""
    document = changes.document(page.path)
    status = changes.snapshot.schema.type(page.type).status(event.status) if event.status else ""
    for key, value in {"status": status, **common_values(event), **values}.items():
        if isinstance(value, list):
            document = with_items(document, key, value)
        elif value and value != page.meta.get(key):
            document = without_items(document, "inferred", [key]).with_values({key: value})
    if is_retired(page):
        document = document.with_values({"retired": None})
        changes.notes.append("It was retired, and is back.")
    changes.save(document)
    changes.subject = changes.subject or page.path


def make_or_reuse(
    changes: Changeset,
    type: str,
    event: PageEvent,
    values: Values,
    parts: Parts,
    apart_from: Sequence[Page] = (),
) -> str:
    """Make a page, unless one with that title already has all this text. Return the path."""
    namesakes = [page for page in pages_titled(changes, type, event) if page not in apart_from]
    for page in namesakes:
        if _says_all(changes.document(page.path), parts):
            update_page(changes, page, event, values)
            return page.path
    if namesakes and not event.name:
        name = namesakes[0].name
        way = f"--supersedes {name}" if is_sealed(namesakes[0]) else f"`hub edit {name}`"
        changes.notes.append(
            f"[[{name}]] has the same title and other text, so both are kept. "
            f"To replace its text instead, run `hub undo` and use {way}."
        )
    return make_page(changes, type, event, values, parts)


def pages_titled(changes: Changeset, type: str, event: PageEvent) -> list[Page]:
    """The pages of a type that have the event's name or title, following any merges."""
    snapshot = changes.snapshot
    return [_follow_merges(snapshot, page) for page in _namesakes(snapshot, type, event)]


def is_free(changes: Changeset, name: str) -> bool:
    """Whether no page, alias or fixed file of the hub has this name, in any case."""
    singles = (kind.place for kind in changes.snapshot.schema.types.values() if kind.is_single)
    pending = (path for path in changes.files if path.endswith(".md"))
    taken = RESERVED_NAMES | {fold_name(page_name_of(path)) for path in (*singles, *pending)}
    is_reserved = fold_name(name) in taken or fold_name(name).startswith(("log.", "index."))
    return not is_reserved and not changes.snapshot.called(name, ALIAS)


def nameable(title: str) -> str:
    """The title without its credentials. In a name, in lower case, nothing would find them."""
    from hub.text.secrets import mask_secrets

    return mask_secrets(title)[0]


def common_values(event: PageEvent) -> Values:
    return {
        "summary": one_line(event.summary),
        "tags": [one_line(tag).lstrip("#") for tag in dict.fromkeys(event.tags)],
        "trust": event.trust,
        "review_by": event.review_by,
    }


def inferred(event: PageEvent, *keys: str) -> Values:
    """The frontmatter that lists which of `keys` the caller left for hub to infer."""
    return {"inferred": [key for key in keys if not getattr(event, key)]}


def bullets(items: Iterable[str]) -> list[str]:
    """Each item as one line of markdown, safe to put after a list marker."""
    return [prose(f"- {one_line(item)}").removeprefix("- ") for item in items]


def _new_name(changes: Changeset, type: str, event: PageEvent, day: str, mark: str) -> str:
    """Choose a file name that is readable, safe on every system, and not yet taken."""
    if event.name:
        name = event.name.removesuffix(".md")
        if not is_safe_name(name):
            raise InputError(f"'{name}' cannot be a file's name everywhere. Try '{slug(name)}'.")
        if not is_free(changes, name):
            raise InputError(f"The name '{name}' is taken. Choose another, or leave it out.")
        return name
    title = nameable(event.title)
    base = slug(title) or type
    if type in DATED_TYPES:
        short = slug(title, LONGEST_DATED_SLUG) or type
        # A hash at the end keeps two branches from giving different pages the same name.
        if mark or short != slug(title, LONGEST_TITLE):
            short += f"-{mark or raw_seal(event.title.encode())[-MARK_LENGTH:]}"
        base = f"{day}-{short}"
    # If a page of this type has the name, add a number. If another page has it, add the type.
    first = 2
    if changes.snapshot.schema.settings.views == ON_TRUNK:
        # Two branches would both take the next number, so it comes from what the event says.
        first = 1000 + zlib.crc32(ascii(event).encode()) % 9000
    suffix = str(first) if changes.snapshot.called(base, ALIAS, type) else type
    stub = base.replace(".", "-") if not is_safe_name(base) else base
    numbered = (f"{stub}-{number}" for number in itertools.count(first))
    names = itertools.chain([base, f"{stub}-{suffix}"], numbered)
    return next(name for name in names if is_safe_name(name) and is_free(changes, name))


def _namesakes(snapshot: Snapshot, type: str, event: PageEvent) -> list[Page]:
    title = one_line(event.title)
    if event.name:
        return snapshot.called(page_name_of(event.name), ALIAS, type)
    # A slug that was cut short could have come from another title.
    is_whole = slug(title) == slug(title, LONGEST_TITLE)
    found = snapshot.answering_to(title, type)
    found = found or (snapshot.named_after(title, type) if is_whole else [])
    return [page for page in found if not _is_another_title(title, page)]


def _is_another_title(title: str, page: Page) -> bool:
    """Whether symbols alone set a title apart from the page's, as "x 30" is from "x > 30"."""
    is_its_name = title == page.name and "-" in title
    has_its_words = slug(title) == slug(page.title) and not is_its_name
    return has_its_words and title_key(title) != title_key(page.title)


def _follow_merges(snapshot: Snapshot, page: Page) -> Page:
    """The page itself, or the one that it was merged into."""
    seen = {page.path}
    while (into := snapshot.targets(page, "merged_into")) and into[0].path not in seen:
        page = into[0]
        seen.add(page.path)
    return page


def _says_all(document: Document, parts: Parts) -> bool:
    said = words_of(document.body)
    texts = (t for part in parts.values() for t in (part if isinstance(part, list) else [part]))
    return all(words_of(text) in said for text in texts)
