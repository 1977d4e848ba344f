import json
import os
import shutil
import signal
import subprocess
import threading
from contextlib import closing

import pytest

from hub.agents.watch.file_events import FileEvents
from hub.agents.watch.watcher import Watcher
from hub.pastes.read.files import read_paths
from hub.pastes.read.records import Layout
from hub.store.location import locate
from tests.files import by_hand, contents, replace_in
from tests.projects import commit, git, write
from tests.systems import WINDOWS

COMPLAINT = "The CSV export is far too slow for our team."
ARCHIVED = "openspec/changes/archive/2027-01-15-add-pdf"
SPEC = "## ADDED Requirements\n\n### Requirement: Print\nThe system SHALL print.\n"


@pytest.fixture
def look(shop, docs):
    """`look(now)` is one waking of a watcher that has caught up."""
    watcher = Watcher(locate(docs))
    assert list(watcher.look(0)) == []
    return lambda now=0: list(watcher.look(now))


def events(news):
    return [item.event for item in news]


def test_a_dropped_file_is_ingested_once_it_has_stopped_growing(docs, look):
    write(docs, {"inbox/call.txt": COMPLAINT[:9], "inbox/big.crdownload": "Half of"})
    assert look(10) == []
    write(docs, {"inbox/call.txt": COMPLAINT})
    assert look(20) == look(21) == []
    (news,) = look(22)
    assert (docs / news.results[0].page.meta["raw"]).read_text() == COMPLAINT
    assert not (docs / "inbox/call.txt").exists()
    assert look(30) == look(40) == []


def test_a_bad_file_is_reported_once_and_holds_up_no_other(project, docs, look):
    write(docs, {"inbox/a.pdf": "%PDF-1.7", "inbox/b.txt": COMPLAINT})
    (docs / "inbox/link.txt").symlink_to(project / "AGENTS.md")
    look(10)
    assert events(look(20)) == ["failed", "ingested"]
    assert look(30) == []
    assert (docs / "inbox/a.pdf").exists()


def test_a_save_refreshes_views_and_never_triggers_itself(docs, look):
    by_hand(docs, "wiki/bugs/slow.md", "bug", "broken", features=["[[csv-export]]"])
    (news,) = look()
    assert "invalid-status" in [finding.rule for finding in news.findings]
    assert "[[slow]]" in (docs / "wiki/features/csv-export.md").read_text()
    assert look() == []
    (docs / "wiki/bugs/slow.md").unlink()
    assert events(look()) == ["saved"]
    assert "[[slow]]" not in (docs / "wiki/features/csv-export.md").read_text()


def test_a_deletion_costs_no_lint(docs, look, monkeypatch):
    by_hand(docs, "wiki/bugs/slow.md", "bug", "open")
    look()
    (docs / "wiki/bugs/slow.md").unlink()
    monkeypatch.delattr("hub.agents.watch.watcher.lint_hub")
    assert events(look()) == ["saved"]


def test_a_save_during_its_own_work_on_that_page_is_not_missed(docs, look, monkeypatch):
    def saving_first(paths, layout):
        replace_in(docs / "wiki/features/csv-export.md", "status: planned", "status: odd")
        return read_paths(paths, layout)

    monkeypatch.setattr("hub.pastes.read.files.read_paths", saving_first)
    write(docs, {"inbox/call.txt": COMPLAINT})
    look(10)
    assert "wiki/features/csv-export.md" in str(look(20)[0].results[0].changed)
    assert look(30)[0].findings[0].rule == "invalid-status"


def test_an_archived_change_is_reconciled_once(shop, docs, look):
    write(shop, {f"{ARCHIVED}/proposal.md": "## Why\n", f"{ARCHIVED}/specs/pdf/spec.md": SPEC})
    assert events(look()) == ["reconciled"]
    assert (docs / "wiki/features/pdf.md").exists()
    assert look() == []


def test_a_branch_switch_of_a_thousand_files_is_one_piece_of_news(shop, docs, do, look):
    commit(shop, "Start")
    git(shop, "switch", "-c", "big")
    for n in range(1000):
        by_hand(docs, f"wiki/notes/n{n}.md", "note", "current")
    (news,) = look()
    assert news.message == "1,000 pages changed."
    commit(shop, "Notes")
    git(shop, "switch", "main")
    assert events(look()) == ["saved"]
    assert git(shop, "status", "--porcelain") == ""


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_it_stays_still_until_git_is_done(command, shop, docs, look):
    commit(shop, "Start")
    git(shop, "branch", "side")
    commit(shop, "Ours", {"src/other.py": "ours"})
    git(shop, "switch", "side")
    commit(shop, "Theirs", {"src/other.py": "theirs"})
    with pytest.raises(subprocess.CalledProcessError):
        git(shop, command, "main")
    by_hand(docs, "wiki/notes/new.md", "note", "current")
    before = contents(shop)
    assert events(look() + look()) == ["paused"]
    assert contents(shop) == before
    git(shop, command, "--abort")
    assert events(look()) == ["saved"]


def test_a_broken_schema_is_reported_once_and_outlived(docs, look):
    replace_in(docs / "SCHEMA.md", "| bug | wiki |", "| bug | attic |")
    assert events(look() + look()) == ["failed"]
    replace_in(docs / "SCHEMA.md", "| bug | attic |", "| bug | wiki |")
    by_hand(docs, "wiki/notes/new.md", "note", "current")
    assert events(look()) == ["saved"]


def test_the_alarm_ignores_reading_and_follows_a_replaced_folder(docs, hub):
    with closing(FileEvents()) as file_events:
        file_events.watch([docs])
        file_events.wait(0)
        hub.context()
        assert not file_events.wait(0.2)
        if WINDOWS:
            pytest.skip("under Wine, a folder that is watched cannot be replaced")
        shutil.copytree(docs, docs.with_name("copy"))
        shutil.rmtree(docs)
        docs.with_name("copy").rename(docs)
        file_events.watch([docs])
        file_events.wait(0)
        (docs / "index.md").write_text("")
        assert file_events.wait(30)


def test_the_command_catches_up_sees_an_atomic_save_and_ends_on_ctrl_c(shop, docs, on_path):
    page = by_hand(docs, "wiki/notes/early.md", "note", "current")
    write(docs, {"inbox/call.txt": COMPLAINT})
    with subprocess.Popen(["hub", "watch", "--json"], stdout=subprocess.PIPE) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            lines = map(json.loads, process.stdout)
            assert [next(lines)["event"] for _ in range(3)] == ["saved", "started", "ingested"]
            write(shop, {"scratch": page.read_text().replace("current", "odd")})
            os.replace(shop / "scratch", page)
            assert next(lines)["findings"][0]["rule"] == "invalid-status"
        finally:
            # Windows cannot send Ctrl-C to one process alone.
            process.send_signal(signal.SIGTERM if WINDOWS else signal.SIGINT)
            watchdog.cancel()
    assert WINDOWS or process.returncode == 0


def test_the_watcher_ignores_the_files_that_a_folder_import_ignores(docs, look):
    names = ("Thumbs.db", "a.csv.crdownload", "__MACOSX/b.txt", "notes.txt~")
    write(docs, {f"inbox/{name}": COMPLAINT for name in names})
    assert look(10) == look(20) == []
    assert read_paths([docs / "inbox"], Layout()) == []
