"""What all the branches of one search share: the letters, the names in use and the budget."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain, count
from typing import TypeVar

from verify.diagnostics import LimitError
from verify.engines.prover.ordering import Order
from verify.kernel.build import var
from verify.kernel.proof.normal import Algebra
from verify.kernel.proof.theorem import ProofError, Theorem
from verify.kernel.terms import ShapeError, Term, Type

_T = TypeVar("_T")


class OutOfStepsError(Exception):
    """The innermost allowance is spent."""


class Session:
    def __init__(self, terms: Iterable[Term], steps: int, *, is_guided: bool = True) -> None:
        self.is_guided = is_guided  # whether sampled cases may end a hopeless search early
        self.algebra = Algebra()
        self.order = Order(self.algebra)
        self.stated = list(terms)  # the claim and its assumptions
        self.spent = 0
        self.limit = steps
        self.lemma_limit: int | None = None  # while a lemma is proved, only those before it may be cited
        self.notes: dict[Theorem, str] = {}  # the reason that an explanation gives for a step; "" hides the step
        self.cited: set[Term] = set()  # the lemmas of the prover that have been assumed
        self.refusals: list[Exception] = []  # kept for whoever writes a hook
        self._names = {variable.data for term in self.stated for variable in term.free}

    def spend(self, steps: int = 1) -> None:
        """A step is about one product of two monomials."""
        self.spent += steps + self.algebra.products
        self.algebra.products = 0
        if self.spent > self.limit:
            raise OutOfStepsError

    def attempt(self, work: Callable[[], _T], steps: int | None = None) -> _T | None:
        """The result, or None if a rule refuses or it takes more than so many steps."""
        outer = self.limit
        self.limit = outer if steps is None else min(outer, self.spent + steps)
        try:
            return work()
        except (ProofError, ShapeError, LimitError) as refusal:
            self.refusals.append(refusal)
            return None
        except OutOfStepsError:
            if self.spent > outer:
                raise
            return None
        finally:
            self.limit = outer

    def fresh(self, name: str, type_: Type) -> Term:
        """A variable that nothing in this search has used."""
        stem = name.rstrip("0123456789_") or "z"
        others = "vwuz" if stem in ("v", "w") else ""
        names = chain([name], others, (f"{stem}{k}" for k in count(1)))
        chosen = next(candidate for candidate in names if candidate not in self._names)
        self._names.add(chosen)
        return var(chosen, type_)
