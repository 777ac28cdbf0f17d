"""Values that are no polynomials. Each becomes a symbol, with facts that are true of it wherever it is defined."""

from __future__ import annotations

from itertools import product as pairs

from flint import fmpq

from verify.algebra.entrywise import matrices
from verify.algebra.entrywise.formulas import (
    Formula,
    all_of,
    implication,
    nonnegative,
    nonzero,
    positive,
    some_of,
    zero,
)
from verify.algebra.entrywise.matrices import Quotient, difference, flat, product, reshaped, scalar, transposed
from verify.algebra.entrywise.ring import DeclinedError, Polynomial, Ring, Role, Symbol

_PI_LOW, _PI_HIGH = fmpq(3141592653589793, 10**15), fmpq(3141592653589794, 10**15)
_INCREASING = ("exp", "log", "sinh", "tanh", "arctan", "arcsin", "erf")
_MAX_COMPARED = 4  # earlier values of the same function


def _key(ring: Ring, op: str, args: tuple[Quotient, ...]) -> tuple[str, str]:
    if ring.mentions(flat(arg.polynomials for arg in args), Role.QUANTIFIED, Role.OUTCOME):
        raise DeclinedError(f"`{op}` is applied to a quantified or random name")
    return op, str(args)


def _sign(ring: Ring, value: Quotient) -> Polynomial:
    return matrices.with_its_sign(ring, value)[0][0]


def root(ring: Ring, value: Quotient, degree: int, *, never_negative: bool = False) -> Quotient:
    args = (value, scalar(ring, ring.constant(degree)))
    symbol = Symbol(Role.ALGEBRAIC, op="root", args=args)
    result = ring.named(_key(ring, "root", args), symbol)
    undefined = [zero(value.bottom)] if never_negative else [zero(value.bottom), positive(-_sign(ring, value))]
    equation = zero(ring.times(ring.power(result, degree), value.bottom) - value.numerator)
    symbol.facts += [nonnegative(result), some_of([equation, *undefined])]
    return scalar(ring, result)


def absolute(ring: Ring, value: Quotient) -> Quotient:
    symbol = Symbol(Role.ALGEBRAIC, op="abs", args=(value,))
    result = ring.named(_key(ring, "abs", (value,)), symbol)
    size = ring.times(result, value.bottom)
    either = [zero(size - value.numerator), zero(size + value.numerator), zero(value.bottom)]
    symbol.facts += [nonnegative(result), some_of(either)]
    return scalar(ring, result)


def pseudoinverse(ring: Ring, value: Quotient) -> Quotient:
    """The one matrix that meets the four Penrose equations."""
    a = value.top
    key = _key(ring, "pinv", (Quotient(a, ring.one),))
    symbols = [Symbol(Role.ALGEBRAIC, op="pinv") for _ in flat(a)]
    p = reshaped([ring.named((key, k), symbol) for k, symbol in enumerate(symbols)], len(a))
    ap, pa = product(ring, a, p), product(ring, p, a)
    equal = [(product(ring, ap, a), a), (product(ring, pa, p), p), (ap, transposed(ap)), (pa, transposed(pa))]
    # These two follow from the others, and bring the identities of least squares down to a low degree.
    equal += [(product(ring, transposed(a), ap), transposed(a)), (product(ring, pa, transposed(a)), transposed(a))]
    facts = [zero(*difference(flat(left), flat(right))) for left, right in equal]
    for symbol in symbols:
        symbol.facts += facts
    return Quotient(matrices.scaled(ring, p, value.bottom), ring.one)


def function(ring: Ring, op: str, *args: Quotient) -> Quotient:
    """A real function that is known only by some facts. They can show a claim to be true, and never false."""
    key = _key(ring, op, args)
    symbol = Symbol(Role.ABSTRACT, op=op, args=args)
    is_new = not ring.knows(key)
    earlier = [(place, other) for place, other in enumerate(ring.symbols) if other.op == op]
    result = ring.named(key, symbol)
    if is_new:
        facts = _bounds(ring, op, result, args)
        if op in _INCREASING:
            for place, other in earlier[:_MAX_COMPARED]:
                run = _sign(ring, matrices.subtract(ring, args[0], other.args[0]))
                ordered = all_of(_same_sign(run, result - ring.generator(place)))
                facts.append(implication(_in_domain(ring, op, *other.args), ordered))
        symbol.facts += [implication(_in_domain(ring, op, *args), fact) for fact in facts]
    return scalar(ring, result)


def _in_domain(ring: Ring, op: str, *args: Quotient) -> Formula:
    """Outside it the symbol stands for nothing, and no fact may restrict the arguments."""
    if op == "log":
        return positive(_sign(ring, args[0]))
    return all_of(nonzero(arg.bottom) for arg in args)


def _same_sign(known: Polynomial, follows: Polynomial) -> list[Formula]:
    return [
        implication(positive(direction * known, strict=strict), positive(direction * follows, strict=strict))
        for direction, strict in pairs((1, -1), (True, False))
    ]


def _bounds(ring: Ring, op: str, y: Polynomial, args: tuple[Quotient, ...]) -> list[Formula]:
    def above(offset: int) -> Polynomial:
        """It has the sign of y - (x + offset)."""
        return _sign(ring, matrices.subtract(ring, scalar(ring, y - offset), args[0]))

    x = _sign(ring, args[0]) if args else ring.zero
    match op:
        case "pi":
            return [positive(y - _PI_LOW), positive(_PI_HIGH - y)]
        case "exp":
            return [positive(y), nonnegative(above(1)), *_same_sign(x, y - 1)]
        case "log":
            return [nonnegative(-above(-1)), *_same_sign(x - args[0].bottom * args[0].bottom, y)]
        case "sin":
            cosine = function(ring, "cos", *args).numerator
            return [zero(y * y + cosine * cosine - 1)]
        case "cos":
            return [nonnegative(1 - y), nonnegative(1 + y)]
        case "cosh":
            return [nonnegative(y - 1)]
        case "sinh" | "arctan":
            return _same_sign(x, y)
        case "tanh" | "erf":
            return [positive(1 - y), positive(1 + y), *_same_sign(x, y)]
        case "gamma" | "pow":
            return [implication(positive(x), positive(y))]
        case "factorial":
            return [implication(nonnegative(x), positive(y))]
        case "beta":
            return [implication(all_of([positive(x), positive(_sign(ring, args[1]))]), positive(y))]
    return []
