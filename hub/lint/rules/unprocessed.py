"""A file waits in `inbox/`, or lies in `raw/` and no page was made from it."""

from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.schema.page import text_of
from hub.store.layout import INBOX, RAW

# Records and copies that hub keeps for their own sake.
_KEPT = (f"{RAW}/handoffs/", f"{RAW}/imports/")


def check(subject: Subject) -> Iterator[Fault]:
    used = {text_of(page, "raw") for page in subject.pages()}
    files = sorted(p for p in subject.other_files if p not in used and not p.endswith("/README.md"))
    for path in files:
        if path.startswith(f"{INBOX}/"):
            yield Fault(path, 1, "it is waiting in the inbox", "Run `hub ingest`.")
    if unused := [p for p in files if p.startswith(f"{RAW}/") and not p.startswith(_KEPT)]:
        cited = {path for reference in subject.web.references for path in reference.to.paths}
        fix = "Run `hub ingest FILE`, or name it in the `raw` of the page that was made from it."
        yield from (Fault(p, 1, "no page was made from it", fix) for p in unused if p not in cited)


RULE = Rule("unprocessed", WARNING, on_hub=check)
