"""Ways in and out: importing the memory of other tools, and exporting a hub for a chat."""
