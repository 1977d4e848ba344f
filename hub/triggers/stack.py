from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Key
from hub.reconcile.stack import lock_package
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Stack(Event):
    """Lock a package's version on the stack page, and say what it replaces."""

    example = "hub stack drizzle-orm --version 0.30 --replaces prisma"

    package: Annotated[str, Key("A package, a tool or a service.", argument=True)]
    version: Annotated[str, Key("The version to lock. Default: the manifest's.")] = ""
    replaces: Annotated[Sequence[str], Key("A package that this one replaces.")] = ()


def write(snapshot: Snapshot, event: Stack) -> Changeset:
    return lock_package(snapshot, event.package, event.version, event.replaces)
