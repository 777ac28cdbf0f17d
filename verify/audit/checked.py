"""A link on its way to a verdict."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from verify.audit.context.discourse import Place, Stance
from verify.audit.context.facts import Step
from verify.audit.context.goals import Goal
from verify.audit.context.routes import Route
from verify.audit.context.search import Search
from verify.audit.notation.model import Link, Reading, Side, UnreadError
from verify.kernel.verdicts import HOLDS, Verdict
from verify.results import Plot, Shown

EQUALITIES = ("=", ":=", "=:")
_ON_ARRAYS = re.compile(r"\^\{?\s*(?:\\top|\\mathrm\{T\})|\\(?:mathrm|operatorname)\{tr\}|\\tr\b")


@dataclass(slots=True)
class Witness:
    """A case in which a link is false, as the kernel replayed it."""

    values: dict[str, Any]
    sides: list[Shown] | None = None
    notes: list[str] = field(default_factory=list)
    plot: Plot | None = None


@dataclass(slots=True)
class Repair:
    """The edit of `side` from `start` to `end` in its text, after which the link reads as `goal` and holds."""

    side: Side
    start: int
    end: int
    replacement: str
    goal: Goal


@dataclass(eq=False, slots=True)
class Checked:
    link: Link
    place: Place
    stance: Stance
    position: int  # among the links of its chain
    chain_length: int
    verdict: Verdict = Verdict.UNKNOWN
    reason: str | None = None
    reading: Reading | None = None
    unread: UnreadError | None = None
    goal: Goal | None = None
    search: Search | None = None
    route: Route | None = None  # by which it holds, or holds once repaired
    ends: list[Route] = field(default_factory=list)  # by which it fails
    rivals: list[tuple[Reading, Goal, list[Route]]] = field(default_factory=list)  # other readings, which fail too
    handed: Step | None = None  # a definition from the link before it
    exact: bool = False  # the kernel's evaluation settles it for good
    witness: Witness | None = None
    repair: Repair | None = None
    follows_wrong: int | None = None  # the line of the wrong row that makes it wrong
    suspicion: float | None = None
    conditions: list[str] = field(default_factory=list)
    provisos: list[str] = field(default_factory=list)  # what its confirmation takes for granted

    @property
    def holds(self) -> bool:
        return self.verdict in HOLDS or self.verdict is Verdict.CONDITIONAL

    @property
    def is_equation(self) -> bool:
        return self.link.relation.op in EQUALITIES

    @property
    def is_laid_down(self) -> bool:
        """Whether the words before it define or suppose it, rather than claim it."""
        return self.position == 0 and self.stance not in (Stance.STATES, Stance.INFERS)

    @property
    def is_written_for_arrays(self) -> bool:
        return bool(_ON_ARRAYS.search(self.link.left.text + self.link.right.text))

    @property
    def line(self) -> int:
        """That of its relation sign."""
        return self.link.right.formula.span(self.link.relation.start, self.link.relation.end).line

    def settle(self, verdict: Verdict, reason: str | None = None) -> None:
        self.verdict, self.reason = verdict, reason
