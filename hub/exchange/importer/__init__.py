"""`hub import`: reads other tools' folders into a hub.

The steps are `find_sources`, `load_source` (which calls a module of `formats/`), then `convert`
(which uses `destinations` and `relink`).
"""
