"""What is known of a rank: its bounds, the inequalities of products and sums, and the trace of a projection."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product

from verify.engines.prover import library
from verify.engines.prover.equations import factorings, is_zero
from verify.engines.prover.hooks import Effort, facts_about, preparation
from verify.engines.prover.search import Search
from verify.engines.prover.steps import detach
from verify.kernel.build import make
from verify.kernel.forms import eye, turned
from verify.kernel.proof.matrices import rank_trace
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term


@facts_about("rank")
def _extremes(search: Search, atom: Term) -> Iterator[Theorem]:
    (matrix,) = atom.args
    if not any(word for _, word in search.poly(matrix).terms):
        yield rank_trace(matrix)
    if search.session.lemma_limit is not None:
        return
    yield library.RANK_BOUNDS(search, A=matrix)
    for lemma in (library.FULL_COLUMN_RANK, library.FULL_ROW_RANK, library.ZERO_RANK):
        if search.generation(atom) == 0 or matrix.op == "var":
            yield lemma(search, A=matrix)


@facts_about("rank", effort=Effort.STEADY)
def _projection(search: Search, atom: Term) -> Iterator[Theorem]:
    if search.session.lemma_limit is not None:
        return
    (matrix,) = atom.args
    poly = search.poly(matrix)
    inverses = [make("inv", matrix), eye(poly.rows)] if poly.rows == poly.cols else []
    inverses += [turned(matrix), *(a for a in search.atoms if a.type.shape == (poly.cols, poly.rows))]
    for inverse in inverses:
        if is_zero(search, poly * search.poly(inverse) * poly - poly):
            yield library.RANK_OF_INNER_INVERSE(search, A=matrix, G=inverse)
            return
    if search.algebra.canonical(make("pinv", matrix)) in search.atoms:
        yield rank_trace(matrix)


@preparation("le", "lt", "eq", "false", effort=Effort.STEADY)
def _products_and_sums(search: Search, goal: Term) -> None:
    if search.session.lemma_limit is not None or search.is_within("null spaces"):
        return
    term = search.algebra.term
    stated = search.stated("rank")
    laws: list[Theorem] = []
    for atom in stated:
        if not search.once("rank laws", atom):
            continue
        poly = search.poly(atom.args[0])
        for a, b in factorings(search, poly):
            laws += [lemma(search, A=term(a), B=term(b)) for lemma in (library.RANK_OF_PRODUCT, library.SYLVESTER_RANK)]
            for middle, c in factorings(search, b)[:3]:
                laws += [library.FROBENIUS(search, A=term(a), B=term(middle), C=term(c))]
                laws += [library.RANK_OF_PRODUCT(search, A=term(middle), B=term(c))]
        if len(poly.terms) in (2, 3):
            for monomial, c in poly.terms.items():
                piece = poly.with_terms({monomial: c})
                laws.append(library.RANK_OF_SUM(search, A=term(piece), B=term(poly - piece)))
                laws.append(library.RANK_OF_SUM(search, A=term(poly), B=term(-piece)))
                pairs = factorings(search, piece)[:2] + factorings(search, -piece)[:2]
                laws += [library.RANK_OF_PRODUCT(search, A=term(a), B=term(b)) for a, b in pairs]
    sides = [search.poly(atom.args[0]) for atom in stated[:4]]
    sides = list({(p.shape, p.key()): p for side in sides for p in (side, side.turned())}.values())
    for a, b in product(sides, repeat=2):
        if a.cols == b.rows and is_zero(search, a * b) and search.once("annihilates", a.key(), b.key()):
            laws.append(library.SYLVESTER_RANK(search, A=term(a), B=term(b)))
        for other in (b, -b) if a.shape == b.shape and a is not b else ():
            if not any(word for _, word in search.ideal.reduce(a + other).terms):
                laws.append(library.RANK_OF_SUM(search, A=term(a), B=term(other)))
    for law in laws:
        search.learn(law)


@preparation("le", "lt", "eq", "false", effort=Effort.FULL)
def _compare_null_spaces(search: Search, goal: Term) -> None:
    stated = [atom.args[0] for atom in search.stated("rank")][:4] if search.session.lemma_limit is None else []
    for a, b in permutations(stated, 2):
        for left, right in ((a, b), (turned(a), turned(b)), (a, turned(b)), (turned(a), b)):
            if left.type.cols == right.type.cols and search.once("null spaces", left, right):
                law = library.RANK_BY_NULL_SPACES(search, A=left, B=right)
                if within := search.trying(
                    Effort.STEADY,
                    partial(search.nested, "null spaces", 1, partial(search.prove, law.statement.args[0])),
                    20_000,
                ):
                    search.learn(detach(law, within))
                    break


@preparation("le", "lt", "eq", "false", effort=Effort.FULL)
def _as_traces(search: Search, goal: Term) -> None:
    for atom in search.stated("rank")[:4] if search.session.lemma_limit is None else ():
        (matrix,) = atom.args
        if matrix.op == "kron":
            search.learn(
                library.RANK_OF_INNER_INVERSE(search, A=matrix, G=make("kron", *(make("pinv", a) for a in matrix.args)))
            )
        else:
            search.learn(rank_trace(matrix))
