"""Small exports in the shapes that their vendors document, with made-up content.

Each function takes `say`, which is called with the wording of every field of free text.
"""

import csv
import io
import json

WHEN = "2026-03-04T09:15:00Z"
SECONDS = 1772618400
TITLE = "Export is empty"
TEXT = "The file has no rows."


def node(type, *content, **attrs):
    return {"type": type, "content": list(content), "attrs": attrs}


def text(words, **rest):
    return {"type": "text", "text": words, **rest}


def document(words):
    return {"type": "doc", "version": 1, "content": [node("paragraph", text(words))]}


def table(*rows):
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


def jira(say):
    comment = {"id": "7", "author": {"displayName": "Kim"}, "body": document(say("Same here"))}
    fields = {
        "summary": say(TITLE),
        "description": document(say(TEXT)),
        "environment": document(say("Firefox")),
        "customfield_10050": document(say("Open the menu")),
        "comment": {"comments": [comment], "total": 1},
        "reporter": {"accountId": "5b1", "displayName": "Ana"},
        "status": {"name": "In Progress", "statusCategory": {"key": "indeterminate"}},
        "priority": {"name": "Highest", "description": "Blocks all work"},
        "labels": ["csv"],
        "created": "2026-03-04T09:15:00.000+0100",
    }
    return json.dumps({"issues": [{"id": "1", "key": "SHOP-1", "fields": fields}], "isLast": True})


def _github_issues(say):
    issue = {
        "html_url": "https://example.com/a/b/issues/1",
        "number": 1,
        "title": say(TITLE),
        "user": {"login": "Ana", "id": 5},
        "labels": [{"name": "csv", "description": "Tables"}],
        "state": "closed",
        "state_reason": "completed",
        "comments": 3,
        "created_at": WHEN,
        "body": say(TEXT),
    }
    pull = {"number": 2, "title": "Bump", "html_url": "https://example.com/a/b/pull/2"}
    return [issue, issue | pull | {"body": None, "pull_request": {"url": "https://example.com/2"}}]


def github_rest(say):
    return json.dumps(_github_issues(say))


def github_slurp(say):
    return json.dumps([[issue] for issue in _github_issues(say)])


def github_search(say):
    items = [issue | {"score": 1.0} for issue in _github_issues(say)]
    return json.dumps({"total_count": 2, "incomplete_results": False, "items": items})


def github_graphql(say):
    issue = {
        "number": 1,
        "title": say(TITLE),
        "body": say(TEXT),
        "author": {"login": "Ana"},
        "createdAt": WHEN,
        "state": "CLOSED",
        "labels": {"edges": [{"node": {"name": "csv"}}]},
        "comments": {"totalCount": 1, "nodes": [{"body": say("Same here")}]},
    }
    pages = [{"edges": [{"cursor": "x", "node": issue}]}, {"edges": []}]
    return json.dumps([{"data": {"repository": {"issues": page}}} for page in pages])


def linear(say):
    issue = {
        "identifier": "ENG-1",
        "title": say(TITLE),
        "description": say(TEXT),
        "priority": 1,
        "state": {"name": "In Review", "type": "started"},
        "creator": {"name": "Ana"},
        "createdAt": WHEN,
        "labels": {"nodes": [{"name": "csv"}]},
        "comments": {"nodes": [{"body": say("Same here")}]},
    }
    return json.dumps({"data": {"issues": {"nodes": [issue], "pageInfo": {"hasNextPage": False}}}})


def zendesk(say):
    ticket = {
        "id": 1,
        "subject": say(TITLE),
        "description": say(TEXT),
        "requester_id": 7,
        "via": {"channel": "email", "source": {"from": {"name": "Ana"}}},
        "satisfaction_rating": {"score": "good", "comment": say("Quick help")},
        "custom_fields": [{"id": 2, "value": say("Annual plan")}],
        "priority": "urgent",
        "status": "solved",
        "tags": ["csv"],
        "created_at": WHEN,
    }
    return json.dumps({"tickets": [ticket], "next_page": None})


