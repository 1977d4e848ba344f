"""A write that is killed, or that the disk refuses, leaves the old hub or the new one, whole."""

import errno
import itertools
import json
import os
import random
import re
import shutil
import sys

import pytest

from hub import StorageError
from hub.store import edits, journal
from tests.files import contents, replace_in

EVENTS = [
    {"trigger": "bug", "text": "It hangs.", "features": ["export"]},
    {"trigger": "rename", "page": "v1", "name": "first"},
]
KILLED = 9


def state(docs):
    return {p: re.sub(rb"<!-- \w+ -->", b"", data) for p, data in contents(docs).items()}


@pytest.fixture
def trial(docs, do, hub, tmp_path):
    """`trial(n)` kills a write at the nth call of its commit, and says whether it came to that."""
    if not hasattr(os, "fork"):
        pytest.skip("needs fork")
    do("feature", title="Export")
    do("milestone", title="v1", features=["export"])
    shutil.copytree(docs, tmp_path / "old", ignore=shutil.ignore_patterns(".hub"))

    def restore():
        for path in contents(docs):
            (docs / path).unlink()
        shutil.copytree(tmp_path / "old", docs, dirs_exist_ok=True)

    def run(fatal, counts=lambda function: True):
        restore()
        if (child := os.fork()) == 0:
            calls, commit = itertools.count(), journal.commit

            def watch(frame, event, function):
                if event == "c_call" and counts(function) and next(calls) == fatal:
                    os._exit(KILLED)

            journal.commit = lambda *arguments: (sys.setprofile(watch), commit(*arguments))
            try:
                hub.dispatch(EVENTS)
            finally:
                os._exit(0)
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == KILLED

    run.old = state(docs)
    hub.dispatch(EVENTS)
    run.new = state(docs)
    return run


def outcome(trial, docs, hub):
    names = {page.name for page in hub.pages()}
    assert state(docs) in (trial.old, trial.new)
    assert ("first" in names) == (state(docs) == trial.new)
    return "first" in names


def touches_the_disk(function):
    return function.__name__ in (
        "open",
        "write",
        "replace",
        "rename",
        "unlink",
        "fsync",
        "chmod",
        "commit",
    )


def test_killed_at_every_step(trial, docs, hub):
    steps = itertools.takewhile(lambda step: trial(step, touches_the_disk), itertools.count())
    outcomes = [outcome(trial, docs, hub) for _ in steps]
    assert len(outcomes) > 30
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {False, True}


def test_killed_at_random(trial, docs, hub):
    calls = next(count for count in itertools.count(500, 500) if not trial(count))
    moments = random.Random(1).sample(range(calls), calls)
    kills = itertools.islice(filter(trial, moments), 200)
    # Each outcome is checked to be whole. Few moments lie past the commit, so none may be drawn.
    assert len([outcome(trial, docs, hub) for _ in kills]) == 200


def test_recovery_spares_an_edit_made_since(trial, docs, hub, caplog):
    feature = docs / "wiki/features/export.md"
    for step in itertools.count():
        assert trial(step, touches_the_disk)
        if b"first" in feature.read_bytes():
            break
    replace_in(feature, "# Export", "# Export\n\nMine.")
    hub.pages()
    assert b"Mine." in feature.read_bytes()
    changed = {path for path, data in state(docs).items() if trial.old.get(path) != data}
    assert {path for path in changed if not path.startswith("raw/")} == {"wiki/features/export.md"}
    # The lines that could not be put back are kept, and the user is told where.
    (kept,) = (path for path in changed if path.startswith("raw/recovered/"))
    assert b"v1" in (docs / kept).read_bytes()
    assert (docs / kept).read_bytes() in trial.old["wiki/features/export.md"]
    assert kept in caplog.text


@pytest.mark.parametrize("files_that_fit", range(7))
def test_a_full_disk_gives_a_clear_error_and_the_old_state(docs, do, monkeypatch, files_that_fit):
    do("feature", title="Export")
    do("milestone", title="v1", features=["export"])
    before, calls, replace = contents(docs), itertools.count(), os.replace

    def fill_up(source, target):
        if next(calls) == files_that_fit:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        replace(source, target)

    monkeypatch.setattr(edits.os, "replace", fill_up)
    with pytest.raises(StorageError, match=r"No space left.*Nothing was changed"):
        do(**EVENTS[0])
    assert contents(docs) == before


def test_a_read_only_file_is_not_replaced(docs, run):
    before = contents(docs)
    (docs / "index.md").chmod(0o444)
    assert "index.md: the file is read-only" in run("feature", "Export", code=2)
    assert contents(docs) == before


def test_a_journal_that_came_with_a_clone_is_never_played(docs, run):
    planted = {"path": "wiki/notes/x.md", "written": None, "head": 0, "tail": 0, "replaced": "x"}
    (docs / ".hub/journal").mkdir(parents=True)
    for name in ("pending", "1"):
        record = {"owner": 1, "label": "x", "reversals": [planted]}
        (docs / ".hub/journal" / name).write_text(json.dumps(record))
    before = contents(docs)
    assert "nothing to undo" in run("undo", code=2)
    assert contents(docs) == before
