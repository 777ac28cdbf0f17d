"""Integrals are reduced to the Gaussian, gamma and beta forms, or taken from an antiderivative."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from verify.engines.prover.analysis import guesses
from verify.engines.prover.analysis.bodies import (
    Known,
    by_monomials,
    combined,
    hence,
    reading,
    renamed,
    shapes_inside,
    value_in,
)
from verify.engines.prover.analysis.limits import limit, value_of
from verify.engines.prover.analysis.shapes import Shape, by_degree, is_small_natural, line, lowest
from verify.engines.prover.analysis.tools import (
    exactly,
    first,
    for_all,
    need,
    onwards,
    part,
    proved,
    shown,
    thorough,
    tidy,
    use,
)
from verify.engines.prover.hooks import Effort, facts_about, rewriter, tactic
from verify.engines.prover.search import Search
from verify.engines.prover.steps import detach, follows, hole_for
from verify.kernel.build import conjuncts, make, num, substitute
from verify.kernel.forms import ONE, ZERO, add, and_, div, le, mul, neg, power, sub
from verify.kernel.operators.analysis import infinity
from verify.kernel.proof import integrals as laws
from verify.kernel.proof.functions import TWO, exp, log
from verify.kernel.proof.logic import congruence
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import REAL, Term

_MOST_CHANGES = 6


def evaluated(search: Search, binder: Term, work: Callable[[], Known | None]) -> Known | None:
    """What an integral or a series comes to, worked out once on a branch, and only for a goal that is worth it."""
    key = search.algebra.canonical(laws.converges(binder))
    for note in search.done:
        if isinstance(note, tuple) and note[:2] == ("comes to", key):
            return cast(Known, note[2])
    if search.effort < Effort.STEADY or not search.once("evaluated", key, search.effort, len(search.facts)):
        return None
    known = search.session.attempt(work)
    if known is not None:
        search.done.add(("comes to", key, known))
    return known


def _known(search: Search, node: Term) -> Known:
    binder = renamed(search, node)
    return need(evaluated(search, binder, partial(integrate, search, binder)))


@rewriter("integral")
@thorough("")
def _value(search: Search, node: Term) -> Theorem | None:
    known = search.session.attempt(partial(_known, search, node))
    return reading(search, known, 1) if known else _from_zero(search, renamed(search, node))


def _from_zero(search: Search, binder: Term) -> Theorem | None:
    """Integrals that cannot be worked out are compared by starting each at 0."""
    x, body, low, _ = binder.args
    if infinity(low) or not search.poly(low):
        return None
    backwards = use(search, laws.swap_limits(make("integral", x, body, low, ZERO)))
    law = laws.split_integral(binder, ZERO)
    split = detach(law, backwards, need(shown(search, law.statement.args[0].args[1])))
    return onwards(part(split, 1), part(backwards, 1))


@tactic("integral_converges", effort=Effort.STEADY)
def _converges(search: Search, goal: Term) -> Theorem | None:
    proper = search.session.attempt(lambda: use(search, laws.proper_integral(renamed(search, goal))))
    return follows(goal, proper or reading(search, _known(search, goal), 0))


@facts_about("integral", "series", effort=Effort.FULL)
def _sign(search: Search, atom: Term) -> Iterator[Theorem]:
    yield use(search, laws.body_sign(renamed(search, atom)))


def integrate(search: Search, binder: Term, changes: int = 0) -> Known:
    """`changes` counts the changes of variable and splittings that led here."""
    need(changes <= _MOST_CHANGES or None)
    low, high = binder.args[2:]
    if infinity(low) > 0 or infinity(high) < 0:
        return _changed(search, laws.swap_limits(binder), changes)
    ways: list[Callable[[], Known | None]] = [
        partial(_split_at_kink, search, binder, changes),
        partial(by_monomials, search, binder, partial(_monomial, changes=changes)),
    ]
    if changes == 0 or any(node.op == "abs" for node in binder.args[1].walk()):
        ways.append(partial(_by_guess, search, binder))
    return need(first(search, *ways))


def _by_guess(search: Search, binder: Term) -> Known | None:
    guess = guesses.antiderivative(search, _plain(search, binder), binder.args[0])
    spellings = {search.poly(term).key(): term for term in (lowest(search, guess), guess)}
    return first(search, *(partial(_by_antiderivative, search, binder, term) for term in spellings.values()))


def _plain(search: Search, binder: Term) -> Term:
    """The body, without an `abs` whose sign is settled inside the range."""
    if all(node.op != "abs" for node in binder.args[1].walk()):
        return binder.args[1]
    return add(ZERO, *(mul(shape.constant, shape.varying) for shape in shapes_inside(search, binder)))


def _changed(search: Search, law: Theorem, changes: int) -> Known:
    """From a law that gives an integral in terms of others."""
    others = conjuncts(law.statement.args[0])
    return hence(search, law, *(_with_tidy_limits(search, other, changes + 1) for other in others))


def _with_tidy_limits(search: Search, convergence: Term, changes: int) -> Known:
    x, body, *written = convergence.args
    tidied = [end if infinity(end) else lowest(search, end) for end in written]
    equations = {k: exactly(search, written[k], tidied[k]) for k in (0, 1) if written[k] is not tidied[k]}
    holes = {k: hole_for(equation, k) for k, equation in equations.items()}
    known = integrate(search, renamed(search, make("integral", x, body, *tidied)), changes)
    template = laws.comes_to(make("integral", x, body, *(holes.get(k, written[k]) for k in (0, 1))), value_in(known))
    change = congruence(*equations.values(), template, *holes.values())
    return follows(laws.comes_to(make("integral", *convergence.args), value_in(known)), change, known)


def _substituted(search: Search, binder: Term, origin: Term, scale: Term, changes: int) -> Known:
    return _changed(search, use(search, laws.linear_substitution(binder, origin, scale)), changes)


def _split_at_kink(search: Search, binder: Term, changes: int) -> Known | None:
    x, body, low, high = binder.args
    for node in body.walk():
        if node.op == "abs" and x in node.free:
            intercept, slope = line(search, node.args[0], x)
            root = lowest(search, neg(div(intercept, slope)))
            before = not infinity(low) and shown(search, le(root, low))
            if not before and not (not infinity(high) and shown(search, le(high, root))):
                return _changed(search, laws.split_integral(binder, root), changes)
    return None


def _monomial(search: Search, binder: Term, shape: Shape, changes: int) -> Known:
    low, high = binder.args[2:]
    if infinity(low):
        by_form = _whole_line if infinity(high) else _mirrored
    else:
        by_form = _half_line if infinity(high) else _segment
    ways = partial(_elementary, search, binder, shape), partial(by_form, search, binder, shape, changes)
    is_standard = infinity(high) and (low is ZERO or infinity(low))
    return need(first(search, *(ways[::-1] if is_standard else ways)))


def _form(search: Search, binder: Term, law: Theorem, place: int = 0, factor: Term = ONE) -> Known:
    """The body is a multiple of that of one of the law's integrals."""
    forms = use(search, law)
    chosen = and_(*conjuncts(forms.statement)[2 * place : 2 * place + 2])
    return combined(search, binder, [(factor, follows(chosen, forms))])


