"""How the operators of arithmetic and of matrices enter the normal form."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from verify.diagnostics import MAX_MATRIX_SIDE, MAX_NUMBER_BITS, LimitError
from verify.kernel.build import combine_sizes, make, num, size_term
from verify.kernel.forms import ONE, eye, zeros
from verify.kernel.proof.normal import Algebra, expansion
from verify.kernel.proof.polynomials import MAX_EXPANDED_POWER, Poly
from verify.kernel.terms import Size, Term


@expansion("num")
def _number(algebra: Algebra, term: Term) -> Poly:
    return algebra.constant(term.data)


@expansion("zero")
def _zero(algebra: Algebra, term: Term) -> Poly:
    return algebra.total((), *term.type.shape)


@expansion("eye")
def _identity(algebra: Algebra, term: Term) -> Poly:
    return algebra.constant(1, term.type.rows)


@expansion("add", "sub", "mul", "div")
def _operation(algebra: Algebra, term: Term) -> Poly:
    left, right = map(algebra.poly, term.args)
    if term.op in ("add", "sub"):
        return left + right if term.op == "add" else left - right
    return left * (right if term.op == "mul" else algebra.reciprocal(right))


@expansion("neg", "transpose", "tr")
def _linear(algebra: Algebra, term: Term) -> Poly:
    base = algebra.poly(term.args[0])
    return -base if term.op == "neg" else base.turned() if term.op == "transpose" else base.trace()


@expansion("pow")
def _power(algebra: Algebra, term: Term) -> Poly:
    """A whole power is a repeated product, and an even power of a norm is a power of a sum of squares."""
    base, exponent = term.args[0], algebra.normal(term.args[1]).number
    if exponent is None or exponent.q != 1 or abs(exponent) > MAX_EXPANDED_POWER:
        return algebra.atom(term)
    times = int(exponent)
    if base.op in ("norm", "abs") and times % 2 == 0:
        inside = algebra.poly(base.args[0])
        poly, times = (inside.turned() * inside).trace(), times // 2
    else:
        poly = algebra.poly(base)
    if times < 0:
        poly, times = algebra.reciprocal(poly) if poly.is_scalar else algebra.poly(make("inv", base)), -times
    if times * max((c.height_bits() for c in poly.terms.values()), default=0) > MAX_NUMBER_BITS:
        raise LimitError(f"a power has more than {MAX_NUMBER_BITS:,} bits")
    return poly**times


@expansion("inv", "pinv", "det", "rank", "norm")
def _unmoved_by_transposing(algebra: Algebra, term: Term) -> Poly:
    """Each of these commutes with transposing, so it is taken of whichever of A and A' is simpler."""
    base = algebra.normal(term.args[0])
    if base.is_scalar and term.op == "det":
        return base
    if term.op in ("inv", "pinv") and not any(word for _, word in base.terms):  # a number, or a multiple of I
        return Poly(algebra, base.cols, base.rows, algebra.reciprocal(Poly(algebra, 1, 1, base.terms)).terms)
    if not algebra.term(base).free:
        return algebra.atom(term)
    other = base.turned()
    is_turned = (_transposes(other), other.key()) < (_transposes(base), base.key())
    chosen = make(term.op, algebra.term(other if is_turned else base))
    letter = algebra.opaque(chosen, is_symmetric=other == base)
    return letter.turned() if is_turned else letter


def _transposes(poly: Poly) -> int:
    return sum(poly.alphabet.letters[code].is_turned for _, word in poly.terms for code in word)


def unit(algebra: Algebra, size: Size, index: Term) -> Poly:
    place = algebra.normal(index).number
    if isinstance(size, int) and place is not None:
        if not 1 <= place <= size:
            return algebra.total((), size, 1)
        if size == 1:
            return algebra.constant(1)
    term = make("unit", size_term(size), algebra.canonical(index))
    if isinstance(size, int) and place is not None:
        code = algebra.letter(term)
        algebra.places[code] = algebra.places[algebra.turn(code)] = int(place)
    return algebra.opaque(term)


@expansion("unit")
def _unit(algebra: Algebra, term: Term) -> Poly:
    return unit(algebra, term.type.rows, term.args[1])


@expansion("ones")
def _ones(algebra: Algebra, term: Term) -> Poly:
    size = term.type.rows
    if isinstance(size, int) and size <= MAX_MATRIX_SIDE:
        return algebra.total([unit(algebra, size, num(k + 1)) for k in range(size)], size, 1)
    term = make("ones", size_term(size))
    code = algebra.letter(term)
    algebra.values[algebra.turn(code) + code] = algebra.size(size)
    return algebra.opaque(term)


@expansion("mean")
def _mean(algebra: Algebra, term: Term) -> Poly:
    (vector,) = term.args
    size = size_term(vector.type.rows)
    return algebra.poly(make("ones", size)).turned() * algebra.poly(vector) * algebra.reciprocal(algebra.poly(size))


@expansion("entry")
def _entry(algebra: Algebra, term: Term) -> Poly:
    """A[i, j] is the product of A with the i-th and the j-th unit vector."""
    base, *places = term.args
    rows, cols = base.type.shape
    row, col = places if len(places) == 2 else (places[0], ONE) if cols == 1 else (ONE, places[0])
    return unit(algebra, rows, row).turned() * (algebra.poly(base) * unit(algebra, cols, col))


@expansion("block")
def _block(algebra: Algebra, term: Term) -> Poly:
    across = term.data[1]
    down = _injections(algebra, [block.type.rows for block in term.args[::across]])
    along = _injections(algebra, [block.type.cols for block in term.args[:across]])
    placed = [down[k // across] * algebra.poly(block) * along[k % across].turned() for k, block in enumerate(term.args)]
    return algebra.total(placed, *term.type.shape)


def _injections(algebra: Algebra, sizes: Sequence[Size]) -> list[Poly]:
    """For each band of a stack, the matrix that puts a vector there and zeros elsewhere."""
    if len(sizes) == 1:
        return [algebra.constant(1, sizes[0])]
    total = reduce(lambda a, b: combine_sizes("add", a, b), sizes)
    if not isinstance(total, int) or total > MAX_MATRIX_SIDE:
        return [algebra.opaque(injection(sizes, k)) for k in range(len(sizes))]
    found, start = [], 0
    for size in sizes:
        assert isinstance(size, int)
        steps = [
            unit(algebra, total, num(start + k)) * unit(algebra, size, num(k)).turned() for k in range(1, size + 1)
        ]
        found.append(algebra.total(steps, total, size))
        start += size
    return found


def injection(sizes: Sequence[Size], band: int) -> Term:
    blocks = [eye(size) if k == band else zeros(size, sizes[band]) for k, size in enumerate(sizes)]
    return make("block", *blocks, data=(len(sizes), 1))
