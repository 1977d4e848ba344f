"""The search box of `hub serve`: what `hub search` finds, with an address for each result."""

from typing import Any
from urllib.parse import quote

from hub.codebase.hosting import Hosting, find_hosting
from hub.markdown.escape import shorten
from hub.markdown.plain import plain_line
from hub.schema.page import layer_of, state_of
from hub.search.completion import completed
from hub.search.documents import DocumentHit
from hub.search.filters import Filters
from hub.search.passages import excerpt
from hub.search.rank import Ranked
from hub.search.together import rank_together
from hub.site.html.from_markdown import heading_id
from hub.site.html.jinja import symbol
from hub.site.html.link_tags import page_address
from hub.site.project_links import commit_address, document_address
from hub.store.snapshot import Snapshot


def results(typed: str, limit: int, snapshot: Snapshot) -> dict[str, Any]:
    """The best `limit` results, and whether there are more."""
    found = rank_together(snapshot, typed, Filters(), limit=limit + 1)
    if (text := completed(snapshot, typed, found.frequencies)) != typed:
        found = rank_together(snapshot, text, Filters(), limit=limit + 1)
    hits: list[Ranked | DocumentHit] = [*found.pages, *found.documents]
    best = sorted(hits, key=lambda hit: -round(hit.score, 3))[:limit]
    has_commits = any(hit.is_commit for hit in found.documents)
    hosting = find_hosting(snapshot.location.project) if has_commits else None
    rows = [_page(h, text) if isinstance(h, Ranked) else _passage(h, text, hosting) for h in best]
    return {"results": rows, "more": len(hits) > limit}


def _page(hit: Ranked, text: str) -> dict[str, Any]:
    page, passage = hit.page, hit.match.passage
    return {
        "href": page_address(page.path),
        "title": excerpt(shorten(page.title, 140), text),
        "type": page.type,
        "symbol": symbol(page.type),
        "layer": layer_of(page),
        "status": state_of(page),
        "passage": excerpt("" if passage == page.title else plain_line(passage), text),
    }


def _passage(hit: DocumentHit, text: str, hosting: Hosting | None) -> dict[str, Any]:
    name, headings, passage = hit.source.name, hit.headings, hit.passage
    if hit.is_commit:
        link = {"url": hosting.commit_url(name)} if hosting else {"href": commit_address(name)}
        title, place = headings[0], f"{hit.source.date}, commit {name[:7]}"
        passage = passage.removeprefix(title).removeprefix(" … ")
    else:
        anchor = f"#{quote(heading_id(headings[-1]))}" if headings else ""
        link = {"href": quote(document_address(name)) + anchor}
        title, place = (headings or [name.rpartition("/")[2]])[-1], name
    return {
        **link,
        "title": excerpt(shorten(title, 140), text),
        "type": "commit" if hit.is_commit else "document",
        "symbol": "Co" if hit.is_commit else "Do",
        "layer": "project",
        "place": place,
        "passage": excerpt(plain_line(passage), text),
    }
