"""The caches, the workers and `--links` change how much work lint does, and never its findings."""

import multiprocessing
import random
import shutil
from collections import Counter
from concurrent import futures

import pytest

from hub import Hub
from hub.lint import file_cache, workers
from hub.lint.engine import lint_hub
from hub.lint.links_only import lint_links
from hub.lint.rule import all_rules
from hub.store.location import locate
from tests.files import by_hand, contents, replace_in
from tests.lint.test_rules import EXPORT, FAULTS, NOTE, add, clean, note  # noqa: F401
from tests.projects import write

LINK_RULES = {rule.id for rule in all_rules() if rule.needs_only_links}
LINES = [
    "[[export#Nope]] [[export#What it should do]] [[n#Part]]",
    "## Part",
    "[[exprot]] [[r]] [[twin]]",
    "![chart](chart.png) [it](../features/export.md)",
    "We store everything in PostgreSQL.",
    "The data lives in MongoDB.",
    "It broke yesterday.",
]

pytestmark = pytest.mark.usefixtures("clean")


def cold(project, tmp_path):
    copy = tmp_path / "cold" / project.name
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(project, copy, ignore=shutil.ignore_patterns(".hub"))
    return Hub.open(copy).lint()


def change_something(docs, rng, do, monkeypatch):
    pages = sorted([*docs.glob("wiki/*/*.md"), *docs.glob("brain/*/*.md")])
    file = rng.choice(pages)
    match rng.choice(
        ["plant"] * 4 + ["line"] * 3 + ["shift", "twin", "file", "day", "refresh", "cut"]
    ):
        case "plant":
            # An earlier change may have removed what this fault is planted in.
            try:
                rng.choice(FAULTS)[2](docs)
            except (AssertionError, FileNotFoundError, StopIteration):
                note()(docs)
        case "line":
            add(file, rng.choice(LINES))(docs)
        case "shift":
            file.write_bytes(file.read_bytes().replace(b"\n---\n", b"\n---\n\nAbove.\n", 1))
        case "twin":
            rng.choice(pages).with_name("twin.md").write_bytes(file.read_bytes())
        case "file":
            write(docs, {rng.choice(["wiki/notes/chart.png", "lists/export.bugs.md"]): "x"})
        case "day":
            monkeypatch.setenv("HUB_TODAY", rng.choice(["2027-01-15", "2027-09-01"]))
        case "refresh":
            do("refresh")
        case "cut":
            file.unlink()


@pytest.mark.parametrize("seed", range(4))
def test_cached_cold_and_links_agree_after_random_edits(
    project, docs, hub, do, tmp_path, monkeypatch, seed
):
    rng, seen = random.Random(seed), set()
    for _ in range(30):
        change_something(docs, rng, do, monkeypatch)
        if rng.random() < 0.3:
            hub.pages()  # Another command updates the catalog first.
        report = hub.lint()
        assert report == cold(project, tmp_path)
        links = lint_links(locate(docs))
        assert links.checked == report.checked
        assert links.findings == [f for f in report.findings if f.rule in LINK_RULES]
        assert not [f for f in report.findings if "could not finish" in f.message]
        seen |= {finding.rule for finding in report.findings}
    assert len(seen) >= 8


@pytest.fixture
def runs(monkeypatch):
    """Counts the calls of each rule's checks."""
    counts = Counter()

    def counted(key, check):
        return lambda given: counts.update([key]) or check(given)

    for rule in all_rules():
        for kind in ("on_page", "on_hub", "on_project"):
            if check := getattr(rule, kind):
                monkeypatch.setattr(rule, kind, counted((rule.id, kind), check))
    return counts


def test_an_edit_reruns_only_the_checks_that_it_bears_on(docs, hub, runs):
    note("[[export]]")(docs)
    hub.lint()
    runs.clear()
    replace_in(docs / NOTE, "\n---\n", "\n---\n\nA new first line.\n")
    hub.lint()
    assert runs["secret", "on_page"] == 1
    assert runs["broken-link", "on_hub"] == runs["stale", "on_hub"] == 0
    add(NOTE, "[[gone]]")(docs)
    assert "broken-link" in {finding.rule for finding in hub.lint().findings}
    assert (runs["broken-link", "on_hub"], runs["stale", "on_hub"]) == (1, 0)


