"""Where a project keeps its `openspec/` folder, and the change folders in it."""

import os
from pathlib import Path

_DEEPEST = 2  # Folders above the root, as in `apps/web/openspec`.
_SIGNS = ("changes", "specs", "config.yaml", "config.yml", "project.md")
_ELSEWHERE = {"node_modules", "vendor", "venv", "test", "tests", "fixtures", "examples"}


def find_root(project: Path) -> str | None:
    """The project-relative path of the shallowest `openspec` folder, if there is one."""
    level = [""]
    for _ in range(_DEEPEST + 1):
        for parent in level:
            root = project / parent / "openspec"
            if not os.path.islink(root) and any(os.path.exists(root / sign) for sign in _SIGNS):
                return f"{parent}openspec"
        level = [
            f"{parent}{name}/"
            for parent in level
            for name in subfolders(project / parent)
            if name not in _ELSEWHERE
        ]
    return None


def subfolders(folder: Path) -> list[str]:
    """The sorted names of the folders in a folder. Hidden ones and links don't count."""
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    return sorted(name for name in names if not name.startswith("."))
