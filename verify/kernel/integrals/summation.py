"""The value of a series: its first terms and a bound on the rest, else an estimate."""

from __future__ import annotations

from flint import acb, arb, fmpq

from verify.kernel.build import make
from verify.kernel.integrals.estimates import accelerated
from verify.kernel.integrals.expansion import Monomial
from verify.kernel.integrals.integrand import Integrand, has_matrix_argument
from verify.kernel.integrals.tails import Tail
from verify.kernel.terms import Term
from verify.kernel.values import ONE, UndecidedError, UndefinedError, Value, ball

_QUICK_COUNTS, _CAREFUL_COUNTS = (40, 80, 160, 320, 640), (1280, 2560, 5120)
_NEGLIGIBLE, _FAR = arb(2) ** -66, 2**40


def sum_series(summand: Integrand, low: int) -> Value:
    terms: list[Value] = []
    enclosure = None
    counts = _QUICK_COUNTS + (_CAREFUL_COUNTS if summand.point.careful else ())
    for count in counts[:2] if summand.is_nested else counts:
        terms += [_term(summand, k) for k in range(low + len(terms), low + count)]
        total, last = sum(terms, arb(0)), low + count - 1
        has_settled = abs(terms[-1]) <= _NEGLIGIBLE * sum(map(abs, terms), arb(0))
        if (has_settled or summand.point.careful) and last > 1:
            remainder = _tail(summand, last).remainder()
            if remainder is not None and remainder.is_finite():
                enclosure = total + remainder
                if enclosure.rel_accuracy_bits() > 60 or enclosure.rad() < 1e-26:
                    return enclosure
        if count == _QUICK_COUNTS[0] and not has_settled:
            if _tail(summand, max(_FAR, last)).diverges() or _grows(summand, max(_FAR, last)):
                raise UndefinedError("the series diverges")
            is_slow = 10 * abs(terms[-1]) > 9 * abs(terms[-2])
            if is_slow and not summand.point.careful and (estimate := accelerated(terms)) is not None:
                return _doubted(summand, estimate)
    if enclosure is not None:
        return enclosure
    if has_settled:
        return _doubted(summand, total + arb(0, "1e-40"))
    raise UndecidedError("a series could not be summed")


def _term(summand: Integrand, index: int) -> Value:
    value = summand.function(acb(index)).real
    if value.is_finite():
        return value
    return ball(summand.point.bind(summand.variable, fmpq(index)).value(summand.body))  # it says what is wrong


def _tail(summand: Integrand, start: int) -> Tail:
    return Tail(summand, (Monomial(ONE, ONE),), Monomial(ONE), start)


def _grows(summand: Integrand, start: int) -> bool:
    """Whether the terms, whatever their signs, stay away from 0."""
    sizes = Integrand(summand.variable, _size(summand.body), summand.point)
    return Tail(sizes, (Monomial(ONE, ONE),), Monomial(ONE, -ONE), start).diverges()


def _size(term: Term) -> Term:
    """The absolute value of a term, taken factor by factor."""
    if term.op in ("mul", "div") and not has_matrix_argument(term):
        return make(term.op, *map(_size, term.args))
    if term.op == "pow" and term.args[1].type.is_whole:
        return make("pow", _size(term.args[0]), term.args[1])
    return make("abs", term)


def _doubted(summand: Integrand, estimate: Value) -> Value:
    summand.point.doubts.append("a series was only estimated")
    return estimate
