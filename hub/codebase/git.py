"""Runs git. Every git process that hub starts is started here.

No caller stages, commits or fetches. The only write is the setting of `hub install git`.
"""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

# Settings that would start another program, take a lock or change the output are turned off.
_GIT = (
    *("git", "--no-pager", "--no-optional-locks", "--literal-pathspecs"),
    *("-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "-c", "log.follow=false"),
    *("-c", "log.showRoot=true", "-c", "color.ui=false", "-c", "i18n.logOutputEncoding=UTF-8"),
)
# A partial clone would fetch what it lacks. An older git knows only the second way to stop that.
_ENVIRONMENT = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_TERMINAL_PROMPT": "0"}


def git(project: Path, *arguments: str) -> str | None:
    """What a git command prints, or None if it fails or there is no git."""
    output = _output(project, arguments)
    return None if output is None else output.decode("utf-8", "replace")


def refusal(project: Path, *arguments: str) -> str:
    """Why a git command fails, in git's own words and on one line. Empty if it works."""
    try:
        done = run_git(project, *arguments)
    except (OSError, ValueError) as error:
        return f"git could not be run: {error}"
    said = " ".join(done.stderr.decode("utf-8", "replace").split())
    said = said.removeprefix("fatal: ").removeprefix("error: ")
    return (said or f"it ended with code {done.returncode}.") if done.returncode else ""


def is_in_clone(folder: Path) -> bool:
    """Whether there is a repository around the folder, even one that git refuses to read."""
    return any(os.path.lexists(top / ".git") for top in (folder, *folder.parents))


def top_folder(folder: Path) -> Path | None:
    """The top of the working tree that holds the folder. None outside git."""
    top = git(folder, "rev-parse", "--show-toplevel")
    return Path(os.path.realpath(top.removesuffix("\n"))) if top else None


def read_blobs(project: Path, names: list[str]) -> dict[str, bytes]:
    """The contents of many objects in one call. Those that git lacks are left out."""
    blobs = zip(names, each_blob(project, names), strict=True)
    return {name: data for name, data in blobs if data is not None}


def each_blob(project: Path, names: Sequence[str]) -> Iterator[bytes | None]:
    """Yield the content of each object, or None if git lacks it. One is in memory at a time."""
    answered = 0
    with suppress(OSError):
        for data in _batch(project, names) if names else ():
            answered += 1
            yield data
        # In a partial clone, an older git stops at the first object that it may not fetch.
        rest = names[answered:]
        for data in _batch(project, _present(project, rest)) if rest else ():
            answered += 1
            yield data
    yield from [None] * (len(names) - answered)


def run_git(folder: Path, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[bytes]:
    """Run a git command, for a caller that needs its exit code. Raises OSError with no git."""
    return subprocess.run(
        [*_GIT, *arguments],
        cwd=folder,
        input=stdin.encode(errors="replace"),
        capture_output=True,
        env=os.environ | _ENVIRONMENT,
        check=False,
    )


def _batch(project: Path, names: Sequence[str]) -> Iterator[bytes | None]:
    import tempfile

    # The names come from a file, since two pipes could each wait for the other.
    with tempfile.TemporaryFile() as asked:
        asked.writelines(name.replace("\n", " ").encode(errors="replace") + b"\n" for name in names)
        asked.seek(0)
        with subprocess.Popen(
            [*_GIT, "cat-file", "--batch", "--buffer"],
            cwd=project,
            stdin=asked,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
        ) as process:
            assert process.stdout
            for header in process.stdout:
                size = header.split()[-1]
                yield process.stdout.read(int(size) + 1)[:-1] if size.isdigit() else None


def _present(project: Path, names: Sequence[str]) -> list[str]:
    """The names, with a blank for each id that the clone lacks."""
    asked = ("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)")
    ids = set((git(project, *asked) or "").split())
    return [name if ":" in name or name in ids else "" for name in names]


def _output(project: Path, arguments: tuple[str, ...]) -> bytes | None:
    try:
        done = run_git(project, *arguments)
    except (OSError, ValueError):
        return None
    return done.stdout if done.returncode == 0 else None