def intercom(say):
    conversation = {
        "type": "conversation",
        "id": "1",
        "created_at": SECONDS,
        "title": None,
        "state": "closed",
        "priority": "not_priority",
        "source": {
            "subject": f"<p>{say(TITLE)}</p>",
            "body": f"<p>{say(TEXT)}</p>",
            "author": {"type": "user", "name": "Ana"},
        },
        "tags": {"type": "tag.list", "tags": [{"type": "tag", "name": "csv"}]},
        "conversation_rating": {"rating": 2, "remark": say("Slow answer")},
        "conversation_parts": {"conversation_parts": [{"body": f"<p>{say('Still so')}</p>"}]},
    }
    return json.dumps({"type": "conversation.list", "conversations": [conversation]})


def slack(say):
    words = say(TEXT)
    section = {"type": "rich_text_section", "elements": [text(words)]}
    join = {"type": "message", "user": "U01A", "ts": f"{SECONDS}.000100"}
    message = join | {
        "text": words,
        "user_profile": {"real_name": "Ana", "display_name": "an"},
        "blocks": [{"type": "rich_text", "elements": [section]}],
        "attachments": [{"text": say("A shared message")}],
    }
    return json.dumps([join | {"subtype": "channel_join", "text": "<@U01A> has joined"}, message])


def google_play(say):
    comment = {
        "text": f"\t{say(TEXT)}",
        "originalText": say("Die Datei ist leer."),
        "lastModified": {"seconds": str(SECONDS), "nanos": 0},
        "starRating": 2,
    }
    comments = [{"userComment": comment}, {"developerComment": {"text": say("Sorry")}}]
    return json.dumps({"reviews": [{"reviewId": "r1", "authorName": "Ana", "comments": comments}]})


def app_store_connect(say):
    attributes = {
        "rating": 2,
        "title": say(TITLE),
        "body": say(TEXT),
        "reviewerNickname": "Ana",
        "createdDate": WHEN,
    }
    return json.dumps({"data": [{"type": "customerReviews", "id": "1", "attributes": attributes}]})


def app_store_feed(say):
    # A feed with one review has an object here, and not a list.
    entry = {
        "author": {"name": {"label": "Ana"}, "label": ""},
        "updated": {"label": WHEN},
        "im:rating": {"label": "2"},
        "id": {"label": "901"},
        "title": {"label": say(TITLE)},
        "content": {"label": say(TEXT), "attributes": {"type": "text"}},
    }
    return json.dumps({"feed": {"title": {"label": "Customer Reviews"}, "entry": entry}})


def azure_devops(say):
    return table(
        ["ID", "Work Item Type", "Title", "Created By", "Created Date", "Priority", "Repro Steps"],
        ["1", "Bug", say(TITLE), "Ana", WHEN, "1", f"<div>{say(TEXT)}</div>"],
    )


def surveymonkey(say):
    return table(
        ["Respondent ID", "Start Date", "Name", "Rate us?", "Any feedback?", "You use?", ""],
        ["", "", "", "Response", "Open-Ended Response", "Web", "Other (please specify)"],
        ["1", WHEN, "Ana", "4", say(TEXT), "", say("Kiosk")],
    )


def qualtrics(say):
    ids = ["startDate", "status", "_recordId", "QID1_TEXT", "QID2_TEXT"]
    return table(
        ["StartDate", "Status", "ResponseId", "Q1", "Q2"],
        ["Start Date", "Response Type", "Response ID", "Name", "What could be better?"],
        [json.dumps({"ImportId": id}) for id in ids],
        [WHEN, "IP Address", "R_1", "Ana", say(TEXT)],
    )


TABLES = [azure_devops, surveymonkey, qualtrics]
JSON = [
    *(jira, github_rest, github_slurp, github_search, github_graphql, linear, zendesk, intercom),
    *(slack, google_play, app_store_connect, app_store_feed),
]
FILES = {f"{make.__name__}.{'json' if make in JSON else 'csv'}": make for make in JSON + TABLES}
