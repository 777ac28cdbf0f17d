"""Expectations of polynomials in random names. Each moment is a symbol, so what is shown holds for every law."""

from __future__ import annotations

from collections.abc import Sequence

from verify.algebra.entrywise.formulas import TRUE, Formula
from verify.algebra.entrywise.linear import semidefinite
from verify.algebra.entrywise.matrices import Quotient, flat, lowest_terms, reshaped
from verify.algebra.entrywise.ring import (
    DeclinedError,
    Monomial,
    Polynomial,
    Ring,
    Role,
    Symbol,
    monomial_of,
    powers,
    square_root_of,
)

_MAX_CORRELATED = 3  # how many products of random entries get the fact that their covariance is semidefinite


class Moments:
    def __init__(self, ring: Ring) -> None:
        self._ring = ring
        self._independent: list[Sequence[Sequence[int]]] = []
        self._alike: dict[int, int] = {}
        self._asked: dict[Monomial, None] = {}

    def assume_independent(self, groups: Sequence[Sequence[int]]) -> None:
        """Each group holds the places of some random entries, and no two groups share one."""
        self._independent.append(groups)

    def assume_one_law(self, places: Sequence[int]) -> None:
        self._alike |= dict.fromkeys(places, places[0])

    def expectation(self, value: Quotient) -> Quotient:
        if self._ring.mentions([value.bottom], Role.OUTCOME):
            raise DeclinedError("a random name stands in a divisor")
        entries = [self._of_polynomial(entry) for entry in flat(value.top)]
        return lowest_terms(self._ring, reshaped(entries, len(value.top[0])), value.bottom)

    def _of_polynomial(self, polynomial: Polynomial) -> Polynomial:
        ring = self._ring
        mask = monomial_of((place, 255) for place, symbol in enumerate(ring.symbols) if symbol.role is Role.OUTCOME)
        weights: dict[Monomial, dict[Monomial, object]] = {}
        for monomial, coefficient in ring.terms(polynomial).items():
            weights.setdefault(monomial & mask, {})[monomial & ~mask] = coefficient
        return ring.dot([self._moment(random) for random in weights], [ring.from_terms(w) for w in weights.values()])

    def _moment(self, monomial: Monomial) -> Polynomial:
        factors = powers(monomial)
        if not factors:
            return self._ring.one
        for groups in self._independent:
            parts = [monomial_of(factor for factor in factors if factor[0] in group) for group in groups]
            if sum(parts) == monomial and monomial not in parts:
                first = next(part for part in parts if part)
                return self._ring.times(self._moment(first), self._moment(monomial - first))
        if len(factors) == 1:
            monomial = monomial_of([(self._alike.get(factors[0][0], factors[0][0]), factors[0][1])])
        self._asked[monomial] = None
        return self._ring.named(("moment", monomial), Symbol(Role.MOMENT))

    def facts(self) -> Formula:
        """A covariance matrix is semidefinite, which gives Var(U) >= 0 and the Cauchy-Schwarz inequality."""
        roots = [root for monomial in self._asked if (root := square_root_of(monomial))][:_MAX_CORRELATED]
        if not roots:
            return TRUE
        means = {root: self._moment(root) for root in roots}
        rows = [tuple(self._moment(a + b) - self._ring.times(means[a], means[b]) for b in roots) for a in roots]
        return semidefinite(self._ring, tuple(rows))