def _mirrored(search: Search, binder: Term, shape: Shape, changes: int) -> Known:
    return _substituted(search, binder, binder.args[3], num(-1), changes)


def _whole_line(search: Search, binder: Term, shape: Shape, changes: int) -> Known | None:
    x = binder.args[0]
    exponent = by_degree(search, shape.exponent, x)
    if TWO in exponent and set(exponent) <= {ONE, TWO} and not shape.others and set(shape.powers) <= {x}:
        if ONE in exponent:  # complete the square
            return _substituted(
                search, binder, lowest(search, div(exponent[ONE], mul(num(-2), exponent[TWO]))), ONE, changes
            )
        return _form(search, binder, laws.gaussian_integral(x, shape.powers.get(x, ZERO), neg(exponent[TWO])))
    curves = [by_degree(search, base, x) for base in shape.powers if base is not x]
    centres = [div(curve[ONE], mul(num(-2), curve[TWO])) for curve in curves if ONE in curve and TWO in curve]
    return _changed(search, laws.split_integral(binder, lowest(search, centres[0]) if centres else ZERO), changes)


def _half_line(search: Search, binder: Term, shape: Shape, changes: int) -> Known | None:
    x, _, low, _ = binder.args
    if low is not ZERO:
        return _substituted(search, binder, low, ONE, changes)
    if any(node is log(x) for node in shape.exponent.walk()):
        return _changed(search, part(laws.exp_substitution(binder), 1), changes)
    exponent, order = by_degree(search, shape.exponent, x), add(shape.powers.get(x, ZERO), ONE)
    bases = [base for base in shape.powers if base is not x]
    if len(exponent) == 1 and not bases and shape.others in ({}, {log(x): 1}):
        ((degree, rate),) = exponent.items()
        return _form(search, binder, laws.gamma_integral(x, order, neg(rate), degree), len(shape.others))
    if exponent or len(bases) != 1 or shape.others:
        return None
    terms, outer = by_degree(search, bases[0], x), shape.powers[bases[0]]
    if len(terms) != 2 or ZERO not in terms:
        return None
    constant, ((degree, slope),) = terms.pop(ZERO), terms.items()
    law = laws.beta_prime_integral(x, order, div(slope, constant), degree, neg(outer))
    return _form(search, binder, law, factor=power(constant, outer))


