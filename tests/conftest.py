import json

import pytest
from click.testing import CliRunner
from hypothesis import settings

from hub import Hub
from hub.cli.app import app
from hub.setup.init import init
from tests.systems import has_symlinks

settings.register_profile("quick", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _fixed_surroundings(monkeypatch):
    monkeypatch.setenv("HUB_TODAY", "2027-01-15")
    monkeypatch.setenv("HUB_MODEL", "off")
    monkeypatch.delenv("HUB_DIR", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def _skip_without_symlinks(monkeypatch):
    def skip(target, link, *_, **__):
        # pytest itself tries to link `…current` to each temporary folder.
        if not str(link).endswith("current"):
            pytest.skip("needs symbolic links")

    if not has_symlinks():
        monkeypatch.setattr("os.symlink", skip)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty project, which is also the working directory."""
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def docs(project):
    """The folder of a new hub in that project."""
    init(None, None)
    return project / "docs"


@pytest.fixture
def hub(docs):
    return Hub.open(docs)


@pytest.fixture
def do(hub):
    """`do("bug", text="…")` dispatches an event and returns its result."""
    return lambda trigger, **keys: hub.dispatch({"trigger": trigger, **keys})


@pytest.fixture
def run(project):
    """Runs the command line and checks its exit code. With --json it returns the parsed output."""

    def run(*arguments, input=None, code=0):
        result = CliRunner().invoke(app, arguments, input, catch_exceptions=False, prog_name="hub")
        assert result.exit_code == code, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run
