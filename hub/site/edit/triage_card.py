"""One paste of the triage queue, and the features that it may concern.

Routing learns from each answer, but is slow to set up again. So the screen has the next few pastes
ranked together, while the person is still reading.
"""

from functools import partial
from typing import Any

from hub.common.decode import decode
from hub.errors import HubError, NotFoundError
from hub.pastes.save import status_for
from hub.pastes.triage import PASTED_TYPES, needs_triage, with_candidates
from hub.schema.page import Page, text_of
from hub.site import addresses
from hub.site.edit import wording
from hub.site.edit.choices import choices_for
from hub.site.html.jinja import environment
from hub.site.html.link_tags import page_address
from hub.store.access import reading
from hub.store.location import Location
from hub.store.snapshot import FEATURE_KEYS, Snapshot

_LONGEST_ORIGINAL = 20_000


def is_waiting(page: Page) -> bool:
    """Whether an open page belongs in the queue: as in `hub triage`, or its status is `new`."""
    return page.type in PASTED_TYPES and (needs_triage(page) or page.status == "new")


def rank(location: Location, paths: list[str]) -> dict[str, Any]:
    """By each paste's path, the names of the features that fit it best."""
    found = reading(location, lambda hub: with_candidates(hub, hub.pages(path=set(paths))))
    return {item.page.path: [match.name for match in item.candidates] for item in found}


def card(location: Location, path: str, candidates: list[str]) -> dict[str, Any]:
    return {"html": reading(location, partial(_card, path, candidates))}


def _card(path: str, candidates: list[str], hub: Snapshot) -> str:
    # Taken first, so that it is never newer than what the card shows.
    version, page = hub.digests().get(path, b""), hub.at(path)
    if page is None or not hub.is_open(page) or not is_waiting(page):
        raise NotFoundError("This one was settled elsewhere in the meantime.")
    linked = hub.targets(page, *FEATURE_KEYS)
    near = filter(None, map(hub.linked, candidates))
    offered = {feature.path: feature for feature in [*linked, *near]}
    features = sorted(hub.pages("feature", only_open=True), key=lambda f: f.title.casefold())
    return (environment().get_template("edit/triage_card.html")).render(
        page=page,
        href=page_address(path),
        version=version.hex(),
        body=wording.body_html(hub, hub.document(path)),
        original=_original(hub, page),
        linked=linked,
        guessed=hub.targets(page, "inferred_features"),
        offered=list(offered.values()),
        others=[feature for feature in features if feature.path not in offered],
        choices=choices_for(page, hub.schema.type(page.type).statuses, []),
        declined=status_for(hub, page.type, "declined"),
    )


def _original(hub: Snapshot, page: Page) -> str:
    """The start of the raw input. Empty if it is not text, or leads out of raw/."""
    path, root = text_of(page, "raw"), hub.location.root
    try:
        is_raw = addresses.is_raw(path) and (root / path).resolve().is_relative_to(root / "raw")
        text = decode(hub.location.read(path) or b"", path) if is_raw else ""
    except (HubError, OSError, ValueError):
        return ""
    return text[:_LONGEST_ORIGINAL] + ("…" if text[_LONGEST_ORIGINAL:] else "")
