"""Which files hold a change's tasks. That depends on the change's schema."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hub.codebase.anchors import Anchor
from hub.codebase.file_kinds import subfolders

_DEFAULT_SCHEMA = "spec-driven"
_DEFAULT_FILE = "tasks.md"


class TaskFiles:
    """`read` returns the text of a file of the project, whose OpenSpec folder is `root`."""

    def __init__(self, project: Path, root: str, read: Callable[[str], str]) -> None:
        self._project, self._root, self._read = project, root, read
        self._parse = functools.cache(_parse_yaml)

    def of(self, folder: str) -> list[str]:
        """The files that the change's schema tracks, else `tasks.md`."""
        if pattern := self._pattern(folder):
            # With the folder in front, `*.md` does not apply at every depth.
            tracked = Anchor.parse(f"{folder}/{pattern}")
            files = (file for file in (self._project / folder).rglob("*") if file.is_file())
            paths = (file.relative_to(self._project).as_posix() for file in files)
            if found := sorted(filter(tracked.covers, paths)):
                return found
        return [f"{folder}/{_DEFAULT_FILE}"]

    def _pattern(self, folder: str) -> str:
        has_default = (self._project / folder / _DEFAULT_FILE).is_file()
        if has_default and not (self._own_schemas or self._user_schemas):
            return ""  # Most projects need no YAML read.
        places = (
            f"{folder}/.openspec.yaml",
            *(f"{self._root}/config.{e}" for e in ("yaml", "yml")),
        )
        named = (self._parse(self._read(place)).get("schema") for place in places)
        name = next(filter(None, named), _DEFAULT_SCHEMA)
        if name in self._own_schemas:
            return _tracked(self._parse(self._read(f"{self._root}/schemas/{name}/schema.yaml")))
        if name in self._user_schemas:
            return _tracked(self._parse(_read_user_schema(name)))
        # The schema is on someone else's machine. Open tasks must still hold a feature back.
        return "" if has_default or name == _DEFAULT_SCHEMA else f"**/{_DEFAULT_FILE}"

    @functools.cached_property
    def _own_schemas(self) -> list[str]:
        return subfolders(self._project / self._root / "schemas")

    @functools.cached_property
    def _user_schemas(self) -> list[str]:
        return subfolders(_user_folder())


def _user_folder() -> Path:
    usual = os.environ.get("LOCALAPPDATA") if os.name == "nt" else None
    data = os.environ.get("XDG_DATA_HOME") or usual or os.path.expanduser("~/.local/share")
    return Path(data, "openspec", "schemas")


def _read_user_schema(name: str) -> str:
    try:
        return (_user_folder() / name / "schema.yaml").read_text("utf-8-sig", "replace")
    except OSError:
        return ""


def _parse_yaml(text: str) -> dict[str, Any]:
    """Like OpenSpec, fall back to the defaults when a settings file is broken."""
    if not text:
        return {}
    import yaml

    try:
        data = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def _tracked(schema: dict[str, Any]) -> str:
    apply, artifacts = schema.get("apply"), schema.get("artifacts")
    tracks = apply.get("tracks") if isinstance(apply, dict) else None
    named = isinstance(tracks, str) and tracks not in ("", "null", "~")
    key, wanted = ("generates", tracks) if named else ("id", "tasks")
    for artifact in artifacts if isinstance(artifacts, list) else []:
        if isinstance(artifact, dict) and artifact.get(key) == wanted:
            pattern = artifact.get("generates")
            return pattern if isinstance(pattern, str) else ""
    return ""
