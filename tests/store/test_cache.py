"""The cache never changes an answer."""

import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from hub import Hub
from tests.files import by_hand
from tests.systems import WINDOWS

WORDS = ["alpha", "bravo", "delta", "gamma", "omega", "sigma"]
KINDS = [
    ("wiki/features", "feature", ["planned", "shipped"]),
    ("wiki/bugs", "bug", ["open", "fixed"]),
    ("brain/risks", "risk", ["open", "closed"]),
    ("brain/milestones", "milestone", ["active", "done"]),
]
PASSAGE = " ".join(f"word{number}" for number in range(30))


def answers(hub):
    return hub.pages(), hub.lint(), hub.context(), hub.search("alpha"), sorted(hub.graph().edges)


def cold(project, tmp_path):
    copy = tmp_path / "cold" / project.name
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(project, copy, ignore=shutil.ignore_patterns(".hub"))
    return Hub.open(copy)


def write_a_page(docs, rng):
    folder, type, statuses = rng.choice(KINDS)
    links = [f"[[{rng.choice(WORDS)}]]" for _ in range(3)]
    values = (
        {"readiness": {rng.choice(WORDS): "ready"}}
        if type == "feature"
        else {"features": links[:1]}
    )
    body = f"{rng.choice(WORDS)} {links[1]} {PASSAGE if rng.random() < 0.3 else links[2]}"
    aliases = rng.sample(WORDS, rng.random() < 0.2)
    by_hand(
        docs,
        f"{folder}/{rng.choice(WORDS)}.md",
        type,
        rng.choice(statuses),
        body,
        aliases=aliases,
        **values,
    )


def same_size_edit(file, rng):
    status = file.stat()
    file.write_text(file.read_text("utf-8").replace(rng.choice(WORDS), rng.choice(WORDS)), "utf-8")
    # Python on Windows reports no time of change that a program cannot set back.
    if not WINDOWS:
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_a_cold_run_after_random_changes(project, docs, hub, do, tmp_path, seed):
    rng = random.Random(seed)
    for _ in range(8):
        write_a_page(docs, rng)
    for _ in range(25):
        file = rng.choice(sorted([*docs.glob("wiki/*/*.md"), *docs.glob("brain/*/*.md")]))
        match rng.choice(["write", "write", "edit", "edit", "rename", "delete", "refresh"]):
            case "write":
                write_a_page(docs, rng)
            case "edit":
                same_size_edit(file, rng)
                hub.pages()
                same_size_edit(file, rng)
            case "rename":
                file.replace(file.with_stem(rng.choice(WORDS)))
            case "delete":
                file.unlink()
            case "refresh":
                do("refresh")
        assert answers(hub) == answers(cold(project, tmp_path))


def garbage(cache):
    cache.write_bytes(b"not a database" * 999)


def torn(cache):
    data = cache.read_bytes()
    cache.write_bytes(data[:8192] + b"\xff" * (len(data) - 8192))


def foreign(cache):
    cache.unlink()
    with sqlite3.connect(cache) as db:
        db.execute("CREATE TABLE pages (theirs)")
    db.close()


def old(cache):
    with sqlite3.connect(cache) as db:
        db.execute("UPDATE memos SET version = 'older' WHERE name = 'key'")
        db.execute("DELETE FROM pages")
    db.close()


def unwritable(cache):
    cache.unlink()
    cache.mkdir()


@pytest.mark.parametrize("spoil", [garbage, torn, foreign, old, unwritable])
def test_a_bad_cache_is_rebuilt_or_bypassed_without_a_word(docs, hub, do, capfd, spoil):
    do("feature", title="Alpha")
    expected = answers(hub)
    spoil(docs / ".hub/catalog.db")
    assert answers(hub) == expected
    assert do("bug", text="It hangs.", features=["alpha"]).changed
    assert capfd.readouterr() == ("", "")


def test_nothing_of_a_deleted_page_stays_in_it(docs, hub, do):
    rule = do("rule", title="Never log cards", why="The auditors of Aubergine said so.").page
    assert "Aubergine" in hub.context()
    (docs / rule.path).unlink()
    hub.pages()
    with closing(sqlite3.connect(docs / ".hub/catalog.db")) as db:
        assert "Aubergine" not in "".join(db.iterdump())
