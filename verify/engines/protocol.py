"""What every engine is asked, and what it answers."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from typing import Any, Protocol, cast

from verify.kernel.obligation import Obligation
from verify.kernel.replay import Refuted, Undefined
from verify.kernel.verdicts import Verdict
from verify.options import ENGINES


@dataclass(frozen=True, slots=True)
class Answer:
    """One engine's word on one obligation.

    `strength` says how well "holds wherever it is defined" was shown, when the verdict is not that itself: with
    `conditional`, or with `unknown` where only definedness is open. `refuted` and `conditional` need `evidence`
    from the kernel's replay; the one exception is a refutation that `rests_on` Z3, whose values are in `unreplayed`.
    """

    verdict: Verdict
    strength: Verdict | None = None
    evidence: Refuted | Undefined | None = None
    unreplayed: dict[str, Any] | None = None
    rests_on: str | None = None
    cases: int | None = None
    sizes: tuple[dict[str, int], ...] = ()  # where it holds for every real value (wherever defined, with `strength`)
    reason: str | None = None
    objects: bool = False  # with `unknown`: a case seems to fail but cannot be replayed, so tests count for nothing
    certificate: Any = None  # JSON data that the kernel's checker accepted
    used: tuple[str, ...] = ()  # the ids of the lemmas that the certificate rests on
    explanation: tuple[str, ...] = ()


class Engine(Protocol):
    """A module with this function. Its budget is counted in steps, so the answer depends only on the arguments."""

    def check(self, obligation: Obligation, seed: int) -> Answer: ...


def load_engine(name: str) -> Engine:
    return cast(Engine, import_module(ENGINES[name]))
