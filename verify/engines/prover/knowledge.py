"""Every module that registers hooks. They run in this order, so the more particular come before `fallbacks`."""

from importlib import import_module

MODULES = (
    "connectives",
    "entries",
    "equations",
    "signs",
    "inequalities",
    "squeezing",
    "matrices",
    "definite",
    "ranks",
    "determinants",
    "products",
    "witnesses",
    "universals",
    "instances",
    "calculus",
    "analysis.powers",
    "analysis.special",
    "analysis.sums",
    "analysis.vectors",
    "analysis.lifting",
    "analysis.induction",
    "analysis.comparing",
    "analysis.tangents",
    "analysis.moments",
    "analysis.integrals",
    "analysis.series",
    "fallbacks",
)


def load() -> None:
    for name in MODULES:
        import_module(f"verify.engines.prover.{name}")
