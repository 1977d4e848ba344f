"""What hub knows about the exports of particular tools. Each is a row of column names.

A row lists only what the general names in `columns.py` would miss or get wrong.
"""

import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from hub.pastes.read.rich_text import slack_text


class Skip(NamedTuple):
    """Rows that are nobody's report: those where one of the columns matches the pattern."""

    what: str
    columns: str
    pattern: str = "."


@dataclass(frozen=True)
class Export:
    # The columns that identify it: each of these, where `a|b` means either one.
    signs: str = ""
    # The columns of a field. The first with a value counts, but texts and statuses all count.
    fields: Mapping[str, str] = field(default_factory=dict)
    # Columns of free text, besides those of the field `text`.
    texts: str = ""
    # Columns whose names mislead.
    ignored: str = ""
    skips: tuple[Skip, ...] = ()
    # The severity for each of its own priorities.
    priorities: Mapping[str, str] = field(default_factory=dict)
    spaces_part_tags: bool = False
    markup: Callable[[str], str] = str


EXPORTS = {
    "Jira": Export(
        signs="summary key status.statusCategory.key|issuetype|issuetype.name",
        fields={"status": "resolution status status.statusCategory.key"},
    ),
    "Linear": Export(
        signs="title identifier|priorityLabel|state.type|branchName",
        fields={
            "severity": "priorityLabel priority",
            "status": "state state.type status",
            "source": "url identifier",
        },
        priorities={"0": "", "1": "critical", "2": "high", "3": "medium", "4": "low"},
    ),
    "beads": Export(
        signs="id title issue_type priority created_at",
        priorities={"0": "critical", "1": "high", "2": "medium", "3": "low", "4": "low"},
    ),
    "Azure DevOps": Export(
        signs="title WorkItemType",
        fields={"text": "Description ReproSteps"},
        priorities={"1": "critical", "2": "high", "3": "medium", "4": "low"},
    ),
    "Intercom": Export(
        signs="source.body",
        fields={
            "text": "source.body",
            "title": "title source.subject",
            "author": "source.author.name source.author.email",
            "rating": "conversation_rating.rating",
        },
        texts="source.subject",
        priorities={"priority": "high", "not_priority": ""},
    ),
    "Zendesk": Export(
        signs="subject requester_id|raw_subject|via|TicketType|submitter",
        fields={"author": "requester via.source.from.name via.source.from.address"},
        texts="custom_fields",
        ignored="raw_subject satisfaction_rating",
        spaces_part_tags=True,
    ),
    "GitHub": Export(
        signs="title number|html_url|url html_url|state|user.login|author.login|__typename",
        fields={"text": "body bodyText bodyHTML"},
        # A search's score ranks the results, and the REST API's comments are a count.
        ignored="score comments",
        skips=(
            Skip("pull requests", "pull_request.url pull_request.html_url"),
            Skip("pull requests", "html_url url __typename", r"/pulls?/\d+$|^PullRequest$"),
        ),
    ),
    "Slack": Export(
        signs="text ts user|subtype|username|user_profile",
        fields={
            "author": "user_profile.real_name user_profile user_name username bot_profile user",
            "date": "ts",
        },
        skips=(Skip("channel events", "subtype", r"^(channel|group)_|^bot_(add|remove)|pinned"),),
        markup=slack_text,
    ),
    "Slack's members": Export(signs="id team_id profile", skips=(Skip("members", "id"),)),
    "Slack's channels": Export(signs="id members purpose", skips=(Skip("channels", "id"),)),
    "Google Play": Export(
        signs="comments.userComment.text",
        fields={
            "text": "comments.userComment.text",
            "date": "comments.userComment.lastModified",
            "rating": "comments.userComment.starRating",
        },
        texts="comments.userComment.originalText",
    ),
    "App Store Connect": Export(signs="reviewerNickname", fields={"author": "reviewerNickname"}),
    "App Store feed": Export(
        signs="im:rating",
        fields={"date": "updated", "rating": "im:rating", "source": "id"},
        skips=(Skip("the app's own entry", "im:name"),),
    ),
    "Qualtrics": Export(signs="ResponseId StartDate|RecordedDate", ignored="Status"),
}
UNKNOWN = Export()


@functools.lru_cache(maxsize=1000)
def export_with(header: tuple[str, ...]) -> Export:
    """Return the first export whose signs the header has."""
    names = set(map(_plain, header))
    for export in EXPORTS.values():
        if all(names.intersection(map(_plain, sign.split("|"))) for sign in export.signs.split()):
            return export
    return UNKNOWN


def places_named(names: str, header: list[str]) -> list[int]:
    """Return the indexes of the columns with these names, in the order of the names."""
    plain = list(map(_plain, header))
    return [at for name in names.split() for at, other in enumerate(plain) if other == _plain(name)]


def _plain(name: str) -> str:
    """Make `Requester id` and `requester_id` the same."""
    return re.sub(r"[ _]", "", name.lower())
