"""Files and folders in, plain records out. Nothing here knows about pages."""
