"""Witnesses for `exists`, and what facts with `forall` come to."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from verify.engines.prover import library
from verify.engines.prover.connectives import by_contradiction, opposite
from verify.engines.prover.hooks import Effort, consequences, tactic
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
from verify.kernel.build import conjunction, conjuncts, make, num, size_term, substitute, zero_like
from verify.kernel.proof.arithmetic import square_zero, trichotomy
from verify.kernel.proof.forms import ONE, ZERO, add, div, eye, implies, inner, le, mul, neg, power, sub, turned, vanishes
from verify.kernel.proof.logic import witness
from verify.kernel.proof.matrices import extensionality, psd_root
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term

_MAX_WITNESSES = 14
_WITNESS_STEPS = (25_000, 100_000)


@tactic("exists")
def _witness(search: Search, goal: Term) -> Theorem | None:
    bound, body = goal.args
    unknown = search.session.fresh(bound.data, bound.type)
    body = substitute(body, {bound: unknown})
    search.settle(Effort.QUICK)
    solved = search.session.attempt(lambda: list(_solutions(search, body, unknown))) or []
    guesses = [value for value in dict.fromkeys(_guesses(search, body, unknown)) if value not in solved]
    fitting = [v for v in (*solved, *guesses) if v.type.is_whole or not bound.type.is_whole]
    rounds = [(Effort.STEADY, fitting[:_MAX_WITNESSES]), (search.effort, fitting[: max(1, len(solved))])]
    for effort, values in rounds:
        if effort is not Effort.STEADY and (solvable := _solvable(search, goal, body, unknown)):
            return solvable
        for value in values:
            claim = substitute(goal.args[1], {bound: value})
            if found := search.trying(effort, partial(search.within, lambda inner: inner.prove(claim)), _WITNESS_STEPS[effort > Effort.STEADY]):  # noqa: B023
                return witness(found, goal, value)
    return search.nested("denial", 1, partial(by_contradiction, search, goal)) if search.effort >= Effort.FULL else None


def _solvable(search: Search, goal: Term, body: Term, unknown: Term) -> Theorem | None:
    """A x = b has a solution if b is orthogonal to the null space of A'."""
    if body.op != "eq" or body.args[0].type.cols != 1 or unknown.type.cols != 1:
        return None
    poly, term = search.gap(body), search.algebra.term
    if not is_polynomial(search, poly, unknown, 1):
        return None
    matrix = linear_map(search, homogeneous(search, poly, unknown, 1), unknown)
    law = library.SOLVABLE(search, A=term(matrix), b=term(-homogeneous(search, poly, unknown, 0)))
    orthogonal = search.trying(Effort.FULL, partial(search.prove, law.statement.args[0]), 40_000)
    return orthogonal and follows(goal, law, orthogonal)


def _solutions(search: Search, body: Term, unknown: Term) -> Iterator[Term]:
    later = []
    while body.op == "exists":
        later.append(search.session.fresh(body.args[0].data, body.args[0].type))
        body = substitute(body.args[1], {body.args[0]: later[-1]})
    equations = list(dict.fromkeys(e for name in (unknown, *later) for e in equations_in(search, body, name)))
    for name in reversed(later):
        own = [equation for equation in equations if name in equation.free]
        solution = solve_for(search, own[:1], name)
        value = search.algebra.term(solution.particular) if solution else zero_like(name)
        equations = [substitute(equation, {name: value}) for equation in equations]
    for ordered in dict.fromkeys((tuple(equations), tuple(reversed(equations)))):
        if solution := solve_for(search, list(ordered), unknown):
            yield search.algebra.term(solution.particular)
    for part in conjuncts(body):  # where a quadratic is least
        if part.op in ("eq", "le", "lt") and part.args[0].type.is_scalar:
            poly = search.gap(part)
            if is_polynomial(search, poly, unknown, 2) and homogeneous(search, poly, unknown, 2):
                slope = slope_of(search, sub(*part.args), unknown, unknown)
                if solution := solve_for(search, [search.algebra.term(slope)], unknown):
                    yield search.algebra.term(solution.particular)
                if unknown.type.is_scalar and part.op == "eq":
                    c, b, a = (search.algebra.term(coefficient(poly, search.algebra.letter(unknown), k)) for k in range(3))
                    yield div(sub(make("sqrt", sub(mul(b, b), mul(num(4), a, c))), b), mul(num(2), a))
    for equation in equations:  # x^2 = c, and R'R = A
        poly = search.poly(equation)
        square, rest = homogeneous(search, poly, unknown, 2), homogeneous(search, poly, unknown, 0)
        if len(square.terms) == 1 and square + rest == poly and unknown.type.shape == poly.shape:
            value = search.algebra.term(rest.scaled(-1 / next(iter(square.terms.values()))))
            if poly.is_scalar:
                yield make("sqrt", value)
            elif definite := search.prove(make("psd", value), Effort.STEADY):
                name, root = search.pick(detach(psd_root(value), definite))
                search.done.add(("kept", value))
                search.learn(root)
                yield name


