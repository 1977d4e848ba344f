from datetime import date
from email.message import EmailMessage

import pytest

from hub.text.mail import read_mail

BODY = "The planner loses tasks."
OLA = "Ola Nowak <ola@example.com>"
OUTLOOK = f"From: {OLA}\nSent: Thursday, May 7, 2026 8:00 AM\nTo: Kim\nSubject: Tasks\n\n{BODY}"
FORWARDS = {
    "outlook": ("FW: Tasks", f"{'_' * 32}\n{OUTLOOK}"),
    "gmail, with a new subject": (
        "Look at this",
        f"---------- Forwarded message ---------\nFrom: {OLA}\nDate: Thu, May 7, 2026 at 8:00 AM\n"
        f"Subject: Tasks\nTo: <a@example.com>,\n<b@example.com>\nCc: <c@example.com>\n\n{BODY}",
    ),
    "apple": (
        "Fwd: Tasks",
        f"> Begin forwarded message:\n>\n> From: {OLA}\n> Subject: Tasks\n"
        f"> Date: 7 May 2026 at 08:00:00 CEST\n>\n> {BODY}",
    ),
    "french": (
        "TR: Tasks",
        f"De : {OLA}\nEnvoyé : jeudi 7 mai 2026 08:00\nÀ : Kim\nObjet : Tasks\n\n{BODY}",
    ),
    "twice": ("Fwd: FW: Tasks", f"From: Lee\nSubject: FW: Tasks\n\nFor you.\n\n{OUTLOOK}"),
}


def message(subject, body, sender="Kim <kim@example.com>", day="08"):
    made = EmailMessage()
    made["From"], made["Subject"], made["Date"] = sender, subject, f"{day} May 2026 09:00 +0200"
    made.set_content(body)
    return made


@pytest.mark.parametrize(("subject", "quoted"), FORWARDS.values(), ids=FORWARDS)
def test_a_forward_has_the_facts_of_its_original(subject, quoted):
    mail = read_mail(message(subject, f"Please look.\n\n{quoted}").as_bytes(), "a.eml")
    assert mail[:4] == ("Tasks", BODY, "Ola Nowak", date(2026, 5, 7))
    assert "Please look." in mail.whole_text
    assert mail.notes == ["a.eml is a forward, so its author is Ola Nowak."]


def test_the_original_may_be_attached():
    forward = message("Fwd: Tasks", "Please look.")
    forward.add_attachment(message("Tasks", BODY, OLA, "07"))
    assert read_mail(forward.as_bytes(), "a.eml")[:4] == (
        "Tasks",
        BODY,
        "Ola Nowak",
        date(2026, 5, 7),
    )


@pytest.mark.parametrize(
    ("subject", "quoted"),
    [
        ("RE: FW: Tasks", OUTLOOK),
        ("Fwd: Your receipt", OUTLOOK.replace("ola@", "no-reply@")),
    ],
)
def test_a_reply_or_a_report_on_a_machines_mail_keeps_its_sender(subject, quoted):
    mail = read_mail(message(subject, f"This is wrong.\n\n{quoted}").as_bytes(), "a.eml")
    assert (mail.author, mail.text[:14]) == ("Kim", "This is wrong.")


@pytest.mark.parametrize("declared", ["Content-Type: text/plain; charset=windows-1251\n", ""])
def test_headers_and_text_in_a_legacy_encoding(declared):
    subject, text = "Отчёт не открывается", "Отчёт за год открывается слишком медленно."
    data = f"From: Иван <i@example.com>\nSubject: {subject}\n{declared}\n{text}".encode("cp1251")
    mail = read_mail(data, "a.eml")
    assert (mail.subject, mail.text, mail.author) == (subject, text, "Иван")
    assert bool(mail.notes) is not bool(declared)


def test_curly_quotes_survive_a_claim_of_latin_1():
    data = b"Content-Type: text/plain; charset=ISO-8859-1\n\nIt\x92s slow."
    assert read_mail(data, "a.eml").text == "It’s slow."
