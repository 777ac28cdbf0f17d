"""What a fact about every number or vector says of the coefficients in it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from verify.engines.prover import library
from verify.engines.prover.connectives import opposite
from verify.engines.prover.hooks import Effort, consequences
from verify.engines.prover.inequalities import coefficient
from verify.engines.prover.search import Search
from verify.engines.prover.solving import (
    annihilating,
    equations_in,
    gradient,
    homogeneous,
    is_polynomial,
    linear_map,
    slope_of,
    solve_for,
    spanning,
)
from verify.engines.prover.steps import at, detach, follows
from verify.kernel.build import conjunction, conjuncts, make, num, substitute, zero_like
from verify.kernel.forms import (
    ONE,
    ZERO,
    add,
    eye,
    implies,
    inner,
    le,
    mul,
    power,
    vanishes,
)
from verify.kernel.proof.arithmetic import square_zero, trichotomy
from verify.kernel.proof.matrices import extensionality
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term


class _Every(NamedTuple):
    """Called with a value and a claim, both in terms of `like`: that claim for every `like`, from the fact there."""

    search: Search
    fact: Theorem
    like: Term

    def __call__(self, value: Term, claim: Term) -> Theorem | None:
        def work(inner: Search, name: Term) -> Theorem | None:
            instance = at(self.fact, substitute(value, {self.like: name}))
            while instance.statement.op == "implies":
                if (guard := inner.prove(instance.statement.args[0])) is None:
                    return None
                instance = detach(instance, guard)
            inner.learn(instance)
            return inner.prove(substitute(claim, {self.like: name}))

        return self.search.any_value(self.like, work)


@consequences("forall", effort=Effort.STEADY)
def _digest(search: Search, fact: Theorem) -> Iterator[Theorem | None]:
    """A linear equation or a quadratic inequality that holds for every vector is a fact about its coefficients."""
    bound, body = fact.statement.args
    if bound.type.kind != "real" or body.varies:
        return
    if (halves := _simpler(body)) is not None:
        for part in halves:
            yield search.any_value(bound, partial(_weakened, fact, part))
        return
    free = search.session.fresh("w", bound.type)
    if body.op == "forall":
        yield search.any_value(bound, partial(_digest_inside, fact))
        return
    for value, w in _parametrised(search, substitute(body, {bound: free}), free):
        claim = substitute(body.args[1] if body.op == "implies" else body, {bound: value})
        for part in conjuncts(claim):
            yield from _coefficients(search, _Every(search, fact, w), value, w, part)


def _simpler(body: Term) -> list[Term] | None:
    """What logic alone makes of a statement that is not yet a relation or an implication."""
    if body.op in ("and", "iff"):
        return conjuncts(body) if body.op == "and" else [implies(*body.args), implies(*body.args[::-1])]
    if body.op == "or":
        return [implies(opposite(a), b) for a, b in (body.args, body.args[::-1])]
    if body.op == "not" and opposite(body.args[0]) is not body:
        return [opposite(body.args[0])]
    return None


def _weakened(fact: Theorem, part: Term, _: Search, name: Term) -> Theorem:
    return follows(substitute(part, {fact.statement.args[0]: name}), at(fact, name))


def _digest_inside(fact: Theorem, search: Search, name: Term) -> Theorem | None:
    """All that the inner quantifier comes to."""
    found = [theorem for theorem in _digest(search, at(fact, name)) if theorem]
    return follows(conjunction(theorem.statement for theorem in found), *found) if found else None


def _parametrised(search: Search, body: Term, unknown: Term) -> Iterator[tuple[Term, Term]]:
    """The values that meet the guard, written with a free parameter; after that parameter."""
    if body.op != "implies":
        yield unknown, unknown
        return
    guard = body.args[0]
    if guard.op == "in" and guard.args[0] is unknown:
        span = spanning(search, guard.args[1])
        w = search.session.fresh("w", unknown.type._replace(rows=span.cols))
        yield mul(search.algebra.term(span), w), w
        return
    equations = list(equations_in(search, guard, unknown))
    if solution := solve_for(search, equations, unknown):
        known = [a for a in body.free if a.type == unknown.type and a is not unknown]
        start = known[0] if known else search.algebra.term(solution.particular)
        is_met = partial(search.prove, substitute(guard, {unknown: start}))
        if known and not search.trying(Effort.STEADY, is_met, 30_000):
            start = search.algebra.term(solution.particular)
        yield search.algebra.canonical(add(start, mul(search.algebra.term(solution.freedom), unknown))), unknown


def _coefficients(search: Search, every: _Every, value: Term, w: Term, claim: Term) -> Iterator[Theorem | None]:
    if claim.op == "in":
        poly = annihilating(search, claim.args[1]) * search.poly(claim.args[0])
    elif claim.op == "exists":
        unknown = search.session.fresh(claim.args[0].data, claim.args[0].type)
        equations = list(equations_in(search, substitute(claim.args[1], {claim.args[0]: unknown}), unknown))
        if (solution := solve_for(search, equations[:1], unknown)) is None:
            return
        poly = search.poly(substitute(equations[0], {unknown: search.algebra.term(solution.particular)}))
    elif claim.op in ("eq", "le") and all(side.op == "norm" for side in claim.args):
        poly = search.gap(make(claim.op, *(power(side, num(2)) for side in claim.args)))
    elif claim.op in ("eq", "le", "lt") and claim.args[0].type.is_numeric:
        poly = search.gap(claim)
    else:
        return
    if not is_polynomial(search, poly, w, 2):
        return
    is_equation = claim.op in ("eq", "in", "exists")
    constant, linear, quadratic = (homogeneous(search, poly, w, k) for k in range(3))
    if is_equation and not quadratic and (w.type.cols == 1 or poly.is_scalar):
        yield from _linear_identity(search, every, value, w, constant, linear)
    elif poly.is_scalar and w.type.cols == 1:
        for sign in (1, -1) if is_equation else (1,):
            yield from _quadratic_bound(search, every, value, w, poly.scaled(sign))
    elif is_equation and w.type.rows == w.type.cols:
        yield every(substitute(value, {w: eye(w.type.rows)}), substitute(claim, {w: eye(w.type.rows)}))


def _instance(every: _Every, value: Term, w: Term, place: Term, claim: Term) -> Theorem | None:
    """A claim that follows from one instance of the universal fact."""
    general = every(substitute(value, {w: place}), claim)
    return general and at(general, zero_like(w))


def _linear_identity(
    search: Search, every: _Every, value: Term, w: Term, constant: Poly, linear: Poly
) -> Iterator[Theorem | None]:
    term = search.algebra.term
    if search.ideal.reduce(constant):
        yield _instance(every, value, w, zero_like(w), vanishes(term(constant)))
    if linear.is_scalar:
        slope = term(gradient(search, linear, w))
        zero = _instance(every, value, w, slope, le(inner(slope, slope), ZERO))
        yield zero and detach(square_zero(slope), zero)
    elif 1 in linear.shape:
        matrix = term(linear_map(search, linear if linear.cols == 1 else linear.turned(), w))
        always = every(value, vanishes(mul(matrix, w)))
        yield always and detach(extensionality(matrix), always)


def _quadratic_bound(search: Search, every: _Every, value: Term, w: Term, poly: Poly) -> Iterator[Theorem | None]:
    """The polynomial in w is never negative. About a point where it is 0, its slope is 0 too."""
    term = search.algebra.term
    t = search.session.fresh("t", ONE.type._replace(kind="real"))
    centres = [zero_like(w), *(a for a in search.algebra.term(poly).free if a.type == w.type and a is not w)]
    quadratic = homogeneous(search, poly, w, 2)
    for centre in centres:
        moved = search.poly(substitute(term(poly), {w: add(centre, w)}))
        if not search.ideal.reduce(homogeneous(search, moved, w, 0)):
            slope = term(gradient(search, homogeneous(search, moved, w, 1), w))
            if search.ideal.reduce(search.poly(slope)):
                law = library.NO_LINEAR_TERM(search, a=substitute(term(quadratic), {w: slope}), b=inner(slope, slope))
                along = _along(search, every, value, w, add(centre, mul(t, slope)), t, law)
                yield along and search.noted(_zero_slope(slope, along), "as the slope at a minimum is 0")
            break
    else:
        yield from _at_the_vertex(search, every, value, w, poly)
    if quadratic and not w.type.is_scalar and not _is_plainly_psd(search, quadratic):
        other = search.session.fresh("u", w.type)
        bilinear = homogeneous(search, search.poly(substitute(term(quadratic), {w: add(w, other)})), w, 1)
        curvature = linear_map(search, gradient(search, bilinear, w), other)
        law = library.CURVATURE(
            search,
            Q=term(curvature),
            g=term(gradient(search, homogeneous(search, poly, w, 1), w)),
            c=term(homogeneous(search, poly, w, 0)),
        )
        bound, body = law.statement.args[0].args
        always = every(value, substitute(body, {bound: w}))
        yield always and detach(law, always)


def _is_plainly_psd(search: Search, quadratic: Poly) -> bool:
    return search.prove(le(ZERO, search.algebra.term(quadratic)), Effort.QUICK) is not None


def _zero_slope(slope: Term, zero: Theorem) -> Theorem:
    return follows(vanishes(slope), square_zero(slope), trichotomy(*zero.statement.args), zero)


def _along(search: Search, every: _Every, value: Term, w: Term, line: Term, t: Term, law: Theorem) -> Theorem | None:
    """The conclusion of a lemma about every t, whose condition is the universal fact along a line."""
    bound, body = law.statement.args[0].args
    always = every._replace(like=t)(substitute(value, {w: line}), substitute(body, {bound: t}))
    return always and detach(law, always)


def _at_the_vertex(search: Search, every: _Every, value: Term, w: Term, poly: Poly) -> Iterator[Theorem | None]:
    term = search.algebra.term
    if w.type.is_scalar:
        c, b, a = (term(coefficient(poly, search.algebra.letter(w), k)) for k in range(3))
        t = search.session.fresh("t", w.type)
        yield _along(search, every, value, w, t, t, library.DISCRIMINANT(search, a=a, b=b, c=c))
        return
    solution = solve_for(search, [term(slope_of(search, term(poly), w, w))], w)
    for place in (zero_like(w), *([term(solution.particular)] if solution else [])):
        yield _instance(every, value, w, place, le(ZERO, substitute(term(poly), {w: place})))
