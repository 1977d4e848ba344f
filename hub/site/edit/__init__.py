"""`hub serve --edit`: the screens and requests through which a person changes the hub."""
