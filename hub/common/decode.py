"""Bytes to text, for files as people save them."""

import codecs

from hub.common.names import normalized
from hub.errors import InputError

MAX_TEXT_BYTES = 10 * 1024 * 1024
MAX_IMPORT_BYTES = 200 * 1024 * 1024
BOM = "\ufeff"

# The UTF-32 LE mark begins with the UTF-16 LE one, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BINARY_FORMATS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"\x1f\x8b": "a gzip archive",
}


def decode(data: bytes, source: str) -> str:
    """The text of a file, without a BOM and with its line ends folded to LF."""
    return fold_line_ends(decode_exactly(data, source)[0].removeprefix(BOM))


def decode_exactly(data: bytes, source: str) -> tuple[str, str]:
    """The text, and the encoding that turns it back into the same bytes."""
    for start, kind in _BINARY_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"{source} is {kind}, not text. Save its words as a text file.")
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    for encoding in [marked] if marked else ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text, encoding
    raise InputError(f"{source} is binary, or text in an unknown encoding. Save it as UTF-8.")


def fold_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def line_end_of(text: str) -> str:
    return "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def check_size(size: int, source: str) -> None:
    if size > MAX_TEXT_BYTES:
        raise InputError(f"{source} is larger than the limit of 10 MB. Split it into parts.")


def tidy(text: str) -> str:
    """Normalises Unicode, line ends and spaces, which may change when a file is saved again."""
    text = fold_line_ends(normalized("NFC", text)).replace("\0", "").replace("\xa0", " ")
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()
