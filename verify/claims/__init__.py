"""Claim files to obligations."""
