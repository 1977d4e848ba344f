"""Events that write to `raw/`, which is permanent and gets pushed, have credentials masked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from hub.changeset.changeset import Changeset
from hub.changeset.event import Key, PageEvent, parameters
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
