"""The parts of the site. A module here gives its addresses in `routes(contents)`."""
