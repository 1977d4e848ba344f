"""Reads exports, mail and plain files into records."""
