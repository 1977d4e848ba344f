"""Builds the search indexes: which text of a page or a raw file is indexed."""

import re
from collections.abc import Iterator
from contextlib import suppress

from hub.common.decode import check_size, decode, decode_page
from hub.errors import HubError
from hub.markdown.escape import one_line, printable, unescaped
from hub.markdown.frontmatter_bounds import body_of
from hub.markdown.lines import heading_line
from hub.schema.page import Page, list_of, text_of
from hub.search.index import Entry, Index
from hub.search.passages import passages
from hub.store.raw_files import update_raw_files
from hub.store.snapshot import Snapshot
from hub.text.words import words

_LABEL_LISTS = ("aliases", "tags", "code", "applies_to", "capabilities", "changes")
_LABEL_TEXTS = ("author", "source")
_NUMBERING = re.compile(r"^\d{4}-\d\d-\d\d\b|\b\d\d?\b")


def page_index(snapshot: Snapshot) -> Index:
    index = Index(snapshot.cache, "search", "pages")
    index.catch_up(lambda path: _page_entry(snapshot, path))
    return index


def raw_index(snapshot: Snapshot) -> Index:
    """Returns the index of `raw/`. It is separate, so that it never changes how pages rank."""
    update_raw_files(snapshot)
    index = Index(snapshot.cache, "raw_search", "raw_files")
    index.catch_up(lambda path: _raw_entry(snapshot, path))
    return index


def page_passages(snapshot: Snapshot, page: Page) -> list[str]:
    """Returns a page's passages, without its title, views and comments."""
    try:
        text = _own_text(snapshot.peek(page.path) or b"", page.path)
    except HubError:
        return []
    found = [unescaped(passage) for passage in passages(printable(_without_title(text)))]
    all_text = " ".join([page.title, *found])
    return found + [
        fact for fact in map(one_line, _frontmatter_facts(page)) if fact not in all_text
    ]


def raw_text(snapshot: Snapshot, path: str) -> str:
    """Returns the text of a raw file, or "" if the file is missing or is not text."""
    with suppress(HubError, ValueError):
        data = snapshot.peek(path) or b""
        if path.endswith(".eml"):
            from hub.text.mail import read_mail

            mail = read_mail(data, path)
            return printable(f"{mail.subject}\n\n{mail.whole_text}")
        check_size(len(data), path)
        return printable(decode(data, path))
    return ""


def _own_text(data: bytes, path: str) -> str:
    check_size(len(data), path)
    text = decode_page(data, path)
    if "<!--" not in text:
        # Most pages have no view, and parsing them would double the time to index a hub.
        return body_of(text)
    from hub.markdown.document import Document
    from hub.markdown.structure import blank

    document = Document(text, path)
    return blank(document.own_text, document.structure.comments)


def _without_title(text: str) -> str:
    first, _, rest = text.lstrip().partition("\n")
    heading = heading_line(first)
    return rest if heading and heading.level == 1 else text


def _raw_entry(snapshot: Snapshot, path: str) -> Entry:
    return Entry("", path.rpartition("/")[2], passages(raw_text(snapshot, path)))


def _page_entry(snapshot: Snapshot, path: str) -> Entry:
    page = snapshot.at(path)
    assert page
    labels = [item for key in _LABEL_LISTS for item in list_of(page, key)]
    labels += [text_of(page, key) for key in _LABEL_TEXTS]
    # Skip the date and the counter in the name, and the words that the title already has.
    named = set(words(page.title))
    labels += [word for word in words(_NUMBERING.sub(" ", page.name)) if word not in named]
    return Entry(page.title, " ".join(labels), page_passages(snapshot, page))


def _frontmatter_facts(page: Page) -> Iterator[str]:
    """Yields as sentences the facts that only the frontmatter holds."""
    yield text_of(page, "summary")
    if due := text_of(page, "target_date"):
        yield f"This {page.type} is due on {due}."
    if page.type == "risk" and (severity := text_of(page, "severity")):
        yield f"The severity of this risk is {severity}."
    if rejected := list_of(page, "alternatives"):
        yield f"Rejected: {'; '.join(rejected)}"
