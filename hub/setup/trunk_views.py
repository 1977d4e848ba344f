"""Turns the setting `views: trunk` on and off in a hub's SCHEMA.md."""

from pathlib import Path

from hub.codebase.trunk import trunk_name
from hub.markdown.document import Document
from hub.markdown.values import Value
from hub.resources import shipped
from hub.schema.model import ON_TRUNK
from hub.store.access import settings_of
from hub.store.edits import Edit
from hub.store.location import SCHEMA, Location

_GUIDE = "On a branch"


def trunk_views_edit(location: Location, *, is_on: bool) -> Edit:
    """The edit to SCHEMA.md, for the caller to write. The next write folds in what is pending."""
    before = location.read(SCHEMA)
    settings = settings_of(location)
    document = Document.read(before or b"", SCHEMA)
    values: dict[str, Value | None] = {"views": ON_TRUNK if is_on else None}
    guide = _guide()
    if is_on:
        trunk = trunk_name(location.project, settings.trunk)
        # A checkout in CI does not know the remote's default branch.
        values |= {"trunk": trunk} if trunk not in ("", "main", "master") else {}
        if document.heading(_GUIDE) is None:
            document = document.spliced(len(document.text), len(document.text), guide)
    else:
        # A trunk that hub would not find by itself was named by a person, and `review` needs it.
        values |= {"trunk": None} if settings.trunk == trunk_name(location.project) else {}
        if document.text.replace("\r\n", "\n").endswith(guide):
            start = document.text.rindex(f"## {_GUIDE}")
            document = document.spliced(
                len(document.text[:start].rstrip()), len(document.text), "\n"
            )
    return Edit(SCHEMA, before, document.with_values(values).to_bytes())


def _guide() -> str:
    """How to keep a hub by hand on a branch. The SCHEMA.md of an older hub does not say."""
    usual = Document.read(Path(shipped(SCHEMA)).read_bytes(), SCHEMA)
    return f"\n## {_GUIDE}\n\n{usual.section(_GUIDE)}\n"
