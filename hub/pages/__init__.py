"""Markdown pages as text: reading them, and editing only the bytes that are meant."""
