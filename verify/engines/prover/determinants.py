"""The laws of determinants, applied to those that a problem has."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from verify.engines.prover import library
from verify.engines.prover.analysis.tools import outside_binders
from verify.engines.prover.equations import by_equations, factorings
from verify.engines.prover.hooks import Effort, consequences, facts_about, preparation
from verify.engines.prover.search import Search
from verify.engines.prover.steps import applied, detach, follows
from verify.kernel.build import make, size_term
from verify.kernel.forms import ZERO, eq, eye, mul, not_
from verify.kernel.proof import matrices as laws
from verify.kernel.proof.factors import quotient
from verify.kernel.proof.polynomials import UNIT, Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term

det = partial(make, "det")


def _is_square(term: Term) -> bool:
    return term.type.rows == term.type.cols != 1


@preparation("eq", "le", "lt", "ne", "false")
def _of_written_products(search: Search, goal: Term) -> None:
    """The normal form of a product of sums hides its factors."""
    if not search.atoms_of("det"):
        return
    statements = [
        goal,
        *(fact.statement for fact in search.facts_of("eq", "ne", "lt", "le") if not search.generation(fact)),
    ]
    matrices = [node.args[0] for statement in statements for node in outside_binders(statement) if node.op == "det"]
    for matrix in matrices:
        if matrix.op == "mul" and all(map(_is_square, matrix.args)) and len(search.poly(matrix).terms) > 1:
            search.learn(laws.det_product(*matrix.args))
            matrices += matrix.args


def _common_scalar(poly: Poly) -> Poly:
    shared = list(next(iter(poly.terms))[0])
    for scalars, _ in poly.terms:
        shared = [s for k, s in enumerate(shared) if shared[: k + 1].count(s) <= scalars.count(s)]
    return poly.alphabet.scalar(*shared).scaled(poly.terms[max(poly.terms, key=lambda m: (len(m[1]), m))])


@facts_about("det")
def _of_factors(search: Search, atom: Term) -> Iterator[Theorem]:
    (matrix,) = atom.args
    algebra, poly, size = search.algebra, search.poly(matrix), size_term(matrix.type.rows)
    if not poly or poly == algebra.constant(1, poly.rows):
        yield laws.det_identity(size) if poly else laws.det_scalar(algebra.term(algebra.constant(0)), size)
        return
    scale = _common_scalar(poly)
    if scale.number != 1 and (rest := quotient(poly, scale)):
        yield laws.det_scalar(algebra.term(scale), size)
        yield laws.det_product(mul(algebra.term(scale), eye(poly.rows)), algebra.term(rest))
        return
    for a, b in factorings(search, poly):
        if a.rows == a.cols:
            yield laws.det_product(algebra.term(a), algebra.term(b))
            return
    if matrix.op == "inv":
        yield laws.det_product(matrix.args[0], matrix)


@preparation("eq", "le", "lt", "ne", "false", effort=Effort.STEADY)
def _by_cofactors(search: Search, goal: Term) -> None:
    for atom in search.atoms:  # the minors join the list as it is read
        size = atom.args[0].type.rows if atom.op == "det" else None
        if (
            isinstance(size, int)
            and size <= 4
            and (search.atoms_of("unit") or size == 2)
            and search.once("cofactors", atom)
        ):
            search.learn(laws.det_cofactors(atom.args[0]))


@preparation("eq", "le", "lt", "ne", "false")
def _of_invertible_matrices(search: Search, goal: Term) -> None:
    for fact in search.facts_of("invertible", "not") if search.atoms_of("det") else ():
        statement = fact.statement if fact.statement.op == "invertible" else fact.statement.args[0]
        if statement.op == "invertible" and search.once("det of", fact):
            meaning = laws.definition(statement)
            nonzero = meaning.statement.args[1]
            search.learn(follows(nonzero if statement is fact.statement else eq(*nonzero.args), meaning, fact))


@consequences("eq", "ne", "lt", "le", effort=Effort.STEADY)
def _zero_or_not(search: Search, fact: Theorem) -> Iterator[Theorem]:
    """What is said of a determinant may say whether the matrix is invertible."""
    said = [node for node in fact.statement.walk() if node.op == "det"] if search.generation(fact) == 0 else []
    for node in said[:2]:
        meaning = laws.definition(make("invertible", node.args[0]))
        invertible, nonzero = meaning.statement.args
        for known, other in ((nonzero, invertible), (eq(node, ZERO), not_(invertible))):
            if proof := search.prove(known, Effort.QUICK):
                yield follows(other, meaning, proof)


@preparation("eq", "le", "lt", "ne", "false", effort=Effort.STEADY)
def _of_both_sides(search: Search, goal: Term) -> None:
    if not search.atoms_of("det"):
        return
    for fact in search.facts_of("eq"):
        left, right = fact.statement.args
        is_simple = _is_square(left) and all(len(search.poly(side).terms) <= 1 for side in (left, right))
        if (
            is_simple
            and not search.generation(fact)
            and not any(node.op == "pinv" for node in left.walk())
            and search.once("det of", fact)
        ):
            search.learn(applied(fact, det))


@preparation("eq", "le", "lt", "ne", effort=Effort.FULL)
def _of_sums(search: Search, goal: Term) -> None:
    """Sylvester's identity moves a low-rank term across."""
    term = search.algebra.term
    stated = [atom.args[0] for atom in search.stated("det")][:5]
    for poly in map(search.poly, stated):
        for monomial, c in poly.terms.items() if len(poly.terms) > 1 else ():
            base = poly.with_terms({monomial: c})
            if search.once("sylvester", poly.key(), monomial):
                for u, v in factorings(search, poly - base)[:4]:
                    if monomial == UNIT and c == 1:
                        search.learn(library.SYLVESTER_DETERMINANT(search, U=term(u), V=term(v)))
                    elif fact := _is_plainly_invertible(search, term(base)):
                        law = library.DETERMINANT_LEMMA(search, A=term(base), U=term(u), V=term(v))
                        search.learn(detach(law, fact))


