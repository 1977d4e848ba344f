"""What each address of the site shows. Each module lists its addresses in `routes`."""
