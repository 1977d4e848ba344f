"""Parses SCHEMA.md, and parses pages by the types and fields that it defines."""
