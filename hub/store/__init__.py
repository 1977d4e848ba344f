"""The hub on disk: finding it, caching its pages, querying them, and changing them atomically.

All SQL is in this folder, apart from the search index's own.
"""
