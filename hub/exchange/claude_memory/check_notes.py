"""`hub lint --memory`: the checks for Claude's own memory folder, where it lies."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from hub.changeset.result import Result
from hub.common.phrases import counted
from hub.errors import InputError, NotFoundError
from hub.exchange.importer.file_to_entry import frontmatter_of, title_from
from hub.exchange.importer.formats.claude import INDEX, KINDS, type_of
from hub.exchange.outside_files import read_file, write_files
from hub.findings import ERROR, Finding, Report
from hub.lint.rules.prose import relative_dates
from hub.markdown.document import Document
from hub.markdown.escape import literal, one_line, shorten
from hub.markdown.links import Link
from hub.markdown.outline import part
from hub.store.edits import Edit
from hub.store.source_folder import Folder, stem_of

_UNFILED = "Unfiled"


def lint_memory(root: Path) -> Report:
    notes, index = _notes(root), _index(root)
    findings = [found for path in notes for found in _check_note(root, path)]
    fix = "Add a line for it, or run `hub lint --memory --fix`."
    findings += (
        _finding("unindexed", path, 1, f"{INDEX} does not list it, so it is never read", fix)
        for path in _unindexed(notes, index)
    )
    for link in index.links:
        # A wikilink to a note that is still to be written is welcome.
        if link.kind == "markdown" and link.target and not _exists(root, link):
            message, fix = f"{link.target} does not exist", "Correct the line, or remove it."
            findings.append(_finding("missing-file", INDEX, link.line, message, fix, link.target))
    return Report(len(notes), sorted(findings, key=lambda found: found.rule))


def file_unindexed(root: Path, *, dry_run: bool) -> Result:
    """Lists each unindexed note under "Unfiled". No note is touched, and no other line."""
    index = _index(root)
    lines = "\n".join(_index_line(root, path) for path in _unindexed(_notes(root), index))
    if not lines:
        return write_files("lint", [], dry_run=dry_run)
    if heading := index.heading(_UNFILED):
        later = (other.start for other in index.structure.headings if other.start > heading.start)
        end = len(index.text[: next(later, len(index.text))].rstrip())
        filed = index.spliced(end, end, ("\n" if end > heading.end else "\n\n") + lines)
    else:
        filed = index.appended(f"## {_UNFILED}\n\n{lines}")
    added = counted(lines.count("\n") + 1, "note")
    note = f"Listed {added} under '{_UNFILED}'. Move each line to where it belongs."
    edit = Edit(str(root / INDEX), read_file(root / INDEX), filed.to_bytes())
    return write_files("lint", [edit], [note], dry_run=dry_run)


def _notes(root: Path) -> list[str]:
    if not root.is_dir():
        raise NotFoundError(f"{root} is not a folder. Name the one that holds {INDEX}.")
    return [path for path in Folder(root).all_pages() if path != INDEX]


def _index(root: Path) -> Document:
    return Document.read(read_file(root / INDEX) or b"", INDEX)


def _exists(root: Path, link: Link) -> bool:
    try:
        return (root / link.target).exists()
    except (OSError, ValueError):
        return False


def _unindexed(notes: list[str], index: Document) -> list[str]:
    listed = {posixpath.normpath(link.target).removesuffix(".md") for link in index.links}
    return [path for path in notes if path.removesuffix(".md") not in listed]


def _index_line(root: Path, path: str) -> str:
    try:
        hook = frontmatter_of(_note(root, path)).get("description", "")
    except InputError:
        hook = ""
    link = f"- [{literal(title_from(stem_of(path)))}]({quote(path)})"
    return f"{link} — {literal(shorten(hook, 150))}" if hook and isinstance(hook, str) else link


def _note(root: Path, path: str) -> Document:
    return Document.read(Folder(root).read(path).data, path)


def _check_note(root: Path, path: str) -> Iterator[Finding]:
    try:
        note = _note(root, path)
    except InputError as error:
        yield _finding("unreadable", path, 1, str(error), "Fix the file, or move it.")
        return
    if broken := note.frontmatter.error:
        yield _finding("unreadable", path, *broken, "Fix the frontmatter by hand.")
    elif not note.fences.are_present:
        fix = "Open it with `name`, `description` and `metadata.type`, between `---` lines."
        yield _finding("no-frontmatter", path, 1, "the note has no frontmatter", fix)
    else:
        yield from _check_keys(note)
    description = str(frontmatter_of(note).get("description", ""))
    dated = [(note.line_of(found.start()), found[0]) for found in relative_dates(note.assertions)]
    dated += ((note.line_of_key("description"), found[0]) for found in relative_dates(description))
    for line, phrase in sorted(dated):
        message = f"'{one_line(phrase)}' means another day each time it is read"
        yield _finding("relative-date", path, line, message, "Write it as YYYY-MM-DD.", phrase)


def _check_keys(note: Document) -> Iterator[Finding]:
    values, path, kind = frontmatter_of(note), note.path, type_of(note)
    if (name := values.get("name")) != stem_of(path):
        message = f"its name is '{name}', not its file's" if name else "it has no name"
        fix = "Make `name` the same as the file's name, less `.md`."
        yield _finding("name-mismatch", path, note.line_of_key("name"), message, fix, stem_of(path))
    if not str(values.get("description", "")).strip():
        fix = "Add `description`: the one line that decides whether the note is recalled."
        yield _finding("no-description", path, 1, "it has no description", fix)
    if kind not in KINDS:
        message = f"'{kind}' is not a type of note" if kind else "it has no type"
        line = note.line_of_key("metadata" if "metadata" in values else "type")
        yield _finding("unknown-type", path, line, message, f"Use one of {', '.join(KINDS)}.", kind)
    if kind == "feedback" and not part(note, "Why") and "**Why:**" not in note.assertions:
        fix = "Add `**Why:**`, or the rule is dropped the first time that it is inconvenient."
        yield _finding("no-why", path, 1, "this feedback gives no reason", fix)


def _finding(rule: str, path: str, line: int, message: str, fix: str, target: str = "") -> Finding:
    return Finding(rule, ERROR, path, line, target, message, fix, file=path)
