"""Finds credentials in text, and masks them.

A secret is found either by its shape (a vendor's token) or by its place (after `password=`, in a
URL). Shapes come from detect-secrets, whose import costs more than a whole paste, so it is
consulted only about strings that look random. Nothing is ever checked against a server.
"""

import re
import string
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from hub.text.escapes import Found, find_as_read, replaced

MASKED = "[masked {}]"


def find_secrets(text: str) -> list[Found]:
    """Return the credentials in `text` as it reads, in order and never overlapping."""
    return find_as_read(text, plain_secrets)


def mask_secrets(text: str) -> tuple[str, list[str]]:
    """Return `text` with each credential replaced by `[masked KIND]`, and the kinds found."""
    secrets = find_secrets(text)
    masked = replaced(text, secrets, MASKED.format)
    return masked, list(dict.fromkeys(secret.kind for secret in secrets))


def plain_secrets(text: str) -> list[Found]:
    """Return the credentials in a text that has no escapes. They may overlap."""
    # One byte a character, so that offsets stay the same and the scans are fast.
    data = text.replace("\xa0", " ").encode("ascii", "replace")
    lowered = data.lower().decode()
    found = [*_private_keys(text), *_by_shape(text, data), *_by_place(text, lowered)]
    return [*found, *_in_headers(text)] if "authorization" in lowered else found


