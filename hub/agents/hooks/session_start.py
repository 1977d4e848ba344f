"""The `session-start` hook: gives the agent the output of `hub context`."""

from contextlib import suppress

from hub.agents.hooks.call import Call
from hub.agents.hooks.conversation import Conversation
from hub.markdown.escape import printable, shorten
from hub.schema.contract import contract_in, usual_contract
from hub.store.location import Location, locate


def session_start(call: Call, location: Location) -> str:
    from hub.context.compose import briefing

    conversation = Conversation(location, call.conversation)
    if conversation.began() or not call.conversation:
        conversation.forget_given()  # A compaction has dropped it, or this is another session.
    else:
        conversation.begin()
    context = briefing(location).text
    conversation.give(context)
    return context


def fallback_context(folder: str, problem: str) -> str:
    """The contract alone, for when `hub context` fails: the hub's own, or else the default."""
    contract = ""
    with suppress(Exception):
        from hub.store.access import schema_text

        contract = contract_in(schema_text(locate(folder)))
    contract = printable(contract or usual_contract())
    cause = shorten(problem, 300).rstrip(".")
    return f"{contract}\n\nThe hub's state could not be read: {cause}. `hub context` tries again.\n"
