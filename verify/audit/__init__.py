"""A document read as one argument."""
