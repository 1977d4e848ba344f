from functools import partial
from importlib.util import find_spec

from hub.cli.command import hub_command, start_folder
from hub.errors import HubError
from hub.store.location import locate


@hub_command("mcp", group="Connect", example="hub mcp")
def command(as_json: bool) -> None:
    """Run the MCP server, which offers the triggers, search and the pages over stdio.

    `hub install` sets up a client to start it. It needs hub's `mcp` extra.
    """
    if find_spec("mcp") is None:
        raise HubError("This needs the MCP SDK. Install hub again with its `mcp` extra.")
    from hub.agents.mcp.server import serve

    serve(partial(locate, start_folder()))
