from email.message import EmailMessage

import openpyxl
import pytest

from hub.text.mail import read_mail
from tests.files import contents

SECRET = "tr0ub4dor-h0rse9"
TEXT = f"Login fails with password={SECRET} since Monday."


@pytest.fixture(autouse=True)
def _default_tier(monkeypatch):
    monkeypatch.setenv("HUB_MODEL", "off")


def stored(docs):
    """Every byte in the hub, with UTF-16 made readable."""
    return b"".join(contents(docs).values()).replace(b"\0", b"").decode("ascii", "ignore")


def test_every_key_is_masked_and_the_kind_is_named(do, docs):
    result = do("bug", text=TEXT, title=TEXT, steps=[TEXT], author=TEXT)
    assert SECRET not in stored(docs)
    raw = (docs / result.page.meta["raw"]).read_text()
    assert raw == TEXT.replace(SECRET, "[masked password]")
    assert result.notes[0].startswith("Masked before storing: password.")


@pytest.mark.parametrize("keep_first", [False, True])
def test_a_repeat_is_known_whether_kept_or_masked(do, docs, keep_first):
    do("bug", text=TEXT, keep_secrets=keep_first)
    assert (SECRET in stored(docs)) == keep_first
    assert do("bug", text=TEXT).changed == do("bug", text=TEXT, keep_secrets=True).changed == []


def test_files_of_every_kind_are_masked_on_their_way_out_of_the_inbox(run, docs, hub):
    inbox = docs / "inbox"
    (inbox / "a.txt").write_text(f"One. {TEXT}", "utf-16")
    (inbox / "b.csv").write_text(f"text,log\nTwo.,{TEXT}\n")
    book = openpyxl.Workbook()
    book.active.append(["text"])
    book.active.append([f"Three. {TEXT}"])
    book.save(inbox / "c.xlsx")
    mail = EmailMessage()
    mail["Subject"] = f"Four. {TEXT}"
    mail.set_content(TEXT, cte="base64")
    (inbox / "d.eml").write_bytes(mail.as_bytes())

    assert run("bug", "inbox").count("Masked before storing") == 4
    assert SECRET not in stored(docs)
    assert sorted(file.suffix for file in docs.glob("raw/imports/*")) == [".csv", ".txt"]
    (kept,) = docs.glob("raw/bugs/*.eml")
    assert read_mail(kept.read_bytes(), "").text == TEXT.replace(SECRET, "[masked password]")