def _guesses(search: Search, body: Term, unknown: Term) -> Iterator[Term]:
    """Values beside the bounds that the statement sets, the plainest values, and those that the problem names."""
    rows, cols = unknown.type.shape
    edges = []
    for part in conjuncts(body) if unknown.type.is_scalar else ():
        if part.op in ("le", "lt", "ne") and part.args[0].type.is_scalar:
            if solution := solve_for(search, [sub(*part.args)], unknown):
                edges.append(search.algebra.term(solution.particular))
    if len(edges) > 1:
        yield div(add(*edges[:2]), num(2))
    yield from (value for edge in edges for value in (add(edge, ONE), sub(edge, ONE), edge))
    named = [name for name in (*body.free, *reversed(search.atoms)) if name is not unknown and name.type.is_numeric]
    yield from (name for name in named if name.type.shape == (rows, cols))
    yield zero_like(unknown)
    if rows == cols:
        yield eye(rows)
    elif cols == 1:
        yield make("ones", size_term(rows))
    for name in named:
        if name.type.shape == (cols, rows) and not name.type.is_scalar:
            yield from (make("pinv", name), turned(name))
            yield from (div(op(name, turned(name)), num(2)) for op in (add, sub) if rows == cols)
    if unknown.type.is_scalar:
        yield from (num(-1), num(2), div(ONE, num(2)))
        yield from (op(name) for name in named if name.type.is_scalar for op in (neg, partial(make, "abs")))


def for_every(search: Search, universal: Theorem, like: Term, value: Term, claim: Term) -> Theorem | None:
    """`forall w, claim`, from the universal fact at a value. Both are written with `like` for w."""

    def work(inner: Search, name: Term) -> Theorem | None:
        instance = at(universal, substitute(value, {like: name}))
        while instance.statement.op == "implies":
            guard = inner.prove(instance.statement.args[0])
            if guard is None:
                return None
            instance = detach(instance, guard)
        inner.learn(instance)
        return inner.prove(substitute(claim, {like: name}))

    return search.any_value(like, work)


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
            yield from _coefficients(search, partial(for_every, search, fact, w), value, w, part)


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


def _coefficients(search: Search, every: partial[Theorem | None], value: Term, w: Term, claim: Term) -> Iterator[Theorem | None]:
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


def _instance(every: partial[Theorem | None], value: Term, w: Term, place: Term, claim: Term) -> Theorem | None:
    """A claim that follows from one instance of the universal fact."""
    general = every(substitute(value, {w: place}), claim)
    return general and at(general, zero_like(w))


def _linear_identity(
    search: Search, every: partial[Theorem | None], value: Term, w: Term, constant: Poly, linear: Poly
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


def _quadratic_bound(
    search: Search, every: partial[Theorem | None], value: Term, w: Term, poly: Poly
) -> Iterator[Theorem | None]:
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
            search, Q=term(curvature), g=term(gradient(search, homogeneous(search, poly, w, 1), w)), c=term(homogeneous(search, poly, w, 0))
        )
        bound, body = law.statement.args[0].args
        always = every(value, substitute(body, {bound: w}))
        yield always and detach(law, always)


def _is_plainly_psd(search: Search, quadratic: Poly) -> bool:
    return search.prove(le(ZERO, search.algebra.term(quadratic)), Effort.QUICK) is not None


def _zero_slope(slope: Term, zero: Theorem) -> Theorem:
    return follows(vanishes(slope), square_zero(slope), trichotomy(*zero.statement.args), zero)


def _along(
    search: Search, every: partial[Theorem | None], value: Term, w: Term, line: Term, t: Term, law: Theorem
) -> Theorem | None:
    """The conclusion of a lemma about every t, whose condition is the universal fact along a line."""
    bound, body = law.statement.args[0].args
    always = for_every(search, every.args[1], t, substitute(value, {w: line}), substitute(body, {bound: t}))
    return always and detach(law, always)


def _at_the_vertex(
    search: Search, every: partial[Theorem | None], value: Term, w: Term, poly: Poly
) -> Iterator[Theorem | None]:
    term = search.algebra.term
    if w.type.is_scalar:
        c, b, a = (term(coefficient(poly, search.algebra.letter(w), k)) for k in range(3))
        t = search.session.fresh("t", w.type)
        yield _along(search, every, value, w, t, t, library.DISCRIMINANT(search, a=a, b=b, c=c))
        return
    solution = solve_for(search, [term(slope_of(search, term(poly), w, w))], w)
    for place in (zero_like(w), *([term(solution.particular)] if solution else [])):
        yield _instance(every, value, w, place, le(ZERO, substitute(term(poly), {w: place})))
