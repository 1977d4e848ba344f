import html
import json
import quopri
import re
from urllib.parse import quote, unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.text import escapes
from hub.text.escapes import Found, find_as_read, replaced
from hub.text.secrets import mask_secrets

NEEDLE = 'Zoë "Z" <Ørn> 😀'
# Each escaping, with the way to read it back.
ESCAPINGS = [
    (json.dumps, json.loads),
    (lambda text: text.replace('"', '""'), lambda text: text.replace('""', '"')),
    (html.escape, html.unescape),
    (quote, unquote),
    (
        lambda text: quopri.encodestring(text.encode()).decode(),
        lambda text: quopri.decodestring(text.encode()).decode(),
    ),
]


def needles(text):
    return (Found("X", *match.span()) for match in re.finditer(re.escape(NEEDLE), text))


def without_needles(text):
    mask = str.encode if isinstance(text, bytes) else str
    return replaced(text, find_as_read(text, needles), mask)


@given(
    st.text("ab é\n<&", max_size=30),
    st.text("ab é\n<&", max_size=30),
    st.lists(st.sampled_from(ESCAPINGS[:4]), max_size=2),
    st.sampled_from([[], ESCAPINGS[4:]]),
)
def test_only_the_find_changes_under_any_escaping(before, after, layers, mail):
    stored = f"{before}{NEEDLE}{after}."
    for write, _ in layers + mail:
        stored = write(stored)
    cleaned = without_needles(stored)
    assert without_needles(stored.encode()) == cleaned.encode()
    for _, read in reversed(layers + mail):
        cleaned = read(cleaned)
    assert cleaned == f"{before}X{after}."


@pytest.mark.parametrize("kind", [str, str.encode])
def test_a_find_across_two_windows_is_found_once(monkeypatch, kind):
    monkeypatch.setattr(escapes, "_WINDOW", 100)
    monkeypatch.setattr(escapes, "_OVERLAP", 40)
    for length in range(30, 110):
        filler = "é" * length
        assert without_needles(kind(f"{filler}{NEEDLE}{filler}")) == kind(f"{filler}X{filler}")


@pytest.mark.parametrize(
    "template",
    [
        "password: <code>{}</code>",
        "password:&nbsp;{}",
        "password:\xa0{}",
        "\x1b[1mpassword\x1b[0m=\x1b[31m{}\x1b[0m",
        "DB\\_PASS={}",
        "next=%2Flogin%3Fpassword%3D{}",
        "VALUES ('password=''{}''')",
    ],
)
def test_markup_around_a_password_stays(template):
    assert mask_secrets(template.format("hunter2go"))[0] == template.format("[masked password]")


def test_a_quoted_password_is_masked_to_its_end():
    assert mask_secrets('password="Tr0ub&dor;3"')[0] == 'password="[masked password]"'


@pytest.mark.parametrize(
    "text",
    [
        '{"url":"http://shop:8080","mail":"ann2@example.org"}',
        "http://shop:8080,ann2@example.org",
        '{"password":"","id":"a1b2c3d4"}',
        '"Forgot my password:",2027-01-02T10:00,"x"',
    ],
)
def test_the_next_field_is_no_password(text):
    assert mask_secrets(text) == (text, [])