def _segment(search: Search, binder: Term, shape: Shape, changes: int) -> Known | None:
    x, _, low, high = binder.args
    if shape.growths or not set(shape.others.values()) <= {1} or any(factor.op != "log" for factor in shape.others):
        return None
    if (low, high) != (ZERO, ONE):
        is_wanted = any(not exponent.type.is_whole or exponent.free for exponent in shape.powers.values())
        return _substituted(search, binder, low, sub(high, low), changes) if is_wanted else None
    rest = tidy(search, sub(ONE, x))
    bases = [base for base in shape.powers if base is not x]
    logs = [(), (log(x),), (log(rest),)]
    if len(bases) > 1 or tuple(shape.others) not in logs or (bases and bases[0] is not rest):
        return None
    a, b = (add(shape.powers.get(base, ZERO), ONE) for base in (x, rest))
    return _form(search, binder, laws.beta_integral(x, a, b), logs.index(tuple(shape.others)))


def _elementary(search: Search, binder: Term, shape: Shape) -> Known | None:
    """A power of a linear function, or a whole power of x times the exponential of one."""
    x = binder.args[0]
    if shape.others or len(shape.powers) > 1:
        return None
    base, order = next(iter(shape.powers.items()), (x, ZERO))
    if shape.growths:
        rate = line(search, shape.exponent, x)[1]
        if base is not x or not is_small_natural(order):
            return None
        polynomial = div(ONE, rate)
        for k in range(1, int(order.data) + 1):  # by parts
            polynomial = div(sub(power(x, num(k)), mul(num(k), polynomial)), rate)
        return _by_antiderivative(search, binder, mul(polynomial, exp(mul(rate, x))))
    slope, above = line(search, base, x)[1], tidy(search, add(order, ONE))
    if above is ZERO:
        return _by_antiderivative(search, binder, div(log(make("abs", base)), slope))
    return _by_antiderivative(search, binder, div(power(base, above), mul(above, slope)))


def _by_antiderivative(search: Search, binder: Term, primitive: Term) -> Known:
    x, _, low, high = binder.args
    s = search.session.fresh("s", REAL)
    places = laws.approach(s, low, high), laws.approach(s, high, low)
    ends = [limit(search, s, substitute(primitive, {x: place})) for place in places]
    law = laws.antiderivative(binder, primitive, s, *map(value_of, ends))
    smooth, slope = conjuncts(law.statement.args[0])[:2]
    return detach(law, need(shown(search, smooth)), need(for_all(search, slope, proved)), *ends)
