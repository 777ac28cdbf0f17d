"""A relation between sums follows from one between their terms: the gap is written as one sum, or a double sum."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from verify.engines.prover.analysis.tools import (
    Work,
    cancelled,
    exactly,
    first,
    for_all,
    knows_entries,
    letters,
    need,
    nonzero,
    outside_binders,
    part,
    proved,
    shown,
    tidy,
    use,
)
from verify.engines.prover.hooks import Effort, decision, facts_about, preparation, tactic
from verify.engines.prover.lemmas import lemma
from verify.engines.prover.search import Search
from verify.engines.prover.steps import applied, at, detach, follows
from verify.kernel.build import make, num, size_term, substitute
from verify.kernel.forms import ONE, ZERO, add, and_, div, le, lt, mul, power, sub, turned
from verify.kernel.proof import sums as laws
from verify.kernel.proof.arithmetic import inequality, product_sign, square_sign, trichotomy
from verify.kernel.proof.logic import generalize, tautology, termwise
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.spelling import spell_scalar, spell_word
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import INT, REAL, Term
from verify.syntax.printer import plain

_STEPS_OF_A_WAY, _STEPS_OF_A_SIGN = 80_000, 10_000

BETWEEN_ROOTS = lemma(
    "by taking roots",
    "a, b, c:",
    "0 <= a and 0 <= c and b b <= a c -> -sqrt(a) sqrt(c) <= b and b <= sqrt(a) sqrt(c)",
)


class _Total(NamedTuple):
    """A scalar of the normal form, as a sum."""

    bound: Term
    body: Term
    limits: tuple[Term, ...]

    def term(self, place: Term) -> Term:
        return substitute(self.body, {self.bound: place})


def _as_total(search: Search, scalar: str, index: Term) -> _Total | None:
    factors = spell_word(search.algebra, scalar)
    if len(factors) == 1 and factors[0].op == "sum" and factors[0].type.is_scalar:
        return _Total(factors[0].args[0], factors[0].args[1], factors[0].args[2:])
    atoms = [search.algebra.letters[code].term for code in scalar]
    if len(factors) == 1 or factors[0].type.rows != 1 or any(atom.op == "unit" for atom in atoms):
        return None
    if atoms[0].op == "ones":
        factors, atoms = [turned(factor) for factor in reversed(factors)], atoms[::-1]
    cut = len(factors) - 1 if atoms[-1].op == "ones" else 1
    size = size_term(factors[cut].type.rows)
    unit = make("unit", size, index)
    left = mul(*factors[:cut], unit)
    return _Total(index, left if atoms[-1].op == "ones" else mul(left, mul(turned(unit), *factors[cut:])), (ONE, size))


def lifted(search: Search, gap: Poly, depth: int) -> Term | None:
    """The gap as a sum this deep, if none of its monomials is a product of more sums than that."""
    indices = [search.session.fresh(name, INT) for name in "ij"[:depth]]
    totals = {s: _as_total(search, s, indices[0]) for scalars, _ in gap.terms for s in scalars}
    ranked = sorted(filter(None, totals.values()), key=lambda total: total.bound is indices[0])
    if not ranked:
        return None
    limits = ranked[0].limits
    count, pieces, most = add(sub(limits[1], limits[0]), ONE), [], 0
    for (scalars, _), coefficient in gap.terms.items():
        sums = [total for s in scalars if (total := totals[s]) and total.limits == limits]
        fixed = [spell_scalar(search.algebra, s) for s in scalars if totals[s] not in sums]
        if len(sums) > depth:
            return None
        most = max(most, len(sums))
        terms = [total.term(index) for total, index in zip(sums, indices, strict=False)]
        pieces.append(div(mul(num(coefficient), *fixed, *terms), power(count, num(depth - len(sums)))))
    whole = add(*pieces)
    if depth == 2:
        whole = div(add(whole, substitute(whole, dict(zip(indices, indices[::-1], strict=True)))), num(2))
    for index in reversed(indices):
        whole = make("sum", index, whole, *limits)
    return whole if most == depth else None


def signed_sum(search: Search, goal: Term, work: Work) -> Theorem | None:
    """`0 <= sum`, `0 < sum` or `0 = sum`, as each term is so. The work proves it of a term that is no sum."""
    total = goal.args[1]
    if total.op != "sum":
        return work(search, goal)
    _, body, low, _ = total.args
    each = need(for_all(search, laws.throughout(total, make(goal.op, ZERO, body)), partial(signed_sum, work=work)))
    if goal.op == "eq":
        return follows(goal, detach(termwise(total, ZERO), each))
    law = laws.sum_sign(total)
    if goal.op == "le":
        return part(detach(law, each), 0)

    def weakly(inner: Search, weak: Term) -> Theorem:
        place = weak.args[1]
        return need(first(inner, *(partial(_weakened, inner, each, name, weak) for name in place.free)))

    bounds = part(detach(law, need(for_all(search, law.statement.args[0], weakly))), 1)
    return inequality(use(search, at(each, low)), use(search, at(bounds, low)), goal, ONE, ONE)


def _weakened(search: Search, each: Theorem, name: Term, goal: Term) -> Theorem:
    return inequality(use(search, at(each, name)), goal, ONE)


def _termwise(search: Search, goal: Term, depth: int, work: Work) -> Theorem | None:
    gap = sub(*reversed(goal.args))
    known = [theorem.statement.args[0] for theorem in nonzero(search, gap)]
    poly, below = search.poly(cancelled(gap, known)), []
    for code, divisor in list(search.algebra.divisors.items()):
        if search.algebra.term(divisor) in known:
            poly, times = search.algebra.cleared(poly, code)
            below += [search.algebra.term(divisor)] * times
    total = lifted(search, poly, depth)
    if total is None:
        return None
    total = _with_innermost(total, lambda body: div(tidy(search, body), mul(ONE, *below)))
    same = exactly(search, total, gap)
    found = need(signed_sum(search, make(goal.op, ZERO, total), work))
    return follows(goal, found, applied(same, lambda hole: make(goal.op, ZERO, hole)))


def _with_innermost(total: Term, change: Callable[[Term], Term]) -> Term:
    if total.op != "sum":
        return change(total)
    return make("sum", total.args[0], _with_innermost(total.args[1], change), *total.args[2:])


def _is_about_sums(search: Search, goal: Term) -> bool:
    """Products of vectors are left to the rules for matrices, unless something is known of their entries."""
    if not goal.args[0].type.is_scalar:
        return False
    atoms = {atom.op for atom in letters(search.gap(goal))}
    has_entries = knows_entries(search)
    return "sum" in atoms or has_entries or ("ones" in atoms and goal.op != "eq" and atoms.isdisjoint(("Var", "Cov")))


@tactic("le", "lt", effort=Effort.STEADY)
def _term_by_term(search: Search, goal: Term) -> Theorem | None:
    return _termwise(search, goal, 1, shown) if _is_about_sums(search, goal) else None


@decision("ne")
def _positive_sum(search: Search, goal: Term) -> Theorem | None:
    if not _is_about_sums(search, goal):
        return None
    ways = (partial(_termwise, search, lt(*sides), 1, shown) for sides in (goal.args[::-1], goal.args))
    return tautology(need(first(search, *ways)), trichotomy(*goal.args), goal)


@tactic("eq", "le", "lt", effort=Effort.FULL)
def _term_by_term_fully(search: Search, goal: Term) -> Theorem | None:
    if not _is_about_sums(search, goal):
        return None
    ways = [partial(_termwise, search, goal, depth, proved) for depth in (1, 2)]
    ways += [partial(_with_totals, search, goal, equations) for equations in _given_totals(search, goal)]
    tries = (search.session.attempt(way, _STEPS_OF_A_WAY) for way in ways)
    return search.nested("termwise", 2, lambda: next(filter(None, tries), None))


def _given_totals(search: Search, goal: Term) -> Iterator[list[tuple[Theorem, int]]]:
    """Ways to add or subtract given equations between sums, such as that probabilities total 1."""
    given = [fact for fact in search.facts_of("eq") if search.is_given(fact) and fact.statement.args[0].op == "sum"]
    if goal.op == "le" and 0 < len(given) <= 2:
        yield from (list(zip(given, signs, strict=True)) for signs in product((1, -1), repeat=len(given)))


def _with_totals(search: Search, goal: Term, equations: list[tuple[Theorem, int]]) -> Theorem | None:
    extra = [mul(num(sign), sub(*fact.statement.args)) for fact, sign in equations]
    found = need(_termwise(search, le(goal.args[0], add(goal.args[1], *extra)), 1, proved))
    return inequality(found, *(fact for fact, _ in equations), goal, ONE, *(num(sign) for _, sign in equations))


def _sign_of(search: Search, total: Term) -> Theorem | None:
    return first(search, *(partial(signed_sum, search, has(ZERO, total), shown) for has in (lt, le)))


@facts_about("sum", effort=Effort.STEADY)
def _sign(search: Search, atom: Term) -> Iterator[Theorem | None]:
    if atom.type.is_scalar:
        yield search.session.attempt(
            lambda: search.nested("sign", 1, partial(_sign_of, search, atom)), _STEPS_OF_A_SIGN
        )


def _is_about_totals(search: Search, goal: Term) -> bool:
    """Whether it is about more than single entries."""
    return (
        goal.op == "false"
        or any(node.op in ("sum", "mean", "transpose", "norm") for node in goal.walk())
        or all(node.op != "entry" for node in goal.walk())
    )


@preparation("eq", "le", "lt", "ne", "false", effort=Effort.STEADY)
def _signs_as_written(search: Search, goal: Term) -> None:
    """A sum of squares is easiest to see before it is expanded. None of its terms exceeds it."""
    has_entry = any(node.op == "entry" for node in outside_binders(goal))
    given = [fact.statement for fact in search.facts_of("eq", "ne", "le", "lt") if search.is_given(fact)]
    if not _is_about_totals(search, goal) and not any(ZERO in s.args and s.op == "eq" for s in given):
        return
    for statement in given if goal.op == "eq" else (goal, *given):
        bounds_terms = has_entry and (statement is goal or ZERO in statement.args)
        for total in outside_binders(statement):
            is_plain = total.op == "sum" and total.type.is_scalar and total.free and not total.varies
            if is_plain and (search.once("sign", total) or bounds_terms) and search.once("sign", total, bounds_terms):
                attempt = partial(search.session.attempt, partial(use, search, laws.sum_sign(total)), _STEPS_OF_A_SIGN)
                found = search.nested("sign", 1, attempt)
                search.learn(found and (found if bounds_terms else part(found, 0)))


@preparation("le", "lt", effort=Effort.STEADY)
def _sums_of_products(search: Search, goal: Term) -> None:
    """The Cauchy-Schwarz inequality, for each sum of products in a goal that has several sums."""
    totals = [node for node in outside_binders(goal) if node.op == "sum" and node.type.is_scalar and node.free]
    for total in totals if len(totals) > 1 else ():
        if total.args[1].op == "mul" and search.once("cauchy", total):
            search.learn(search.nested("cauchy", 1, partial(first, search, partial(_cauchy_schwarz, search, total))))


def _cauchy_schwarz(search: Search, total: Term) -> Theorem:
    """The sum of w (t u + v)^2 is not negative for any t."""
    index, body, *limits = total.args
    u, v = body.args
    weight, u = u.args if u.op == "mul" else (ONE, u)
    t = search.session.fresh("t", REAL)
    law = laws.discriminant(*(make("sum", index, mul(weight, a, b), *limits) for a, b in ((u, u), (u, v), (v, v))))
    squares = make("sum", index, mul(weight, power(add(mul(t, u), v), num(2))), *limits)
    always = generalize(need(signed_sum(search, le(ZERO, squares), _weighted_square)), t)
    bound = search.noted(detach(law, always), f"as `{plain(squares)}` is not negative for any `{t.data}`")
    if not search.atoms_of("sqrt"):
        return bound
    a, c = bound.statement.args[1].args
    roots = BETWEEN_ROOTS(search, a=a, b=bound.statement.args[0].args[0], c=c)
    signs = [
        need(signed_sum(search, le(ZERO, make("sum", index, mul(weight, power(z, num(2))), *limits)), _weighted_square))
        for z in (u, v)
    ]
    return tautology(roots, bound, *signs, and_(bound.statement, roots.statement.args[1]))


def _weighted_square(search: Search, goal: Term) -> Theorem:
    weight, square = goal.args[1].args
    signs = need(shown(search, le(ZERO, weight))), square_sign(square.args[0])
    return tautology(product_sign(weight, square), *signs, goal)
