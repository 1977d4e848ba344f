"""A `.project-brain/` folder: an index of projects, their topics and decisions, and people."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hub.common.names import slug
from hub.exchange.importer.entry import Entry, Format, set_status
from hub.exchange.importer.file_to_entry import (
    day_in,
    entry_from,
    leftover_note,
    remainder_note,
    title_from,
)
from hub.exchange.importer.session_notes import handoff_body, status_of
from hub.markdown.escape import shorten
from hub.markdown.lines import list_item
from hub.markdown.outline import (
    Section,
    joined_sections,
    labelled_sections,
    says_something,
    under_headings,
)
from hub.markdown.plain import plain_line
from hub.store.source_folder import File, Folder

_INDEX_SIGN = re.compile(r"(?m)^! never:|^> resume \d|(?:→|->) *projects/|^- \(no topics yet\)")
_PROJECT = re.compile(r"## +(?P<name>[^({]+)(?:\((?P<stack>.*)\))? *(?:\{(?P<tier>\w+)\})?\s*")
# The lines about itself that the tool puts in every index.
_BOILERPLATE = re.compile(r"# |> (?:Read this first|Status legend)|- \(no topics yet\)")
_EARLIER = re.compile(r"(?m)^(?=\**v\d+ \(superseded\))")
_TOPIC_LABEL = re.compile(r"(\w+)(?: \([^()]*\))?")
_TOPIC_HEADINGS = {"problem": "Problem", "solution": "Approach", "approach": "Approach"}
_RULE = re.compile(r"! *never: *(\S.*)", re.IGNORECASE)
_DECISION = re.compile(r"(?:- )?(\d{4}-\d\d(?:-\d\d)?): +(\S.*)")
_RESUME = re.compile(r"(?P<current>> *resume +)?(?:- )?(\d{4}-\d\d-\d\d) *[·|] *(\S.*)")
_RESUME_PART = re.compile(r"(?:^|[·|] *)(done|next|blocker): *")
_ARROW = re.compile(r" (?:→|->) ")
_DASH = re.compile(r" (?:—|–|--) ")
_STATE = re.compile(r"\[([^\[\]]*)\]$")
_LONGEST_TITLE = 160


class _TopicLine(NamedTuple):
    name: str
    summary: str
    state: str  # the text in brackets: status, date, version
    pointer: str


def _detect(folder: Folder) -> list[str]:
    index = folder.page("index.md")
    is_brain = index and _INDEX_SIGN.search(folder.head(index))
    return folder.all_pages() if is_brain else []


def _read(files: Sequence[File]) -> Iterator[Entry]:
    indexes = [file for file in files if file.path.lower() == "index.md"]
    entries = []
    for file in (file for file in files if file not in indexes):
        parts = file.path.split("/")
        for entry in _entries(file):
            entry.project = parts[1] if parts[0] == "projects" and len(parts) > 2 else ""
            entries.append(entry)
    pages = {entry.source: entry for entry in entries if entry.is_whole_file}
    return iter([*entries, *(entry for index in indexes for entry in _index(index, pages))])


def _entries(file: File) -> Iterator[Entry]:
    name = file.stem.lower()
    if name.lstrip("_") == "decisions" and (name[0] == "_" or not file.parents):
        yield from _entries_by_line(file, _decision_line)
    elif name.startswith("_session"):
        yield from _entries_by_line(file, _resume_line)
    elif file.parents == ["people"]:
        person = entry_from(file, "person")
        person.body = under_headings(person.body, {"agreements": "Agreements"})
        person.title = file.document.title or title_from(file.stem).title()
        yield _without_path_keys(person, "person")
    elif file.parents[:1] == ["projects"] and name[0] != "_":
        yield _topic(file)
    else:
        yield leftover_note(file)


def _topic(file: File) -> Entry:
    topic = entry_from(file, "implementation")
    now, *earlier = _EARLIER.split(topic.body)
    labels = (section.heading for section in labelled_sections(now)[1])
    one_word = filter(None, map(_TOPIC_LABEL.fullmatch, labels))
    headings = {m[0].lower(): _TOPIC_HEADINGS.get(m[1].lower(), m[0]) for m in one_word}
    history = "\n\n".join(["## Earlier versions", *map(str.strip, earlier)]) if earlier else ""
    topic.body = f"{under_headings(now, headings)}\n\n{history}".rstrip()
    # In this format, a topic with no `trust` was written by a model.
    topic.values.setdefault("trust", "inferred")
    if "_archive" in file.parents:
        topic.values["retired"] = topic.updated or "true"
    return _without_path_keys(topic, "topic", "project")


def _without_path_keys(entry: Entry, *keys: str) -> Entry:
    """Remove those of the keys that only repeat a part of the file's path."""
    for key in keys:
        if entry.values.get(key) in entry.source.removesuffix(".md").split("/"):
            del entry.values[key]
    return entry


