"""Reads the project around the hub: its files, manifests and git history."""
