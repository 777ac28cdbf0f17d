"""Series are reduced to the geometric, exponential and other power series, or telescope. So do sums of binomials."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import comb

from verify.engines.prover.analysis import guesses
from verify.engines.prover.analysis.bodies import (
    Known,
    binder_of,
    by_monomials,
    combined,
    hence,
    reading,
    renamed,
    shapes_inside,
    value_in,
)
from verify.engines.prover.analysis.integrals import evaluated
from verify.engines.prover.analysis.limits import limit, value_of
from verify.engines.prover.analysis.shapes import E, Shape, is_small_natural, line, lowest, shape_of
from verify.engines.prover.analysis.tools import first, for_all, need, part, proved, right, shown, thorough, tidy, use
from verify.engines.prover.hooks import Effort, rewriter, tactic
from verify.engines.prover.search import Search
from verify.engines.prover.steps import applied, chain, combine, detach, flipped, follows
from verify.kernel.build import make, num, substitute
from verify.kernel.forms import ONE, ZERO, add, div, eq, le, mul, power, sub
from verify.kernel.proof import series as laws
from verify.kernel.proof.functions import TWO, exp, gamma
from verify.kernel.proof.integrals import comes_to, converges
from verify.kernel.proof.logic import termwise
from verify.kernel.proof.sums import shift_index, split_range
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import REAL, Term


def _known(search: Search, node: Term) -> Known:
    binder = renamed(search, node)
    ways: list[Callable[[], Known | None]] = [
        partial(_shifted_to_fit, search, binder),
        partial(_telescoped, search, binder),
    ]
    ways += [partial(_wave, search, binder, place) for place in (0, 1)]
    return need(evaluated(search, binder, lambda: first(search, *ways)))


@rewriter("series")
@thorough("")
def _value(search: Search, node: Term) -> Theorem | None:
    return reading(search, _known(search, node), 1)


@tactic("series_converges", effort=Effort.STEADY)
def _converges(search: Search, goal: Term) -> Theorem | None:
    return follows(goal, reading(search, _known(search, goal), 0))


def _shifted_to_fit(search: Search, binder: Term) -> Known | None:
    low = tidy(search, binder.args[2])
    offsets = dict.fromkeys([*[ZERO] * (low.op == "num"), low, num(-1), num(-2), ZERO])
    return first(search, *(partial(_shifted, search, binder, offset) for offset in offsets))


def _shifted(search: Search, binder: Term, offset: Term) -> Known:
    value, convergence = shift_index(binder, offset), shift_index(converges(binder), offset)
    k, body, low = right(value).args
    known = by_monomials(search, make("series", k, body, tidy(search, low)), _monomial)
    return follows(comes_to(binder, value_in(known)), known, convergence, chain(value, part(known, 1)))


def _ratio(search: Search, growths: list[tuple[Term, Term]], k: Term) -> Term:
    """r, where the growths are r^k."""
    factors = []
    for base, rate in growths:
        intercept, slope = line(search, rate, k)
        need(intercept is ZERO or None)
        factors.append(exp(slope) if base is E else power(base, slope))
    return mul(ONE, *factors)


def _weights(degree: Term) -> list[tuple[Term, Term]]:
    """k^degree as a combination of binomial(k, j): each coefficient, and j."""
    need(is_small_natural(degree) or None)
    top = int(degree.data)
    differences = [sum((-1) ** (j - i) * comb(j, i) * i**top for i in range(j + 1)) for j in range(top + 1)]
    return [(num(c), num(j)) for j, c in enumerate(differences) if c]


def _monomial(search: Search, binder: Term, shape: Shape) -> Known:
    k, _, start = binder.args
    need(set(shape.powers) <= {k} or None)
    forms = need(_forms(search, shape, k, _ratio(search, shape.growths, k), shape.powers.get(k, ZERO)))
    return combined(search, binder, [(c, _from(search, known, start)) for c, known in forms])


def _forms(search: Search, shape: Shape, k: Term, r: Term, degree: Term) -> list[tuple[Term, Known]] | None:
    """Known series, each with its coefficient, that add up to the monomial k^degree r^k times its other factors."""

    def weighted(law: Callable[[Term], Theorem], factor: Term = ONE) -> list[tuple[Term, Known]]:
        return [(mul(factor, c), use(search, law(j))) for c, j in _weights(degree)]

    def geometric(m: Term, factor: Term = ONE) -> list[tuple[Term, Known]]:
        return weighted(lambda j: laws.geometric_series(k, j, r, tidy(search, m)), factor)

    factorial = tidy(search, gamma(add(k, ONE)))
    others = {factor: times for factor, times in shape.others.items() if (factor, times) != (factorial, -1)}
    over_factorial = others != shape.others
    if not others and over_factorial:
        return weighted(lambda j: laws.exponential_series(k, j, r))
    if not others:
        return (
            [(ONE, use(search, part(laws.power_series(k, r), 4)))]
            if search.poly(degree).number == -1
            else geometric(ONE)
        )
    if list(others.values()) == [1]:
        (factor,) = others
        if factor.op == ("gamma" if over_factorial else "binomial"):
            m = sub(factor.args[0], k)
            return geometric(m, gamma(m)) if over_factorial else geometric(add(m, ONE))
    return None


def _wave(search: Search, binder: Term, place: int) -> Known:
    """The series of the sine, or of the cosine."""
    k, _, start = binder.args
    (shape,) = need(found if len(found := shapes_inside(search, binder)) == 1 else None)
    need(any(factor.op == "gamma" for factor in shape.others) or None)
    x = _ratio(search, [(base, div(rate, TWO)) for base, rate in shape.growths if search.poly(base).number != -1], k)
    law = laws.power_series(k, x)
    known = _from(search, follows(law.statement.args[0].args[place], law), start)
    (model,) = need(found if len(found := shapes_inside(search, binder_of(known))) == 1 else None)
    return combined(search, binder, [(lowest(search, div(shape.constant, model.constant)), known)])


def _from(search: Search, known: Known, start: Term) -> Known:
    """The same series from another start."""
    k, body, low = binder_of(known).args
    if low is start:
        return known
    if shown(search, le(low, start)):
        return hence(search, part(use(search, laws.later_start(binder_of(known), start)), 1), known)
    return hence(search, part(use(search, laws.later_start(make("series", k, body, start), low)), 0), known)


def _telescoped(search: Search, binder: Term) -> Known:
    x, s = (search.session.fresh(name, REAL) for name in "xs")
    partial_sum = guesses.antidifference(search, binder.args[1], binder.args[0], x)
    far = limit(search, s, substitute(partial_sum, {x: div(ONE, s)}))
    law = laws.telescoping_series(binder, partial_sum, x, s, value_of(far))
    return detach(law, need(for_all(search, law.statement.args[0].args[0], proved)), far)


def binomial_sum(search: Search, atom: Term) -> Theorem | None:
    """The value of the sum of k^d binomial(n, k) a^k b^(n - k), over 0..n or nearly that."""
    k, body, low, high = atom.args
    shape = shape_of(search, search.poly(body), k)
    (factor,) = need(list(shape.others) if list(shape.others.values()) == [1] else None)
    n = tidy(search, factor.args[0])
    need((factor.op == "binomial" and k not in n.free and set(shape.powers) <= {k} and high is n) or None)
    falling = [
        (base, tidy(search, sub(n, rate))) for base, rate in shape.growths if line(search, rate, k)[0] is not ZERO
    ]
    rising = [(base, rate) for base, rate in shape.growths if line(search, rate, k)[0] is ZERO]
    a, b = _ratio(search, rising, k), _ratio(search, falling, k)
    known = [(c, use(search, laws.binomial_sum(k, j, a, b, n))) for c, j in _weights(shape.powers.get(k, ZERO))]
    model = add(*(mul(c, theorem.statement.args[0].args[1]) for c, theorem in known))
    same = use(search, termwise(atom, model), partial(for_all, work=proved))
    whole = make("sum", k, model, ZERO, n)
    total = combine(
        eq(whole, add(*(mul(c, right(theorem)) for c, theorem in known))),
        *(applied(theorem, partial(mul, c)) for c, theorem in known),
    )
    split = use(search, split_range(whole, sub(low, ONE)))
    return combine(eq(atom, sub(right(total), right(split).args[0])), same, flipped(split), total)
