"""What is known of a statement wherever it stands in its file, which is what the cache keeps."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from verify.kernel.replay import Refuted
from verify.kernel.verdicts import Verdict
from verify.results import Blame, EngineResult, Shown
from verify.run.decide import Decision
from verify.syntax.printer import shown, shown_case


@dataclass(slots=True)
class Repair:
    """Putting `replacement` for the statement's text from `start` to `end` gives it this verdict."""

    start: int
    end: int
    replacement: str
    description: str
    verdict: Verdict


@dataclass(slots=True)
class Finding:
    verdict: Verdict
    rests_on: str | None = None
    strength: Verdict | None = None
    reason: str | None = None
    engines: dict[str, EngineResult] = field(default_factory=dict)
    counterexample: dict[str, Any] | None = None
    sides: list[Shown] | None = None
    explanation: list[str] = field(default_factory=list)
    used: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    blame: Blame | None = None
    inherited_from: int | None = None  # the place of the earlier wrong step among the claim's statements
    repair: Repair | None = None


def finding_from(decision: Decision) -> Finding:
    answer, evidence = decision.answer, decision.answer.evidence
    return Finding(
        answer.verdict,
        rests_on=answer.rests_on,
        strength=answer.strength,
        reason=answer.reason,
        engines={
            name: EngineResult(given.verdict, given.cases, list(given.sizes), given.reason)
            for name, given in decision.answers.items()
        },
        counterexample=shown_case(evidence.case) if evidence else answer.unreplayed,
        sides=[shown(side) for side in evidence.sides] if isinstance(evidence, Refuted) and evidence.sides else None,
        explanation=list(answer.explanation),
        used=list(answer.used),
        blame="origin" if answer.verdict is Verdict.REFUTED else None,
    )
