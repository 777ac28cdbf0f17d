"""Why a statement fails: its blame, a fix, the missing condition, and the case worked through."""

from __future__ import annotations

from collections.abc import Sequence

from verify.claims.model import Statement
from verify.options import Options
from verify.run.decide import Decision
from verify.run.findings import Finding, finding_from


def diagnose(statements: Sequence[Statement], decisions: Sequence[Decision], options: Options) -> list[Finding]:
    """For the statements of one claim, of which at least one has a case against it. It runs in a worker."""
    return [finding_from(decision) for decision in decisions]