def test_a_cold_lint_reads_each_page_once_for_the_catalog_and_the_rules(docs, hub, monkeypatch):
    shutil.rmtree(docs / ".hub")
    reads, read = Counter(), file_cache.read_scanned
    for module in ("hub.lint.file_cache", "hub.store.catalog"):
        monkeypatch.setattr(
            f"{module}.read_scanned", lambda at, p, *n: reads.update([p]) or read(at, p, *n)
        )
    hub.lint()
    assert (reads[EXPORT], max(reads.values())) == (1, 1)


def test_an_ignored_rule_does_not_run(docs, hub, runs):
    replace_in(docs / "SCHEMA.md", "format: 1", "format: 1\nlint_ignore: [secret, broken-link]")
    hub.lint()
    ran = {id for id, _ in runs}
    assert "orphan" in ran
    assert ran.isdisjoint({"secret", "broken-link"})


def test_links_needs_no_catalog_and_writes_nothing(project, docs, run):
    note("[[gone]] [it](../features/export.md)", review_by="2027-01-01")(docs)
    shutil.rmtree(docs / ".hub")
    before = contents(project)
    findings = run("lint", "--links", "--json")["findings"]
    assert [finding["rule"] for finding in findings] == ["broken-link", "relative-link"]
    assert contents(project) == before
    assert not (docs / ".hub").exists()
    assert run("lint", "docs/brain", "--links", "--json")["findings"] == []
    fixed = run("lint", "--links", "--fix", "--json")
    assert [finding["rule"] for finding in fixed["findings"]] == ["broken-link"]
    assert "Drop --links" in run("lint", "--links", "--memory", code=2)


@pytest.fixture
def large(docs, monkeypatch):
    """A hub with no cache, which is large enough for workers."""
    for number in range(12):
        by_hand(docs, f"wiki/notes/n{number}.md", "note", "current", LINES[number % len(LINES)])
    shutil.rmtree(docs / ".hub")
    monkeypatch.setattr(workers, "FEWEST_FILES", 1)
    monkeypatch.setattr(workers, "_FILES_A_BATCH", 4)
    return locate(docs)


def test_spawned_workers_give_the_same_findings(large, project, tmp_path, monkeypatch):
    batches = []

    class Spawning(futures.ProcessPoolExecutor):
        def __init__(self, *arguments, **keys):
            super().__init__(*arguments, mp_context=multiprocessing.get_context("spawn"), **keys)

        def map(self, *arguments):
            return (batches.append(batch) or batch for batch in super().map(*arguments))

    monkeypatch.setattr(futures, "ProcessPoolExecutor", Spawning)
    expected = cold(project, tmp_path), lint_links(large)
    assert batches == []  # The library starts no process.
    assert (lint_hub(large, workers=2), lint_links(large, workers=2)) == expected
    assert len(batches) >= 8


@pytest.mark.parametrize("error", [PermissionError, futures.BrokenExecutor])
def test_lint_goes_on_alone_when_the_workers_fail(large, project, tmp_path, monkeypatch, error):
    class Failing(futures.ThreadPoolExecutor):
        def map(self, work, batches):
            yield work(batches[0])
            raise error

    monkeypatch.setattr(futures, "ProcessPoolExecutor", Failing)
    assert lint_hub(large, workers=2) == cold(project, tmp_path)


def test_links_cross_a_workspace_without_any_catalog(tmp_path, run):
    top = tmp_path / "all"
    for name in ("api", "web"):
        (top / name / ".git").mkdir(parents=True)
        run("-C", str(top / name), "init")
    run("-C", str(top), "init", "--workspace")
    by_hand(top / "api/docs", "wiki/notes/cache.md", "note", "current", aliases=["store"])
    body = "[[api:cache]] [[api:store]] [[api:cahce]] [[apy:x]]"
    by_hand(top / "web/docs", NOTE, "note", "current", body, kind="user")
    full = run("-C", str(top), "lint", "--json")["findings"]
    for folder in list(top.rglob(".hub")):
        shutil.rmtree(folder)
    links = run("-C", str(top), "lint", "--links", "--json")["findings"]
    assert links == [finding for finding in full if finding["rule"] in LINK_RULES]
    assert [f["target"] for f in links if f["rule"] == "broken-link"] == ["api:cahce", "apy:x"]
    assert list(top.rglob(".hub")) == []
