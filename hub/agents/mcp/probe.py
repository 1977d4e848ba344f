"""Starts the server as a client would, for `hub doctor`."""

import os
from pathlib import Path

import anyio
from mcp import Client, StdioServerParameters


def count_tools(program: str, folder: Path, seconds: float) -> int | None:
    """None if the server does not answer."""

    async def ask() -> int:
        server = StdioServerParameters(
            command=program, args=["mcp"], cwd=folder, env={**os.environ}
        )
        with anyio.fail_after(seconds):
            async with Client(server) as client:
                return len((await client.list_tools()).tools)

    try:
        return anyio.run(ask)
    except Exception:
        return None
