"""Plants credentials under every escaping, in every kind of input, and looks for them on disk."""

import csv
import email
import html
import io
import json
import random
import string
from email.message import EmailMessage
from urllib.parse import quote

import openpyxl
import pytest

TEMPLATES = [
    "ghp_{}",
    "npm_{}",
    'password="{}"',
    '{{"api_key": "{}"}}',
    "Authorization: Bearer {}",
    "postgres://app:{}@db/shop",
]
ESCAPINGS = [
    json.dumps,
    lambda text: json.dumps(text).replace("/", "\\/").replace("=", "\\u003d"),
    lambda text: '"' + text.replace('"', '""') + '"',
    html.escape,
    lambda text: quote(text, safe=""),
    repr,
]


def as_csv(*rows):
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


def as_mail(text, transfer):
    mail = EmailMessage()
    mail["Subject"] = "It fails"
    mail.set_content(text, cte=transfer)
    return mail.as_bytes()


def as_workbook(text):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["text"])
    book.active.append([text])
    book.save(stream)
    return stream.getvalue()


FILES = [
    ("txt", lambda text: text.encode()),
    ("txt", lambda text: text.encode("utf-16")),
    ("csv", lambda text: as_csv(["title", "text"], ["It fails", text]).encode()),
    ("csv", lambda text: as_csv(["text", "trace"], [text[:20], text]).encode("cp1252")),
    ("json", lambda text: json.dumps([{"title": "It fails", "body": text}]).encode()),
    ("jsonl", lambda text: json.dumps({"body": text[:20], "env": {"log": text}}).encode()),
    ("eml", lambda text: as_mail(text, "quoted-printable")),
    ("eml", lambda text: as_mail(text, "base64")),
    ("xlsx", as_workbook),
]


def planted(chance):
    """A report with a credential under up to two escapings, and the credential's random part."""
    value = "".join(chance.choices(string.ascii_letters + string.digits, k=34)) + "7q"
    text = f"auth failed:{chance.choice([' ', chr(10), chr(9)])}{chance.choice(TEMPLATES)}\nretry"
    text = text.format(value)
    for escape in chance.choices(ESCAPINGS, k=chance.randrange(3)):
        text = escape(text)
    return f"Build {chance.getrandbits(32):010} fails, and its café log says {text}", value


def on_disk(docs):
    """Every name and byte in the hub, with the cache and the undo records, and mail decoded."""
    pieces = []
    for file in (file for file in docs.rglob("*") if file.is_file()):
        data = file.read_bytes()
        pieces += [bytes(file), data.replace(b"\0", b"")]
        if file.suffix == ".eml":
            pieces.append(email.message_from_bytes(data).get_payload(decode=True))
    return b"".join(pieces).decode("latin-1").lower()


def assert_gone(docs, values):
    stored = on_disk(docs)
    halves = (half.lower() for value in values for half in (value[:12], value[-12:]))
    assert [half for half in halves if half in stored] == []


@pytest.mark.parametrize("seed", range(2))
def test_from_the_inbox(docs, run, seed):
    chance, values = random.Random(seed), []
    for number, (suffix, write) in enumerate(FILES * 6):
        text, value = planted(chance)
        (docs / f"inbox/{number}.{suffix}").write_bytes(write(text))
        values.append(value)
    run("ingest")
    assert_gone(docs, values)
    assert not list(docs.glob("raw/**/*.xlsx"))
    assert all(json.loads(file.read_bytes()) for file in docs.glob("raw/imports/*.json*"))
    run("undo")
    assert len(list(docs.glob("inbox/[0-9]*"))) == len(values)
    assert_gone(docs, values)


def test_from_pastes_and_handoffs(docs, hub):
    chance = random.Random(2)
    texts, values = zip(*(planted(chance) for _ in range(60)), strict=True)
    hub.dispatch([{"trigger": "bug", "text": text} for text in texts[10:]])
    hub.dispatch({"trigger": "handoff", "next": texts[:10]})
    assert_gone(docs, values)


def rich_text(*nodes):
    paragraph = {"type": "paragraph", "content": [{"type": "text", "text": n} for n in nodes]}
    return {"type": "doc", "content": [paragraph]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", as_csv(["text", "password"], ["I cannot log in", "hunter2go"], ["Slow", ""])),
        ("a.json", json.dumps([{"title": "No", "body": rich_text("password: ", "hunter2go")}])),
    ],
)
def test_a_password_that_stands_apart_from_its_label(docs, run, name, content):
    (docs / "inbox" / name).write_text(content)
    run("ingest")
    assert "hunter2go" not in on_disk(docs)
