"""`hub install openspec`. OpenSpec has no hooks, so hub adds reminders to its config file."""

from dataclasses import dataclass

from hub.agents.install import files
from hub.agents.install.installer import apply
from hub.agents.install.pieces import Piece
from hub.changeset.result import Result
from hub.openspec.guidance import with_reminders, without_reminders
from hub.store.access import reading
from hub.store.location import Location
from hub.store.project_folders import openspec_config


@dataclass(frozen=True)
class _Reminders(Piece):
    def add_to(self, text: str) -> str:
        return with_reminders(text, self.path)

    def remove_from(self, text: str) -> str:
        return without_reminders(text, self.path)


def install(hub: Location, *, dry_run: bool = False) -> Result:
    return apply("install", hub, files.plan_install(hub.project, [reminders(hub)]), [], dry_run)


def uninstall(hub: Location, *, dry_run: bool = False) -> Result:
    return apply("uninstall", hub, files.plan_uninstall(hub, [reminders(hub)]), [], dry_run)


def reminders(hub: Location) -> Piece:
    return _Reminders("reminders", reading(hub, openspec_config))
