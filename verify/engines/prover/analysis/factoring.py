"""A number as a product of irreducible factors, which the laws of logarithms, roots and powers take off one by one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from flint import fmpq

from verify.engines.prover.analysis.tools import shown
from verify.engines.prover.search import Search
from verify.kernel.build import num
from verify.kernel.forms import ONE, ZERO, le, mul, neg, power
from verify.kernel.proof.factors import factorise
from verify.kernel.proof.polynomials import Poly
from verify.kernel.terms import Term

_MOST_BITS, _MOST_TIMES = 50, 24


class Peeled(NamedTuple):
    """The number is factor^times rest."""

    factor: Term
    times: int
    rest: Term

    @property
    def piece(self) -> Term:
        return self.factor if self.times == 1 else power(self.factor, num(self.times))


def factored(search: Search, poly: Poly) -> tuple[fmpq, dict[Term, int]]:
    """A rational and powers of irreducible factors, whose product is this number where no divisor is 0."""
    algebra = search.algebra
    times: Counter[Term] = Counter()
    while code := next((s for scalars, _ in poly.terms for s in scalars if s in algebra.divisors), None):
        poly, count = algebra.cleared(poly, code)
        times[algebra.term(algebra.divisors[code])] -= count
        if not poly:
            break
    if not poly:
        return fmpq(0), {}
    number, factors = factorise(poly)
    times.update(map(algebra.term, factors))
    return number, {factor: count for factor, count in times.items() if count}


def peelings(search: Search, term: Term) -> Iterator[Peeled]:
    """The ways to take off one factor, which is made positive if its sign is known."""
    number, factors = factored(search, search.poly(term))
    if number == 0 or (number == 1 and [(len(search.poly(f).terms), k) for f, k in factors.items()] == [(1, 1)]):
        return
    unit = num(1 if number > 0 else -1)
    if number.height_bits() <= _MOST_BITS:
        primes = {num(p): side * int(k) for side, whole in ((1, number.p), (-1, number.q)) for p, k in whole.factor()}
    else:
        primes = {num(abs(number)): 1}
    factors = primes | factors
    if any(abs(times) > _MOST_TIMES for times in factors.values()):
        return
    for factor, times in factors.items():
        others = [Peeled(other, count, ONE).piece for other, count in factors.items() if other is not factor]
        sign = unit
        if factor.op != "num" and shown(search, le(factor, ZERO)):
            factor, sign = neg(factor), num(unit.data * (-1) ** (times % 2))
        if others or times != 1 or sign is not ONE:
            yield Peeled(factor, times, mul(*[sign] * (sign is not ONE), *others) if others else sign)
