from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.decision_status import apply_decision_status, check_can_supersede, mark_answered
from hub.changeset.event import Features, Forbid, Key, TitledEvent
from hub.changeset.field_values import find_all, links_to, scope_values
from hub.changeset.new_page import bullets, make_or_reuse
from hub.common.names import page_name_of
from hub.markdown.escape import one_line, prose
from hub.markdown.links import wikilink
from hub.schema.page import Page
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Decision(TitledEvent):
    """Record a decision that spans features. It is proposed until accepted, and then sealed.

    Without --feature, it takes the features of the decisions that it supersedes and of the
    questions that it answers.
    """

    example = 'hub decision "Store data in SQLite" --why "No server to run" --alternative Postgres'

    context: Annotated[str, Key("What made a decision necessary.")] = ""
    choice: Annotated[str, Key("What was decided, in a sentence.")] = ""
    why: Annotated[str, Key("The reasons.")] = ""
    alternatives: Annotated[Sequence[str], Key("A rejected option.", flag="alternative")] = ()
    consequences: Annotated[
        Sequence[str], Key("A consequence of the decision.", flag="consequence")
    ] = ()
    never: Annotated[str, Key("What must not be done from now on.")] = ""
    failure_mode: Annotated[str, Key("What goes wrong if it is ignored.")] = ""
    supersedes: Annotated[Sequence[str], Key("A decision it replaces.")] = ()
    answers: Annotated[Sequence[str], Key("An open question it answers.")] = ()
    features: Features = ()
    applies_to: Annotated[Sequence[str], Key("A path or glob that it governs.")] = ()
    forbid: Forbid = ()


def write(snapshot: Snapshot, event: Decision) -> Changeset:
    changes = Changeset(snapshot)
    older = find_all(snapshot, event.supersedes, "decision")
    questions = find_all(snapshot, event.answers, "open-question")
    sources = [*older, *questions]
    inherited = [feature.path for page in sources for feature in snapshot.targets(page, "features")]
    features = find_all(snapshot, event.features or inherited, "feature")
    prose_keys = ("context", "choice", "why", "never", "failure_mode")
    path = make_or_reuse(
        changes,
        "decision",
        event,
        {
            "features": links_to(features),
            "alternatives": [one_line(option) for option in event.alternatives],
            "supersedes": links_to(older),
            **scope_values(event.applies_to, event.forbid),
        },
        {
            **{key: prose(getattr(event, key)) for key in prose_keys},
            "consequences": bullets(event.consequences),
        },
        apart_from=older,
    )
    for decision in older:
        check_can_supersede(snapshot, decision, path)
    apply_decision_status(changes, path)
    status = changes.page(path).status
    for question in questions:
        _link_answer(changes, question, page_name_of(path), status)
    if status == "proposed" and changes.files:
        changes.notes.append(f"It is proposed. Accept it with `hub accept {page_name_of(path)}`.")
    return changes


def _link_answer(changes: Changeset, question: Page, decision: str, status: str) -> None:
    if status == "accepted":
        mark_answered(changes, question, decision)
    elif status != "rejected" and question.status != "answered":
        # The question stays open until the decision is accepted.
        changes.set(question.path, {"answered_by": wikilink(decision)})
