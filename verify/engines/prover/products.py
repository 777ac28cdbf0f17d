"""`kron`, `vec` and `diag`: they are expanded until their arguments are words, and then related to each other."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from verify.engines.prover.equations import reduced_arguments, same_arguments
from verify.engines.prover.hooks import Effort, facts_about, preparation
from verify.engines.prover.search import Search
from verify.kernel.build import make, size_term, var
from verify.kernel.forms import eye, turned
from verify.kernel.proof import matrices as laws
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term, Type

_MAX_ATOMS = 40
_MAX_ROUNDS = 6


def _is_word(poly: Poly) -> bool:
    return len(poly.terms) == 1 and all(not scalars and c == 1 for (scalars, _), c in poly.terms.items())


def _is_plain(search: Search, atom: Term) -> bool:
    return all(_is_word(search.poly(arg)) for arg in atom.args)


@facts_about("kron", "vec", "diag")
def _linear(search: Search, atom: Term) -> Iterator[Theorem]:
    algebra = search.algebra
    for place, arg in enumerate(atom.args):
        poly = search.poly(arg)
        if _is_word(poly):
            continue
        hole = var("#", Type("real", *arg.type.shape))
        template = make(atom.op, *atom.args[:place], hole, *atom.args[place + 1 :])
        (scalars, word), c = next(iter(poly.terms.items()), (((), ""), 1))
        scale = algebra.scalar(*scalars).scaled(c)
        first = poly.with_terms({((), word): c / c}) if poly else poly
        rest = poly - scale * first
        yield laws.linearity(template, hole, algebra.term(scale), algebra.term(first), algebra.term(rest))
        return


@facts_about("kron")
def _blocks(search: Search, atom: Term) -> Iterator[Theorem]:
    if _is_plain(search, atom):
        yield laws.kron_blocks(*atom.args)


@facts_about("vec")
def _columns(search: Search, atom: Term) -> Iterator[Theorem]:
    if not _is_plain(search, atom):
        return
    algebra, (matrix,) = search.algebra, atom.args
    ((_, word),) = search.poly(matrix).terms
    for other in search.atoms_of("vec")[:8]:
        if other.args[0].type == matrix.type and _is_plain(search, other):
            yield laws.vec_entries(matrix, other.args[0])
    if search.atoms_of("kron"):
        for start, end in product(range(len(word) + 1), repeat=2):
            if start <= end and end - start <= 1 and end - start < len(word):
                sizes = [matrix.type.rows, *(algebra.letters[code].cols for code in word)]
                pieces = [(word[:start], 0), (word[start:end], start), (word[end:], end)]
                a, x, b = (algebra.term(algebra.word(w)) if w else eye(sizes[k]) for w, k in pieces)
                if search.algebra.canonical(make("vec", x)) in search.atoms or x.type.is_scalar:
                    yield laws.vec_product(a, x, b)


@facts_about("diag")
def _diagonal(search: Search, atom: Term) -> Iterator[Theorem]:
    (vector,) = atom.args
    if _is_plain(search, atom) and not any(node.op == "diag" for node in vector.walk()):
        others = [a for a in search.atoms if a.type == vector.type and a.op in ("var", "ones", "unit")]
        for other in dict.fromkeys([vector, *others[:4]]):
            yield laws.diagonal(vector, other)
            yield laws.diagonal(other, vector)


def _is_of_the_problem(search: Search, equation: Theorem) -> bool:
    """Or it says what a number of the problem, such as a rank, is."""
    return search.generation(equation) <= equation.statement.args[0].type.is_scalar


def _neighbours(search: Search, goal: Term) -> Iterator[tuple[Term, Term]]:
    """The atoms that stand side by side in some product, each as it stands there."""
    letters = search.algebra.letters
    statements = [goal, *(fact.statement for fact in search.facts_of("eq") if _is_of_the_problem(search, fact))]
    polys = [search.ideal.reduce(search.gap(goal)), *map(search.gap, statements)]
    words = dict.fromkeys(text for poly in polys for s, word in poly.terms for text in (word, *(x + x[0] for x in s)))
    for pair in dict.fromkeys(word[k : k + 2] for word in words for k in range(len(word) - 1)):
        left, right = (letters[code] for code in pair)
        if (
            left.term.op == "kron"
            and right.term.op in ("kron", "vec")
            and not (right.term.op == "vec" and right.is_turned)
        ):
            sides = [make("kron", *map(turned, x.term.args)) if x.is_turned else x.term for x in (left, right)]
            yield sides[0], sides[1]
        elif right.term.op == "kron" and left.term.op == "vec" and left.is_turned:
            yield (right.term if right.is_turned else make("kron", *map(turned, right.term.args))), left.term


@preparation("eq", "le", "lt")
def _mixed_products(search: Search, goal: Term) -> None:
    for _ in range(_MAX_ROUNDS if search.atoms_of("kron", "vec", "diag") else 0):
        before = len(search.facts)
        for atom in search.atoms_of("kron", "vec", "diag")[:_MAX_ATOMS]:
            if search.once("reduced", atom, args := reduced_arguments(search, atom)):
                search.learn(same_arguments(search, atom, args))
        search.settle(Effort.QUICK)
        pairs = [pair for pair in _neighbours(search, goal) if search.once("mixed", pair)]
        for left, right in pairs:
            if right.op == "kron":
                search.learn(search.session.attempt(lambda: laws.kron_product(*left.args, *right.args)))  # noqa: B023
            else:
                b, a = left.args
                search.learn(search.session.attempt(lambda: laws.vec_product(a, right.args[0], turned(b))))  # noqa: B023
        if len(search.facts) == before:
            return


@preparation("eq", "le", "lt", effort=Effort.STEADY)
@preparation("eq", "le", "lt", effort=Effort.FULL)
def _mixed_products_again(search: Search, goal: Term) -> None:
    """Completion may have made the arguments simpler."""
    _mixed_products(search, goal)


@facts_about("det")
def _of_a_kronecker_product(search: Search, atom: Term) -> Iterator[Theorem]:
    product_ = atom.args[0].args[0] if atom.args[0].op == "transpose" else atom.args[0]
    if product_.op != "kron":
        return
    a, b = product_.args
    if a.type.rows == a.type.cols and "eye" not in (a.op, b.op):
        left, right = eye(a.type.rows), eye(b.type.rows)
        yield laws.kron_product(a, right, left, b)
        yield laws.det_product(make("kron", a, right), make("kron", left, b))
    if a.type.rows == a.type.cols:
        yield laws.kron_det(a, size_term(b.type.rows))
        yield laws.kron_det(b, size_term(a.type.rows))
