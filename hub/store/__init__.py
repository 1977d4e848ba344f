"""The hub on disk: finding it, caching what it holds, and changing it atomically."""
