"""A proof in words."""

from __future__ import annotations

from verify.kernel.obligation import Obligation
from verify.kernel.proof.theorem import Theorem


def explain(obligation: Obligation, theorem: Theorem, notes: dict[Theorem, str]) -> tuple[str, ...]:
    return ()
