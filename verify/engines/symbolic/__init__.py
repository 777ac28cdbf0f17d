"""The SymPy engine: exact algebra on symbolic entries, identities among functions, and closed forms."""

from __future__ import annotations

from dataclasses import replace

from verify.engines.protocol import Answer
from verify.engines.survey import survey
from verify.engines.symbolic.method import SymPyMethod
from verify.kernel.obligation import Obligation
from verify.kernel.verdicts import Verdict


def check(obligation: Obligation, seed: int) -> Answer:
    method = SymPyMethod()
    answer = survey(obligation, seed, method)
    if not method.used_a_closed_form or answer.verdict is Verdict.REFUTED:
        return answer
    # SymPy's closed forms can be wrong where a parameter is special, so they count only where numbers have agreed.
    if not answer.cases:
        reason = answer.reason or "no sample backs the closed form"
        return Answer(Verdict.UNKNOWN, evidence=answer.evidence, reason=reason)
    if answer.evidence is not None:
        return replace(answer, strength=Verdict.TESTED, rests_on=None, sizes=())
    return Answer(Verdict.TESTED, cases=answer.cases)
