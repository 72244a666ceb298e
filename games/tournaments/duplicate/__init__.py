"""Duplicate: everyone plays the same deals against the same bots."""
