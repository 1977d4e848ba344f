import pytest

from tests.projects import commit


@pytest.fixture
def repo(project, docs):
    """A project with a hub, an empty OpenSpec folder and a first commit."""
    files = {"openspec/config.yaml": "schema: spec-driven\n", "src/main.py": "", "src/other.py": ""}
    commit(project, "Start", files)
    return project


@pytest.fixture
def meta(hub):
    """A page's frontmatter, by the page's name."""
    return lambda name: next(page.meta for page in hub.pages() if page.name == name)


@pytest.fixture
def findings(run):
    """The paths and targets that one lint rule reports."""
    return lambda rule: [
        (finding["path"], finding["target"])
        for finding in run("lint", "--json")["findings"]
        if finding["rule"] == rule
    ]
