"""Players' reports about each other."""
