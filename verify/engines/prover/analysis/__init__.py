"""Tactics for sums, functions, integrals, series and expectations."""
