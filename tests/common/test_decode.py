import subprocess
import sys

import pytest

from hub.common.decode import BOM, decode, decode_noted, decode_page
from hub.errors import InputError
from hub.markdown.document import Document

SAVED = {
    "cp1251": "Отчёт за год открывается слишком медленно.",
    "koi8-r": "Отчёт за год открывается слишком медленно.",
    "cp1250": "Raport roczny otwiera się zbyt wolno, proszę naprawić ten błąd.",
    "cp1252": "Le rapport annuel s’ouvre très lentement, c’est gênant.",
    "gbk": "年度报告打开得太慢了，请尽快修复。",
    "shift_jis": "年次レポートを開くのがとても遅いです。",
    "euc_kr": "연간 보고서가 너무 느리게 열립니다.",
    "utf-16-le": "The yearly report opens slowly.",
}


@pytest.mark.parametrize(("encoding", "text"), SAVED.items())
def test_a_file_is_read_in_its_own_encoding_which_is_named(encoding, text):
    read, (note,) = decode_noted(text.encode(encoding), "a.txt")
    assert read == text
    assert text.encode(encoding).decode(note.split()[4].rstrip(".")) == text


@pytest.mark.parametrize("text", ["a ~{ b ~} c", "café", f"{BOM}café"])
def test_utf_8_needs_no_note(text):
    assert decode_noted(text.encode(), "a.txt") == (text.removeprefix(BOM), [])


def test_the_first_foreign_letter_may_come_late():
    text = "The report is slow.\n" * 20_000 + SAVED["cp1252"]
    assert decode(text.encode("cp1252"), "a.txt") == text


@pytest.mark.parametrize("text", ["# Café crashes\n", "# Pay\n\n£5 or ½, says Zoë.\n", "BMW é"])
def test_a_page_that_is_not_unicode_is_windows_1252_however_little_shows_it(text):
    assert decode_page(text.encode("cp1252"), "a.md") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_page_keeps_its_mark_and_byte_order(encoding):
    data = f"{BOM}# Café\r\n".encode(encoding)
    page = Document.read(data, "a.md")
    assert (page.text, page.to_bytes()) == (f"{BOM}# Café\r\n", data)
    assert decode(data, "a.md") == "# Café\n"


@pytest.mark.parametrize("read", [decode, decode_page])
def test_binary_data_is_refused(read):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read(bytes(range(256)), "a.md")


def test_pages_and_utf_8_do_not_pay_for_the_detector():
    program = (
        "import sys; from hub.common.decode import *;"
        "decode(b'caf\\xc3\\xa9', ''); decode_page(b'caf\\xe9', '');"
        "sys.exit('chardet' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_page_needs_a_mark_to_be_utf_16():
    with pytest.raises(InputError):
        decode_page(b"\0\1", "a.md")


def test_rtf_is_refused_by_name():
    with pytest.raises(InputError, match="is an RTF document"):
        decode(rb"{\rtf1\ansi The planner is slow.}", "note.txt")
