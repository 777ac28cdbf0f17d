"""Solving statements for an unknown. These are guesses: whatever is made of them is then proved."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from verify.engines.prover.equations import is_zero, stripped
from verify.engines.prover.search import Search
from verify.kernel.build import conjuncts, make, substitute, zero_like
from verify.kernel.forms import add, mul, sub, turned
from verify.kernel.proof.polynomials import Poly
from verify.kernel.terms import Term


class Solution(NamedTuple):
    """`particular + freedom w`, for every w."""

    particular: Poly
    freedom: Poly


def spanning(search: Search, space: Term) -> Poly:
    """A matrix whose range is the subspace."""
    if space.op == "range":
        return search.poly(space.args[0])
    return null_projection(search, annihilating(search, space))


def annihilating(search: Search, space: Term) -> Poly:
    """A matrix whose null space is the subspace."""
    if space.op == "zerospace":
        return search.algebra.constant(1, space.type.rows)
    if space.op == "perp":
        return spanning(search, space.args[0]).turned()
    base = search.poly(space.args[0])
    return base if space.op == "null" else null_projection(search, base.turned())


def pseudoinverse(search: Search, matrix: Poly) -> Poly:
    """An inverse that the problem has already, in preference to a new atom."""
    algebra, term = search.algebra, search.algebra.term(matrix)
    if matrix.rows == matrix.cols and search.recall(make("invertible", term)):
        return search.poly(make("inv", term))
    if matrix.rows == matrix.cols and is_zero(search, matrix.turned() * matrix - matrix):
        return matrix
    if matrix.terms and all(not word for _, word in matrix.terms):
        return algebra.reciprocal(Poly(algebra, 1, 1, matrix.terms)) * algebra.constant(1, matrix.rows)
    if matrix.rows == 1:
        return matrix.turned() * algebra.reciprocal(matrix * matrix.turned())
    return search.poly(make("pinv", term))


def null_projection(search: Search, matrix: Poly) -> Poly:
    matrix = _gram_root(search, matrix) or matrix
    return search.algebra.constant(1, matrix.cols) - pseudoinverse(search, matrix) * matrix


def _gram_root(search: Search, matrix: Poly) -> Poly | None:
    """K, if the matrix is a multiple of K'K."""
    for rest in stripped(search, matrix) if len(matrix.terms) == 1 else ():
        if (rest.turned() * rest).monic() == matrix.monic():
            return rest.monic()
    return None


def equations_in(search: Search, statement: Term, unknown: Term) -> Iterator[Term]:
    """Terms that the statement should make 0."""
    for part in conjuncts(statement):
        if unknown not in part.free:
            continue
        if part.op == "eq" and part.args[0].type.is_numeric:
            yield sub(*part.args)
        elif part.op == "in":
            yield mul(search.algebra.term(annihilating(search, part.args[1])), part.args[0])
        elif part.op == "forall" and part.args[1].op == "le" and part.args[0].type == unknown.type:
            rival, (low, high) = part.args[0], part.args[1].args
            if slope := slope_of(search, sub(high, low), rival, unknown):
                yield search.algebra.term(slope)


def slope_of(search: Search, number: Term, unknown: Term, at: Term) -> Poly:
    """The gradient of a polynomial in the unknown, at a point."""
    step = search.session.fresh("h", unknown.type)
    change = search.poly(substitute(number, {unknown: add(at, step)}))
    return gradient(search, homogeneous(search, change, step, 1), step)


def _codes(search: Search, variable: Term) -> str:
    code = search.algebra.letter(variable)
    return "".join(dict.fromkeys(code + search.algebra.turn(code)))


def homogeneous(search: Search, poly: Poly, variable: Term, degree: int) -> Poly:
    """The terms in which the variable appears so many times."""
    codes = _codes(search, variable)
    counted = {m: sum(map(("".join(m[0]) + m[1]).count, codes)) for m in poly.terms}
    return poly.with_terms({m: c for m, c in poly.terms.items() if counted[m] == degree})


def is_polynomial(search: Search, poly: Poly, variable: Term, degree: int) -> bool:
    """Whether it has at most this degree in the variable, which lies within no atom."""
    letters = {search.algebra.letters[code].term for scalars, word in poly.terms for code in "".join(scalars) + word}
    if any(variable in atom.free and atom is not variable for atom in letters):
        return False
    return sum(len(homogeneous(search, poly, variable, k).terms) for k in range(degree + 1)) == len(poly.terms)


