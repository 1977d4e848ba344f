"""Runs git. Every git process that hub starts is started here.

No caller stages, commits or fetches. The only write is the setting of `hub install git`.
"""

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
    output = _output(project, arguments)
    return None if output is None else output.decode("utf-8", "replace")


def read_blobs(project: Path, names: list[str]) -> dict[str, bytes]:
    """The contents of many objects in one call. Those that git lacks are left out."""
    if not names:
        return {}
    output = _output(project, ("cat-file", "--batch"), "\n".join(names) + "\n")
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


def run_git(folder: Path, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[bytes]:
    """Run a git command, for a caller that needs its exit code. Raises OSError with no git."""
    return subprocess.run(
        [*_GIT, *arguments],
        cwd=folder,
        input=stdin.encode(),
        capture_output=True,
        env=os.environ | {"GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0"},
        check=False,
    )


def _output(project: Path, arguments: tuple[str, ...], stdin: str = "") -> bytes | None:
    try:
        done = run_git(project, *arguments, stdin=stdin)
    except (OSError, ValueError):
        return None
    return done.stdout if done.returncode == 0 else None
