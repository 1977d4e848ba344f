"""Parses a page: its frontmatter values, its links, and what is wrong with it."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from hub.common.names import did_you_mean, page_name_of
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.frontmatter import Node
from hub.markdown.links import Link, target_of, wikilinks_in
from hub.markdown.values import plain_key
from hub.schema.fields import LINK_KEYS, implied_values, is_known, read_field, required_keys
from hub.schema.model import PageType, Schema
from hub.schema.page import Page

_BETWEEN_COMMAS = re.compile(r"[^,\s](?:[^,]*[^,\s])?")


class Problem(NamedTuple):
    rule: str
    line: int
    key: str
    message: str
    fix: str


@dataclass(frozen=True)
class ParsedPage:
    page: Page
    links: list[Link]
    problems: list[Problem]


def read_page(path: str, data: bytes, schema: Schema) -> ParsedPage:
    """Never raises: a file that cannot be read gives a page with the problem `unreadable`."""
    try:
        return parse_document(Document.read(data, path), schema)
    except InputError as error:
        return unreadable_page(path, str(error), schema)


def unreadable_page(path: str, cause: str, schema: Schema) -> ParsedPage:
    page = Page(page_name_of(path), path, schema.type_at(path), "", page_name_of(path), {})
    return ParsedPage(page, [], [Problem("unreadable", 1, "", cause, "Fix the file, or move it.")])


def parse_document(document: Document, schema: Schema) -> ParsedPage:
    meta, problems = _plain_values(document, schema)
    texts = {key: value for key, value in meta.items() if isinstance(value, str)}
    name = page_name_of(document.path)
    page = Page(
        name=name,
        path=document.path,
        type=texts.get("type", schema.type_at(document.path)),
        status=texts.get("status", ""),
        title=document.title or texts.get("title", name),
        meta=meta,
    )
    if error := document.frontmatter.error:
        problems = [Problem("unreadable", error[0], "", error[1], "Fix the frontmatter by hand.")]
    else:
        problems += _schema_problems(page, document, schema)
    return ParsedPage(page, [*_relations(document), *_other_links(document)], problems)


def _plain_values(document: Document, schema: Schema) -> tuple[dict[str, Any], list[Problem]]:
    meta: dict[str, Any] = {}
    problems = []
    root = document.frontmatter.root
    for key_node, node in zip(root.keys, root.items, strict=True):
        written = str(key_node.value)
        key = plain_key(written)
        # `kind` has a fixed meaning on notes alone; on other pages the word is free.
        if not is_known(key) or (key == "kind" and schema.type_at(document.path) != "note"):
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


def _schema_problems(page: Page, document: Document, schema: Schema) -> Iterator[Problem]:
    known = schema.types.get(page.type)
    for key in required_keys(known):
        if key not in page.meta:
            fix = _how_to_add(key, page, known)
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


def _how_to_add(key: str, page: Page, kind: PageType | None) -> str:
    if kind and (value := implied_values(kind).get(key)):
        return f"Run `hub lint --fix`, which adds `{key}: {value}`."
    if key == "type":
        return "Move the page to a type's folder, or add `type` with one from SCHEMA.md."
    if key == "status":
        choices = f"one of {', '.join(kind.statuses)}" if kind else "a status of its type"
        return f"Run `hub set {shlex.quote(page.name)} status=STATUS`, with {choices}."
    return f"Add `{key}: YYYY-MM-DD` to the frontmatter."


def _relations(document: Document) -> Iterator[Link]:
    """Yields the links under hub's own keys. These count without quotes, and without brackets."""
    root = document.frontmatter.root
    for key_node, node in zip(root.keys, root.items, strict=True):
        key = plain_key(str(key_node.value))
        if key in LINK_KEYS or key == "readiness":
            for item in node.keys if key == "readiness" else node.items or [node]:
                for link in _named_by(item, document.text, key):
                    yield link._replace(line=document.line_of(link.start), key=key)


def _other_links(document: Document) -> Iterator[Link]:
    for link in document.links:
        if (key := plain_key(link.key)) not in LINK_KEYS:
            yield link if key == link.key else link._replace(key=key)


def _named_by(node: Node, text: str, key: str) -> list[Link]:
    if not isinstance(node.value, str) or not node.value.strip():
        return []
    if "[[" in node.value:
        found = list(wikilinks_in(text, text, node.start, node.end))
        # Escapes inside quotes make the source differ from the value.
        return [found[0]._replace(target=target_of(node.value))] if _is_escaped(found) else found
    if node.style or key == "readiness":
        return [Link(node.value.strip(), "", "name", 0, node.start, node.end)]
    names = _BETWEEN_COMMAS.finditer(text, node.start, node.end)
    return [Link(name[0], "", "name", 0, *name.span()) for name in names]


def _is_escaped(links: list[Link]) -> bool:
    return len(links) == 1 and ("\\" in links[0].target or "''" in links[0].target)
