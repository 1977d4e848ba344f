"""Finds the data files that ship with hub, and lists the modules of a package."""

import os

_PACKAGE = os.path.dirname(__file__)


def shipped(*parts: str) -> str:
    """The path of a shipped file: inside the package in a wheel, beside it in a checkout."""
    packaged = os.path.join(_PACKAGE, "_data")
    return os.path.join(packaged if os.path.isdir(packaged) else os.path.dirname(_PACKAGE), *parts)


def modules_in(package: str) -> list[str]:
    """The names of a package's modules, found without importing any of them."""
    files = os.listdir(os.path.join(_PACKAGE, *package.split(".")[1:]))
    return sorted(name[:-3] for name in files if name.endswith(".py") and name[0] != "_")
