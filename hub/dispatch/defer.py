"""Keeps a write on a branch to its own facts, with the setting `views: trunk`.

The writers have run as they do anywhere. Here each staged file is split: the page's own facts are
written, and the rest goes to one new pending file, or is left out because it can be derived.
"""

from collections.abc import Mapping

from hub.codebase.trunk import current_branch
from hub.common.decode import decode_page
from hub.common.names import slug
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.view_markers import marked_view
from hub.store import logs, pending_file
from hub.store.draft import Draft
from hub.store.layout import PENDING_FOLDER, is_generated, is_page
from hub.store.pending import date_in, with_date
from hub.store.pending_lists import list_changes, with_stored_lists
from hub.views.page_views import all_views

# Each view on a page of this type repeats one of the page's own keys, so it goes with that key.
_SHOWS_ITSELF = "decision"
# What these add to a feature's lists is hub's bookkeeping, and not a fact that someone typed.
_RECONCILING = ("archive", "implement")


def own_hosts(draft: Draft, origins: Mapping[str, str]) -> set[str]:
    """The pages whose views a branch writes: those it has just made, and decisions it changed."""
    pages = filter(None, map(draft.at, filter(is_page, draft.staged())))
    return {
        page.path
        for page in pages
        if page.type == _SHOWS_ITSELF or draft.stored(origins.get(page.path, page.path)) is None
    }


def defer_shared(draft: Draft, trigger: str, origins: Mapping[str, str]) -> str:
    """Returns the pending file's path, if one is needed. `origins` has moved pages' old paths."""
    texts = {}
    for path, after in draft.staged().items():
        own, text = _split(draft, trigger, path, origins.get(path, path), after)
        draft.write_instead(path, own)
        if text.strip():
            texts[path] = text
    if not texts:
        return ""
    path = f"{PENDING_FOLDER}/{draft.today}-{logs.new_id()}-{slug(trigger, 20)}.txt"
    draft.stage(path, pending_file.render(current_branch(draft.location.project), texts))
    return path


def _split(
    draft: Draft, trigger: str, path: str, origin: str, after: bytes | None
) -> tuple[bytes | None, str]:
    """The bytes to write and the text to defer."""
    stored = draft.stored(origin)
    shown = draft.pending.applied(origin, stored)
    if after == shown and draft.stored(path) == stored:
        return stored, ""
    if pending_file.is_growing(path) and after is not None:
        old, new = (decode_page(data or b"", path) for data in (shown, after))
        return (stored, new[len(old) :]) if new.startswith(old) else (after, "")
    if is_generated(path):
        return stored, ""
    if not is_page(path) or after is None:
        return after, ""
    if draft.schema.type_at(path) == "handoff" and after.lstrip(b"\xef\xbb\xbf")[:3] == b"---":
        return stored, decode_page(after, path)
    if stored is None or shown is None:
        return after, ""
    after, dates = _without_touches(stored, shown, after, str(draft.today).encode())
    if (page := draft.at(path)) and page.type == _SHOWS_ITSELF:
        return after, "\n".join(dates)
    try:
        was, seen, wanted = (Document.read(data, path) for data in (stored, shown, after))
    except InputError:
        return after, "\n".join(dates)
    own = with_stored_lists(was, seen, wanted, all_wait=trigger in _RECONCILING)
    own, views = _with_stored_views(was, seen, own)
    # Earlier pending lines will be applied to the new page too, and may have to be reversed.
    would_show = Document.read(draft.pending.applied(origin, own.to_bytes()) or b"", path)
    return own.to_bytes(), "\n".join([*dates, *list_changes(would_show, wanted), *views])


def _without_touches(
    stored: bytes, shown: bytes, after: bytes, today: bytes
) -> tuple[bytes, list[str]]:
    """The page with its stored dates, and a line for each that moved to today."""
    lines = []
    for key in pending_file.TOUCH_KEYS:
        old, seen, new = (date_in(data, key) for data in (stored, shown, after))
        # Any other date is one that someone chose, and so a fact.
        if old and seen and new and new[1] in (today, seen[1]):
            after = with_date(after, key, old[1])
            lines += [f"{key}: {today.decode()}"] if new[1] > seen[1] else []
    return after, lines


def _with_stored_views(
    stored: Document, shown: Document, after: Document
) -> tuple[Document, list[str]]:
    """The page with its views as stored, and each changed view that pages alone do not give."""
    derived, deferred = {view.name for view in all_views()}, []
    for name, region in stored.regions.whole.items():
        block = stored.text[region.start : region.end]
        if place := after.regions.whole.get(name):
            if name not in derived and after.view(name) != shown.view(name):
                deferred.append(marked_view(name, after.view(name) or ""))
            text = after.text[: place.start] + block + after.text[place.end :]
            after = after if text == after.text else Document(text, after.path, after.encoding)
        elif "merged_into" in after.values:
            # The trunk may write in this view meanwhile, so only the trunk removes it.
            after = after.appended(block.replace("\r\n", "\n"))
    return after, deferred
