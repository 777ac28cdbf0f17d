"""Finite sums and products, and induction. A range whose upper limit is below its lower one is empty."""

from __future__ import annotations

from verify.kernel.build import conjunction, fresh, make, size_term, var, zero_like
from verify.kernel.forms import (
    ONE,
    ZERO,
    add,
    and_,
    between,
    div,
    eq,
    forall,
    implies,
    le,
    lt,
    mul,
    ne,
    power,
    sub,
    vanishes,
)
from verify.kernel.proof import linear as linear  # fills the table that the normal form reads
from verify.kernel.proof.theorem import axiom, instantiate, parts, require
from verify.kernel.terms import INT, REAL, Term


def opened(binder: Term, *ops: str, beside: tuple[Term, ...] = ()) -> tuple[Term, ...]:
    """The arguments of a binder, whose variable must be free neither in its limits nor in the terms `beside` it."""
    bound, _, *limits = parts(binder, *ops)
    require(all(bound not in term.free for term in (*limits, *beside)), f"`{bound.data}` would be captured")
    return binder.args


def whole(*terms: Term) -> None:
    require(all(term.type.is_whole for term in terms), "whole numbers are needed")


def throughout(binder: Term, statement: Term) -> Term:
    """That the statement holds for each index of a sum or a product."""
    index, _, low, high = binder.args
    return forall(index, implies(between(low, index, high), statement))


@axiom("by induction")
def induction(statement: Term, k: Term, start: Term) -> Term:
    """Every whole number from the start on is reached by adding 1 again and again."""
    require(k.type == INT and k not in start.free, "an `int` of its own is needed")
    step = implies(and_(le(start, k), statement), instantiate(statement, {k: add(k, ONE)}))
    always = forall(k, implies(le(start, k), statement))
    return implies(and_(instantiate(statement, {k: start}), forall(k, step)), always)


@axiom("as the range is empty")
def empty_range(binder: Term) -> Term:
    """An empty sum is 0 and an empty product is 1."""
    _, _, low, high = parts(binder, "sum", "prod")
    return implies(lt(high, low), eq(binder, zero_like(binder) if binder.op == "sum" else ONE))


@axiom("by splitting the range")
def split_range(binder: Term, middle: Term) -> Term:
    """The indices up to the middle and those after it make up the range, if the middle is in it or just below it."""
    index, body, low, high = parts(binder, "sum", "prod")
    pieces = make(binder.op, index, body, low, middle), make(binder.op, index, body, add(middle, ONE), high)
    return implies(between(sub(low, ONE), middle, high), eq(binder, (add if binder.op == "sum" else mul)(*pieces)))


@axiom("by shifting the index")
def shift_index(binder: Term, offset: Term) -> Term:
    """Adding a whole number to the index pairs the new range with the old one, in order."""
    index, body, *limits = opened(binder, "sum", "prod", "series", "series_converges", beside=(offset,))
    moved = make(binder.op, index, instantiate(body, {index: add(index, offset)}), *(sub(x, offset) for x in limits))
    return make("iff" if binder.type.kind == "bool" else "eq", binder, moved)


@axiom("by reversing the order")
def reverse_order(binder: Term) -> Term:
    """Taking i to low + high - i pairs the range with itself."""
    index, body, low, high = opened(binder, "sum", "prod")
    return eq(binder, make(binder.op, index, instantiate(body, {index: sub(add(low, high), index)}), low, high))


@axiom("by changing the order of summation")
def exchange_sums(binder: Term) -> Term:
    """Both sides run over the same pairs (i, j): a rectangle, or the triangle j <= i, or the triangle i <= j."""
    i, inner, low, high = opened(binder, "sum")
    j, body, start, stop = opened(inner, "sum", beside=(i, low, high))
    if i not in start.free and i not in stop.free:
        return eq(binder, make("sum", j, make("sum", i, body, low, high), start, stop))
    require((start, stop) in ((low, i), (i, high)), "the pairs must form a rectangle or a triangle")
    return eq(binder, make("sum", j, make("sum", i, body, *((j, high) if stop is i else (low, j))), low, high))


