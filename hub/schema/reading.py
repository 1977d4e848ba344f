"""A document read as a page: its plain values, its links, and what is wrong with it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from hub.errors import InputError
from hub.pages.document import Document
from hub.pages.frontmatter import Node
from hub.pages.links import Link, target_of, wikilinks_in
from hub.pages.names import did_you_mean, stem
from hub.pages.values import plain_key
from hub.schema.fields import LINK_KEYS, is_known, read_field
from hub.schema.model import Schema
from hub.schema.page import Page


class Problem(NamedTuple):
    rule: str
    line: int
    key: str
    message: str
    fix: str


@dataclass(frozen=True)
class Reading:
    page: Page
    links: list[Link]
    problems: list[Problem]


def read_page(path: str, data: bytes, schema: Schema) -> Reading:
    """Never raises: a file that cannot be read is a page with a problem."""
    try:
        return interpret(Document.read(data, path), schema)
    except InputError as error:
        return unreadable_page(path, str(error), schema)


def unreadable_page(path: str, cause: str, schema: Schema) -> Reading:
    home = schema.type_at(path)
    page = Page(stem(path), path, home.name if home else "", "", stem(path), {})
    return Reading(page, [], [Problem("unreadable", 1, "", cause, "Mend the file, or move it.")])


def interpret(document: Document, schema: Schema) -> Reading:
    meta, problems = _plain_values(document, schema)
    home = schema.type_at(document.path)
    kind, status, title = (meta.get(key) for key in ("type", "status", "title"))
    name = stem(document.path)
    page = Page(
        name,
        document.path,
        kind if isinstance(kind, str) else home.name if home else "",
        status if isinstance(status, str) else "",
        document.title or (title if isinstance(title, str) else name),
        meta,
    )
    if error := document.frontmatter.error:
        problems = [Problem("unreadable", error[0], "", error[1], "Mend the frontmatter by hand.")]
    else:
        problems += _schema_problems(page, document, schema)
    keyed = [k._replace(key=plain_key(k.key)) if k.key else k for k in document.links]
    links = [link for link in keyed if link.key not in LINK_KEYS]
    return Reading(page, [*_relations(document), *links], problems)


def _plain_values(document: Document, schema: Schema) -> tuple[dict[str, Any], list[Problem]]:
    meta: dict[str, Any] = {}
    problems = []
    root = document.frontmatter.root
    for key_node, node in zip(root.keys, root.items, strict=True):
        written = str(key_node.value)
        key = plain_key(written)
        if not is_known(key) or (key == "kind" and not _is_note(document, schema)):
            meta[written] = node.value
        elif node.value != "":
            line = document.line_of(key_node.start)
            if key in meta:
                message = f"`{key}` is set twice, and only the last counts"
                problems.append(Problem("invalid-field", line, key, message, "Remove one."))
            try:
                meta[key] = read_field(key, node.value)
            except InputError as error:
                meta[key] = node.value
                fix = f"Correct `{key}` in the frontmatter."
                problems.append(Problem("invalid-field", line, key, f"{key}: {error}", fix))
    return meta, problems


def _is_note(document: Document, schema: Schema) -> bool:
    """`kind` has a fixed meaning on notes alone; on other pages the word is free."""
    home = schema.type_at(document.path)
    return home is not None and home.name == "note"


def _schema_problems(page: Page, document: Document, schema: Schema) -> Iterator[Problem]:
    known = schema.types.get(page.type)
    samples = {
        "type": page.type or "TYPE",
        "status": known.statuses[0] if known else "STATUS",
        "last_updated": "YYYY-MM-DD",
        **({"created": "YYYY-MM-DD"} if known and known.layer == "brain" else {}),
    }
    for key, sample in samples.items():
        if key not in page.meta:
            fix = f"Add `{key}: {sample}` to the frontmatter."
            yield Problem("missing-field", 1, key, f"the page has no `{key}`", fix)
    if page.type and not known:
        hint = did_you_mean(page.type, list(schema.types)).strip()
        fix = hint or "Use a type from SCHEMA.md, or add this one to its table."
        message = f"SCHEMA.md has no page type '{page.type}'"
        yield Problem("invalid-field", document.line_of_key("type"), "type", message, fix)
    if known and page.status and page.status not in known.statuses:
        fix = f"Use one of {', '.join(known.statuses)}, or add it to the table in SCHEMA.md."
        message = f"'{page.status}' is not a status of {page.type} pages"
        yield Problem("invalid-status", document.line_of_key("status"), "status", message, fix)


def _relations(document: Document) -> Iterator[Link]:
    """The links under hub's own keys. These count without quotes, and without brackets."""
    root = document.frontmatter.root
    for key_node, node in zip(root.keys, root.items, strict=True):
        key = plain_key(str(key_node.value))
        if key in LINK_KEYS or key == "readiness":
            for item in node.keys if key == "readiness" else node.items or [node]:
                for link in _named_by(item, document.text, key):
                    yield link._replace(line=document.line_of(link.start), key=key)


def _named_by(node: Node, text: str, key: str) -> list[Link]:
    if not isinstance(node.value, str) or not node.value.strip():
        return []
    if "[[" in node.value:
        found = list(wikilinks_in(text, text, node.start, node.end))
        # Escapes inside quotes make the source differ from the value.
        return [found[0]._replace(target=target_of(node.value))] if _is_escaped(found) else found
    if node.style or key == "readiness":
        return [Link(node.value.strip(), "", "name", 0, node.start, node.end)]
    names = re.compile(r"[^,\s](?:[^,]*[^,\s])?").finditer(text, node.start, node.end)
    return [Link(name[0], "", "name", 0, *name.span()) for name in names]


def _is_escaped(links: list[Link]) -> bool:
    return len(links) == 1 and ("\\" in links[0].target or "''" in links[0].target)
