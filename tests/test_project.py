"""What holds the project together: its layers, its public names and its manual."""

import ast
import re
import runpy
from pathlib import Path

import pytest

import hub
from hub.dispatch.registry import event_class, trigger_names

TOP = Path(__file__).parents[1]

# A part may import those on later lines.
LAYERS = [
    "__main__",
    "cli",
    "agents",
    "site",
    "exchange",
    "__init__",
    "api",
    "setup",
    "workspace",
    "context",
    "lint",
    "dispatch",
    "triggers",
    "pastes",
    "reconcile",
    "memory",
    "merging",
    "gitmerge",
    "changeset",
    "views",
    "search",
    "graph",
    "store",
    "openspec",
    "codebase",
    "text",
    "schema",
    "markdown",
    "common",
    "errors findings resources version",
]
DEPTH = {part: depth for depth, line in enumerate(LAYERS) for part in line.split()}


def imported_parts(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            modules = [f"{node.module}.{alias.name}" for alias in node.names]
        yield from (module.split(".")[1] for module in modules if module.startswith("hub."))


def test_imports_point_one_way():
    upward = {
        f"{file.relative_to(TOP)} imports {part}"
        for file in (TOP / "hub").rglob("*.py")
        for own in [file.relative_to(TOP / "hub").parts[0].removesuffix(".py")]
        for part in imported_parts(file)
        if part != own and DEPTH[part] <= DEPTH[own]
    }
    assert upward == set()


def test_every_event_is_public():
    assert dir(hub) == hub.__all__
    assert {event_class(name) for name in trigger_names()} <= {getattr(hub, n) for n in hub.__all__}


@pytest.mark.parametrize("name", ["commands.md", "rules.md"])
def test_generated_pages_are_current(project, name):
    page = runpy.run_path(str(TOP / "docs/generate.py"))["PAGES"][name]
    assert (TOP / "docs" / name).read_text("utf-8") == page(), "run `make docs`"


def test_the_manual_has_no_dead_link():
    for page in (TOP / "README.md", *(TOP / "docs").glob("*.md")):
        prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
        targets = re.findall(r"\]\((?!http)([^)#]+)", prose)
        assert [target for target in targets if not (page.parent / target).exists()] == [], page


def test_the_architecture_page_names_files_that_exist():
    named = re.findall(r"`([\w./-]+(?:\.py|/))`", (TOP / "docs/architecture.md").read_text("utf-8"))
    folders = [TOP / "hub", TOP / "tests", TOP / "benchmarks"]
    paths = [path.as_posix() for folder in folders for path in folder.rglob("*")]
    paths += [path.as_posix() for path in TOP.iterdir()]
    only_in_a_wheel_or_a_pattern = re.compile("_data|NAME|TYPE")
    assert [
        name
        for name in named
        if not only_in_a_wheel_or_a_pattern.search(name)
        and not any(path.endswith(f"/{name.strip('/')}") for path in paths)
    ] == []
