"""`hub context`: the text that an agent is given when it starts."""
