"""A `.project-brain/` folder: an index of projects, their topics and decisions, and people."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from hub.common.names import slug
from hub.exchange.importer.entry import Entry, Format
from hub.exchange.importer.formats import brain_lines
from hub.exchange.importer.source import File, Folder
from hub.exchange.importer.whole_files import entry_from, leftover, rest_of, title_from
from hub.markdown.outline import plain, says_something, under_headings

_MARK = re.compile(r"(?m)^! never:|^> resume \d|(?:→|->) *projects/|^- \(no topics yet\)")
_PROJECT = re.compile(r"## +(?P<name>[^({]+)(?:\((?P<stack>.*)\))? *(?:\{(?P<tier>\w+)\})?\s*")
# What the tool puts in every index, about itself.
_BOILERPLATE = re.compile(r"# |> (?:Read this first|Status legend)|- \(no topics yet\)")
_EARLIER = re.compile(r"(?m)^(?=\**v\d+ \(superseded\))")
_TOPIC_HEADINGS = {"problem": "Problem", "solution": "Approach", "approach": "Approach"}


def _claim(folder: Folder) -> list[str]:
    index = folder.page("index.md")
    is_brain = index and _MARK.search(folder.glance(index))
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
        yield from brain_lines.each_line(file, brain_lines.decision)
    elif name.startswith("_session"):
        yield from brain_lines.each_line(file, brain_lines.resume)
    elif file.parents == ["people"]:
        person = entry_from(file, "person")
        person.body = under_headings(person.body, {"agreements": "Agreements"})
        person.title = file.document.title or title_from(file.stem).title()
        yield _without(person, "person")
    elif file.parents[:1] == ["projects"] and name[0] != "_":
        yield _topic(file)
    else:
        yield leftover(file)


def _topic(file: File) -> Entry:
    topic = entry_from(file, "implementation")
    now, *earlier = _EARLIER.split(topic.body)
    labels = re.findall(r"(?m)^\*\*((\w+)(?: \([^()]*\))?):\*\*", now)
    headings = {label.lower(): _TOPIC_HEADINGS.get(word.lower(), label) for label, word in labels}
    history = "\n\n".join(["## Earlier versions", *map(str.strip, earlier)]) if earlier else ""
    topic.body = f"{under_headings(now, headings)}\n\n{history}".rstrip()
    # There, a topic that nobody vouched for was written by a model.
    topic.values.setdefault("trust", "inferred")
    if "_archive" in file.parents:
        topic.values["retired"] = topic.updated or "true"
    return _without(topic, "topic", "project")


def _without(entry: Entry, *keys: str) -> Entry:
    """Drops the keys that only repeat the file's path."""
    for key in keys:
        if entry.values.get(key) in entry.source.removesuffix(".md").split("/"):
            del entry.values[key]
    return entry


def _index(file: File, pages: dict[str, Entry]) -> Iterator[Entry]:
    project: Entry | None = None
    rest = []
    for line in file.document.body.split("\n"):
        listed = brain_lines.listing(line)
        if line.startswith("# "):
            project = None
        if header := _PROJECT.fullmatch(line):
            project = _project(file, header)
            yield project
        elif entry := brain_lines.rule(file, line) or brain_lines.resume(file, line):
            entry.project = project.project if project else ""
            yield entry
        elif listed and (page := pages.get(_pointer(listed, project))):
            brain_lines.describe(page, listed)
            if project:
                project.body += f"\n- [{listed.name}](<{page.source}>)"
        elif line.strip() and not _BOILERPLATE.match(line):
            if project:
                project.body += f"\n{line}" if line.startswith("- ") else f"\n\n{line}\n"
            else:
                rest.append(line)
    if says_something("\n".join(rest)):
        yield rest_of(file, "\n".join(rest), "Notes from the project index")


def _project(file: File, header: re.Match[str]) -> Entry:
    name, stack = plain(header["name"]), header["stack"]
    note = Entry("note", name, f"Stack: {stack}\n" if stack else "", file.path, name=slug(name))
    note.project, note.values["kind"] = name, "project"
    note.tier = "archived" if name.startswith("_") else header["tier"] or ""
    note.add("tags", note.tier)
    if note.tier == "archived":
        note.status = "outdated"
    return note


def _pointer(listed: brain_lines.Listing, project: Entry | None) -> str:
    folder = f"projects/{project.project}" if project else "people"
    return posixpath.normpath(listed.pointer or f"{folder}/{listed.name}.md")


FORMAT = Format("project-brain", "a .project-brain folder", _claim, _read)
