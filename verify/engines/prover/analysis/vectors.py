"""The passage between vectors and their entries, and sums of vectors inside products."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from verify.engines.prover.analysis.tools import (
    for_all,
    knows_entries,
    letters,
    need,
    onwards,
    outside_binders,
    part,
    proved,
    right,
    shown,
    thorough,
    tidy,
    use,
)
from verify.engines.prover.calculus import represented, slope_along
from verify.engines.prover.hooks import Effort, consequences, preparation, rewriter, tactic
from verify.engines.prover.rewriting import each_term
from verify.engines.prover.search import Search
from verify.engines.prover.solving import gradient
from verify.engines.prover.steps import applied, at, chain, combine, detach, flipped, follows, hole_for
from verify.kernel.build import conjuncts, fresh, make, size_term, substitute, var
from verify.kernel.forms import ONE, div, eq, eye, inner, mul, sub, trace, turned, vanishes
from verify.kernel.proof import sums as laws
from verify.kernel.proof.arithmetic import algebra
from verify.kernel.proof.matrices import definition, inverse
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.spelling import spell_word
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import INT, Term

_STEPS_OF_A_SIGN = 40_000


@consequences("forall", effort=Effort.STEADY)
def _for_each_entry(search: Search, fact: Theorem) -> Iterator[Theorem | None]:
    """Equations for each index of a vector make an equation between vectors."""
    bound, body = fact.statement.args
    if bound.type != INT or body.op != "implies":
        return
    for equation in conjuncts(body.args[1]):
        if equation.op != "eq" or not equation.args[0].type.is_scalar:
            continue
        units = [atom for atom in letters(search.gap(equation)) if atom.op == "unit" and atom.args[1] is bound]
        if units:
            total = make("sum", bound, mul(sub(*equation.args), units[0]), ONE, units[0].args[0])
            if all(atom.op != "sum" for atom in letters(search.poly(total))):
                yield search.session.attempt(partial(_total_of, search, total, fact))


def _total_of(search: Search, total: Term, fact: Theorem) -> Theorem | None:
    def vanishing(inner: Search, body: Term) -> Theorem | None:
        inner.learn(use(inner, at(fact, body.args[1].args[1])))
        return inner.prove(vanishes(body))

    change = need(each_term(search, total, vanishing))
    return follows(vanishes(total), change)


@preparation("eq", "le", "lt", effort=Effort.STEADY)
def _sums_outside(search: Search, goal: Term) -> None:
    """A product with a sum of matrices in it is a sum of products. So is one with `diag`, beside sums or entries."""
    _take_outside(search, goal, ("sum", "diag") if search.atoms_of("sum", "unit") else ("sum",))


@preparation("eq", "le", "lt", effort=Effort.FULL)
def _diagonals_outside(search: Search, goal: Term) -> None:
    _take_outside(search, goal, ("sum", "diag"))


def _take_outside(search: Search, goal: Term, ops: tuple[str, ...]) -> None:
    if search.atoms_of(*ops):
        for relation in (goal, *(fact.statement for fact in search.facts_of("eq") if search.is_given(fact))):
            for key, work in _products(search, search.gap(relation), ops) if relation.args[0].type.is_numeric else ():
                if search.once("inside", key):
                    search.learn(search.session.attempt(work))


def _products(search: Search, poly: Poly, ops: tuple[str, ...]) -> Iterator[tuple[object, Callable[[], Theorem]]]:
    """Each product that has one of these in it, and how to write it as a sum."""
    for scalars, word in poly.terms:
        for string, is_closed in (*((scalar, True) for scalar in scalars), (word, False)):
            factors = spell_word(search.algebra, string)
            place = next((k for k, factor in enumerate(factors) if _bare(factor).op in ops), None)
            if place is not None and not factors[place].type.is_scalar:
                yield (string, is_closed), partial(_inside, factors, place, is_closed=is_closed)


@rewriter("entry")
@thorough("")
def _entry_of_sum(search: Search, node: Term) -> Theorem | None:
    if all(inner.op not in ("sum", "diag") for inner in node.walk()):
        return None
    found = next((work() for _, work in _products(search, search.poly(node), ("sum", "diag"))), None)
    if found is None:
        return None
    spelt = algebra(eq(node, tidy(search, node)))
    return onwards(spelt, follows(eq(tidy(search, found.statement.args[0]), right(found)), found))


@rewriter("grad")
def _gradient_of_sum(search: Search, term: Term) -> Theorem | None:
    """The direction is taken out of each sum that it ended up in."""
    if all(node.op != "sum" for node in term.walk()):
        return None
    direction = search.session.fresh("d" + term.args[0].data, term.args[0].type)
    along = need(slope_along(search, term, direction))
    along = chain(along, algebra(eq(right(along), tidy(search, right(along)))))
    equations = []
    for atom in letters(search.poly(right(along))):
        if atom.op == "sum" and direction in atom.free:
            index, body, *limits = atom.args
            total = make("sum", index, search.algebra.term(gradient(search, search.poly(body), direction)), *limits)
            hole = var("#", direction.type)
            law = laws.sum_inside(inner(direction, hole), hole, total)
            equations.append(follows(eq(atom, inner(direction, total)), law))
    found = need(represented(search, onwards(along, *equations), term, direction))
    return search.noted(found, "by the rules of differentiation")


def _bare(factor: Term) -> Term:
    return factor.args[0] if factor.op == "transpose" else factor


def _inside(factors: list[Term], place: int, *, is_closed: bool) -> Theorem:
    def whole(inner: Term) -> Term:
        product = mul(*factors[:place], inner if total is factors[place] else turned(inner), *factors[place + 1 :])
        return trace(product) if is_closed else product

    total = _bare(factors[place])
    spread = part(laws.diagonal_sum(total.args[0]), 0) if total.op == "diag" else algebra(eq(total, total))
    old, body, *limits = right(spread).args
    index, hole = fresh(old, *factors), hole_for(spread)
    renamed = make("sum", index, substitute(body, {old: index}), *limits)
    return chain(applied(spread, whole), laws.sum_inside(whole(hole), hole, renamed))


@rewriter("det")
def _det_of_diagonal(search: Search, node: Term) -> Theorem | None:
    return part(laws.diagonal_sum(node.args[0].args[0]), 1) if node.args[0].op == "diag" else None


@tactic("invertible")
def _diagonal_is_invertible(search: Search, goal: Term) -> Theorem | None:
    if goal.args[0].op != "diag":
        return None
    meaning = definition(goal)
    return follows(goal, meaning, need(shown(search, right(meaning))))


@preparation(effort=Effort.STEADY)
def _weights_are_definite(search: Search, goal: Term) -> None:
    """Once that is known, the rules for matrices serve a weighted problem without a look at its entries."""
    weights = [node for node in outside_binders(goal) if node.op == "diag"] if knows_entries(search) else []
    for matrix in weights:
        is_asked = goal.op in ("pd", "psd", "invertible") and goal.args[0] is matrix
        if goal.op != "eq" and not is_asked and search.once("definite", matrix):
            tries = (partial(proved, search, make(op, matrix)) for op in ("pd", "psd"))
            found = (search.session.attempt(way, _STEPS_OF_A_SIGN) for way in tries)
            search.learn(search.nested("definite", 1, partial(next, filter(None, found), None)))


@rewriter("inv")
def _inverse_of_diagonal(search: Search, node: Term) -> Theorem | None:
    """With S the sum that has the reciprocals on its diagonal, D S = I, and so inv(D) = inv(D) D S = S."""
    (matrix,) = node.args
    if matrix.op != "diag" or search.effort < Effort.FULL or not knows_entries(search):
        return None
    size, i = size_term(matrix.type.rows), search.session.fresh("i", INT)
    unit = make("unit", size, i)
    total = make("sum", i, div(mul(unit, turned(unit)), make("entry", matrix.args[0], i)), ONE, size)
    left = part(use(search, inverse(matrix)), 1)
    product = need(by_entries(search, eq(mul(matrix, total), eye(matrix.type.rows))))
    return combine(
        eq(node, total), flipped(applied(product, partial(mul, node))), applied(left, lambda one: mul(one, total))
    )


@tactic("eq", effort=Effort.FULL)
def by_entries(search: Search, goal: Term) -> Theorem | None:
    """An equation between matrices, where something is known of their entries one by one."""
    if goal.args[0].type.is_scalar or not goal.args[0].type.is_numeric:
        return None
    has_entries = knows_entries(search)
    if not has_entries and all(atom.op not in ("sum", "diag") for atom in letters(search.gap(goal))):
        return None
    law = laws.entrywise(sub(*goal.args))
    return follows(goal, detach(law, need(for_all(search, law.statement.args[0], _entry))))


def _entry(search: Search, goal: Term) -> Theorem | None:
    """On the diagonal, and off it."""
    if goal.op == "forall":
        return for_all(search, goal, _entry)
    matrix, *places = goal.args[0].args
    if len(places) == 1 or matrix.type.rows != matrix.type.cols:
        return proved(search, goal)
    cases = [need(search.suppose(make(op, *places), partial(proved, goal=goal))) for op in ("eq", "ne")]
    return follows(goal, *cases)
