"""Trying a link at sample values: what its letters stand for there, and whether its sides agree."""
