"""Looking into a project's folders without git."""

import os
import re
from pathlib import Path

_UNUSABLE = re.compile(r"^\.|[\x00-\x1f\ud800-\udfff]")  # Hidden, or not one line of text.


def subfolders(folder: Path) -> list[str]:
    """Their names, sorted. Hidden ones don't count, nor do links, which could lead anywhere."""
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    return sorted(name for name in names if not _UNUSABLE.search(name))
