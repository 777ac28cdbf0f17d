"""Definite matrices, and the inequalities of Cauchy and Schwarz."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, permutations

from verify.engines.prover import library
from verify.engines.prover.analysis.tools import outside_binders
from verify.engines.prover.hooks import Effort, consequences, preparation, tactic
from verify.engines.prover.ordering import is_loop
from verify.engines.prover.search import Search
from verify.engines.prover.squares import beyond_inverses, halves, weights_for
from verify.engines.prover.steps import detach, follows
from verify.kernel.build import conjuncts, make
from verify.kernel.forms import sub
from verify.kernel.proof import matrices as laws
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term

_MAX_VECTORS = 21
_MAX_INSTANCES = 12


@tactic("pd")
def _of_a_structured_matrix(search: Search, goal: Term) -> Theorem | None:
    return _psd_and_invertible(search, goal) if goal.args[0].op in ("kron", "diag") else None


@tactic("psd", "invertible")
def _of_a_kronecker_product(search: Search, goal: Term) -> Theorem | None:
    """Each of these passes from the factors to the product."""
    (matrix,) = goal.args
    if matrix.op != "kron":
        return None
    lemma = library.PSD_KRONECKER if goal.op == "psd" else library.INVERTIBLE_KRONECKER
    law = lemma(search, A=matrix.args[0], B=matrix.args[1])
    factors = search.prove(law.statement.args[0])
    return factors and detach(law, factors)


@tactic("pd", effort=Effort.FULL)
def _psd_and_invertible(search: Search, goal: Term) -> Theorem | None:
    law = library.PSD_AND_INVERTIBLE(search, W=goal.args[0])
    both = search.prove(law.statement.args[0])
    return both and detach(law, both)


@tactic("psd", "pd")
def _by_its_quadratic_form(search: Search, goal: Term) -> Theorem | None:
    meaning = laws.definition(goal)
    found = search.prove(meaning.statement.args[1]) if search.effort > Effort.QUICK else None
    return found and follows(goal, meaning, found)


@consequences("psd", "pd")
def _symmetric(search: Search, fact: Theorem) -> Iterator[Theorem]:
    meaning = laws.definition(fact.statement)
    yield follows(conjuncts(meaning.statement.args[1])[0], meaning, fact)
    if fact.statement.op == "pd":
        (matrix,) = fact.statement.args
        yield library.PD_IS_PSD(search, W=matrix)
        yield library.PD_IS_INVERTIBLE(search, W=matrix)


@preparation("le", "lt", "eq", "false", effort=Effort.STEADY)
def _psd_inverses(search: Search, goal: Term) -> None:
    for atom in search.atoms_of("det"):
        if search.once("det sign", atom, len(search.facts_of("psd"))) and search.recall(make("psd", atom.args[0])):
            search.learn(library.PSD_DETERMINANT(search, W=atom.args[0]))
    for atom in search.atoms_of("inv", "pinv"):
        (matrix,) = atom.args
        if matrix.type.rows != matrix.type.cols:
            continue
        if search.once("plainly psd", matrix) and _is_inverted_twice(search, matrix):
            search.learn(search.trying(Effort.STEADY, partial(search.prove, make("psd", matrix)), 4_000))
        if search.recall(make("psd", matrix)):
            lemma = library.PSD_INVERSE if atom.op == "inv" else library.PSD_PSEUDOINVERSE
            search.learn(lemma(search, W=matrix))


def _is_inverted_twice(search: Search, matrix: Term) -> bool:
    """Whether its inverse stands within another, as in inv(R inv(X'X) R')."""
    outer = [node.args[0] for term in search.session.stated for node in term.walk() if node.op == "inv"]
    inner = [node.args[0] for term in outer for node in term.walk() if node.op == "inv"]
    return matrix in map(search.algebra.canonical, inner)


def _mentioned(search: Search, goal: Term) -> str:
    gap = search.gap(goal)
    letters = "".join(
        "".join(scalars) + word for poly in (gap, search.ideal.reduce(gap)) for scalars, word in poly.terms
    )
    return letters + search.algebra.turn(letters)


@preparation("le", "lt", effort=Effort.FULL)
def _definite_arguments(search: Search, goal: Term) -> None:
    """It is worth asking whether what the goal inverts, or takes the determinant of, is psd."""
    mentioned = _mentioned(search, goal)
    for atom in search.atoms_of("inv", "pinv", "det"):
        (matrix,) = atom.args
        is_square = matrix.type.rows == matrix.type.cols
        is_new = is_square and search.algebra.letter(atom) in mentioned and search.once("psd", matrix)
        if is_new and (definite := search.prove(make("psd", matrix), Effort.STEADY)):
            search.learn(definite)
            if atom.op == "det":
                search.learn(search.prove(make("invertible", matrix), Effort.STEADY))
    inverted = [atom.args[0] for atom in search.stated("inv") if search.algebra.letter(atom) in mentioned]
    for a, b in permutations(inverted[:3], 2):
        if a.type == b.type and search.once("psd", a, b):
            search.learn(search.trying(Effort.STEADY, partial(search.prove, make("psd", sub(a, b))), 12_000))
    _psd_inverses(search, goal)


@preparation("le", "lt", "eq", "false", effort=Effort.FULL)
def _traces_of_psd_products(search: Search, goal: Term) -> None:
    traced = [node.args[0] for term in (goal, *search.session.stated) for node in term.walk() if node.op == "tr"]
    if traced:
        is_curved = goal.op in ("le", "lt") and any(len(scalars) > 1 for scalars, _ in search.gap(goal).terms)
        for fact in search.facts_of("psd")[:2] if is_curved else ():
            if fact.statement.args[0] in traced and not search.generation(fact):
                search.learn(detach(library.TRACE_BOUND(search, W=fact.statement.args[0]), fact))
        for a, b in combinations([fact.statement.args[0] for fact in search.facts_of("psd")][:4], 2):
            if a.type == b.type:
                search.learn(library.PSD_PRODUCT(search, A=a, B=b))


@preparation("eq", "le", "lt", "false", effort=Effort.FULL)
def _norms_of_images(search: Search, goal: Term) -> None:
    for matrix in (atom.args[0] for atom in search.stated("norm") if 1 not in atom.args[0].type.shape):
        for vector in search.stated("var")[:8]:
            if vector.type.shape == (matrix.type.cols, 1):
                search.learn(library.NORM_OF_PRODUCT(search, A=matrix, K=vector))


@preparation("eq", "le", "lt", "false", effort=Effort.LAST)
def _square_roots(search: Search, goal: Term) -> None:
    for fact in search.facts_of("psd")[:2]:
        (matrix,) = fact.statement.args
        if matrix.op == "var" and search.once("root", matrix):
            _, root = search.pick(detach(laws.psd_root(matrix), fact))
            search.learn(root)


@preparation("le", "lt", effort=Effort.FULL)
def _between_norms(search: Search, goal: Term) -> None:
    for a, b in combinations([atom.args[0] for atom in search.atoms_of("norm")][:5], 2):
        if a.type.shape == b.type.shape:
            search.learn(library.NORMS_BOUND_PRODUCT(search, A=a, B=b))
        for left, right in ((a, b), (b, a)):
            if left.type.cols == right.type.rows != 1:
                search.learn(library.NORM_OF_PRODUCT(search, A=left, K=right))


@preparation("le", "lt", effort=Effort.FULL)
def _cauchy_schwarz(search: Search, goal: Term) -> None:
    stated = map(search.gap, (goal, *(fact.statement for fact in search.facts_of("le", "lt", "eq"))))
    polys = [poly for poly in stated if poly.is_scalar]
    is_curved = any(len(scalars) > 1 for poly in polys for scalars, _ in poly.terms)
    if is_curved or search.ideal.rules or len(search.facts_of("le", "lt")) >= 3:
        for a, b, weight in islice(_meeting_vectors(search, goal, polys), _MAX_INSTANCES):
            if weight is None:
                search.learn(library.CAUCHY_SCHWARZ(search, A=a, B=b))
            else:
                search.learn(library.WEIGHTED_CAUCHY_SCHWARZ(search, A=a, B=b, W=weight))


def _meeting_vectors(search: Search, goal: Term, polys: list[Poly]) -> Iterator[tuple[Term, Term, Term | None]]:
    """Each two vectors, and a psd weight or none, such that the problem has their lengths and their product."""
    algebra, reduce = search.algebra, search.ideal.reduce

    def loops_of(*found: Poly) -> dict[str, None]:
        return {s: None for poly in found for scalars, _ in poly.terms for s in scalars if is_loop(algebra, s)}

    loops = loops_of(*polys, *map(reduce, polys))
    sums = [node for node in outside_binders(goal) if node.op in ("add", "sub")]
    roots = [search.poly(node) for node in sums if not node.type.is_scalar]
    roots += [root for loop in loops for root in halves(search, loop)]
    roots += [root for loop in loops for root, _ in beyond_inverses(search, loop)]
    roots += map(search.poly, search.atoms_of("ones"))
    for a, b in combinations(list({root.monic().key(): root for root in roots}.values())[:_MAX_VECTORS], 2):
        weights = [fact.statement.args[0] for fact in weights_for(search, a.rows)]
        for weight in (None, *weights) if a.shape == b.shape else ():
            middle = algebra.constant(1, a.rows) if weight is None else search.poly(weight)
            products = [reduce((x.turned() * middle * y).trace()) for x, y in ((a, b), (a, a), (b, b))]
            if loops_of(*products).keys() <= loops.keys():
                yield algebra.term(a), algebra.term(b), weight