_HASH_OR_UUID = re.compile(r"[0-9a-f]{7,128}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_SAMPLE = re.compile(r"example|placeholder|redacted|your[_-]|[_-]here\b|x{6}|0{12}", re.I)


# Private keys

_KEY_HEADER = re.compile(r"-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----")
# Lines of base64 and armour headers, however they were quoted, indented or JSON-escaped.
_KEY_BODY = re.compile(
    r"(?:(?:[\s>]|\\[nr])*+"
    r"(?:[A-Za-z0-9+/=]{16,}+|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,200}+))++"
    r"(?:(?:[\s>]|\\[nr]|[A-Za-z0-9+/=]){0,80}-----END [A-Z0-9 ]{0,40}-----)?"
)


def _private_keys(text: str) -> Iterator[Found]:
    done = 0
    while header := _KEY_HEADER.search(text, done):
        done = header.end()
        if body := _KEY_BODY.match(text, done):
            done = body.end()
            yield Found("private key", header.start(), done)


# Secrets by shape

_TOKEN_CHARACTERS = (string.ascii_letters + string.digits + "_-").encode()
_TOKEN_BYTES_AS_X = bytes(
    ord("x") if byte in _TOKEN_CHARACTERS else ord(" ") for byte in range(256)
)
_SHORTEST_TOKEN = b"x" * 20
_LONG_PIECE = re.compile(r"[A-Za-z0-9]{20}")
_CAMEL_CASE = re.compile(r"[a-z]{0,14}+(?:[A-Z]{1,5}+[a-z]{2,14}+|[_-][a-z]{0,14}+)++")
_SYLLABLE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+")
_REST_OF_TOKEN = re.compile(r"[\w-]*", re.A)
_REACH = 120  # how far a token's other parts can lie from its random one

_DETECTORS = {
    "AWS key": "aws.AWSKeyDetector",
    "Discord token": "discord.DiscordBotTokenDetector",
    "GitHub token": "github_token.GitHubTokenDetector",
    "GitLab token": "gitlab_token.GitLabTokenDetector",
    "Mailchimp key": "mailchimp.MailchimpDetector",
    "PyPI token": "pypi_token.PypiTokenDetector",
    "SendGrid key": "sendgrid.SendGridDetector",
    "Slack token": "slack.SlackDetector",
    "Square secret": "square_oauth.SquareOAuthDetector",
    "Stripe key": "stripe.StripeDetector",
    "Telegram token": "telegram_token.TelegramBotTokenDetector",
}
# Prefixes that detect-secrets lacks, or matches in more than linear time.
_PREFIXES = {
    "Anthropic key": r"sk-ant-[\w-]{30}",
    "API key": r"(?:sk-|gsk_|xai-|pplx-|r8_|lin_api_|ntn_|sbp_|sntry[su]_|dapi|glsa_)[\w-]{32}",
    "Atlassian token": r"ATATT3[\w-]{40}",
    "DigitalOcean token": r"do[opr]_v1_[0-9a-f]{64}",
    "Docker token": r"dckr_pat_[\w-]{20}",
    "GitHub token": r"github_pat_\w{40}",
    "Google key": r"AIza[\w-]{35}|GOCSPX-[\w-]{24}|ya29\.[\w-]{40}",
    "Hugging Face token": r"hf_[A-Za-z0-9]{30}",
    "JSON web token": r"eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{16}",
    "npm token": r"npm_[A-Za-z0-9]{36}",
    "Shopify token": r"shp(?:at|ca|pa|ss)_[0-9a-f]{32}",
    "Slack token": r"xapp-\d-[\w-]{30}",
    "Stripe key": r"(?:[rs]k_test|whsec)_[A-Za-z0-9]{24}",
    "Vault token": r"hv[sb]\.[\w-]{24}",
}


@cache
def _shapes() -> list[tuple[str, re.Pattern[str]]]:
    shapes = [(kind, re.compile(rf"(?<![\w-])(?:{own})", re.A)) for kind, own in _PREFIXES.items()]
    for kind, detector in _DETECTORS.items():
        module, name = detector.split(".")
        plugin = getattr(import_module(f"detect_secrets.plugins.{module}"), name)()
        shapes += [(kind, pattern) for pattern in plugin.denylist]
    return shapes


def _looks_random(word: str) -> bool:
    """Return False for the long words of ordinary pages: slugs, identifiers, hashes and UUIDs."""
    if _LONG_PIECE.search(word):
        return not (_HASH_OR_UUID.fullmatch(word) or _CAMEL_CASE.fullmatch(word))
    mixed_case = word not in (word.lower(), word.upper())
    return mixed_case and len(_SYLLABLE.findall(word)) * 3.5 > len(word)


def _suspect_stretches(text: str, data: bytes) -> list[tuple[int, int]]:
    outline = data.translate(_TOKEN_BYTES_AS_X) + b" "
    stretches: list[tuple[int, int]] = []
    end = 0
    while (start := outline.find(_SHORTEST_TOKEN, end)) >= 0:
        end = outline.index(b" ", start)
        if _looks_random(text[start:end]):
            if stretches and start - _REACH <= stretches[-1][1]:
                start = stretches.pop()[0] + _REACH
            stretches.append((start - _REACH, end + _REACH))
    return stretches


def _by_shape(text: str, data: bytes) -> Iterator[Found]:
    for first, last in _suspect_stretches(text, data):
        for kind, pattern in _shapes():
            end = max(first, 0)
            while match := pattern.search(text, end, last):
                start = match.start()
                rest = _REST_OF_TOKEN.match(text, match.end())
                end = rest.end() if rest else match.end()
                inside_a_word = text[start - 1 : start].isalnum() and text[start - 1].isascii()
                if not inside_a_word and not _SAMPLE.search(text, start, end):
                    yield Found(kind, start, end)


# Secrets by place. Patterns start with a literal and read lower-cased text, which is fastest.

# In a form, a value stands alone on the line below its label.
_BELOW = r":\r?\n(?=[^\s=:]++\r?(?:\n|\Z))"
_IS = rf"""["'`*]{{0,2}}[ \t]{{0,3}}(?:{_BELOW}|:=|=>|[=:])\*{{0,2}}[ \t]{{0,3}}["'`]?"""
_TOKEN = r"([\w+/.~-]{16,}+={0,2})(?!\()"
# Between quotes, a password may hold the signs that would otherwise end it.
_QUOTED = "|".join(rf"(?<={q})(?![,;])(?:[^\s{q}\\]|\\\w){{6,200}}+(?={q})" for q in "\"'")
_PASSWORD = rf"""({_QUOTED}|[^\s"'`&;,|\\]{{6,200}}+)"""
_KEY_OWNERS = ("api", "access", "secret", "private", "account", "auth", "signing", "encryption")
_OWNED = "|".join(rf"(?<=\b{owner} token)" for owner in (*_KEY_OWNERS, "my", "our", "session"))
_COOKIE = r"([\w+/.~%-]{16,}+={0,2})"
_AFTER_OWNER = "|".join(f"(?<={owner}key)|(?<={owner}[ _-]key)" for owner in _KEY_OWNERS)
_PLACES = [
    # In JSON or CSV, a URL with a port may be followed by another field with an e-mail address.
    ("password", "://", r'[^\s:/@",\\]{0,100}+:(?!\d+[,;|])([^\s/"\\]{3,200})@[\w\[]'),
    ("password", "pass", rf"(?:word|wd|phrase|(?<=_pass))(?:{_IS}| is:? [\"'`]?){_PASSWORD}"),
    ("password", "pwd", rf"{_IS}{_PASSWORD}"),
    ("API key", "key", rf"(?:{_AFTER_OWNER})(?:{_IS}| is:? [\"'`]?){_TOKEN}"),
    ("secret", "secret", rf"{_IS}{_TOKEN}"),
    ("token", "token", rf"{_IS}{_TOKEN}"),
    ("token", " token", rf"(?:{_OWNED})(?:{_IS}| is:? [\"'`]?){_TOKEN}"),
    ("token", "bearer ", _TOKEN),
    ("password", "authorization", rf"{_IS}basic ([\w+/]{{8,}}+={{0,2}})"),
    ("signature", "credential=", r"[^\n]{0,400}?\bsignature=([0-9a-f]{64})"),
    (
        "session cookie",
        "sess",
        rf"(?:(?<![a-z]sess)|(?<=phpsess)|(?<=\bjsess))(?:ion)?(?:[_-]?(?:id|key))?={_COOKIE}",
    ),
    ("session cookie", "sid=", rf"(?<=[._]sid=){_COOKIE}"),
]
# In prose, a word after "authorization:" is no scheme, so this one reads the text as written.
_AUTHORIZATION = (
    rf"""(?:^[ \t>]{{0,8}}|["'`]|-H ?|\\n)(?i:(?:proxy-)?authorization){_IS}"""
    rf"(?!(?i:basic) )(?:(?:[A-Z][\w-]{{0,20}}|token|key|api-?key|jwt) )?{_TOKEN}(?![\w=]| \w+=)"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_NOT_A_VALUE = re.compile(r"^[$%<{\[(*/~.]|[<({\[]|\.\.\.|…|\*\*\*|://|^\w+(?:\.[A-Za-z_]\w*)+$")
_STOCK_PASSWORD = re.compile(
    r"(?:my|db|test)?[_-]?(?:pass(?:word|wd)?|pwd|secret|change_?me|postgres|root|admin|guest|test)"
    r"|x+|(?:sha|argon|base|utf|aes|pbkdf)-?\d+\w*|[\d.]+-[a-z]+",
    re.I,
)


def _by_place(text: str, lowered: str) -> Iterator[Found]:
    for kind, cue, rest in _PLACES:
        if cue not in lowered:
            continue
        # Compiled on first use, since most texts have no cue.
        for match in re.finditer(cue + rest, lowered, re.ASCII):
            start, end = match.span(1)
            value = text[start:end].rstrip(".)")
            if _SAMPLE.search(value) or text.endswith("...", start, end):
                continue
            if kind == "password":
                # Nothing but a password stands in a URL, or directly after an equals sign.
                certain = cue == "://" or text[start - 1] == "=" or text[start - 2 : start] == '="'
                is_secret = _is_password(value, certain=certain)
            else:
                # Many things are called a token, and are plain ids unless the name says more.
                bare = cue == "token" and not text.endswith(("_", "-"), 0, match.start())
                is_secret = _is_token(value) and not (bare and _HASH_OR_UUID.fullmatch(value))
            if is_secret:
                yield Found(kind, start, start + len(value))


def _in_headers(text: str) -> Iterator[Found]:
    for match in re.finditer(_AUTHORIZATION, text, re.ASCII | re.MULTILINE):
        value = match[1].rstrip(".")
        if _is_token(value) and not _SAMPLE.search(value):
            yield Found("token", match.start(1), match.start(1) + len(value))


def _is_password(value: str, *, certain: bool) -> bool:
    if not value or _NOT_A_VALUE.search(value) or _STOCK_PASSWORD.fullmatch(value):
        return False
    if re.fullmatch(r"[A-Za-z_-]+", value):
        return certain and not re.search(r"(?i)_|pass|^(?:true|false|none|null)$", value)
    return bool(re.search(r"[A-Za-z]", value) and re.search(r"[0-9]|[!@#$%^*+].", value))


def _is_token(value: str) -> bool:
    """Say whether a value looks random: it often switches between cases and digits."""
    if not re.search(r"[0-9]", value) or not re.search(r"[A-Za-z]", value) or _DATE.match(value):
        return False
    return len(_SYLLABLE.findall(value)) * 4 > len(value) and not re.search(r"\.[a-z]{2,4}$", value)
