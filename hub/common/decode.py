"""Bytes to text, for files as people save them."""

import json
from typing import NoReturn

from hub.common.names import normalized
from hub.errors import InputError

MAX_TEXT_BYTES = 10 * 1024 * 1024
MAX_IMPORT_BYTES = 200 * 1024 * 1024
BOM = "\ufeff"

_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"\x1f\x8b": "a gzip archive",
    b"{\\rtf": "an RTF document",
}


def decode(data: bytes, source: str) -> str:
    """The text of a file, without a BOM and with its line ends folded to LF."""
    return _folded(decode_exactly(data, source)[0])


def decode_noted(data: bytes, source: str) -> tuple[str, list[str]]:
    """The text as `decode` gives it, and a note that names its encoding unless that is UTF-8."""
    text, encoding = decode_exactly(data, source)
    if encoding == "utf-8":
        return _folded(text), []
    advice = "If its letters look wrong, undo this and save the file as UTF-8."
    return _folded(text), [f"{source} was read as {encoding}. {advice}"]


def decode_exactly(data: bytes, source: str) -> tuple[str, str]:
    """The text of a file in any encoding, and the encoding that turns it back into its bytes."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"{source} is {kind}, not text. Save its words as a text file.")
    # Nearly every file is UTF-8, and is spared the 50 ms that it takes to import chardet.
    return _read_as("utf-8", data) or _read_as(_detect(data), data) or _refuse(source)


def decode_page(data: bytes, source: str) -> str:
    """The text of one of a hub's own files, without a BOM and with its line ends folded to LF."""
    return _folded(decode_page_exactly(data, source)[0])


def decode_page_exactly(data: bytes, source: str) -> tuple[str, str]:
    """The text and encoding of one of a hub's own files: Unicode, or else Windows-1252.

    Nothing is guessed here. A guess could change when a page is edited or chardet is upgraded,
    and the page's words and its seal would change with it.
    """
    # Where there is no BOM, json names a byte order from zero bytes, which binary files have too.
    marked = json.detect_encoding(data)
    unicode = None if marked.endswith(("-le", "-be")) else marked
    return _read_as(unicode, data) or _read_as("cp1252", data) or _refuse(source)


def _detect(data: bytes) -> str | None:
    import chardet

    return chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data),
        prefer_superset=True,
        compat_names=False,
    )["encoding"]


def _read_as(encoding: str | None, data: bytes) -> tuple[str, str] | None:
    """The text with its BOM, and the exact encoding. None if the bytes are not such text."""
    if encoding is None:
        return None
    # Python's codecs of these names drop the BOM, and write it back in the machine's byte order.
    encoding = encoding.removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data[0] == 0xFF else "-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else (text, encoding)


def _refuse(source: str) -> NoReturn:
    raise InputError(f"{source} is binary, or text in an unknown encoding. Save it as UTF-8.")


def _folded(text: str) -> str:
    return fold_line_ends(text.removeprefix(BOM))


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
