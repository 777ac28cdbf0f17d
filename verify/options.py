"""How a run is carried out."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

# Each engine's module, in the order that reports list them. It is imported only when it is asked.
ENGINES = {
    "hypothesis": "verify.engines.sampler",
    "sympy": "verify.engines.symbolic",
    "z3": "verify.engines.solver",
    "prover": "verify.engines.prover",
}


@dataclass(frozen=True, slots=True)
class Options:
    jobs: int | None = None  # None uses every core
    seed: int = 0
    cache: Path | None = None
    shard: tuple[int, int] | None = None  # the I-th of N, from 1
    timeout: float = 120.0  # seconds before a stuck task is killed; a backstop, as budgets are counted in steps
    # For claim files
    engines: tuple[str, ...] = tuple(ENGINES)
    fast: bool = False
    require: Literal["tested", "bounded", "proved"] = "tested"
    certificates: Path | None = None
    # For documents
    macros: tuple[Path, ...] = ()
    follow_outside: bool = False  # read an `\input` or a link that leads out of the audited folder
