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
from verify.kernel.terms import Term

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
        self._steps: dict[Monomial, Step] = {}
        self._stuck: set[Monomial] = set()
        self._loops: dict[str, Equation | None] = {}

    def branch(self) -> Ideal:
        other = copy(self)
        for name in ("rules", "_overlaps", "_trace_overlaps", "_steps", "_stuck", "_loops"):
            setattr(other, name, copy(getattr(self, name)))
        return other

    def add(self, theorem: Theorem) -> None:
        left, right = map(self.session.algebra.poly, theorem.statement.args)
        self._degree = self.degree(left - right)
        self._insert(Equation(left - right, theorem=theorem))

    def reduce(self, poly: Poly) -> Poly:
        return self.divide(poly)[0]

    def divide(self, poly: Poly) -> tuple[Poly, Sum]:
        """The remainder, and the multiples of equations that make up the rest."""
        used: Sum = []
        if not self.rules:
            return poly, used
        terms = dict(poly.terms)
        while waiting := [monomial for monomial in terms if monomial not in self._stuck]:
            self.session.spend(1 + len(waiting) // 4)
            monomial = max(waiting, key=self.order.__getitem__)
            step = self._steps.get(monomial) if monomial[1] else None
            step = step or self._step(monomial, poly)
            if step is None:
                self._stuck.add(monomial)
                continue
            multiple, value = step
            factor = terms[monomial] / value.terms[monomial]
            used.append((factor, multiple))
            self.session.spend(len(value.terms))
            for other, coefficient in value.terms.items():
                accumulate(terms, other, -factor * coefficient)
        return poly.with_terms(terms), used

    def prove(self, goal: Term) -> Theorem | None:
        """An equation whose sides have the same remainder."""
        left, right = map(self.session.algebra.poly, goal.args)
        remainder, used = self.divide(left - right)
        return None if remainder else justify(self.session, goal, used)

    def complete(self, limit: int, steps: int, *, traces: bool = False, until: Poly | None = None) -> None:
        """Resolve overlaps up to this degree, for about so many steps, or until a polynomial reduces to 0."""
        end = self.session.spent + steps
        while self.absurdity is None and self.session.spent < end:
            queues = [self._overlaps, self._trace_overlaps] if traces else [self._overlaps]
            queue = min(filter(None, queues), key=lambda queue: queue[0][:2], default=None)
            if queue is None or queue[0][0] > limit:
                return
            overlap = heappop(queue)[2]
            if any(rule not in self.rules for rule in overlap.rules):
                continue
            version = self.version
            self._insert(Equation.of(self.session.algebra, overlap.difference, overlap.shape))
            if until is not None and self.version != version and not (until := self.reduce(until)):
                return

    def _step(self, monomial: Monomial, poly: Poly) -> Step | None:
        """A multiple of an equation in which this monomial is the greatest."""
        algebra = self.session.algebra
        cached = self._steps.get(monomial)
        if cached is not None and cached[1].shape == poly.shape:  # the empty word has every square shape
            return cached
        self.session.spend(1 + len(self.rules) // 4)
        for multiple in self._candidates(monomial, poly):
            self.session.spend(4)
            value = multiple.value(algebra, poly.shape)
            if value and self.order.lead(value) == monomial:
                self._steps[monomial] = multiple, value
                return multiple, value
        return None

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
            self._stuck, self._loops = set(), {}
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
