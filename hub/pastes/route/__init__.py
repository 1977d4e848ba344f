"""Works out which features a paste is about."""
