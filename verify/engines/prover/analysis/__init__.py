"""Tactics for sums, functions, integrals, series and expectations. Importing a module registers its hooks."""

from verify.engines.prover.analysis import (
    comparing,
    induction,
    integrals,
    lifting,
    moments,
    powers,
    series,
    special,
    sums,
)

__all__ = ["comparing", "induction", "integrals", "lifting", "moments", "powers", "series", "special", "sums"]
