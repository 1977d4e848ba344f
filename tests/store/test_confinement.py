"""Nothing in a hub makes it read or write outside the project, and its limits are kept."""

import pytest

from hub import HubError, InputError
from tests.files import by_hand, contents
from tests.systems import WINDOWS


@pytest.fixture
def outside(tmp_path):
    folder = tmp_path / "outside"
    by_hand(folder, "private.md", "feature", "planned", "Private words.")
    before = contents(folder)
    yield folder
    assert contents(folder) == before


@pytest.mark.parametrize(
    "link", ["wiki/features", "raw/bugs", "lists", "wiki/log.md", "index.md", ".hub"]
)
def test_a_symlink_leads_no_write_outside(docs, do, outside, link):
    place = docs / link
    if place.exists():
        place.rmdir() if place.is_dir() else place.unlink()
    place.symlink_to(outside / "private.md" if link.endswith(".md") else outside)
    with pytest.raises(HubError, match="outside the project"):
        [do("feature", title="Export"), do("bug", text="It hangs.")]


def test_a_symlinked_page_or_raw_path_is_not_read(docs, hub, run, outside):
    (docs / "wiki/features/private.md").symlink_to(outside / "private.md")
    by_hand(
        docs, "wiki/bugs/b.md", "bug", "open", raw="../../outside/private.md", raw_seal="sha256:0"
    )
    assert [page.name for page in hub.pages()] == ["b", "architecture"]
    assert "outside the project" in run("reseal", "b", "--why", "x", code=2)


def test_a_pointer_cannot_lead_outside(project, run, outside):
    (project / ".hub-path").write_text("../outside\n")
    assert "outside the project" in run("feature", "Export", code=2)


def test_a_paste_or_a_page_past_ten_megabytes_is_refused(docs, do, hub):
    with pytest.raises(InputError, match="10 MB"):
        do("feedback", text="x" * (10 * 1024 * 1024 + 1))
    with (docs / "wiki/notes/huge.md").open("wb") as file:
        # Elsewhere such a file takes no room, but Windows writes every byte.
        file.truncate(11 * 1024**2 if WINDOWS else 50 * 1024**3)
    (finding,) = [finding for finding in hub.lint().findings if finding.level == "error"]
    assert "10 MB" in finding.message
