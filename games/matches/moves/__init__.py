"""Making moves, now and in advance."""
