"""The table in the terminal: a client of the public API."""
