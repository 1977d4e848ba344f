"""Who wrote a pasted e-mail, and when, from the header lines that were copied with it."""

import re
from dataclasses import replace

from hub.common.dates import readings
from hub.pastes.event import Paste

_HEADER = re.compile(r"(?:(?:From|To|Cc|Sent|Date|Subject|Reply-To): .*\n){2,}", re.IGNORECASE)
_ADDRESS = re.compile(r" *[<\[].*")
_TIME = re.compile(r",? (?:at )?\d\d?:\d\d.*")
_HEADER_WITHIN = 2000


def with_letterhead(event: Paste) -> Paste:
    """The caller's own author and date come first. A date that is open to doubt is left out."""
    header = _HEADER.match(event.text[:_HEADER_WITHIN].lstrip())
    lines = (line.partition(": ") for line in (header[0].splitlines() if header else ()))
    said = {label.lower(): value.strip() for label, _, value in lines}
    if "from" not in said:
        return event
    sender = _ADDRESS.sub("", said["from"]).strip('" ') or said["from"].strip("<>")
    days = readings(_TIME.sub("", said.get("sent") or said.get("date", "")))
    day = str(days[0]) if len(days) == 1 else ""
    return replace(event, author=event.author or sender, date=event.date or day)
