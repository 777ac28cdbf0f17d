"""Checks mathematics the way a linter checks code."""
