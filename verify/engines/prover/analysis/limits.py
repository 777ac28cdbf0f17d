"""Limits as s falls to 0: by continuity, once the parts that vanish or level off have been singled out."""

from __future__ import annotations

from functools import partial

from verify.algebra.replacing import mapped
from verify.engines.prover.analysis.shapes import Shape, by_degree, lowest, shape_of, shapes
from verify.engines.prover.analysis.tools import explore, first, for_all, need, proved, shown, tidy, use
from verify.engines.prover.search import Search
from verify.engines.prover.steps import detach
from verify.kernel.build import conjuncts, make, num, var
from verify.kernel.forms import ONE, ZERO, add, and_, div, lt, mul, neg, power, sub
from verify.kernel.proof import limits as laws
from verify.kernel.proof.functions import HALF, exp, log
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import REAL, Term


def limit(search: Search, s: Term, body: Term) -> Theorem:
    """`tends(s, body, L)` for some L."""
    direct = search.session.attempt(lambda: use(search, laws.continuity(s, body)))
    return direct or _by_parts(search, s, body)


def value_of(theorem: Theorem) -> Term:
    return theorem.statement.args[2]


def _by_parts(search: Search, s: Term, body: Term) -> Theorem:
    parts = _Parts(search, s)
    found = explore(search, and_(lt(ZERO, s), lt(s, HALF)), lambda inner: shapes(inner, body, s))
    template = add(ZERO, *map(parts.template, found))
    near = use(search, laws.continuity(*parts.limits.values(), s, template, *parts.limits))
    law = laws.nearby(laws.tends(s, body, value_of(near)), near.statement.args[1], HALF)
    reach, agree, _ = conjuncts(law.statement.args[0])
    return detach(law, need(shown(search, reach)), need(for_all(search, agree, proved)), near)


class _Parts:
    """Holes for the parts whose limits continuity does not give, each with a proof of its limit."""

    def __init__(self, search: Search, s: Term) -> None:
        self.search, self.s = search, s
        self.limits: dict[Term, Theorem] = {}

    def _hole(self, theorem: Theorem) -> Term:
        same = (hole for hole, other in self.limits.items() if other.statement is theorem.statement)
        hole = next(same, var(f"#limit{len(self.limits)}", REAL))
        self.limits[hole] = theorem
        return hole

    def template(self, shape: Shape) -> Term:
        rest = first(self.search, partial(self._vanishing_times_rest, shape))
        return mul(shape.constant, rest or lowest(self.search, mapped(shape.varying, self._singular)))

    def _vanishing(self, order: Term, logs: int, exponent: Term) -> Theorem:
        """s^order log(s)^logs exp(exponent) tends to 0, for an exponent that is 0 or one negative power of s."""
        powers = by_degree(self.search, exponent, self.s)
        need(None if len(powers) > 1 else powers)
        degree, rate = next(iter(powers.items()), (neg(ONE), ZERO))
        return use(self.search, laws.vanishing(self.s, neg(rate), tidy(self.search, neg(degree)), order, num(logs)))

    def _vanishing_times_rest(self, shape: Shape) -> Term:
        s, search = self.s, self.search
        powers = by_degree(search, shape.exponent, s)
        singular = {degree: c for degree, c in powers.items() if shown(search, lt(degree, ZERO))}
        exponents = [add(ZERO, *(mul(c, power(s, d)) for d, c in some.items())) for some in (singular, powers)]
        small = self._vanishing(shape.powers.get(s, ZERO), shape.others.get(log(s), 0), exponents[0])
        rest = [power(base, exponent) for base, exponent in shape.powers.items() if base is not s]
        for factor, times in shape.others.items():
            if factor.op in ("sin", "cos") and times > 0:
                for _ in range(times):
                    small = detach(laws.bounded_factor(small.statement, factor), small)
            elif factor is not log(s):
                rest.append(power(factor, num(times)))
        regular = exp(tidy(search, sub(exponents[1], exponents[0])))
        return mul(self._hole(small), regular, lowest(search, mapped(mul(ONE, *rest), self._singular)))

    def _singular(self, node: Term) -> Term | None:
        """An atom that tends to 0 or grows without bound, or a function that levels off, in terms of a hole."""
        if self.s not in node.free:
            return node
        if node.op in ("arctan", "erf"):
            return first(self.search, *(partial(self._levelled, node, sign) for sign in (ONE, num(-1))))
        if node.op == "exp" or (node.op == "pow" and node.args[1].op != "num"):
            return first(self.search, *(partial(self._small, node, sign) for sign in (ONE, num(-1))))
        return None

    def _small(self, node: Term, sign: Term) -> Term | None:
        shape = shape_of(self.search, self.search.poly(node), self.s)
        if shape.others or set(shape.powers) - {self.s}:
            return None
        hole = self._hole(self._vanishing(mul(sign, shape.powers.get(self.s, ZERO)), 0, mul(sign, shape.exponent)))
        return hole if sign is ONE else div(ONE, hole)

    def _levelled(self, node: Term, sign: Term) -> Term | None:
        argument = mul(sign, node.args[0])
        if self.search.session.attempt(lambda: use(self.search, laws.continuity(self.s, argument))):
            return None
        ratio = limit(self.search, self.s, mul(self.s, argument))
        law = laws.saturation(self.s, make(node.op, argument), value_of(ratio))
        return mul(sign, self._hole(detach(law, need(shown(self.search, lt(ZERO, value_of(ratio)))), ratio)))
