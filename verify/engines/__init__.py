"""Searches for counterexamples and proofs. None is trusted, and none imports another."""
