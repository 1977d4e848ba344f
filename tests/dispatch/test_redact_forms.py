"""Redaction finds a text however it is stored, and says where it could not look."""

import json
import unicodedata
from email.message import EmailMessage

import pytest

from hub.dispatch import redact
from hub.lint import file_cache
from hub.text import scrub
from hub.text.mail import read_mail
from tests.files import by_hand, contents, document

NAME = "Zoë Brăîlă"


@pytest.mark.parametrize(
    "stored",
    [
        json.dumps(NAME)[1:-1],
        "Zo=C3=AB Br=C4=83=\n=C3=AEl=C4=83",
        "Zo%C3%AB%20Br%C4%83%C3%AEl%C4%83",
        "Zo&euml;&nbsp;Br&#259;&icirc;l&#x103;",
        unicodedata.normalize("NFD", NAME),
        NAME.replace(" ", "\r\n" + " " * 40),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_every_form_goes_and_lint_sees_it_return(docs, hub, run, stored, form):
    file = docs / "raw/imports/a.txt"
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(f"Ask\\n{stored} é.".encode())
    run("redact", unicodedata.normalize(form, NAME))
    assert file.read_text("utf-8") == "Ask\\nREDACTED é."
    file.write_bytes(stored.encode())
    assert [finding.rule for finding in hub.lint().findings] == ["redacted-text"]


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable"])
def test_a_mail_is_redacted_in_its_headers_and_parts(project, docs, hub, run, transfer):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = f"{NAME} <z@example.org>", f"Slow for {NAME}"
    mail.set_content(f"It is slow, says {NAME}.", charset="iso-8859-2", cte=transfer)
    mail.add_attachment(b"\x89PNG\0", maintype="image", subtype="png")
    (project / "a.eml").write_bytes(mail.as_bytes())
    run("feedback", "a.eml")
    assert "attachments that are not text" in run("redact", NAME)
    (kept,) = docs.glob("raw/feedback/*.eml")
    read = read_mail(kept.read_bytes(), "")
    assert (read.subject, read.author) == ("Slow for REDACTED", "REDACTED")
    assert read.text == "It is slow, says REDACTED."
    assert hub.lint().findings == []


def test_a_large_file_is_searched_and_a_huge_one_is_named(docs, run, monkeypatch):
    monkeypatch.setattr(scrub, "MAX_TEXT_BYTES", 100)
    monkeypatch.setattr(redact, "MAX_IMPORT_BYTES", 5000)
    (docs / "raw/large.txt").write_text(f"{'é' * 500} {NAME}.", "utf-8")
    (docs / "raw/huge.txt").write_text("x" * 6000)
    (docs / "raw/scan.pdf").write_bytes(b"%PDF-")
    (docs / "raw/.notes").write_text(NAME, "utf-8")
    said = run("redact", NAME)
    assert "not searched: raw/.notes." in said
    assert (docs / "raw/large.txt").read_text("utf-8") == f"{'é' * 500} REDACTED."
    assert all(f"raw/{name} is" in said for name in ("huge.txt", "scan.pdf"))
    assert "nowhere in what was searched" in run("redact", NAME)


def test_lint_passes_over_a_huge_attachment(docs, do, hub, monkeypatch):
    monkeypatch.setattr(file_cache, "MAX_IMPORT_BYTES", 100)
    do("bug", text="It hangs. " * 20)
    assert hub.lint().findings == []


def test_people_stay_apart_and_so_do_the_links_to_them(docs, do, hub, run):
    people = {"Ida Quist": "Pays monthly.", "Omar Reyes": "Pays yearly.", "Li Anwen": "Never pays."}
    for number, (person, text) in enumerate(people.items()):
        name = do("person", title=person, text=text).page.name
        do("note", title=f"Call {number}", text=f"With [[{name}]].")
        run("redact", person)
    for number, text in enumerate(people.values()):
        (link,) = document(docs, f"wiki/notes/call-{number}.md").links
        assert text in next(docs.rglob(f"{link.target}.md")).read_text()
    assert [finding for finding in hub.lint().findings if finding.level == "error"] == []


def test_two_spellings_of_one_name_stay_two_pages(docs, run):
    by_hand(docs, "wiki/notes/ida-quist.md", "note", "current", "One")
    by_hand(docs, "wiki/notes/idaquist.md", "note", "current", "Two, after [[ida-quist]]")
    (docs / "raw/Ida Quist").mkdir()
    (docs / "raw/Ida Quist/call.txt").write_text("Three")
    run("redact", "Ida Quist")
    files = contents(docs)
    assert files["wiki/notes/REDACTED.md"].endswith(b"One\n")
    assert files["wiki/notes/REDACTED-2.md"].endswith(b"Two, after [[REDACTED]]\n")
    assert files["raw/REDACTED/call.txt"] == b"Three"
    assert not list(docs.rglob("*uist*"))
