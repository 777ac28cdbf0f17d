"""What follows from equations by multiplying, adding, transposing and taking traces.

This is completion, to a bounded degree, of polynomials that do not commute. Each derived equation records how it came
about, and is put to the kernel only if a proof uses it.
"""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from heapq import heappop, heappush

from flint import fmpq

from verify.engines.prover.multiples import Equation, Multiple, Sum, justify
from verify.engines.prover.ordering import degree
from verify.engines.prover.overlaps import Overlap, Rewrite, matches, overlaps, trace_overlaps, wander
from verify.engines.prover.session import Session
from verify.kernel.proof.polynomials import UNIT, Monomial, Poly, accumulate
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Size, Term

Step = tuple[Multiple, Poly]  # a multiple of an equation, and its value


class Ideal:
    def __init__(self, session: Session) -> None:
        self.session, self.order = session, session.order
        self.rules: list[Rewrite] = []
        self.absurdity: Equation | None = None  # a number other than 0 that is 0
        self.version = 0
        self._overlaps: list[tuple[int, int, Overlap]] = []
        self._trace_overlaps: list[tuple[int, int, Overlap]] = []
        self._queued = self._degree = 0
        self._steps: dict[tuple[Monomial, Size], Step] = {}
        self._stuck: set[tuple[Monomial, Size]] = set()
        self._remainders: dict[tuple[Monomial, Size], dict[Monomial, fmpq]] = {}
        self._spent = 0  # on completion, since the last equation was given
        self._loops: dict[str, Equation | None] = {}

    def branch(self) -> Ideal:
        other = copy(self)
        for name in ("rules", "_overlaps", "_trace_overlaps", "_steps", "_stuck", "_remainders", "_loops"):
            setattr(other, name, copy(getattr(self, name)))
        return other

    def add(self, theorem: Theorem) -> None:
        left, right = map(self.session.algebra.poly, theorem.statement.args)
        self._degree, self._spent = self.degree(left - right), 0
        self._insert(Equation(left - right, theorem=theorem))

    def reduce(self, poly: Poly) -> Poly:
        """The remainder. It is linear, so that of each monomial is kept until the rules change."""
        if not self.rules:
            return poly
        terms: dict[Monomial, fmpq] = {}
        for monomial, coefficient in poly.terms.items():
            remainder = self._remainder(monomial, poly)
            self.session.spend(1 + len(remainder) // 3)
            for other, share in remainder.items():
                accumulate(terms, other, coefficient * share)
        return poly.with_terms(terms)

    def _remainder(self, monomial: Monomial, poly: Poly) -> dict[Monomial, fmpq]:
        key = monomial, poly.rows
        if key not in self._remainders:
            if (step := self._step(monomial, poly)) is None:
                self._remainders[key] = {monomial: fmpq(1)}
            else:
                rest = dict(step[1].terms)
                scale = -1 / rest.pop(monomial)
                self._remainders[key] = self.reduce(poly.with_terms(rest)).scaled(scale).terms
        return self._remainders[key]

    def divide(self, poly: Poly) -> tuple[Poly, Sum]:
        """The remainder, and the multiples of equations that make up the rest."""
        used: Sum = []
        terms, kept = dict(poly.terms), {}
        while terms:
            self.session.spend(1 + len(terms) // 4)
            monomial = max(terms, key=self.order.__getitem__)
            if (step := self._step(monomial, poly)) is None:
                kept[monomial] = terms.pop(monomial)
                continue
            multiple, value = step
            factor = terms[monomial] / value.terms[monomial]
            used.append((factor, multiple))
            for other, coefficient in value.terms.items():
                accumulate(terms, other, -factor * coefficient)
        return poly.with_terms(kept), used

    def prove(self, goal: Term) -> Theorem | None:
        """An equation whose sides have the same remainder."""
        left, right = map(self.session.algebra.poly, goal.args)
        return None if self.reduce(left - right) else justify(self.session, goal, self.divide(left - right)[1])

    def complete(self, limit: int, steps: int, *, traces: bool = False, until: Poly | None = None) -> None:
        """Resolve overlaps up to this degree, for about so many steps in all, or until a polynomial reduces to 0."""
        while self.absurdity is None and self._spent < steps:
            queues = [self._overlaps, self._trace_overlaps] if traces else [self._overlaps]
            queue = min(filter(None, queues), key=lambda queue: queue[0][:2], default=None)
            if queue is None or queue[0][0] > limit:
                return
            overlap = heappop(queue)[2]
            if any(rule not in self.rules for rule in overlap.rules):
                continue
            version, start = self.version, self.session.spent
            self._insert(Equation.of(self.session.algebra, overlap.difference, overlap.shape))
            self._spent += self.session.spent - start
            if until is not None and self.version != version and not (until := self.reduce(until)):
                return

    def _step(self, monomial: Monomial, poly: Poly) -> Step | None:
        """A multiple of an equation in which this monomial is the greatest."""
        algebra = self.session.algebra
        key = monomial, poly.rows  # the empty word has every square shape
        if key not in self._steps and key not in self._stuck:
            self.session.spend(2 + len(self.rules) // 4)
            for multiple in self._candidates(monomial, poly):
                self.session.spend(4)
                value = multiple.value(algebra, poly.shape)
                if value and self.order.lead(value) == monomial:
                    self._steps[key] = multiple, value
                    break
            else:
                self._stuck.add(key)
        return self._steps.get(key)

    def _candidates(self, monomial: Monomial, poly: Poly) -> Iterator[Multiple]:
        algebra = self.session.algebra
        yield from matches(algebra, self.rules, monomial, poly.rows)
        scalars, word = monomial
        for k, loop in enumerate(scalars):
            if len(loop) > 1:
                if loop not in self._loops:
                    self._loops[loop] = wander(self.order, self.rules, loop)
                if relation := self._loops[loop]:
                    yield Multiple(relation, False, scalars[:k] + scalars[k + 1 :], word)

    def _insert(self, first: Equation) -> None:
        algebra = self.session.algebra
        waiting = [(first, False)]
        while waiting and self.absurdity is None:
            equation, is_turned = waiting.pop()
            remainder, used = self.divide(equation.side(is_turned))
            if not remainder:
                continue
            if used:
                parts = [(fmpq(1), Multiple(equation, is_turned)), *((-factor, part) for factor, part in used)]
                equation, is_turned = Equation(remainder, parts), False
            rule = Rewrite(equation, is_turned, self.order.lead(remainder))
            if rule.lead == UNIT and remainder.is_scalar:
                self.absurdity = equation
            if not remainder.is_scalar:
                waiting.append((equation, not is_turned))
            self._stuck, self._remainders, self._loops = set(), {}, {}
            self.version += 1
            outdated = [old for old in self.rules if self._rewrites(rule, old)]
            if outdated:  # or they would reduce themselves to nothing
                self._steps = {}
            waiting += [(old.equation, old.is_turned) for old in outdated]
            self.rules = [*(old for old in self.rules if old not in outdated), rule]
            self.session.spend(3 * len(self.rules))
            for queue, find in ((self._overlaps, overlaps), (self._trace_overlaps, trace_overlaps)):
                for overlap in find(algebra, rule, self.rules):
                    self._queued += 1
                    heappush(queue, (overlap.degree, self._queued, overlap))

    def _rewrites(self, rule: Rewrite, old: Rewrite) -> bool:
        algebra = self.session.algebra
        for multiple in matches(algebra, [rule], old.lead, old.poly.rows):
            value = multiple.value(algebra, old.poly.shape)
            if value and self.order.lead(value) == old.lead:
                return True
        return False

    def degree(self, *polys: Poly) -> int:
        """The greatest among these and the equations that were given."""
        return max([self._degree, *(degree(monomial) for poly in polys for monomial in poly.terms)])