def _index(file: File, pages: dict[str, Entry]) -> Iterator[Entry]:
    project: Entry | None = None
    rest = []
    for line in file.document.body.split("\n"):
        listed = _topic_line(line)
        if line.startswith("# "):
            project = None
        if header := _PROJECT.fullmatch(line):
            project = _project(file, header)
            yield project
        elif entry := _rule_line(file, line) or _resume_line(file, line):
            entry.project = project.project if project else ""
            yield entry
        elif listed and (page := pages.get(_pointer(listed, project))):
            _fill_from_index(page, listed)
            if project:
                project.body += f"\n- [{listed.name}](<{page.source}>)"
        elif line.strip() and not _BOILERPLATE.match(line):
            if project:
                project.body += f"\n{line}" if list_item(line) else f"\n\n{line}\n"
            else:
                rest.append(line)
    if says_something("\n".join(rest)):
        yield remainder_note(file, "\n".join(rest), "Notes from the project index")


def _project(file: File, header: re.Match[str]) -> Entry:
    name, stack = plain_line(header["name"], keep_code=True), header["stack"]
    note = Entry("note", name, f"Stack: {stack}\n" if stack else "", file.path, name=slug(name))
    note.project, note.values["kind"] = name, "project"
    note.tier = "archived" if name.startswith("_") else header["tier"] or ""
    note.add("tags", note.tier)
    if note.tier == "archived":
        note.status = "outdated"
    return note


def _pointer(listed: _TopicLine, project: Entry | None) -> str:
    folder = f"projects/{project.project}" if project else "people"
    return posixpath.normpath(listed.pointer or f"{folder}/{listed.name}.md")


def _entries_by_line(file: File, read: Callable[[File, str], Entry | None]) -> Iterator[Entry]:
    """An entry for each line that `read` parses, oldest first, and a note with the other lines.

    Lines that start with `# ` are the tool's own comments.
    """
    lines = [line for line in file.document.body.split("\n") if not line.startswith("# ")]
    found = [read(file, line) for line in lines]
    yield from filter(None, reversed(found))
    rest = "\n".join(line for line, entry in zip(lines, found, strict=True) if not entry)
    if says_something(rest):
        yield remainder_note(file, rest, f"Notes from {title_from(file.stem).lower()}")


def _rule_line(file: File, line: str) -> Entry | None:
    match = _RULE.fullmatch(line.strip())
    if not match:
        return None
    ban, bracket, why = match[1].rpartition(" (")
    if not bracket or not why.endswith(")"):
        ban, why = match[1], ""
    title = shorten(f"Never {plain_line(ban, keep_code=True)}", _LONGEST_TITLE)
    parts = [Section("Never", match[1] if title.endswith("…") else ""), Section("Why", why[:-1])]
    return Entry("rule", title, joined_sections("", [p for p in parts if p.text]), file.path)


def _decision_line(file: File, line: str) -> Entry | None:
    match = _DECISION.fullmatch(line.strip())
    if not match:
        return None
    choice, _, why = _DASH.sub("\n", match[2], count=1).partition("\n")
    chosen, _, rejected = choice.partition(" > ")
    title = plain_line(f"{chosen} over {rejected}" if rejected else chosen, keep_code=True)
    parts = [Section("Decision", choice), *([Section("Why", why)] if why else [])]
    entry = Entry("decision", shorten(title, _LONGEST_TITLE), joined_sections("", parts), file.path)
    entry.status, entry.created = "accepted", day_in(match[1]) or day_in(f"{match[1]}-01")
    # A comma inside brackets belongs to its option.
    options = re.findall(r"(?:[^,(]|\([^()]*\))+", rejected.replace(" > ", ", "))
    entry.add("alternatives", *(plain_line(option, keep_code=True) for option in options))
    return entry


def _resume_line(file: File, line: str) -> Entry | None:
    match = _RESUME.fullmatch(line.strip())
    if not match or not day_in(match[2]):
        return None
    opening, *pairs = _RESUME_PART.split(match[3])
    texts = {"goal": opening.strip()}
    for key, text in zip(pairs[::2], pairs[1::2], strict=True):
        texts[key] = f"{texts.get(key, '')} {text.strip()}".strip()
    is_current = not file.parents
    entry = Entry("handoff", f"Handoff of {match[2]}", handoff_body(texts), file.path)
    entry.status = status_of(texts, is_current=is_current)
    entry.created = entry.updated = match[2]
    return entry


def _topic_line(line: str) -> _TopicLine | None:
    """Parse `- name → summary [state] → pointer`. The summary may have arrows and brackets too."""
    name, *parts = _ARROW.split(line.removeprefix("- "))
    if not line.startswith("- ") or not parts:
        return None
    pointer = parts.pop().strip(" `") if parts[-1].strip(" `").endswith(".md") else ""
    summary = " → ".join(parts).strip()
    state = _STATE.search(summary)
    summary = summary[: state.start()] if state else summary
    return _TopicLine(name.strip(), summary.strip(), state[1] if state else "", pointer)


def _fill_from_index(page: Entry, listed: _TopicLine) -> None:
    """Fill in, from the index's line, what the page's own file leaves out."""
    page.values.setdefault("summary", plain_line(listed.summary, keep_code=True))
    if page.values["summary"] != plain_line(listed.summary, keep_code=True):
        page.body = f"{listed.summary}\n\n{page.body}"
    page.updated = page.updated or day_in(listed.state)
    if not page.status:
        set_status(page, re.split(r"\d", listed.state)[0].strip("✓⚠✗⨯ "))
    if version := re.search(r"\bv(\d+)\b", listed.state):
        page.values.setdefault("version", version[1])


FORMAT = Format("project-brain", "a .project-brain folder", _detect, _read)
