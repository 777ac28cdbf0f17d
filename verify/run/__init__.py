"""Obligations to results."""
