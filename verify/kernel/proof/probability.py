"""Expectations and independence. That expectation is linear is part of the normal form."""

from __future__ import annotations

from verify.kernel.build import TRUE, conjunction, make, size_term
from verify.kernel.forms import ONE, ZERO, and_, between, eq, eye, iff, implies, le, mul, ne
from verify.kernel.operators.probability import has_all_moments
from verify.kernel.proof.logic import Premises
from verify.kernel.proof.theorem import axiom, inference, instantiate, only, parts, require
from verify.kernel.terms import Term


def expectation(term: Term) -> Term:
    return make("E", term)


def integrable(*terms: Term) -> Term:
    return conjunction(TRUE if has_all_moments(term) else make("integrable", term) for term in terms)


@inference("")
def every_outcome(premises: Premises) -> Term:
    """What holds in an outcome of which nothing was assumed holds in every outcome."""
    premise = only(premises)
    require(not any(hypothesis.varies for hypothesis in premise.hypotheses), "a hypothesis is about one outcome")
    return make("surely", premise.statement)


@axiom("")
def this_outcome(statement: Term) -> Term:
    """What holds in every outcome holds in this one."""
    return implies(make("surely", statement), statement)


@axiom("as the two agree in every outcome")
def same_expectation(u: Term, v: Term) -> Term:
    """An expectation depends only on the values that its argument takes."""
    alike = and_(eq(expectation(u), expectation(v)), iff(make("integrable", u), make("integrable", v)))
    return implies(make("surely", eq(u, v)), alike)


@axiom("by linearity")
def expected_sum(binder: Term) -> Term:
    """Expectation is additive, and the number of terms is not random."""
    index, body, low, high = parts(binder, "sum")
    require(not low.varies and not high.varies, "the range must be fixed")
    return eq(expectation(binder), make("sum", index, expectation(body), low, high))


@axiom("as an expectation of what is never negative")
def expectation_sign(u: Term) -> Term:
    """An expectation is an integral against a positive measure."""
    return implies(and_(integrable(u), make("surely", le(ZERO, u))), le(ZERO, expectation(u)))


@axiom("as it is bounded by something integrable")
def dominated(u: Term, bound: Term) -> Term:
    """A measurable function is integrable if its size is at most an integrable one."""
    return implies(and_(integrable(bound), make("surely", le(make("norm", u), bound))), make("integrable", u))


def _applied(function: Term, holes: tuple[Term, ...], arguments: tuple[Term, ...]) -> Term:
    """A fixed function of the holes, at random arguments."""
    require(not function.varies, "the function must be fixed")
    require(not any(hole.varies for hole in holes), "a hole must not be random")  # E(h W) is no function of h's value
    require(len(holes) == len(set(holes)) == len(arguments), "each argument needs a hole of its own")
    return instantiate(function, dict(zip(holes, arguments, strict=True)))


@axiom("as functions of independent variables are independent")
def independent_functions(statement: Term, f: Term, g: Term, *holes: Term) -> Term:
    """Events about separate groups of mutually independent variables are independent."""
    arguments = parts(statement, "independent")
    require(not any(hole in f.free and hole in g.free for hole in holes), "the functions share an argument")
    return implies(statement, make("independent", _applied(f, holes, arguments), _applied(g, holes, arguments)))


@axiom("by independence")
def independent_product(u: Term, v: Term) -> Term:
    """The joint law is a product measure, so Fubini's theorem applies to each entry of the product."""
    product = mul(u, v)
    factored = and_(eq(expectation(product), mul(expectation(u), expectation(v))), make("integrable", product))
    return implies(and_(make("independent", u, v), integrable(u, v)), factored)


@axiom("as the sample is independent")
def sample_pair(sample: Term, i: Term, j: Term) -> Term:
    """Any two of several mutually independent variables are independent."""
    require(not i.varies and not j.varies, "the places must be fixed")
    size = size_term(sample.type.rows)
    apart = and_(make("iid", sample), between(ONE, i, size), between(ONE, j, size), ne(i, j))
    return implies(apart, make("independent", make("entry", sample, i), make("entry", sample, j)))


@axiom("as the entries of the sample have one law")
def sample_law(sample: Term, i: Term, function: Term, hole: Term) -> Term:
    """Whether a function of a variable is integrable, and its expectation if it is, depend only on the law."""
    require(not i.varies, "the place must be fixed")
    first, other = (_applied(function, (hole,), (make("entry", sample, place),)) for place in (ONE, i))
    known = and_(make("iid", sample), between(ONE, i, size_term(sample.type.rows)), integrable(first))
    return implies(known, and_(eq(expectation(other), expectation(first)), make("integrable", other)))


@axiom("as the sample is independent and has one law")
def sample_moments(sample: Term) -> Term:
    """Entries with one law have one mean and one variance, and independent entries have covariance 0."""
    require(has_all_moments(sample), "the sample must have moments")
    first, size = make("entry", sample, ONE), sample.type.rows
    means = eq(expectation(sample), mul(expectation(first), make("ones", size_term(size))))
    return implies(make("iid", sample), and_(means, eq(make("Var", sample), mul(make("Var", first), eye(size)))))
