"""Folders that are links, or that cannot be read."""

import errno
import os
import shutil

import pytest

from tests.files import contents


def link(docs, folder, target):
    target.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(docs / folder, ignore_errors=True)
    (docs / folder).symlink_to(target)


@pytest.mark.parametrize("target", ["design", "docs/design"])
def test_a_folder_linked_from_the_project_works(project, docs, do, hub, target):
    link(docs, "wiki/features", project / target)
    (project / target / "loop").symlink_to(project / target)
    do("feature", title="Export", text="One")
    do("rename", page="export", name="save")
    assert [page.path for page in hub.pages(type="feature")] == ["wiki/features/save.md"]
    assert (project / target / "save.md").is_file()
    assert hub.lint().findings == []


@pytest.mark.parametrize("target", ["docs/wiki/notes", "docs", "."])
def test_a_link_that_would_show_pages_twice_is_refused(project, docs, run, target):
    link(docs, "wiki/features", project / target)
    assert "wiki/features is a symbolic link" in run("feature", "Export", code=2)


def test_a_linked_page_is_edited_but_never_removed(project, docs, do, run):
    page = docs / do("feature", title="Export").page.path
    page.symlink_to(page.rename(project / "export.md"))
    do("set", page="export", values={"tags": "csv"})
    before = contents(project)
    assert b"csv" in before["export.md"]
    assert "is a symbolic link" in run("rename", "export", "save", code=2)
    assert contents(project) == before


@pytest.mark.parametrize("command", ["list", "lint", "refresh"])
def test_a_folder_that_cannot_be_read_is_an_error(docs, do, run, monkeypatch, command):
    do("feature", title="Export")
    before, scandir, locked = contents(docs), os.scandir, (docs / "wiki/features").stat()

    # Permissions do not bind a test that runs as root.
    def refuse(folder):
        if os.path.samestat(os.stat(folder), locked):
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(folder)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        assert "folder wiki/features/: Permission denied" in run(command, code=2)
    assert contents(docs) == before
