"""Inverses, definite matrices and subspaces."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations

from verify.engines.prover import library
from verify.engines.prover.equations import is_zero
from verify.engines.prover.hooks import Effort, consequences, decision, facts_about, preparation, tactic, unfolding
from verify.engines.prover.ordering import is_loop
from verify.engines.prover.search import Search
from verify.engines.prover.squares import beyond_inverses, halves, weights_for
from verify.engines.prover.steps import detach, follows
from verify.kernel.build import conjuncts, make, num, size_term
from verify.kernel.definedness import defined
from verify.kernel.proof import matrices as laws
from verify.kernel.proof.forms import ONE, iff, sub
from verify.kernel.proof.polynomials import UNIT, Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term

_MAX_VECTORS = 7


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


@tactic("psd", "pd", "invertible")
def _of_a_kronecker_product(search: Search, goal: Term) -> Theorem | None:
    """Each of these passes from the factors to the product."""
    (matrix,) = goal.args
    if matrix.op != "kron" or goal.op == "pd":
        return _psd_and_invertible(search, goal) if matrix.op == "kron" else None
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
        search.done.add(("kept", matrix))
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
    letters = "".join("".join(scalars) + word for poly in (gap, search.ideal.reduce(gap)) for scalars, word in poly.terms)
    return letters + search.algebra.turn(letters)


@preparation("le", "lt", effort=Effort.FULL)
def _definite_arguments(search: Search, goal: Term) -> None:
    """It is worth asking whether what the goal inverts, or takes the determinant of, is psd."""
    mentioned = _mentioned(search, goal)
    for atom in search.atoms_of("inv", "pinv", "det"):
        (matrix,) = atom.args
        is_square = matrix.type.rows == matrix.type.cols
        if is_square and search.algebra.letter(atom) in mentioned and search.once("psd", matrix):
            if definite := search.prove(make("psd", matrix), Effort.STEADY):
                search.learn(definite)
                if atom.op == "det":
                    search.learn(library.PSD_DETERMINANT(search, W=matrix))
                    search.learn(search.prove(make("invertible", matrix), Effort.STEADY))
    inverted = [atom.args[0] for atom in search.stated("inv") if search.algebra.letter(atom) in mentioned]
    for a, b in permutations(inverted[:3], 2):
        if a.type == b.type and search.once("psd", a, b):
            search.learn(search.trying(Effort.STEADY, partial(search.prove, make("psd", sub(a, b))), 4_000))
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


@preparation("eq", "le", "lt", effort=Effort.FULL)
def _projections(search: Search, goal: Term) -> None:
    """Where an equation begins with A'A, the pseudoinverse of A takes the A' off."""
    for rule in list(search.ideal.rules):
        word = rule.lead[1]
        if len(word) > 2 and word[0] == search.algebra.turn(word[1]) and not rule.equation.parts and UNIT not in rule.poly.terms:
            matrix = search.algebra.letters[word[1]].term
            if matrix.op == "var" and 1 not in matrix.type.shape:
                search.notice(make("pinv", matrix))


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
def _cauchy_schwarz(search: Search, goal: Term) -> None:
    """For each two vectors whose lengths the problem speaks of, where it has their product too."""
    algebra, ideal = search.algebra, search.ideal
    polys = [search.gap(goal), *(search.gap(fact.statement) for fact in search.facts_of("le", "lt", "eq"))]
    polys = [poly for poly in polys if poly.is_scalar]
    polys += [ideal.reduce(poly) for poly in polys]
    loops = dict.fromkeys(s for poly in polys for scalars, _ in poly.terms for s in scalars if is_loop(algebra, s))
    norms = [atom.args[0] for atom in search.atoms_of("norm")]
    for a, b in combinations(norms[:5], 2):
        if a.type.shape == b.type.shape:
            search.learn(library.NORMS_BOUND_PRODUCT(search, A=a, B=b))
        for left, right in ((a, b), (b, a)):
            if left.type.cols == right.type.rows != 1:
                search.learn(library.NORM_OF_PRODUCT(search, A=left, K=right))
    is_curved = any(len(scalars) > 1 for poly in polys[: len(polys) // 2] for scalars, _ in poly.terms)
    if not is_curved and not search.ideal.rules and len(search.facts_of("le", "lt")) < 3:
        return
    written = [node for node in goal.walk() if node.op in ("add", "sub") and not node.type.is_scalar]
    written = [search.poly(node) for node in written if all(v in goal.free for v in node.free)]
    roots = [*written, *(root for loop in loops for root in halves(search, loop))]
    roots += [root for loop in loops for root, _ in beyond_inverses(search, loop)]
    roots += [search.poly(atom) for atom in search.atoms_of("ones")]
    present = {monomial[0] for poly in polys for monomial in poly.terms}
    seen = {*loops, *(s for scalars in present for s in scalars)}

    def is_seen(poly: Poly) -> bool:
        return all(s in seen or not is_loop(algebra, s) for scalars, _ in ideal.reduce(poly).terms for s in scalars)

    roots = list({root.monic().key(): root for root in roots}.values())[: 3 * _MAX_VECTORS]
    count = 0
    for a, b in combinations(roots, 2):
        for weight in (None, *weights_for(search, a.rows)) if a.shape == b.shape else ():
            middle = search.poly(weight.statement.args[0]) if weight else algebra.constant(1, a.rows)
            products = [(x.turned() * middle * y).trace() for x, y in ((a, b), (a, a), (b, b))]
            if count < 12 and all(map(is_seen, products)):
                count += 1
                names = {"A": algebra.term(a), "B": algebra.term(b)}
                if weight is None:
                    search.learn(library.CAUCHY_SCHWARZ(search, **names))
                else:
                    search.learn(library.WEIGHTED_CAUCHY_SCHWARZ(search, W=weight.statement.args[0], **names))
