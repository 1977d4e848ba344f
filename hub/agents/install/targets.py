"""The table of everything that `hub install` accepts. To add a target, add a row."""

from functools import partial
from typing import NamedTuple, Protocol

from hub.agents.install import github, installer, openspec
from hub.agents.install.clients import CLIENTS
from hub.changeset.result import Result
from hub.common.names import did_you_mean
from hub.errors import InputError
from hub.gitmerge import install
from hub.store.location import Location


class Step(Protocol):
    def __call__(self, hub: Location, /, *, dry_run: bool) -> Result: ...


class Target(NamedTuple):
    install: Step
    uninstall: Step


TARGETS = {
    **{
        client: Target(partial(installer.install, client), partial(installer.uninstall, client))
        for client in CLIENTS
    },
    "openspec": Target(openspec.install, openspec.uninstall),
    "github": Target(github.install, github.uninstall),
    "git": Target(install.install, install.uninstall),
}


def target(name: str) -> Target:
    if found := TARGETS.get(name.lower()):
        return found
    hint = did_you_mean(name, list(TARGETS))
    raise InputError(f"There is no client '{name}'.{hint} Choose from {', '.join(TARGETS)}.")
