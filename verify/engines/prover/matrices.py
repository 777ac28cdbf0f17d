"""Inverses, pseudoinverses, powers and subspaces."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from verify.engines.prover import library
from verify.engines.prover.equations import factorings, is_zero
from verify.engines.prover.hooks import Effort, consequences, decision, facts_about, preparation, tactic, unfolding
from verify.engines.prover.search import Search
from verify.engines.prover.steps import detach, follows
from verify.kernel.build import make, num
from verify.kernel.definedness import defined
from verify.kernel.forms import ONE, iff, sub
from verify.kernel.proof import matrices as laws
from verify.kernel.proof.polynomials import UNIT
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term


@unfolding("symmetric", "orthogonal")
def _property(search: Search, statement: Term) -> Theorem:
    return laws.definition(statement)


@unfolding("psd", "pd", "invertible")
def _property_of_a_number(search: Search, statement: Term) -> Theorem | None:
    (number,) = statement.args
    if not number.type.is_scalar:
        return None
    if statement.op == "invertible":
        return laws.definition(statement)
    law = (library.PSD_NUMBER if statement.op == "psd" else library.PD_NUMBER)(search, a=number)
    return follows(iff(statement, law.statement.args[1]), laws.definition(statement), law)


@unfolding("in")
def _membership(search: Search, statement: Term) -> Theorem:
    return laws.membership(statement)


@unfolding("le", "eq")
def _inclusion(search: Search, statement: Term) -> Theorem | None:
    return laws.inclusion(statement) if statement.args[0].type.kind == "space" else None


@facts_about("inv")
def _inverse(search: Search, atom: Term) -> Iterator[Theorem]:
    yield laws.inverse(atom.args[0])


@consequences("invertible")
def _has_an_inverse(search: Search, fact: Theorem) -> Iterator[Theorem]:
    yield detach(laws.inverse(fact.statement.args[0]), fact)


@facts_about("pinv")
def _pseudoinverse(search: Search, atom: Term) -> Iterator[Theorem]:
    yield laws.penrose(atom.args[0])


@facts_about("pinv", effort=Effort.FULL)
def _pseudoinverse_of_full_rank(search: Search, atom: Term) -> Iterator[Theorem | None]:
    (matrix,) = atom.args
    if matrix.type.rows == matrix.type.cols and (search.facts_of("psd", "lt", "ne", "invertible")):
        yield search.prove(make("invertible", matrix))


@facts_about("block")
def _bands(search: Search, atom: Term) -> Iterator[Theorem]:
    yield laws.bands(atom)


@facts_about("unit", effort=Effort.STEADY)
def _unit_vectors(search: Search, atom: Term) -> Iterator[Theorem]:
    size, index = atom.args
    for other in search.atoms_of("unit")[:6]:
        if other.args[0] is size and (size.op, index.op, other.args[1].op) != ("num",) * 3:
            yield laws.unit_vectors(size, index, other.args[1])


@facts_about("pow")
def _matrix_power(search: Search, atom: Term) -> Iterator[Theorem]:
    """A power commutes with its base, and is the product of lower powers that the problem has."""
    base, exponent = atom.args
    if not base.type.is_scalar:
        others = [other.args[1] for other in search.atoms_of("pow") if other.args[0] is base and other is not atom]
        for low, high in [pair for other in others[:3] for pair in ((other, exponent), (exponent, other))]:
            step = search.algebra.canonical(sub(high, low))
            if step.op == "num" or step in (*others, exponent):
                yield laws.matrix_power(base, low, step)
                yield laws.matrix_power(base, step, low)
        if search.once("power", base):
            yield laws.matrix_power(base, exponent, ONE)
            yield laws.matrix_power(base, ONE, exponent)


def _offered(statement: Term, op: str) -> Iterator[tuple[Term, Term]]:
    """A and B, where it says that B is the inverse, or the pseudoinverse, of A."""
    if statement.op == "eq":
        for side, other in (statement.args, statement.args[::-1]):
            if side.op == op or (op == "inv" and side.op == "pow" and side.args[1] is num(-1)):
                yield side.args[0], other


@tactic("invertible", effort=Effort.STEADY)
def _by_the_claimed_inverse(search: Search, goal: Term) -> Theorem | None:
    claimed = (pair for node in search.session.stated[0].walk() for pair in _offered(node, "inv"))
    for matrix, inverse in claimed:
        if matrix is goal.args[0] and (safe := search.prove(defined(inverse))):
            search.learn(safe)
            law = library.ONE_SIDED_INVERSE(search, A=matrix, B=inverse)
            if product := search.trying(Effort.FULL, partial(search.prove, law.statement.args[0]), 40_000):
                search.learn(detach(law, product))
                return search.recall(goal)
    return None


@tactic("eq", effort=Effort.STEADY)
def _the_only_inverse(search: Search, goal: Term) -> Theorem | None:
    for op, lemma in (("inv", library.ONLY_INVERSE), ("pinv", library.ONLY_PSEUDOINVERSE)):
        for matrix, inverse in _offered(goal, op):
            law = lemma(search, A=matrix, B=inverse)
            if shown := search.nested("inverse", 1, partial(search.prove, law.statement.args[0], Effort.FULL)):
                return follows(goal, law, shown)
    return None


@tactic("invertible", effort=Effort.STEADY)
def _as_an_update_of_rank_one(search: Search, goal: Term) -> Theorem | None:
    poly, term = search.poly(goal.args[0]), search.algebra.term
    for monomial, c in poly.terms.items() if len(poly.terms) > 1 else ():
        update = poly.with_terms({monomial: c})
        for u, v in factorings(search, update):
            if u.cols == 1 and (base := search.recall(make("invertible", term(poly - update)))):
                law = library.INVERTIBLE_UPDATE(search, A=term(poly - update), U=term(u), V=term(v))
                small = partial(search.prove, law.statement.args[0].args[1])
                if found := search.trying(Effort.STEADY, small, 10_000):
                    return follows(goal, law, base, found)
    return None


@tactic("invertible", effort=Effort.STEADY)
def _no_null_vector(search: Search, goal: Term) -> Theorem | None:
    (matrix,) = goal.args
    is_symmetric = is_zero(search, search.poly(matrix) - search.poly(matrix).turned())
    for effort in dict.fromkeys((Effort.STEADY, min(search.effort, Effort.FULL))):
        for lemma in (library.TRIVIAL_KERNEL, library.TRIVIAL_COKERNEL)[: 2 - is_symmetric]:
            law = lemma(search, A=matrix)
            if trivial := search.prove(law.statement.args[0], effort):
                return detach(law, trivial)
    return None


@decision("invertible")
def _determinant_is_not_zero(search: Search, goal: Term) -> Theorem | None:
    (matrix,) = goal.args
    if not search.atoms_of("det") and not isinstance(matrix.type.rows, int):
        return None
    meaning = laws.definition(goal)
    found = search.prove(meaning.statement.args[1], Effort.QUICK)
    return found and follows(goal, meaning, found)


@tactic("invertible", effort=Effort.FULL)
def _by_its_determinant(search: Search, goal: Term) -> Theorem | None:
    meaning = laws.definition(goal)
    found = search.trying(Effort.FULL, partial(search.prove, meaning.statement.args[1]), 30_000)
    return found and follows(goal, meaning, found)


@consequences("not", effort=Effort.STEADY)
def _null_vector(search: Search, fact: Theorem) -> Iterator[Theorem]:
    (denied,) = fact.statement.args
    if denied.op == "invertible":
        yield library.SINGULAR(search, A=denied.args[0])
    if denied.op in ("psd", "pd"):
        meaning = laws.definition(denied)
        yield follows(make("not", meaning.statement.args[1]), meaning, fact)


@preparation("eq", "le", "lt", effort=Effort.FULL)
def _projections(search: Search, goal: Term) -> None:
    """Where an equation begins with A'A, the pseudoinverse of A takes the A' off."""
    for rule in list(search.ideal.rules):
        word = rule.lead[1]
        is_given = not rule.equation.parts and UNIT not in rule.poly.terms
        if is_given and len(word) > 2 and word[0] == search.algebra.turn(word[1]):
            matrix = search.algebra.letters[word[1]].term
            if matrix.op == "var" and 1 not in matrix.type.shape:
                search.notice(make("pinv", matrix))
