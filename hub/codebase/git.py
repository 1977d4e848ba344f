"""The one place that runs git. It only reads."""

import os
import subprocess
from pathlib import Path

# Settings that would start another program, take a lock or change the output are turned off.
_GIT = (
    *("git", "--no-pager", "--no-optional-locks", "--literal-pathspecs"),
    *("-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "-c", "log.follow=false"),
    *("-c", "log.showRoot=true", "-c", "color.ui=false", "-c", "i18n.logOutputEncoding=UTF-8"),
)


def git(project: Path, *arguments: str) -> str | None:
    """What a git command prints, or None if it fails or there is no git."""
    output = _run(project, arguments)
    return None if output is None else output.decode("utf-8", "replace")


def read_blobs(project: Path, names: list[str]) -> dict[str, bytes]:
    """The contents of many objects in one call. Those that git lacks are left out."""
    if not names:
        return {}
    output = _run(project, ("cat-file", "--batch"), "\n".join(names) + "\n")
    if not output:
        return {}
    blobs, at = {}, 0
    for name in names:
        end = output.index(b"\n", at)
        size = output[at:end].rpartition(b" ")[2]
        at = end + 1
        if size.isdigit():
            blobs[name] = output[at : at + int(size)]
            at += int(size) + 1
    return blobs


def _run(project: Path, arguments: tuple[str, ...], given: str = "") -> bytes | None:
    try:
        done = subprocess.run(
            [*_GIT, *arguments],
            cwd=project,
            input=given.encode(),
            capture_output=True,
            env=os.environ | {"GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0"},
            check=False,
        )
    except (OSError, ValueError):
        return None
    return done.stdout if done.returncode == 0 else None
