import random
import string
import subprocess
import sys
from pathlib import Path

import pytest

from hub.schema.seals import raw_seal
from hub.text.secrets import find_secrets, mask_secrets


def noise(length, alphabet=string.ascii_letters + string.digits):
    """Tokens are made here, so that no scanner takes this file for a leak."""
    return "".join(random.Random(length).choices(alphabet, k=length))


HEX = "0123456789abcdef"
PEM = "-----{} RSA PRIVATE KEY-----"
SHAPES = {
    "AWS key": "AKIA" + noise(16, string.ascii_uppercase),
    "Anthropic key": "sk-ant-api03-" + noise(93),
    "API key": "sk-proj-" + noise(120),
    "GitHub token": "ghp_" + noise(36),
    "GitLab token": "glpat-" + noise(20),
    "Google key": "AIza" + noise(35),
    "JSON web token": f"eyJ{noise(17)}.eyJ{noise(300)}.{noise(43)}",
    "Mailchimp key": noise(32, HEX) + "-us14",
    "SendGrid key": f"SG.{noise(22)}.{noise(43)}",
    "Slack token": "xoxb-" + "2817364519-9182736450-" + noise(24),
    "Stripe key": "sk_live_" + noise(99),
    "private key": f"{PEM.format('BEGIN')}\r\n{noise(64)}\r\n{noise(6)}==\r\n{PEM.format('END')}",
}


@pytest.mark.parametrize(("kind", "token"), SHAPES.items(), ids=list(SHAPES))
def test_a_token_is_masked_whole_and_once(kind, token):
    masked, kinds = mask_secrets(f"İ 日本 sent {token}, sorry.")
    assert (masked, kinds) == (f"İ 日本 sent [masked {kind}], sorry.", [kind])
    assert find_secrets(masked) == []


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("postgres://app:{}@db.internal:5432/shop", "tr0ub@dor"),
        ("redis://:{}@cache", "swordfish"),
        ("DB_PASSWORD={}", "swordfish"),
        ('{{"password": "{}"}}', "hunter2!"),
        ("My password is {}. Help!", "Summer2024"),
        ("aws_secret_access_key = {}", noise(20) + "/" + noise(19)),
        ("**API key:** `{}`", noise(32, HEX)),
        ("curl -H 'Authorization: Bearer {}'", noise(40)),
        ('curl -H "Authorization: Token {}" https://x.test', noise(40, HEX)),
        ('{{"Authorization": "{}"}}', noise(32)),
        ("Proxy-Authorization: ApiKey {}", noise(32, HEX)),
        ("My API token is {}, if that helps.", noise(40, HEX)),
        ("Cookie: theme=dark; shop_sessionid={}; lang=en", noise(32)),
        ('{{"Authorization": "Basic {}"}}', noise(22) + "=="),
        ("connect.sid={}; Path=/", f"s%3A{noise(32)}.{noise(20)}%2F{noise(20)}"),
        ("JSESSIONID={}", noise(32, HEX)),
        ("Authorization: AWS4-HMAC-SHA256 Credential=k/20260101/s3, Signature={}", noise(64, HEX)),
        ("PHPSESSID={}", noise(26, HEX)),
        ("connect.sid={}", noise(32)),
        ("https://x.test/cb?access_token={}&state=1", noise(30)),
        ("AccountKey={};EndpointSuffix=core", noise(86) + "=="),
    ],
)
def test_a_value_is_masked_for_where_it_stands(template, value):
    masked, [kind] = mask_secrets(template.format(value))
    assert masked == template.format(f"[masked {kind}]")
    assert find_secrets(masked) == []


@pytest.mark.parametrize(
    "text",
    [
        f"Fixed in {noise(40, HEX)}, request 123e4567-e89b-12d3-a456-426614174000.",
        f"raw_seal: {raw_seal(b'x')}",
        "token: 123e4567-e89b-12d3-a456-426614174000",
        f"The token is {noise(40, HEX)}. Authorization: required for administrators_only_pages",
        f"The session was fixed in {noise(40, HEX)}. session=new_session_for_user",
        f"Broken authorization: commit {noise(40, HEX)} made it so",
        "authorization: request 123e4567-e89b-12d3-a456-426614174000",
        f"Payment authorization: pi_{noise(24)}",
        "authorization: see docs/v2/OAuth2/rfc6749",
        "The design token is color-gray-100-a50-v2. The token is ERC-20/ERC-721/ERC-1155",
        "dummy token: 123e4567-e89b-12d3-a456-426614174000",
        f"session=2026-12-25T10-07-44Z assessid={noise(24)}",
        "Password: required. My password is rejected, and the password is 8-character.",
        "password=$DB_PASSWORD password: <your password> password=changeme PASSWORD=********",
        "password = get_password(user1) token = settings.oauth2.access_token",
        "postgres://user:password@localhost:5432/db and https://example.com:8080/@me",
        "api_key: YOUR_API_KEY_1234567890 ghp_" + "x" * 36 + " AKIAIOSFODNN7EXAMPLE",
        f"It starts with {PEM.format('BEGIN')} and then fails.",
        "[[2026-01-04-risk-of-a-task-that-is-far-too-long]] AbstractSingletonProxyFactoryBean",
        f"https://docs.example.org/document/d/{noise(44)}/edit",
    ],
)
def test_ordinary_text_and_placeholders_stay(text):
    assert mask_secrets(text) == (text, [])


def test_a_key_that_was_cut_short_is_still_masked():
    text = f"{PEM.format('BEGIN')}\\n{noise(64)}\\n{noise(63)}\n\nThat is all."
    assert mask_secrets(text)[0] == "[masked private key]\n\nThat is all."


def test_ordinary_text_does_not_load_the_library():
    script = (
        "import sys; from hub.text.secrets import find_secrets;"
        f"find_secrets('See [[a-long-name-of-some-page-2026]] at {noise(40, HEX)}');"
        "sys.exit('detect_secrets' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
