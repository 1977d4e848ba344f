import sys
from collections import Counter
from contextlib import contextmanager

import pytest

from hub import Bug, Handoff
from hub.pastes.identify import fingerprint_of
from hub.text.secrets import plain_secrets
from tests.files import contents

SECRET = "tr0ub4dor-h0rse9"
TEXT = f"Login fails with password={SECRET} since Monday."


@contextmanager
def calls_of(function):
    """Collects each call's first argument, under whatever name the function was imported."""
    code, arguments = function.__code__, []

    def record(frame, event, _):
        if event == "call" and frame.f_code is code:
            arguments.append(frame.f_locals[code.co_varnames[0]])

    sys.setprofile(record)
    try:
        yield arguments
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("function", [plain_secrets, fingerprint_of])
@pytest.mark.parametrize(
    "command",
    [
        ["feedback", "--text", TEXT],
        ["bug", "--text", TEXT, "--keep-secrets"],
        ["vision", "-"],
        ["ingest", "--text", TEXT],
        ["ingest", "inbox"],
        ["ingest", "inbox", "--keep-secrets"],
    ],
)
def test_a_paste_is_masked_once_and_fingerprinted_once(docs, run, hub, command, function):
    for _ in ("new", "repeated"):
        (docs / "inbox/login.txt").write_text(TEXT)
        with calls_of(function) as arguments:
            run(*command, input=TEXT)
        # A new page's title, which has no full stop, is scanned again before it becomes a name.
        assert sum("Monday." in str(text) for text in arguments) == 1
        assert len(hub.pages(type=["feedback", "bug", "vision"])) == 1


@pytest.mark.parametrize("function", [plain_secrets, fingerprint_of])
def test_an_import_masks_and_fingerprints_no_text_twice(docs, run, do, function):
    do("bug", text="The app crashes on launch.")
    (docs / "inbox/rows.csv").write_text(f"text,author\n{TEXT},Ana\nExport is slow.,Ben\n")
    with calls_of(function) as arguments:
        run("ingest")
    assert set(Counter(arguments).values()) == {1}


def test_a_row_with_a_credential_is_known_when_more_columns_are_read(docs, project, run, hub):
    (project / "rows.csv").write_text(f"text,author,rating\n{TEXT},Ana,2\n")
    run("feedback", "rows.csv", "--column", "rating=")
    run("feedback", "rows.csv")
    assert len(hub.pages(type="feedback")) == 1


def test_an_event_still_takes_every_argument_of_release_1(docs, hub):
    original = TEXT.encode("utf-16")
    (docs / "inbox/login.log").write_bytes(original)
    event = Bug(
        text=TEXT,
        original=original,
        suffix=".log",
        state="done",
        inbox_file="inbox/login.log",
        is_one_of_many=True,
        is_a_row=False,
        masked=("token",),
    )
    result = hub.dispatch(event)
    raw = docs / result.page.meta["raw"]
    assert (result.page.status, raw.suffix) == ("fixed", ".log")
    assert raw.read_text("utf-16") == TEXT.replace(SECRET, "[masked password]")
    assert result.notes[0].startswith("Masked before storing: token, password.")
    assert not (docs / "inbox/login.log").exists()

    before = contents(docs)
    assert hub.dispatch(Bug(text="Other words.", known_as=result.page.path)).page == result.page
    assert contents(docs) == before
    assert "storing: token." in hub.dispatch(Handoff(done=["It"], masked=("token",))).notes[0]
