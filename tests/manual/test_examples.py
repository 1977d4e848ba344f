"""Every example in the manual is run, and prints what the manual shows."""

import click
import pytest

from hub.cli.app import app
from hub.resources import modules_in
from tests.manual import stages
from tests.manual.reader import TOP, begins_with, blocks, type_in
from tests.systems import needs_sh

# `.ci/run` installs the package, from a wheel and from a git URL.
INSTALLING = "pipx install"


def examples(page):
    return [
        (language, text)
        for language, text in blocks(page)
        if language in ("sh", "console", "python") and not text.startswith(INSTALLING)
    ]


PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted((TOP / "docs").glob("*.md")))]


@needs_sh
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)])
def test_a_page_from_top_to_bottom(project, page):
    stages.STAGES.get(page, stages.product)(project)
    for language, text in examples(page):
        if language == "sh":
            type_in(text, home=project.parent)
        elif language == "console":
            command, _, shown = text.removeprefix("$ ").partition("\n")
            printed = type_in(command, home=project.parent)
            assert begins_with(printed, shown), printed
        else:
            exec(text, {})


@needs_sh
@pytest.mark.parametrize(
    "name", sorted({*modules_in("hub.cli.commands"), *modules_in("hub.triggers")})
)
def test_the_example_of_each_command(project, name):
    stages.for_commands(project)
    type_in(app.get_command(click.Context(app), name).example, home=project.parent)


def test_shown_output_is_really_compared():
    shown = "One [[…]]\nTwo\n"
    assert begins_with("One [[a-1]]\nTwo\nThree\n", shown)
    assert not begins_with("One [[a-1]]\nToo\n", shown)
    assert not begins_with("One [[\n]]\nTwo\n", shown)
