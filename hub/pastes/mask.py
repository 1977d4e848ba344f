"""Masks the credentials in a file, and leaves a file without any byte for byte.

Events that write to `raw/`, which is permanent and gets pushed, have credentials masked.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple, Self

from hub.changeset.changeset import Changeset
from hub.changeset.event import Key, PageEvent, parameters
from hub.common.decode import decode_exactly
from hub.errors import InputError
from hub.text.secrets import mask_secrets


@dataclass(frozen=True, kw_only=True)
class MaskedEvent(PageEvent):
    """An event whose writer never sees a credential."""

    keep_secrets: Annotated[bool, Key("Store credentials as they are, unmasked.")] = False

    # The kinds of credential that were masked.
    masked: tuple[str, ...] = ()

    def checked(self) -> Self:
        event = super().checked()
        if event.keep_secrets:
            return event
        kinds = list(event.masked)

        def mask(text: str) -> str:
            masked, found = mask_secrets(text)
            kinds.extend(found)
            return masked

        values: dict[str, Any] = {}
        for key in parameters(type(event)):
            if key.shape in ("text", "list") and (value := getattr(event, key.name)):
                values[key.name] = mask(value) if key.shape == "text" else tuple(map(mask, value))
        return replace(event, **values, masked=tuple(dict.fromkeys(kinds)))


def note_masking(changes: Changeset, kinds: Sequence[str]) -> None:
    if kinds:
        changes.notes.append(
            f"Masked before storing: {', '.join(kinds)}. --keep-secrets stores the text as it is."
        )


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
