"""`hub import`: reads other tools' folders into a hub."""
