"""Starts the server as a client would, for `hub doctor`."""

import os
from pathlib import Path

import anyio
from mcp import Client, StdioServerParameters, stdio_client


def count_tools(program: str, folder: Path, seconds: float) -> int | None:
    """The number of tools that the server lists, or None if it does not answer."""

    async def ask() -> int:
        server = StdioServerParameters(
            command=program, args=["mcp"], cwd=folder, env={**os.environ}
        )
        with anyio.fail_after(seconds), open(os.devnull, "w") as devnull:
            async with Client(stdio_client(server, errlog=devnull)) as client:
                return len((await client.list_tools()).tools)

    try:
        return anyio.run(ask)
    except Exception:
        return None
