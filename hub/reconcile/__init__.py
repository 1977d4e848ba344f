"""The hub set against the project: its OpenSpec changes, its files and its history."""
