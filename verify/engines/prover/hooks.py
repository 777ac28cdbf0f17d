"""Where knowledge about operators plugs into the search. Nothing here is trusted: every hook must give Theorems.

A hook that raises ProofError or ShapeError has merely failed, so it may call a rule to see whether it applies.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term

if TYPE_CHECKING:
    from verify.engines.prover.search import Search


class Effort(IntEnum):
    QUICK = 0  # look-ups, expanding, linear arithmetic
    STEADY = 1  # enough for a side condition
    FULL = 2
    LAST = 3  # only once everything else has failed, for the claim itself


Attempt: TypeAlias = Callable[["Search", Term], "Theorem | None"]
Supply: TypeAlias = Callable[["Search", Term], Iterable["Theorem | None"]]
Forward: TypeAlias = Callable[["Search", Theorem], Iterable["Theorem | None"]]
Round: TypeAlias = Callable[["Search", Term], object]
_Hook = TypeVar("_Hook")


class Registry(Generic[_Hook]):
    """A decorator: `@registry(*operators, effort=...)`. Hooks run in the order that they were registered."""

    def __init__(self) -> None:
        self._hooks: dict[tuple[str, Effort], list[_Hook]] = {("", effort): [] for effort in Effort}

    def __call__(self, *ops: str, effort: Effort = Effort.QUICK) -> Callable[[_Hook], _Hook]:
        def register(hook: _Hook) -> _Hook:
            for op in ops:
                self._hooks.setdefault((op, effort), list(self._hooks["", effort])).append(hook)
            for (_, level), registered in self._hooks.items() if not ops else ():
                registered += [hook] if level is effort else []
            return hook

        return register

    def of(self, op: str, effort: Effort = Effort.QUICK) -> list[_Hook]:
        """Those that name this operator, and those that name none."""
        return self._hooks[op if (op, effort) in self._hooks else "", effort]


# (search, goal) -> a proof of the goal. It runs once, when the search of that goal reaches its effort.
tactic: Registry[Attempt] = Registry()
# (search, goal) -> a proof of the goal. It is cheap, and runs again at each higher effort, when more is known.
decision: Registry[Attempt] = Registry()
# (search, term) -> `term = simpler`. Goals and facts are rewritten by these first, inside out and under binders.
rewriter: Registry[Attempt] = Registry()
# (search, statement) -> `statement <-> meaning`, by which goals, facts and their negations are replaced.
unfolding: Registry[Attempt] = Registry()
# (search, atom) -> facts about an atom of the normal form, once it is met. An implication waits for its condition.
facts_about: Registry[Supply] = Registry()
# (search, fact) -> what follows from a fact when it is learnt. With an effort, not until a search reaches that.
consequences: Registry[Forward] = Registry()
# (search, goal) learns what it can from all that is known, before the goal is tried at this effort.
preparation: Registry[Round] = Registry()
