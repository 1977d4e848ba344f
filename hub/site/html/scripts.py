"""Data for the browser. It travels as scripts, since a page opened from disk may not fetch."""

import json
from typing import Any


def data_script(name: str, value: Any) -> bytes:
    text = json.dumps(value, separators=(",", ":"))
    return f"hub.provide({json.dumps(name)}, {text});\n".encode()
