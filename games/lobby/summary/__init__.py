"""All that a home screen's badges need, in one call."""
