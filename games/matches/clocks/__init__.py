"""What happens as time passes: the sweep, outages, and players who become unavailable."""
