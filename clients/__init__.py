"""Clients of the public API: two libraries, the site and the terminal."""
