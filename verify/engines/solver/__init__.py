"""The Z3 engine: every real value, at small sizes."""

from __future__ import annotations

from verify.engines.protocol import Answer
from verify.engines.solver.method import Z3Method
from verify.engines.survey import survey
from verify.kernel.obligation import Obligation
from verify.kernel.verdicts import Verdict


def check(obligation: Obligation, seed: int) -> Answer:
    if any(node.op in ("integral", "series") for node in obligation.goal.walk()):
        return Answer(Verdict.UNKNOWN, reason="it knows nothing of integrals and series")
    return survey(obligation, seed, Z3Method())
