"""Masks the credentials in a file, and leaves a file without any byte for byte."""

from typing import NamedTuple

from hub.common.decode import decode_exactly
from hub.errors import InputError
from hub.text.secrets import mask_secrets


class Masked(NamedTuple):
    data: bytes
    suffix: str
    kinds: list[str]


def mask_file(data: bytes, suffix: str) -> Masked:
    if suffix == ".eml":
        return _mask_mail(data)
    if data.startswith(b"PK\x03\x04"):
        return _mask_workbook(data, suffix)
    return mask_text(data, suffix)


def mask_text(data: bytes, suffix: str) -> Masked:
    try:
        text, encoding = decode_exactly(data, "the file")
    except InputError:
        return Masked(data, suffix, [])
    masked, kinds = mask_secrets(text)
    return Masked(masked.encode(encoding) if kinds else data, suffix, kinds)


def _mask_workbook(data: bytes, suffix: str) -> Masked:
    """A workbook with a credential in it is kept as text."""
    from hub.pastes.read.workbook import workbook_text

    as_text = mask_text(workbook_text(data).encode(), ".txt")
    return as_text if as_text.kinds else Masked(data, suffix, [])


def _mask_mail(data: bytes) -> Masked:
    """Base64 and quoted-printable hide a credential from a look at the bytes."""
    import base64

    from hub.text.mail import parse_mail

    message, kinds = parse_mail(data, "the e-mail"), []
    for part in message.walk():
        subject, found = mask_secrets(str(part.get("subject", "")))
        if found:
            part.replace_header("subject", " ".join(subject.split()))
            kinds += found
        payload = part.get_payload(decode=True)
        if isinstance(payload, bytes) and (body := mask_text(payload, "")).kinds:
            del part["content-transfer-encoding"]
            part["Content-Transfer-Encoding"] = "base64"
            part.set_payload(base64.encodebytes(body.data).decode())
            kinds += body.kinds
    return Masked(message.as_bytes() if kinds else data, ".eml", kinds)
