"""The site: a client of the public API."""
