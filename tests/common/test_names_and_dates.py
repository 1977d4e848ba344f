from datetime import date

import pytest

from hub.common.dates import read_date
from hub.common.decode import decode
from hub.common.names import closest, fold_name, is_safe_name, slug
from hub.errors import InputError


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("CSV export", "csv-export"),
        ("Don't sync: v1.2 (beta).", "dont-sync-v1.2-beta"),
        ("fix #12", "fix-12"),
        ("C++ and C# bindings", "cpp-and-c-sharp-bindings"),
        ("缓存策略", "缓存策略"),
        ("हिन्दी खोज", "हिन्दी-खोज"),
        ("../../etc/passwd", "etc-passwd"),
        ("❤️", ""),
        ("x" * 45 + " day of the following month", "x" * 45 + "-day"),
        ("word " * 30, "-".join(["word"] * 12)),
    ],
)
def test_slug(title, name):
    assert slug(title) == name


@pytest.mark.parametrize("name", ["con", "NUL.x", "a/b", "a:b", ".a", "a.", "a#b", "", "é" * 200])
def test_unsafe_names(name):
    assert not is_safe_name(name)


def test_names_compare_without_case_or_unicode_form():
    assert fold_name("CAFE\u0301") == fold_name("café")


def test_near_misses():
    assert closest("exprot", ["export", "login"]) == ["export"]
    assert closest("billing", ["export", "login"]) == []


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "2026-3-14", "2026/03/14", "20260314", "2026-03-14T10:00:00Z"),
        *("14 March 2026", "March 14th, 2026", "14-Mar-26", "14/03/2026", "3/14/2026"),
        *("14.03.2026", "2026年3月14日", "2026-03-14 (moved)", "Sat, 14 Mar 2026 10:00:00 +0100"),
    ],
)
def test_unambiguous_dates(text):
    assert read_date(text) == date(2026, 3, 14)


def test_an_ambiguous_date_names_the_doubt():
    with pytest.raises(InputError, match="4 March 2026 or 3 April 2026"):
        read_date("03/04/2026")


@pytest.mark.parametrize("text", ["2026-02-30", "March 2026", "soon", "", "Tuesday", "12"])
def test_what_is_not_a_whole_date(text):
    with pytest.raises(InputError, match="not a date"):
        read_date(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_is_decoded_as_people_save_it(encoding):
    assert decode("café\r\n“so”".encode(encoding), "a.txt") == "café\n“so”"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n", b"%PDF-1.7", b"a\0\0b"])
def test_binary_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"shot\.bin is"):
        decode(data, "shot.bin")
