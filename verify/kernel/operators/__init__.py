"""Each operator, declared once: its type rule, its value, when it is defined and its differential."""

from verify.kernel.operators import (
    analysis,
    arithmetic,
    calculus,
    functions,
    logic,
    matrices,
    opaque,
    probability,
    sums,
)

__all__ = ["analysis", "arithmetic", "calculus", "functions", "logic", "matrices", "opaque", "probability", "sums"]
