"""Finds a hub on disk, and checks that every path into it stays inside the project."""

import os
from dataclasses import dataclass
from pathlib import Path

from hub.errors import NotFoundError, StorageError

SCHEMA = "SCHEMA.md"
POINTER = ".hub-path"
PRIVATE = ".hub"


@dataclass(frozen=True)
class Location:
    root: Path  # the hub's folder
    project: Path  # the folder of the product that it describes

    @property
    def folder(self) -> str:
        """The hub's folder, from the top of the project."""
        return self.root.relative_to(self.project).as_posix()

    def path(self, relative: str) -> Path:
        """Returns a file's full path. It raises on `..`, or a symlink out of the project."""
        return Path(self._checked(relative))

    def read(self, relative: str, most: int = -1) -> bytes | None:
        """The file's bytes, or None if there is no such file."""
        try:
            with open(self._checked(relative), "rb", buffering=0) as file:
                # Asking for more than there is would allocate all of it.
                is_over = 0 <= most < os.fstat(file.fileno()).st_size
                return file.read(most) if is_over else file.readall()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise StorageError(f"Cannot read {relative}: {error.strerror}.") from error

    def private(self, name: str) -> Path:
        """Returns a path in `.hub/`. If needed, it makes that folder, with a `.gitignore`."""
        ignore = self.path(f"{PRIVATE}/.gitignore")
        if not ignore.exists():
            ignore.parent.mkdir(exist_ok=True)
            ignore.write_bytes(b"*\n")
        return self.path(f"{PRIVATE}/{name}")

    def _checked(self, relative: str) -> str:
        path, parts = str(self.root), relative.split("/")
        # The root is a real path, so only a link below it, or an odd name, needs resolving.
        is_plain = os.name == "posix" and "" not in parts
        for part in parts:
            path = f"{path}/{part}"
            is_plain = is_plain and not os.path.islink(path)
        if "\0" not in relative and ".." not in parts:
            if is_plain:
                return path
            if Path(target := os.path.realpath(self.root / relative)).is_relative_to(self.project):
                return target
        raise StorageError(f"{relative} leads outside the project. Make it a plain file.")


def starting_folder(start: str | os.PathLike[str] | None) -> Path:
    """Returns `start` if given, else HUB_DIR, else the working directory."""
    return Path(os.path.realpath(os.path.expanduser(start or os.environ.get("HUB_DIR") or ".")))


def locate(start: str | os.PathLike[str] | None = None) -> Location:
    folder = starting_folder(start)
    if not folder.exists():
        raise NotFoundError(f"{folder} does not exist. Name a folder that has a hub.")
    if found := find_hub(folder):
        return found
    raise NotFoundError(f"There is no hub in {folder} or above it. Run `hub init` to make one.")


def find_hub(folder: Path) -> Location | None:
    """The nearest hub at or above a folder."""
    enclosing = None  # a hub that contains `folder`; a project further up may still point to it
    for project in (folder, *folder.parents):
        root = _root_in(project)
        if root and enclosing in (None, root):
            return Location(root, project)
        if enclosing is None and (project / "wiki").is_dir() and is_hub(project):
            enclosing = project
    return Location(enclosing, enclosing.parent) if enclosing else None


def is_hub(folder: Path) -> bool:
    """Whether the folder has both logs, or a SCHEMA.md with hub's markers (not a database's)."""
    try:
        text = (folder / SCHEMA).read_bytes().replace(b"\0", b"")
    except OSError:
        return _has_layers(folder)
    return b"<!-- hub:" in text or _has_layers(folder)


def _has_layers(folder: Path) -> bool:
    return all((folder / layer / "log.md").is_file() for layer in ("wiki", "brain"))


def _root_in(project: Path) -> Path | None:
    pointer = project / POINTER
    if os.path.isfile(pointer):
        named = pointer.read_bytes().decode("utf-8-sig", "replace").strip().replace("\\", "/")
        root = Path(os.path.realpath(project / named.replace("\0", "")))
        if not root.is_relative_to(project):
            raise NotFoundError(f"{pointer} points outside the project. Name a folder inside it.")
        return root
    root = Path(os.path.realpath(project / "docs"))
    return root if root.is_relative_to(project) and is_hub(root) else None
