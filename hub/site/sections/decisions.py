"""Why did we decide that? Decisions on a timeline, newest first, each with its lineage."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from hub.schema.page import Page, state_of, text_of
from hub.site.html.viewpoint import Route, paged
from hub.site.model.contents import Contents
from hub.site.model.excerpts import excerpt, own_words
from hub.site.model.lineage import lineages


def routes(contents: Contents) -> Iterator[Route]:
    decisions = contents.of_type("decision")
    return paged(
        "decisions.html",
        "decisions.html",
        decisions,
        statuses=Counter(map(state_of, decisions)),
        lineages=lineages(contents),
        reasons=partial(_reasons, contents),
    )


def _reasons(hub: Contents, decision: Page) -> tuple[str, str]:
    """What was chosen, and why."""
    document = hub.document(decision.path)
    # The second heading is MADR's, which an imported decision keeps.
    choice = document.section("Decision") or document.section("Decision Outcome")
    choice = choice or text_of(decision, "summary")
    why = document.section("Why")
    return excerpt(choice or ("" if why else own_words(document)), 260), excerpt(why, 260)
