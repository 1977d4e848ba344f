"""Windows refuses to replace or remove a file while any program has it open."""

import os
import threading

import pytest

from hub import StorageError
from hub.store import edits
from tests.files import contents


def refuse(monkeypatch, times, name="export.md", winerror=32):
    """Makes `os.replace` fail that often for one file. Returns the pauses that hub takes."""
    replace, pauses = os.replace, []

    def refusing(source, target):
        if target.name == name and len(pauses) < times:
            error = PermissionError(13, "Access is denied")
            error.winerror = winerror
            raise error
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr(edits.time, "sleep", pauses.append)
    return pauses


def test_a_write_waits_for_a_short_read(docs, do, monkeypatch):
    page = docs / do("feature", title="Export").page.path
    refuse(monkeypatch, times=3)
    do("edit", page="export", section="Notes", text="It writes CSV.")
    assert b"It writes CSV." in page.read_bytes()


def test_a_file_that_stays_open_is_named_and_nothing_changes(docs, do, monkeypatch):
    do("feature", title="Export")
    before, pauses = contents(docs), refuse(monkeypatch, times=1000)
    with pytest.raises(StorageError, match=r"export\.md: another program has it open"):
        do("bug", text="It hangs.", features=["export"])
    assert contents(docs) == before
    assert 1 < sum(pauses) <= 2


def test_any_other_refusal_is_reported_at_once(docs, do, monkeypatch):
    do("feature", title="Export")
    pauses = refuse(monkeypatch, times=1000, winerror=None)
    with pytest.raises(StorageError, match="Access is denied"):
        do("edit", page="export", section="Notes", text="It writes CSV.")
    assert pauses == []


@pytest.mark.parametrize("data", [b"new", None])
def test_a_file_that_is_really_open_is_changed_once_it_is_closed(tmp_path, data):
    file = tmp_path / "page.md"
    file.write_bytes(b"old")
    with file.open("rb") as reader:
        closer = threading.Timer(0.2, reader.close)
        closer.start()
        edits.write_atomically(file, data)
        closer.join()
    assert (file.read_bytes() if file.exists() else None) == data
