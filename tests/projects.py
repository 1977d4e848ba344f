"""Small projects on disk, with or without git history."""

import os
import subprocess

import pytest


def write(project, files):
    """Write each path's text byte for byte. `None` deletes the file."""
    for path, text in files.items():
        file = project / path
        if text is None:
            file.unlink()
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())


def git(project, *arguments, date="2026-01-01"):
    """Run git untouched by the settings of whoever runs the tests."""
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    for role in ("AUTHOR", "COMMITTER"):
        environment[f"GIT_{role}_NAME"] = "Test"
        environment[f"GIT_{role}_EMAIL"] = "test@example.com"
        environment[f"GIT_{role}_DATE"] = f"{date}T12:00:00Z"
    command = ["git", "-c", "init.defaultBranch=main", *arguments]
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, check=False)
    if b"cannot spawn sh" in done.stderr:
        pytest.skip("git needs a POSIX shell for this, and none runs under Wine 8")
    done.check_returncode()
    return done.stdout.decode().strip()


def commit(project, subject, files=None, date="2026-01-01"):
    """Write the files, commit everything and return the commit's id."""
    if not (project / ".git").exists():
        git(project, "init")
    write(project, files or {})
    git(project, "add", "--all")
    git(project, "commit", "--allow-empty", "--message", subject, date=date)
    return git(project, "rev-parse", "HEAD")
