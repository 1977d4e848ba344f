"""Masks the credentials in an event's keys and in files, before either is stored in `raw/`.

A file without a credential is left byte for byte. `text/secrets.py` says what a credential is.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, TypeVar

from hub.changeset.changeset import Changeset
from hub.changeset.event import parameters
from hub.common.decode import decode_exactly
from hub.errors import InputError
from hub.pastes.event import MaskedEvent, Paste
from hub.pastes.prepared import Arrival
from hub.text.secrets import mask_secrets

_Event = TypeVar("_Event", bound=MaskedEvent)
# Returns the masked text, and the kinds of credential that were in it.
_Mask = Callable[[str], tuple[str, list[str]]]


class Masked(NamedTuple):
    data: bytes
    suffix: str
    kinds: list[str]


def mask_paste(event: Paste, arrival: Arrival) -> tuple[Paste, bytes, tuple[str, ...]]:
    """Return the masked event, the masked bytes for its raw file, and the kinds that were found."""
    # A file's text is usually the event's text too, and is then scanned only once.
    mask = cache(mask_secrets)
    event, kinds = mask_event(event, mask)
    if arrival.original is None:
        return event, event.text.encode(), kinds
    file = mask_file(arrival.original, arrival.suffix, mask)
    return event, file.data, tuple(dict.fromkeys([*kinds, *file.kinds]))


def mask_event(event: _Event, mask: _Mask = mask_secrets) -> tuple[_Event, tuple[str, ...]]:
    """Return a checked event with each key of free text masked, and the kinds that were found."""
    kinds = list(event.masked)

    def masked(text: str) -> str:
        text, found = mask(text)
        kinds.extend(found)
        return text

    values: dict[str, Any] = {}
    for parameter in parameters(type(event)):
        value = getattr(event, parameter.name)
        if value and not (parameter.key.choices or parameter.key.is_date):
            if parameter.shape == "text":
                values[parameter.name] = masked(value)
            elif parameter.shape == "list":
                values[parameter.name] = tuple(map(masked, value))
    return replace(event, **values), tuple(dict.fromkeys(kinds))


def mask_file(data: bytes, suffix: str, mask: _Mask = mask_secrets) -> Masked:
    """Mask an e-mail, a workbook or a text file."""
    if suffix == ".eml":
        return _mask_mail(data, mask)
    if data.startswith(b"PK\x03\x04"):
        return _mask_workbook(data, suffix, mask)
    return mask_text(data, suffix, mask)


def mask_text(data: bytes, suffix: str, mask: _Mask = mask_secrets) -> Masked:
    """Mask a text file and keep its encoding. A binary file is returned unchanged."""
    try:
        text, encoding = decode_exactly(data, "the file")
    except InputError:
        return Masked(data, suffix, [])
    masked, kinds = mask(text)
    return Masked(masked.encode(encoding) if kinds else data, suffix, kinds)


def note_masking(changes: Changeset, kinds: Sequence[str]) -> None:
    if kinds:
        changes.notes.append(
            f"Masked before storing: {', '.join(kinds)}. --keep-secrets stores the text as it is."
        )


def _mask_workbook(data: bytes, suffix: str, mask: _Mask) -> Masked:
    """Turn a workbook that holds a credential into masked text."""
    from hub.pastes.read.workbook import workbook_text

    as_text = mask_text(workbook_text(data).encode(), ".txt", mask)
    return as_text if as_text.kinds else Masked(data, suffix, [])


def _mask_mail(data: bytes, mask: _Mask) -> Masked:
    """Mask each decoded part, since base64 and quoted-printable hide credentials in the bytes."""
    import base64

    from hub.text.mail import parse_mail

    message, kinds = parse_mail(data, "the e-mail"), []
    for part in message.walk():
        subject, found = mask(str(part.get("subject", "")))
        if found:
            part.replace_header("subject", " ".join(subject.split()))
            kinds += found
        payload = part.get_payload(decode=True)
        if isinstance(payload, bytes) and (body := mask_text(payload, "", mask)).kinds:
            del part["content-transfer-encoding"]
            part["Content-Transfer-Encoding"] = "base64"
            part.set_payload(base64.encodebytes(body.data).decode())
            kinds += body.kinds
    return Masked(message.as_bytes() if kinds else data, ".eml", kinds)
