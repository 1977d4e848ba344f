from contextlib import suppress

import click

from hub.cli.command import hub_command, location
from hub.cli.options import number_option
from hub.cli.output import paint, print_json, say, say_busy


@hub_command("serve", group="Connect", example="hub serve --open")
@number_option("--port", "Default: 4820, or a free port if that is taken.", most=65535)
@click.option("--open", "browse", is_flag=True, help="Open the site in a browser.")
@click.option("--edit", is_flag=True, help="Let the site add, triage, decide, change and undo.")
def command(port: int | None, browse: bool, edit: bool, as_json: bool) -> None:
    """Serve the hub as a local website that reloads when files change."""
    from hub.site.web_server import open_server

    hub = location()
    say_busy("Reading the hub")
    with suppress(KeyboardInterrupt), open_server(hub, port, edit=edit) as server:
        if as_json:
            print_json({"url": server.url})
        else:
            serving = "Serving the hub for editing at" if edit else "Serving the hub at"
            say(serving, paint(server.url, "cyan"), paint("(Ctrl+C stops)", dim=True))
        if browse:
            click.launch(server.url)
        server.serve_forever()
