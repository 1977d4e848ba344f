"""Reads markdown and frontmatter, and edits them without touching other bytes."""