def _opened(search: Search, scalar: str, variable: Term) -> Poly:
    """G, where the scalar is tr(G'x) for the first place where the variable x is in it."""
    algebra, code = search.algebra, search.algebra.letter(variable)
    before, _, after = (scalar if code in scalar else algebra.turn(scalar)).partition(code)
    rest = algebra.constant(1, variable.type.cols)
    for word in filter(None, (after, before)):
        rest = rest * algebra.word(word)
    return rest.turned()


def gradient(search: Search, poly: Poly, variable: Term) -> Poly:
    """G, for a number that is linear in the variable x and so is tr(G'x)."""
    codes, pieces = _codes(search, variable), []
    for (scalars, _), c in poly.terms.items():
        place = next(k for k, scalar in enumerate(scalars) if any(code in scalar for code in codes))
        others = search.algebra.scalar(*scalars[:place], *scalars[place + 1 :]).scaled(c)
        pieces.append(others * _opened(search, scalars[place], variable))
    return search.algebra.total(pieces, *variable.type.shape)


def linear_map(search: Search, poly: Poly, variable: Term) -> Poly:
    """A, for a column that is linear in the vector x and so is A x."""
    algebra, code, pieces = search.algebra, search.algebra.letter(variable), []
    for (scalars, word), c in poly.terms.items():
        if word.endswith(code):
            pieces.append(Poly(algebra, poly.rows, variable.type.rows, {(scalars, word[:-1]): c}))
        else:
            row = gradient(search, Poly(algebra, 1, 1, {(scalars, ""): c}), variable).turned()
            pieces.append(algebra.word(word) * row if word else row)
    return algebra.total(pieces, poly.rows, variable.type.rows)


def solve_for(search: Search, equations: list[Term], unknown: Term) -> Solution | None:
    """Each equation in turn narrows the solutions of those before it."""
    algebra = search.algebra
    if unknown.type.cols != 1:
        return _solve_for_matrix(search, equations, unknown)
    found = Solution(search.poly(zero_like(unknown)), algebra.constant(1, unknown.type.rows))
    is_solved = False
    for poly in map(search.poly, equations):
        poly = poly.turned() if poly.cols != 1 else poly
        if poly.cols != 1 or not is_polynomial(search, poly, unknown, 1):
            continue
        matrix = linear_map(search, homogeneous(search, poly, unknown, 1), unknown)
        wanted = -homogeneous(search, poly, unknown, 0) - matrix * found.particular
        matrix = matrix * found.freedom
        if not matrix:
            continue
        scale = 1 / matrix.terms[max(matrix.terms)]
        matrix, wanted = matrix.scaled(scale), wanted.scaled(scale)
        if (root := _gram_root(search, matrix)) and not search.recall(make("invertible", algebra.term(matrix))):
            rests = stripped(search, wanted) if wanted else [search.algebra.total((), root.rows, 1)]
            rest = next((r for r in rests if r.rows == root.rows and root.turned() * r == wanted), None)
            matrix, wanted = (matrix, wanted) if rest is None else (root, rest)
        particular = found.particular + found.freedom * pseudoinverse(search, matrix) * wanted
        found, is_solved = Solution(particular, found.freedom * null_projection(search, matrix)), True
    return found if is_solved else None


def _solve_for_matrix(search: Search, equations: list[Term], unknown: Term) -> Solution | None:
    """L X R = D, by the pseudoinverses of L and R."""
    algebra, code = search.algebra, search.algebra.letter(unknown)
    for equation in equations:
        for poly in (search.poly(equation), search.poly(turned(equation))):
            linear = homogeneous(search, poly, unknown, 1)
            ends = {word.partition(code)[2] for _, word in linear.terms}
            if (
                not is_polynomial(search, poly, unknown, 1)
                or len(ends) != 1
                or any(code not in w for _, w in linear.terms)
            ):
                continue
            terms = {(scalars, word.partition(code)[0]): c for (scalars, word), c in linear.terms.items()}
            left, end = Poly(algebra, poly.rows, unknown.type.rows, terms), ends.pop()
            value = pseudoinverse(search, left) * (linear - poly)
            value = value * pseudoinverse(search, algebra.word(end)) if end else value
            return Solution(value, null_projection(search, left))
    return None
