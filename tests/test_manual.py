"""The manual's examples work."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from hub.cli.app import app
from tests.projects import git

TOP = Path(__file__).parents[1]
PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted((TOP / "docs").glob("*.md")))]
# These tell a story from an empty project. The others' examples need a project of their own.
SELF_CONTAINED = ["README.md", "docs/concepts.md", "docs/scripting.md", "docs/guarantees.md"]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (TOP / page).read_text("utf-8"))


@pytest.mark.parametrize("page", SELF_CONTAINED)
def test_the_examples_run(project, run, page):
    git(project, "init")
    if page != "README.md":
        run("init")
    script = "".join(block for block in blocks(page, "sh") if block.startswith("hub "))
    assert script
    launcher = f'hub() {{ {shlex.quote(sys.executable)} -m hub "$@"; }}\n'
    environment = os.environ | {"PYTHONPATH": str(TOP)}
    subprocess.run(["sh", "-ec", launcher + script], env=environment, check=True)
    for code in blocks(page, "python"):
        exec(code, {})


def test_every_command_shown_exists_and_has_those_flags(project):
    shown = [
        (page, shlex.split(re.split(r" [<>|]", line)[0], comments=True))
        for page in PAGES
        for block in blocks(page, "(?:sh|console)")
        for line in re.findall(r"(?m)^(?:\$ )?(hub .*)", block.replace("\\\n", ""))
    ]
    assert len(shown) > 80
    for page, words in shown:
        name, *arguments = words[3:] if words[1] == "-C" else words[1:]
        command = app.get_command(click.Context(app), name)
        assert command, (page, words)
        assert command.make_parser(click.Context(command)).parse_args(arguments)[1] == []
