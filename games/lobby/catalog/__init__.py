"""What can be played, and against whom: presets and bot levels."""
