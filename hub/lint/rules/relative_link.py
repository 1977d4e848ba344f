"""A hub's page links to another by path, which breaks when either moves. --fix makes a wikilink."""

import re
from collections import defaultdict
from collections.abc import Iterator

from hub.changeset.changeset import Changeset
from hub.findings import WARNING, Fault
from hub.graph.link_graph import Reference
from hub.graph.resolver import Anchors
from hub.lint.links import spelled
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.markdown.links import Link
from hub.schema.page import is_sealed

_INLINE = re.compile(r"\[([^\[\]|\n]*)\]\([^\"'\n]*\)")


def check(subject: Subject) -> Iterator[Fault]:
    for source, link, to in _relative(subject):
        name = subject.web.pages[to.paths[0]].name
        fix = f"Write [[{name}]], or run `hub lint --fix`."
        yield Fault(source, link.line, f"{spelled(link)} is a relative path", fix, link.target)


def repair(subject: Subject, changes: Changeset) -> None:
    by_page = defaultdict(list)
    for reference in _relative(subject):
        by_page[reference.source].append(reference)
    for path, references in by_page.items():
        document = changes.document(path)
        for _, link, to in sorted(references, key=lambda r: r.link.start, reverse=True):
            if text := _as_wikilink(subject, document.text, link, to.paths[0]):
                document = document.spliced(link.start, link.end, text)
        changes.save(document, touch=False)


def _relative(subject: Subject) -> Iterator[Reference]:
    """A sealed decision cannot be edited, so its links are let be."""
    pages = subject.web.pages
    for reference in subject.web.references:
        source, link, to = reference
        by_path = link.target and (link.kind == "markdown" or link.target.startswith(("./", "../")))
        if by_path and len(to.paths) == 1 and to.paths[0] in pages and not is_sealed(pages[source]):
            yield reference


def _as_wikilink(subject: Subject, text: str, link: Link, path: str) -> str:
    """Empty where a wikilink cannot say the same."""
    name = subject.web.pages[path].name
    if subject.web.resolver.resolve(link._replace(target=name, kind="wikilink"), path).is_ambiguous:
        name = path.removesuffix(".md")
    source = text[link.start : link.end]
    if link.kind != "markdown":
        return source.replace(link.target, name, 1)
    inline = _INLINE.fullmatch(source)
    if not inline:
        return ""
    heading = Anchors(subject.document(path)).heading(link.anchor) or link.anchor
    address = f"{name}#{heading}" if link.anchor else name
    in_table = text[text.rfind("\n", 0, link.start) + 1 : link.start].lstrip().startswith("|")
    pipe, label = "\\|" if in_table else "|", inline[1]
    return f"[[{address}]]" if label in ("", address) else f"[[{address}{pipe}{label}]]"


RULE = Rule("relative-link", WARNING, on_hub=check, repair=repair)
