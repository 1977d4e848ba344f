"""Works out what a paste says: its kind, gist, sentiment and fields."""
