"""Whatever hashes a password calls `HASHING.enter()` first."""

from config.core.slow_work import SlowWork

# Callers are counted by IP address, and a class of 30 may sign in from one of them at once.
HASHING = SlowWork("password checks", each=30)
