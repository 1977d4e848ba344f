"""A reader of OpenSpec's folder that agrees with OpenSpec's own parser and needs no Node."""

from hub.openspec.root import find_root

__all__ = ["find_root"]
