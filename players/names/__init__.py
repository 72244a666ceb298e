"""What a player may be called."""
