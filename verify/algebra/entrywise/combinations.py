"""Two ways to see a fact about a polynomial: as a sum of squares, and as a combination of polynomials that are 0."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

from flint import fmpq

from verify.algebra.entrywise.ring import Monomial, Polynomial, Ring, square_root_of

Terms: TypeAlias = dict[Monomial, fmpq]
Multiple: TypeAlias = tuple[int, Monomial]  # which generator, and what it is multiplied by

_MAX_SQUARES = 80
_MAX_MULTIPLES = 1_200
_ROUNDS = 2


def as_squares(ring: Ring, polynomial: Polynomial) -> list[tuple[fmpq, Polynomial]] | None:
    """Positive weights and polynomials whose squares add up to it, if its most obvious Gram matrix is semidefinite."""
    if polynomial.is_zero():
        return []
    if polynomial.leading_coefficient() < 0 or polynomial.total_degree() % 2:
        return None
    gram = _gram_matrix(ring, ring.terms(polynomial))
    if gram is None:
        return None
    squares = []
    for monomial, row in gram.items():
        if not row:
            continue
        weight = row.get(monomial, fmpq(0))
        if weight <= 0:
            return None
        base = {other: entry / weight for other, entry in row.items()}
        for other, entry in list(row.items()):
            _subtract(ring, gram[other], base, entry)
        squares.append((weight, ring.from_terms(base)))
    return squares


def _gram_matrix(ring: Ring, terms: Terms) -> dict[Monomial, Terms] | None:
    """Over the roots of the square terms. A term that is a product in several ways is shared evenly among them."""
    roots = [root for monomial, c in terms.items() if c > 0 and (root := square_root_of(monomial)) is not None]
    if len(roots) > _MAX_SQUARES:
        return None
    ring.budget.spend(len(roots) ** 2 // 4 + 2 * len(terms))
    gram = {root: {root: terms[2 * root]} for root in roots}
    ways: dict[Monomial, list[tuple[Monomial, Monomial]]] = {}
    for a, b in combinations(roots, 2):
        ways.setdefault(a + b, []).append((a, b))
    squared = {2 * root for root in roots}
    for monomial, coefficient in terms.items():
        if monomial not in squared:
            if monomial not in ways:
                return None
            for a, b in ways[monomial]:
                gram[a][b] = gram[b][a] = coefficient / (2 * len(ways[monomial]))
    return gram


def _subtract(ring: Ring, row: dict[int, fmpq], other: dict[int, fmpq], times: fmpq) -> None:
    ring.budget.spend(1 + 2 * len(other))
    for key, entry in other.items():
        if remaining := row.get(key, 0) - times * entry:
            row[key] = remaining
        else:
            del row[key]


class Ideal:
    """Polynomials that are known to be 0."""

    def __init__(self, ring: Ring) -> None:
        self._ring = ring
        self.generators: list[Polynomial] = []
        self._terms: list[Terms] = []

    def add(self, polynomials: Sequence[Polynomial]) -> None:
        for polynomial in polynomials:
            if not polynomial.is_zero():
                monic = polynomial / polynomial.leading_coefficient()
                if monic not in self.generators:
                    self.generators.append(monic)
                    self._terms.append(self._ring.terms(monic))

    def cofactors(self, target: Polynomial) -> list[tuple[Polynomial, Polynomial]] | None:
        """Pairs of a polynomial and a generator whose products add up to the target, if some are found nearby.

        It tries the multiples of generators that share a term with the target, and then with those multiples.
        """
        if target.is_zero():
            return []
        if not self.generators:
            return None
        wanted = self._ring.terms(target)
        multiples: dict[Multiple, Terms] = {}
        reached, frontier = set(wanted), list(wanted)
        for _ in range(_ROUNDS):
            new = self._multiples_with(frontier, multiples)
            if not new or len(multiples) + len(new) > _MAX_MULTIPLES:
                return None
            multiples |= new
            if (weights := self._combine(wanted, multiples)) is not None:
                return self._gathered(weights)
            frontier = sorted({monomial for terms in new.values() for monomial in terms} - reached)
            reached.update(frontier)
        return None

    def _multiples_with(self, monomials: list[Monomial], known: dict[Multiple, Terms]) -> dict[Multiple, Terms]:
        top, found = self._ring.top_bits, {}
        for which, terms in enumerate(self._terms):
            self._ring.budget.spend(len(terms) * len(monomials) // 6)
            for factor in (m - part for m in monomials for part in terms if (m + top - part) & top == top):
                if (which, factor) not in known and (which, factor) not in found:
                    self._ring.budget.spend(len(terms) // 2)
                    found[which, factor] = {monomial + factor: c for monomial, c in terms.items()}
            if len(found) > _MAX_MULTIPLES:
                break
        return found

    def _combine(self, wanted: Terms, multiples: dict[Multiple, Terms]) -> dict[Multiple, fmpq] | None:
        """Sparse elimination. The k-th row carries the key -k, which records how much of it each later row holds."""
        useful = list(self._cancellable(wanted, multiples))
        echelon: dict[Monomial, Terms] = {}

        def reduced(row: Terms) -> Terms:
            while (leading := max(row, default=-1)) in echelon:
                _subtract(self._ring, row, echelon[leading], row[leading] / echelon[leading][leading])
            return row

        for k, multiple in enumerate(useful, 1):
            row = reduced({**multiples[multiple], -k: fmpq(1)})
            if max(row) >= 0:
                echelon[max(row)] = row
        rest = reduced(dict(wanted))
        return None if max(rest) >= 0 else {useful[-key - 1]: -weight for key, weight in rest.items()}

    def _cancellable(self, wanted: Terms, multiples: dict[Multiple, Terms]) -> dict[Multiple, Terms]:
        """Without the multiples that hold a term which nothing else could cancel."""
        while True:
            counts = Counter(monomial for terms in (wanted, *multiples.values()) for monomial in terms)
            self._ring.budget.spend(counts.total() // 3)
            kept = {key: terms for key, terms in multiples.items() if all(counts[m] > 1 for m in terms)}
            if len(kept) == len(multiples):
                return kept
            multiples = kept

    def _gathered(self, weights: dict[Multiple, fmpq]) -> list[tuple[Polynomial, Polynomial]]:
        by_generator: dict[int, Terms] = {}
        for (which, factor), weight in weights.items():
            by_generator.setdefault(which, {})[factor] = weight
        return [(self._ring.from_terms(terms), self.generators[which]) for which, terms in by_generator.items()]
