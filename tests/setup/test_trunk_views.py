import shutil
from pathlib import Path

import pytest

from hub.setup.trunk_views import trunk_views_edit
from hub.store.access import settings_of
from hub.store.location import locate
from tests.files import replace_in
from tests.projects import commit, git

RELEASED = next((Path(__file__).parents[1] / "fixtures/format-1").rglob("SCHEMA.md"))


def switch(docs, is_on):
    (docs / "SCHEMA.md").write_bytes(trunk_views_edit(locate(docs), is_on=is_on).after)
    return settings_of(locate(docs))


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_an_older_hub_gets_the_guide_and_loses_it_again(docs, line_end):
    schema = Path(shutil.copy(RELEASED, docs))
    before = schema.read_bytes().replace(b"\n", line_end)
    schema.write_bytes(before)
    assert switch(docs, True).views == "trunk"
    assert switch(docs, True).trunk == ""
    assert schema.read_bytes().count(b"## On a branch" + line_end) == 1
    assert switch(docs, False).views == "everywhere"
    assert schema.read_bytes() == before


def test_a_trunk_with_an_unusual_name_is_written_down(project, docs):
    git(project, "init", "--initial-branch", "stable")
    commit(project, "Start")
    assert switch(docs, True).trunk == "stable"
    assert switch(docs, False).trunk == ""


def test_a_trunk_that_a_person_named_is_kept(project, docs):
    commit(project, "Start")
    replace_in(docs / "SCHEMA.md", "format: 1", "format: 1\ntrunk: release")
    switch(docs, True)
    assert switch(docs, False).trunk == "release"
