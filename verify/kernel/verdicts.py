"""What a verdict can be, and which is worse."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum


class Verdict(StrEnum):
    """Worst first. The last three are given only to links of a document."""

    REFUTED = "refuted"
    VACUOUS = "vacuous"
    CONDITIONAL = "conditional"
    UNKNOWN = "unknown"
    TESTED = "tested"
    BOUNDED = "bounded"
    PROVED = "proved"
    DEFINITION = "definition"
    ASSUMED = "assumed"
    UNREAD = "unread"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {verdict: rank for rank, verdict in enumerate(Verdict)}
HOLDS = (Verdict.TESTED, Verdict.BOUNDED, Verdict.PROVED)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_RANKS.__getitem__)


def strongest(verdicts: Iterable[Verdict | None]) -> Verdict | None:
    """The strongest of those that say a claim holds."""
    return max((v for v in verdicts if v in HOLDS), key=_RANKS.__getitem__, default=None)
