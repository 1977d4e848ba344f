import multiprocessing
import threading

import pytest

from hub import ConflictError, Hub
from hub.dispatch.dispatcher import Task, dispatch
from hub.store import transactions
from hub.store.location import locate
from hub.triggers import feature
from tests.files import document, replace_in


def write_fifty(docs, writer):
    hub = Hub.open(docs)
    for number in range(50):
        keys = {"text": f"Report {writer}x{number}.", "features": ["export", "search"]}
        hub.dispatch({"trigger": "bug" if number % 2 else "feedback", **keys})


def hold_the_lock(docs, holding):
    transactions.writing(locate(docs), lambda draft: (holding.set(), threading.Event().wait()))


def test_eight_processes_lose_nothing(docs, do, hub, run):
    do("feature", title="Export")
    do("feature", title="Search")
    with multiprocessing.Pool(8) as pool:
        pool.starmap(write_fifty, [(docs, writer) for writer in range(8)])
    names = {page.name for page in hub.pages() if page.type in ("bug", "feedback")}
    assert len(names) == 400
    for name in ("export", "search"):
        lists = (document(docs, f"lists/{name}.{view}.md") for view in ("bugs", "feedback"))
        assert {link.target for listed in lists for link in listed.links} == names
    logged = {
        entry["names"][0]
        for entry in run("log", "--since", "2027-01-01", "--json")["entries"]
        if entry["names"]
    }
    assert logged == names | {"export", "search"}
    assert hub.lint().findings == []


def test_a_page_saved_between_the_read_and_the_write_keeps_its_edit(docs, do):
    file = docs / do("feature", title="Export").page.path
    unsaved = ["# Export\n\nMine."]

    def write(snapshot):
        changes = feature.write(snapshot, feature.Feature(title="Export", code=["a.py"]))
        if unsaved:
            replace_in(file, "# Export", unsaved.pop())
        return changes

    dispatch(locate(docs), [Task("feature", write)])
    assert "Mine." in file.read_text()
    assert "code: [a.py]" in file.read_text()


def test_readers_never_wait_and_a_dead_writer_holds_nobody_up(docs, do, hub):
    holding = multiprocessing.Event()
    holder = multiprocessing.Process(target=hold_the_lock, args=(docs, holding))
    holder.start()
    try:
        assert holding.wait(30)
        (docs / "wiki/features/export.md").write_text("# Export\n")
        assert "[[export]]" in hub.context()
        with pytest.raises(ConflictError, match="still writing"):
            dispatch(locate(docs), [feature.Feature(title="Search")], patience=0)
    finally:
        holder.kill()
        holder.join()
    assert dispatch(locate(docs), [feature.Feature(title="Search")], patience=0)[0].changed