@preparation("eq", "le", "lt", "ne", effort=Effort.STEADY)
def _of_blocks(search: Search, goal: Term) -> None:
    for matrix in (node.args[0] for node in outside_binders(goal) if node.op == "det"):
        is_quartered = matrix.op == "block" and matrix.data == (2, 2) and _is_square(matrix.args[0])
        if is_quartered and search.once("schur", matrix) and (fact := _is_plainly_invertible(search, matrix.args[0])):
            search.learn(detach(library.SCHUR_DETERMINANT(search, **dict(zip("ABCD", matrix.args, strict=True))), fact))


def _is_plainly_invertible(search: Search, matrix: Term) -> Theorem | None:
    return search.trying(Effort.STEADY, partial(search.prove, make("invertible", matrix)), 3_000)


@preparation("eq", "le", "lt", "ne", effort=Effort.FULL)
def _of_equal_products(search: Search, goal: Term) -> None:
    sums = [atom for atom in search.atoms_of("det") if len(search.poly(atom.args[0]).terms) > 1]
    matrices = [atom.args[0] for atom in dict.fromkeys(search.stated("det") + sums)][:12]
    matrices += [m for fact in search.facts_of("invertible") if (m := fact.statement.args[0]) not in matrices][:3]
    products: dict[object, tuple[Term, Term]] = {}
    for a, b in [*((m, eye(m.type.rows)) for m in matrices), *permutations(matrices, 2)]:
        if a.type == b.type and len(search.poly(a).terms) * len(search.poly(b).terms) <= 6:
            product = search.ideal.reduce(search.poly(a) * search.poly(b))
            c, d = products.setdefault((product.shape, product.key()), (a, b))
            if {a, b} != {c, d} and (same := by_equations(search, eq(mul(a, b), mul(c, d)))):
                for theorem in (applied(same, det), laws.det_product(a, b), laws.det_product(c, d)):
                    search.learn(theorem)
