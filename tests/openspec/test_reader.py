import json

import pytest

from hub.errors import NotFoundError
from hub.openspec.grammar import Delta, Tasks, count_tasks, parse_delta
from hub.openspec.reader import OpenSpec
from hub.openspec.titles import title_for
from tests.projects import write
from tests.public_data import public_data

ADDED = "## ADDED Requirements\n### Requirement: One\n"


def test_specs_agree_with_openspec_on_real_repositories():
    for truth in public_data("openspec").glob("*/expected.json"):
        openspec = OpenSpec(truth.parent, "openspec")
        specs = {name: list(openspec.spec(name).requirements) for name in openspec.capabilities}
        assert specs == json.loads(truth.read_bytes())["specs"]


def test_delta_grammar():
    delta = parse_delta(
        "## added REQUIREMENTS\n###Requirement: C#\n# Title\n### requirement: Closed ##\n"
        "````\n```\n### Requirement: Fenced\n````\n## Notes\n### Requirement: Orphan\n"
        "## REMOVED Requirements\n* `### Requirement: Old`\n- Plain\n"
        "## RENAMED Requirements\nFROM: ### Requirement: Lost\n- FROM: `### Requirement: A`\n"
        "- TO: `### Requirement: B`\n- TO: `### Requirement: Unpaired`\n"
    )
    assert delta == Delta(added=("C#", "Closed"), removed=("Old",), renamed=(("A", "B"),))
    assert delta.applied_to(["Old", "A", "C#"]) == ("B", "C#", "Closed")


def test_task_grammar():
    text = "- [x] a\n  1) [ X ] b\n+ [~] c\n-[] d\n- [WIP] no\n- [x](link)\n> - [ ] quoted"
    assert count_tasks(text) == Tasks(done=2, total=4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_reads_files_as_windows_saves_them(tmp_path, encoding):
    spec = "openspec/changes/c/specs/a/b/spec.md"
    write(tmp_path, {spec: ""})
    (tmp_path / spec).write_bytes(
        ADDED.replace("One", "Café").replace("\n", "\r\n").encode(encoding)
    )
    assert OpenSpec(tmp_path, "openspec").find("c").deltas == {"a/b": Delta(added=("Café",))}


def test_a_custom_schema_names_the_task_files(tmp_path):
    write(
        tmp_path / "openspec",
        {
            "config.yml": "schema: mine",
            "schemas/mine/schema.yaml": "artifacts: [{id: tasks, generates: 'steps/*.md'}]",
            "changes/custom/steps/a.md": "- [x] a",
            "changes/custom/steps/b.md": "- [ ] b",
            "changes/custom/tasks.md": "- [ ] ignored",
            "changes/unknown/.openspec.yaml": "schema: theirs",
            "changes/unknown/steps/a.md": "- [ ] ignored",
            "changes/unknown/tasks.md": "- [x] a",
        },
    )
    assert [c.tasks for c in OpenSpec(tmp_path, "openspec").changes()] == [Tasks(1, 2), Tasks(1, 1)]


def test_finds_a_change_by_id_or_folder(tmp_path):
    folders = ["archive/2026-01-01-export", "archive/2026-02-01-export", "search"]
    write(tmp_path, {f"openspec/changes/{folder}/tasks.md": "" for folder in folders})
    openspec = OpenSpec(tmp_path, "openspec")
    assert openspec.find("export").date == "2026-02-01"
    assert openspec.find("openspec/changes/archive/2026-01-01-export/").date == "2026-01-01"
    with pytest.raises(NotFoundError, match="Did you mean search"):
        openspec.find("serch")


def test_an_unreadable_change_carries_its_problem(tmp_path):
    project = tmp_path / "project"
    write(tmp_path, {"outside.md": "private"})
    write(project / "openspec/changes", {"binary/tasks.md": "\0", "linked/tasks.md": ""})
    (project / "openspec/changes/linked/design.md").symlink_to(tmp_path / "outside.md")
    binary, linked = OpenSpec(project, "openspec").changes()
    assert "binary/tasks.md is binary" in binary.problem
    assert "outside the project" in linked.problem


def test_a_constant_in_a_spec_does_not_spell_its_title():
    text = "The CLI reads `RUNNER_HOST_SOCKET` and HOST_NAME."
    assert title_for("cli-host-runner", text) == "CLI host runner"


@pytest.mark.parametrize("home", ["openspec", "data/openspec", "elsewhere"])
def test_tasks_in_several_files_count_wherever_the_schema_is(tmp_path, monkeypatch, home):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    pattern = "'{back,front}/tasks.md'"
    schema = f"artifacts: [{{id: work, generates: {pattern}}}]\napply: {{tracks: {pattern}}}"
    files = {"back/tasks.md": "- [x] a", "front/tasks.md": "- [ ] b", "old/tasks.md": "- [ ] c"}
    write(tmp_path / "openspec/changes/split", files | {".openspec.yaml": "schema: two"})
    write(tmp_path / home, {"schemas/two/schema.yaml": schema})
    (found,) = OpenSpec(tmp_path, "openspec").changes()
    assert found.tasks == Tasks(1, 3 if home == "elsewhere" else 2)
