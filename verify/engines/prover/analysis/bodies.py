"""What integrals and series share: each is worked out monomial by monomial, from forms whose values are known."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from verify.engines.prover.analysis.shapes import Shape, shapes
from verify.engines.prover.analysis.tools import explore, for_all, need, onwards, part, proved, right, shown, tidy, use
from verify.engines.prover.search import Search
from verify.engines.prover.steps import detach, follows
from verify.kernel.build import make, substitute
from verify.kernel.forms import ONE, ZERO, le
from verify.kernel.proof import integrals as laws
from verify.kernel.proof import series
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term
from verify.syntax.printer import plain

# `converges and binder = value`, as `laws.comes_to` writes it.
Known = Theorem
_METHODS = {laws.antiderivative, laws.linear_substitution, laws.exp_substitution, laws.split_integral}
_METHODS |= {laws.gaussian_integral, laws.gamma_integral, laws.beta_integral, laws.beta_prime_integral}
_METHODS |= {series.exponential_series, series.geometric_series, series.power_series, series.telescoping_series}
Solve = Callable[[Search, Term, Shape], Known]


def binder_of(known: Known) -> Term:
    return known.statement.args[1].args[0]


def value_in(known: Known) -> Term:
    return known.statement.args[1].args[1]


def renamed(search: Search, binder: Term) -> Term:
    """The integral or the series, or the one that is said to converge, with a variable that nothing else uses."""
    old, body, *limits = binder.args
    x = search.session.fresh(old.data, old.type)
    return make(binder.op.removesuffix("_converges"), x, substitute(body, {old: x}), *limits)


def hence(search: Search, law: Theorem, *known: Known) -> Known:
    """From a law that ends in `comes_to` in terms of these other integrals or series, and what they come to."""
    conclusion = detach(law, *known)
    equation = onwards(part(conclusion, 1), *(part(theorem, 1) for theorem in dict.fromkeys(known)))
    return follows(laws.comes_to(binder_of(conclusion), tidy(search, right(equation))), conclusion, equation)


def combined(search: Search, binder: Term, pieces: list[tuple[Term, Known]]) -> Known:
    """The body is this linear combination of bodies over the same range."""
    total = laws.zero_body(binder)
    for factor, known in pieces:
        model = laws.with_body(binder, substitute(binder_of(known).args[1], {binder_of(known).args[0]: binder.args[0]}))
        known = follows(laws.comes_to(model, value_in(known)), known)
        total = hence(search, laws.linear_body(model, factor, binder_of(total).args[1]), known, total)
    agree = partial(for_all, work=proved)
    return hence(search, use(search, laws.same_body(binder, binder_of(total).args[1]), agree), total)


def shapes_inside(search: Search, binder: Term) -> list[Shape]:
    x, body, *limits = binder.args
    inside = laws.inside(binder, le(ZERO, ONE)).args[1].args[0]
    if inside.op == "or":
        inside = inside.args[bool(shown(search, le(*reversed(limits))))]
    return explore(search, inside, lambda inner: shapes(inner, body, x))


def by_monomials(search: Search, binder: Term, solve: Solve) -> Known:
    found = shapes_inside(search, binder)
    need(len(found) <= 12 or None)
    return combined(search, binder, [(s.constant, solve(search, laws.with_body(binder, s.varying), s)) for s in found])


def reading(search: Search, known: Known, place: int) -> Theorem:
    """That it converges (0), or its value (1). An explanation gives the methods that were used, and not each step."""
    methods: dict[str, None] = {}
    seen: set[Theorem] = set()
    waiting = [known]
    while waiting:
        step = waiting.pop()
        if step.rule in _METHODS:
            primitive = f" with the antiderivative `{plain(step.terms[1])}`" if step.rule is laws.antiderivative else ""
            methods[step.rule.words + primitive] = None
        waiting += [premise for premise in reversed(step.premises) if premise not in seen]
        seen.update(step.premises)
    return search.noted(part(known, place), " and ".join(methods) if place else "as it converges")
