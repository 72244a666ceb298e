"""A match as a viewer sees it."""
