"""Keeps the hub true to the project: its OpenSpec changes, its files and its git history.

The commands start in `implement`, `archive`, `audit`, `why`, `stack` and `architecture`. The other
modules are their parts.
"""
