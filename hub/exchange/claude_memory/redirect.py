"""`hub install claude --redirect-memory`: a pointer to the hub in Claude's MEMORY.md."""

import itertools
import json
import os
import re
from datetime import datetime
from pathlib import Path

from hub.changeset.result import Result
from hub.codebase.git import git
from hub.errors import StorageError
from hub.exchange.importer.formats.claude import INDEX, POINTER_END, POINTER_START, without_pointer
from hub.exchange.outside_files import read_file, write_files
from hub.markdown.document import Document
from hub.markdown.escape import code_span
from hub.store.edits import Edit
from hub.store.location import Location


def memory_folder(project: Path) -> Path:
    """Claude's memory folder for the project. All worktrees of a repository share one."""
    home = Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()
    # Committed settings are ignored: a cloned repository must not choose where hub writes.
    for settings in (project / ".claude" / "settings.local.json", home / "settings.json"):
        is_own = home in settings.parents or not git(project, "ls-files", "--", str(settings))
        if is_own and (configured := _configured_folder(settings)):
            return Path(configured).expanduser()
    common = (git(project, "rev-parse", "--path-format=absolute", "--git-common-dir") or "").strip()
    top = Path(common).parent if Path(common).name == ".git" else project
    return home / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(top)) / "memory"


def redirect_memory(location: Location, *, dry_run: bool) -> Result:
    """Put the pointer at the top of MEMORY.md, after backing the file up if it has any text."""
    index = memory_folder(location.project) / INDEX
    before = read_file(index)
    document = Document.read(before or b"", str(index))
    if POINTER_START in document.text:
        return write_files("install", [], dry_run=dry_run)
    folder = code_span(f"{location.folder}/")
    pointer = (
        f"{POINTER_START}\n"
        f"This project's memory is the hub in {folder}, which the whole team shares. "
        "Read it with `hub context` and `hub recall TEXT`. Write to it with `hub note`, "
        "`hub rule`, `hub save` and `hub handoff`. Keep here only what is personal to the user. "
        f"Where the two differ, the hub is right.\n{POINTER_END}\n"
    )
    top, has_notes = document.body_start, bool(document.body.strip())
    after = document.spliced(top, top, pointer + ("\n" if has_notes else "")).to_bytes()
    edits = [Edit(str(_backup_of(index)), None, before)] if has_notes else []
    notes = [f"Its notes stay. `hub import {index.parent}` brings them in."] if has_notes else []
    return write_files("install", [*edits, Edit(str(index), before, after)], notes, dry_run=dry_run)


def undo_redirect(location: Location, *, dry_run: bool) -> Result:
    """Remove the pointer, and MEMORY.md itself if that leaves it empty."""
    index = memory_folder(location.project) / INDEX
    before = read_file(index) or b""
    if POINTER_START.encode() not in before.replace(b"\0", b""):
        return write_files("uninstall", [], dry_run=dry_run)
    document = Document.read(before, str(index))
    after = Document(without_pointer(document.text), encoding=document.encoding).to_bytes()
    return write_files("uninstall", [Edit(str(index), before, after or None)], dry_run=dry_run)


def _configured_folder(settings: Path) -> str:
    try:
        configured = json.loads(read_file(settings) or b"{}")["autoMemoryDirectory"]
    except (ValueError, KeyError, TypeError, StorageError):
        return ""
    return (
        configured
        if isinstance(configured, str) and Path(configured).expanduser().is_absolute()
        else ""
    )


def _backup_of(index: Path) -> Path:
    first = f"{index.name}.bak-{datetime.now():%Y%m%d-%H%M%S}"
    names = itertools.chain([first], (f"{first}-{number}" for number in itertools.count(2)))
    return next(path for name in names if not (path := index.with_name(name)).exists())
