"""A player as others find and see them."""
