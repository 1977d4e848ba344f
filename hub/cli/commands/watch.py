import time
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING

from hub.cli.command import hub_command, location
from hub.cli.output import paint, print_json, say, warn
from hub.cli.results import print_changes, print_outcomes
from hub.markdown.escape import one_line

if TYPE_CHECKING:
    from hub.agents.watch.watcher import News

_MOST_FINDINGS = 20


@hub_command("watch", group="Maintain", example="hub watch")
def command(as_json: bool) -> None:
    """Keep the hub up to date while you work. Ctrl-C stops it.

    It ingests files dropped into inbox/, refreshes the views and lints a page when it is saved,
    and runs `hub archive` when OpenSpec archives a change. --json prints one object per line.
    """
    from hub.agents.watch.watcher import watch

    with suppress(KeyboardInterrupt):
        for news in watch(location()):
            if as_json:
                print_json(asdict(news) | {"results": [r.to_json() for r in news.results]})
            else:
                _print(news)


def _print(news: "News") -> None:
    if news.event == "failed":
        warn(news.message, label="Error")
        return
    say(paint(time.strftime("%H:%M:%S"), dim=True), paint(news.message, bold=True))
    if any(result.changed or result.notes for result in news.results):
        print_outcomes(news.results)
        print_changes(news.results, dry_run=False, folder=location().folder)
    for finding in news.findings[:_MOST_FINDINGS]:
        say(
            paint(f"  {one_line(finding.path)}:{finding.line}:", bold=True),
            paint(finding.rule, "red" if finding.level == "error" else "yellow"),
            paint(one_line(f"{finding.message.rstrip('.')}. {finding.fix}")),
        )
    if news.findings[_MOST_FINDINGS:]:
        say(f"  … and {len(news.findings) - _MOST_FINDINGS:,} more: `hub lint` lists them.")
