"""Merging two branches' versions of a hub's files. Only a real disagreement stays a conflict."""
