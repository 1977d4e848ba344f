"""Checks what a text claims against the code and its history.

`stale.py` joins the parts, and needs no hub. `pages.py` adds what a hub knows, and a cache.
"""
