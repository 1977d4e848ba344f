import json

import pytest

from tests.files import contents
from tests.projects import write
from tests.public_data import public_data

CORPORA = [
    "llm-wiki/Alino+agent9",
    "llm-wiki/Pratiyush+llm-wiki",
    "llm-wiki/Ferraz2000+hipocampo-memory",
    "vault/obsidian-tasks-group+obsidian-tasks",
]
DOORS = ("index.md", "log.md", "readme.md", "schema.md")
VAULT = {
    "target.md": "---\naliases: [Goal]\n---\n# Target\n\n## Part: one\n\nText ^b1\n",
    "a/dup.md": "",
    "b/dup.md": "",
    "cafe\u0301.md": "",
    "files/chart.png": "",
}


@pytest.mark.parametrize("corpus", CORPORA)
def test_real_wikis_give_the_expected_broken_links_and_orphans(run, corpus):
    folder = public_data("wild") / corpus
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    for vault in [expected, *(v for v in expected.values() if isinstance(v, dict) and "root" in v)]:
        report = run("lint", str(folder / vault["root"]), "--json")
        broken = {f["target"] for f in report["findings"] if f["rule"] == "broken-link"}
        orphans = {f["path"] for f in report["findings"] if f["rule"] == "orphan"}
        unlinked = vault["orphans_counting_markdown_links"]
        assert report["checked"] == vault["pages"]
        assert broken == {*vault["broken"], *vault["attachments_not_copied"]}
        assert orphans == {p for p in unlinked if p.rpartition("/")[2].lower() not in DOORS}


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("[[gone]]", "broken-link"),
        ('---\nsee: "[[gone]]"\n---\n', "broken-link"),
        ("![[gone.png]]", "broken-link"),
        ("[[c/dup]]", "broken-link"),
        ("[gone](gone.md)", "missing-file"),
        ("[[target#Nope]]", "broken-anchor"),
        ("[[target#^nope]]", "broken-anchor"),
        ("[[#Nope]]", "broken-anchor"),
        ("[x](target.md#nope)", "broken-anchor"),
        ("[[dup]]", "ambiguous-link"),
        ("---\ntags: [a\n---\n", "unreadable"),
        ("[[target#Part one]] [[Target#Target#Part: one]]", None),
        (
            "[[target#^b1]] [x](target.md#part-one)",
            None,
        ),
        ("[[TARGET.md]] [[goal]] [[Café]] [[a/dup]] [[./b/dup]] ![[chart.png|300]]", None),
        ("| a |\n| - |\n| [[target\\|cell]] |", None),
        ("`[[gone]]`\n\n```\n[[:space:]]\n```", None),
        ("[code](../src/x.py) [site](/guide/) [web](https://x.test/gone.md)", None),
        ("---\nfeatures: [fast, small]\nlint_ignore: [broken-link]\n---\n[[gone]]", None),
    ],
)
def test_each_kind_of_link(project, run, text, rule):
    write(project, VAULT | {"index.md": text})
    before = contents(project)
    report = run("lint", ".", "--json", code=int(rule == "unreadable"))
    assert [f["rule"] for f in report["findings"] if f["path"] == "index.md"] == [rule] * bool(rule)
    assert contents(project) == before
    assert not (project / ".hub").exists()


def test_wanted_pages_are_ranked_by_demand_with_a_suggestion(project, run):
    write(
        project,
        {"index.md": "[[a]] [[export]] [[exprot]] [[zebra]]", "a.md": "[[zebra]]", "export.md": ""},
    )
    findings = run("lint", ".", "--json")["findings"]
    assert [f["target"] for f in findings] == ["zebra", "zebra", "exprot"]
    assert findings[2]["fix"] == "Did you mean [[export]]?"


def test_orphans_and_islands(project, run):
    pages = {
        "README.md": "[a](a.md) [[b]]",
        "a.md": "",
        "b.md": "",
        "log.md": "",
        "self.md": "[[self]]",
    }
    write(project, pages | {"x.md": "[[y]]", "y.md": "[[x]]"})
    found = [(f["rule"], f["path"]) for f in run("lint", ".", "--json")["findings"]]
    assert found == [("island", "x.md"), ("orphan", "self.md")]


def test_exit_codes_and_formats(project, run):
    assert "Checked 0 pages" in run("lint", ".", code=3)
    write(project, {"a, b/index.md": "".join(f"[[gone {n}%]]\n" for n in range(20))})
    text = run("lint", ".")
    assert "12 more" in text
    assert text.endswith("Checked 1 page: 20 warnings.\n")
    assert run("lint", ".", "--limit", "all", "--strict", code=1).count("does not exist") == 20
    annotation = "::warning file=a%2C b/index.md,line=1,title=broken-link::[[gone 0%25]] does not"
    assert run("lint", ".", "--format", "github").startswith(annotation)
    assert "nothing is written" in run("lint", ".", "--fix", code=2)
    assert "does not exist" in run("lint", "nowhere", code=2)
