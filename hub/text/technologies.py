"""Recognises databases and hosts in text, and whether a sentence says that one is in use."""

import re
from typing import NamedTuple

DATABASE, HOST = "database", "host"

# A project normally has one of each group. Each name has a lower-case pattern of its spellings.
_RIVALS = {
    DATABASE: {
        "PostgreSQL": "postgres(?:ql)?",
        "MySQL": "mysql",
        "MariaDB": "mariadb",
        "SQLite": "sqlite3?",
        "SQL Server": "(?:ms ?)?sql server|mssql",
        # "Oracle" alone may be a test oracle.
        "Oracle Database": (
            r"oracle(?= db| database| \d)|^oracle$"
            r"|(?:(?<=\buse )|(?<=\buses )|(?<=\b(?:on|in|to|is) ))oracle(?! cloud)"
        ),
        "CockroachDB": "cockroachdb",
        "MongoDB": "mongo(?:db)?",
        "DynamoDB": "dynamodb",
    },
    HOST: {
        "AWS": "aws|amazon web services|ec2",
        "Google Cloud": "gcp|google cloud",
        "Azure": "azure",
        "Hetzner": "hetzner",
        "OVH": "ovh(?:cloud)?",
        "DigitalOcean": "digital ?ocean",
        "Linode": "linode",
        "Vultr": "vultr",
        "Scaleway": "scaleway",
        "Heroku": "heroku",
        "Vercel": "vercel",
        "Netlify": "netlify",
        "Fly.io": r"fly\.io",
        "Render": r"render\.com",
        "Railway": "railway",
    },
}
_KNOWN = [(group, name) for group, names in _RIVALS.items() for name in names]
_SPELLINGS = "|".join(f"({pattern})" for names in _RIVALS.values() for pattern in names.values())
# Every spelling contains one of these. The pattern is slow, and most pages name no technology.
_HINTS = (
    *("postgres", "sql", "mariadb", "oracle", "cockroachdb", "mongo", "dynamodb"),
    *("aws", "amazon", "ec2", "gcp", "google", "azure", "hetzner", "ovh", "digital", "linode"),
    *("vultr", "scaleway", "heroku", "vercel", "netlify", "fly.io", "render.com", "railway"),
)
_NAME = re.compile(rf"(?<![\w/.-])(?:{_SPELLINGS})(?![\w/]|-(?!backed|based|hosted))")

_IN_USE = {
    DATABASE: re.compile(
        r"\b(?:us(?:e|es|ing)|stor(?:e|es|ed|ing|age)|ke(?:ep|eps|pt)|sav(?:e|es|ed)|persist\w*"
        r"|liv(?:e|es)|run(?:s|ning)?|backed|built|database|db|stack|reads?|writ(?:es?|ten)"
        r"|cho(?:se|ose)|adopt(?:ed)?|migrat(?:e|ed)|mov(?:e|ed)|switch(?:ed)?"
        r"|(?:is|are) (?:in|on))\b"
    ),
    HOST: re.compile(
        r"\b(?:host(?:s|ed|ing)?|deploy(?:s|ed|ment)?|run(?:s|ning)?|serve[sd]|servers?|liv(?:e|es)"
        r"|production|migrat(?:e|ed)|mov(?:e|ed)|switch(?:ed)?|(?:is|are) on)\b"
    ),
}
# The sentence is about the past, a possibility, a side use or someone else's system.
_HEDGE = re.compile(
    r"\?|\b(?:was|were|had|used to|previous\w*|former\w*|original\w*|old|legacy|until|no longer"
    r"|may|might|can|could|would|should|will|if|whether|or|either|consider\w*|evaluat\w*|plan\w*"
    r"|tried|reject\w*|support\w*|compatible|optional\w*|example|such as|e\.g|tests?|testing|ci"
    r"|local\w*|dev|development|staging|cach(?:e|es|ed|ing)|import(?:s|er)?|their|cve|exploits?"
    r"|vulnerabilit\w+|customers?['’]s?)\b"
)
# The words after these name the option that was not chosen.
_CONTRAST = re.compile(
    r"\b(?:instead of|rather than|in place of|not|never|over|unlike|vs|versus|replac\w+|because"
    r"|without|avoid)\b|n['’]t\b|\s>\s"
)
_ORIGIN = re.compile(r"\b(?:from|off)\b.{1,60}?\bto\b|\b(?:away from|off)\b.*")


class Technology(NamedTuple):
    group: str
    name: str


def mentioned(text: str) -> list[Technology]:
    lowered = text.lower()
    if not any(hint in lowered for hint in _HINTS):
        return []
    places = (found.lastindex or 1 for found in _NAME.finditer(lowered))
    return [Technology(*_KNOWN[place - 1]) for place in dict.fromkeys(places)]


def canonical(text: str) -> str:
    """Returns the text in lower case, with one spelling for each technology."""
    return _NAME.sub(lambda found: _KNOWN[(found.lastindex or 1) - 1][1].lower(), text.lower())


def in_use(sentence: str, *, is_a_choice: bool = False) -> list[Technology]:
    """Returns the technologies that the sentence says are in use. A choice needs no verb."""
    asserted = _ORIGIN.sub(" to ", _CONTRAST.split(sentence.lower(), maxsplit=1)[0])
    named = [] if _HEDGE.search(asserted) else mentioned(asserted)
    groups = [group for group, _ in named]
    return [
        one
        for one in named
        if groups.count(one.group) == 1
        and (_IN_USE[one.group].search(asserted) or (is_a_choice and _is_bare(asserted)))
    ]


def _is_bare(statement: str) -> bool:
    """Whether the statement only names the technology, as in `Use Hetzner`."""
    return len(re.findall(r"[^\W\d]+", _NAME.sub("", statement))) <= 2