@axiom("as the sum telescopes")
def telescoping(binder: Term, partial: Term) -> Term:
    """If each term is F(i + 1) - F(i), all but the first and the last value of F cancel."""
    index, body, low, high = opened(binder, "sum")
    after, first, last = (instantiate(partial, {index: x}) for x in (add(index, ONE), low, add(high, ONE)))
    steps = throughout(binder, eq(body, sub(after, partial)))
    return implies(and_(le(low, add(high, ONE)), steps), eq(binder, sub(last, first)))


@axiom("as no term is negative")
def sum_sign(binder: Term) -> Term:
    """A sum of numbers that are not negative is not negative, and is at least each of them."""
    _, body, _, _ = opened(binder, "sum")
    return implies(throughout(binder, le(ZERO, body)), and_(le(ZERO, binder), throughout(binder, le(body, binder))))


@axiom("as all the other terms are 0")
def single_term(binder: Term, place: Term) -> Term:
    """Terms that are 0 add nothing."""
    index, body, low, high = opened(binder, "sum", beside=(place,))
    others = throughout(binder, implies(ne(index, place), vanishes(body)))
    return implies(and_(between(low, place, high), others), eq(binder, instantiate(body, {index: place})))


@axiom("by linearity")
def sum_inside(template: Term, hole: Term, binder: Term) -> Term:
    """Products, transposes, traces and entries are additive in an argument that occurs once."""
    index, body, low, high = opened(binder, "sum", beside=(template,))
    node = template
    while node is not hole:
        inner = [arg for arg in parts(node, "mul", "transpose", "tr", "entry") if hole in arg.free]
        require(len(inner) == 1 and not inner[0].type.is_whole, "the hole must occur once, and not in an index")
        (node,) = inner
    return eq(instantiate(template, {hole: binder}), make("sum", index, instantiate(template, {hole: body}), low, high))


@axiom("by the definition of `diag`")
def diagonal_sum(vector: Term) -> Term:
    """diag(v) has v[i] in place (i, i) and zeros elsewhere. Its determinant is the product of its diagonal."""
    matrix, size, i = make("diag", vector), size_term(vector.type.rows), fresh(var("i", INT), vector)
    unit, entry = make("unit", size, i), make("entry", vector, i)
    spread = make("sum", i, mul(entry, unit, make("transpose", unit)), ONE, size)
    return and_(eq(matrix, spread), eq(make("det", matrix), make("prod", i, entry, ONE, size)))


@axiom("entry by entry")
def entrywise(matrix: Term) -> Term:
    """A matrix is 0 if each of its entries is."""
    rows, cols = matrix.type.shape
    places = [fresh(var(name, INT), matrix) for name in ("i" if cols == 1 else "ij")]
    statement = eq(make("entry", matrix, *places), ZERO)
    for place, size in reversed(list(zip(places, (rows, cols), strict=False))):
        statement = forall(place, implies(between(ONE, place, size_term(size)), statement))
    return implies(statement, vanishes(matrix))


@axiom("factor by factor")
def product_of_factors(binder: Term) -> Term:
    """Multiplication commutes; exp turns sums into products; and 1 / (a b) is (1 / a)(1 / b), also with 1 / 0 = 0."""
    index, body, low, high = opened(binder, "prod")
    if index not in body.free:
        return implies(le(low, add(high, ONE)), eq(binder, power(body, add(sub(high, low), ONE))))
    if body.op == "exp":
        return eq(binder, make("exp", make("sum", index, body.args[0], low, high)))
    left, right = (make("prod", index, factor, low, high) for factor in parts(body, "mul", "div"))
    return eq(binder, (mul if body.op == "mul" else div)(left, right))


@axiom("by the signs of the factors")
def product_signs(binder: Term) -> Term:
    """Positive numbers, those that are not negative and those that are not 0 are each closed under products."""
    _, body, _, _ = opened(binder, "prod")
    kept = [implies(throughout(binder, has(ZERO, body)), has(ZERO, binder)) for has in (lt, le, ne)]
    return conjunction([*kept, implies(ne(ZERO, binder), throughout(binder, ne(ZERO, body)))])


@axiom("as a quadratic that is never negative has no two roots")
def discriminant(a: Term, b: Term, c: Term) -> Term:
    """If a > 0, look at t = -b / a. Otherwise large t show that a = 0 and then that b = 0."""
    t = fresh(var("t", REAL), a, b, c)
    quadratic = add(mul(a, t, t), mul(add(b, b), t), c)
    return implies(forall(t, le(ZERO, quadratic)), le(mul(b, b), mul(a, c)))
