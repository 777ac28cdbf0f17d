"""Limits and continuity. `tends(s, f, L)` says that f approaches L as s falls to 0.

So that a function is continuous wherever it is defined, `sqrt`, `arcsin`, `arccos` and a fixed power are taken to keep
the value that they have at the edge of their domain.
"""

from __future__ import annotations

from verify.kernel.build import conjunction, make
from verify.kernel.definedness import defined
from verify.kernel.derivatives import differential
from verify.kernel.forms import ONE, ZERO, and_, between, div, eq, forall, implies, le, lt, mul, neg, or_, power
from verify.kernel.proof.functions import PI, TWO, exp, log, positive
from verify.kernel.proof.logic import Premises
from verify.kernel.proof.theorem import ProofError, axiom, inference, instantiate, parts, require
from verify.kernel.terms import REAL, Term
from verify.kernel.values import UndecidedError

CONTINUOUS = {"var", "add", "sub", "neg", "mul", "div", "pow", "exp", "log", "sqrt", "abs", "erf", "gamma", "digamma"}
CONTINUOUS |= {"sin", "cos", "tan", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh"}


def tends(s: Term, body: Term, limit: Term) -> Term:
    return make("tends", s, body, limit)


def continuous(term: Term, *variables: Term) -> Term:
    """A condition under which the term is defined, and continuous in these variables together."""

    def moves(node: Term) -> bool:
        return any(variable in node.free for variable in variables)

    require(all(v.type == REAL for v in variables) and not term.varies, "real names are needed")
    moving = [node for node in term.walk() if moves(node)]
    require(all(node.op in CONTINUOUS for node in moving), "this is not known to be continuous")
    bases = [node.args[0] for node in moving if node.op == "pow" and moves(node.args[1])]  # 0^y jumps at y = 0
    return conjunction([defined(term), positive(*bases)])


def slope(term: Term, x: Term) -> tuple[Term, Term]:
    """The derivative, and a condition under which it exists and is continuous."""
    try:
        derivative = differential(term, x, ONE)
    except UndecidedError as error:
        raise ProofError(str(error)) from None
    return derivative, conjunction([continuous(term, x), continuous(derivative, x)])


@inference("by continuity")
def continuity(premises: Premises, s: Term, template: Term, *holes: Term) -> Term:
    """A function that is continuous at the limits of its arguments tends to its value there. s itself tends to 0."""
    limits = [parts(premise.statement, "tends") for premise in premises]
    require(len({s, *holes}) == len(holes) + 1 == len(limits) + 1, "each limit needs a hole of its own")
    require(all(bound is s for bound, _, _ in limits), "the limits must share their variable")
    near = {hole: body for hole, (_, body, _) in zip(holes, limits, strict=True)}
    at = {hole: limit for hole, (_, _, limit) in zip(holes, limits, strict=True)} | {s: ZERO}
    condition = instantiate(continuous(template, s, *holes), at)
    return implies(condition, tends(s, instantiate(template, near), instantiate(template, at)))


@axiom("")
def nearby(statement: Term, other: Term, reach: Term) -> Term:
    """A limit depends only on the values just above 0."""
    s, body, limit = parts(statement, "tends")
    require(s not in reach.free, "the reach must be fixed")
    agree = forall(s, implies(and_(lt(ZERO, s), lt(s, reach)), eq(body, other)))
    return implies(and_(positive(reach), agree, tends(s, other, limit)), statement)


@axiom("by the orders of growth")
def vanishing(s: Term, rate: Term, degree: Term, order: Term, logs: Term) -> Term:
    """As s falls to 0, exp(-rate / s^degree) outweighs any power of s, and that outweighs any power of log(s)."""
    require(all(s not in term.free for term in (rate, degree, order, logs)), "the parameters must be fixed")
    require(logs.type.is_whole, "a whole power of the logarithm is needed")
    body = mul(power(s, order), power(log(s), logs), exp(neg(div(rate, power(s, degree)))))
    return implies(or_(positive(rate, degree), and_(eq(rate, ZERO), positive(order))), tends(s, body, ZERO))


@axiom("as a bounded factor does not matter")
def bounded_factor(statement: Term, wave: Term) -> Term:
    """A sine or a cosine is at most 1 in size, so the product is squeezed to 0."""
    s, body, _ = parts(statement, "tends")
    parts(wave, "sin", "cos")
    return implies(tends(s, body, ZERO), tends(s, mul(body, wave), ZERO))


@axiom("by the limit of the function at infinity")
def saturation(s: Term, term: Term, ratio: Term) -> Term:
    """If s x has a positive limit, x grows without bound: then arctan(x) tends to pi / 2, and erf(x) to 1."""
    (x,) = parts(term, "arctan", "erf")
    grows = and_(positive(ratio), tends(s, mul(s, x), ratio))
    return implies(grows, tends(s, term, div(PI, TWO) if term.op == "arctan" else ONE))


@axiom("by the sign of the derivative")
def mean_value(term: Term, x: Term, a: Term, b: Term) -> Term:
    """By the mean value theorem, F(b) - F(a) is (b - a) times the derivative at a point strictly between a and b."""
    require(x not in a.free and x not in b.free, "the ends must be fixed")
    derivative, smooth = slope(term, x)
    low, high = (instantiate(term, {x: end}) for end in (a, b))

    def inside(statement: Term) -> Term:
        return forall(x, implies(and_(lt(a, x), lt(x, b)), statement))

    regular = and_(forall(x, implies(between(a, x, b), continuous(term, x))), inside(smooth))
    weak = implies(and_(le(a, b), inside(le(ZERO, derivative))), le(low, high))
    return implies(regular, and_(weak, implies(and_(lt(a, b), inside(lt(ZERO, derivative))), lt(low, high))))
