"""The screens that `--edit` adds (Add, Triage, Decide, Confirm), and its forms on the others."""

from collections.abc import Iterator
from functools import cached_property, partial
from importlib.resources import files

from markupsafe import Markup

from hub.findings import Finding
from hub.pastes.read.columns import FIELDS
from hub.schema.page import SEVERITIES, Page, list_of
from hub.site.contents import Contents
from hub.site.edit.choices import Choice, choices_for, readiness_choice
from hub.site.edit.editor import Editor
from hub.site.edit.paste import MOST_BYTES
from hub.site.edit.triage_card import is_waiting
from hub.site.html.from_markdown import to_html
from hub.site.html.renderer import Renderer, Route, from_template
from hub.site.page_text import excerpt, own_words

ASSETS = {f"assets/{file.name}": file for file in (files("hub.site.edit") / "assets").iterdir()}

_SETTLED_BY_CONFIRM = ("older-than-code", "missing-path", "missing-symbol", "displaced-rule")


class Editing:
    """What the templates need for their forms. They have it as `renderer.editing`."""

    def __init__(self, editor: Editor, contents: Contents, versions: dict[str, bytes]) -> None:
        self.editor = editor
        self._hub = contents
        self._versions = versions

    def routes(self) -> Iterator[Route]:
        fields = {"severities": SEVERITIES, "columns": FIELDS, "most_bytes": MOST_BYTES}
        yield "add.html", from_template("edit/add.html", **fields)
        yield "triage.html", from_template("edit/triage.html")
        yield "decide.html", from_template("edit/decide.html")
        yield "confirm.html", from_template("edit/confirm.html")

    @cached_property
    def features(self) -> list[Page]:
        return sorted(self._hub.open_pages("feature"), key=lambda page: page.title.casefold())

    @cached_property
    def untriaged(self) -> list[Page]:
        hub = self._hub
        return [page for page in hub.pages.values() if page.path in hub.open and is_waiting(page)]

    @cached_property
    def proposals(self) -> list[Page]:
        return self._hub.of_type("decision", "proposed")

    @cached_property
    def flagged(self) -> list[Page]:
        return [page for page in self._hub.pages.values() if self.flags(page)]

    def flags(self, page: Page) -> list[Finding]:
        """The page's findings that a confirmation settles."""
        return list(filter(_is_settled_by_confirm, self._hub.findings_on(page)))

    def guesses(self, page: Page) -> list[str]:
        """The keys whose values hub guessed. A confirmation accepts them."""
        features = ["features"] if list_of(page, "inferred_features") else []
        return [*list_of(page, "inferred"), *features]

    def version(self, page: Page) -> str:
        return self._versions.get(page.path, b"").hex()

    def choices(self, page: Page) -> list[Choice]:
        milestones = [milestone.page for milestone in self._hub.milestones]
        return choices_for(page, self._hub.types[page.type].statuses, milestones)

    def scope(self, milestone: Page) -> list[Choice]:
        """The readiness of each feature in an open milestone. It is stored on the feature."""
        if milestone.type != "milestone" or milestone.path not in self._hub.open:
            return []
        choices = (readiness_choice(feature, milestone) for feature in self.features)
        return [choice._replace(label=choice.page.title) for choice in choices if choice.value]

    def opening(self, page: Page) -> str:
        return excerpt(own_words(self._hub.document(page.path)), 260)

    def body(self, renderer: Renderer, page: Page) -> Markup:
        return to_html(self._hub.document(page.path).body, partial(renderer.follow, page.path))


def _is_settled_by_confirm(finding: Finding) -> bool:
    if finding.rule == "stale":
        return finding.target != "target_date"  # An overdue milestone needs a new date.
    return finding.rule in _SETTLED_BY_CONFIRM
