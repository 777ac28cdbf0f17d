"""Refusing a formula that asks for more work than the stated limits, before any engine starts on it."""

from __future__ import annotations

from contextlib import suppress

from verify.diagnostics import MAX_EXPONENT, MAX_MATRIX_SIDE, MAX_SUM_TERMS, FormulaError, LimitError
from verify.kernel.evaluate import Point
from verify.kernel.terms import Term
from verify.kernel.values import UndecidedError, UndefinedError
from verify.syntax.tree import Node

_GROWING = ("pow", "factorial", "gamma", "binomial")


def check_limits(term: Term, place: Node) -> None:
    try:
        _check(term)
    except LimitError as error:
        raise FormulaError(str(error), place.start, place.end) from None


def _is_arithmetic(term: Term) -> bool:
    """Anything slower is left to the engines, which can be stopped."""
    return not term.free and all(part.type.is_scalar and part.op not in ("integral", "series") for part in term.walk())


def _check(term: Term) -> None:
    point = Point({})
    terms_within: dict[Term, int] = {}

    def fixed(number: Term) -> int | None:
        with suppress(UndecidedError, UndefinedError):
            return int(point.value(number)) if number.type.is_whole and _is_arithmetic(number) else None
        return None

    def count_terms(part: Term) -> int:
        """Children first, so that nothing is evaluated before its parts are known to be within the limits."""
        if part in terms_within:
            return terms_within[part]
        count = max(map(count_terms, part.args), default=1)
        if any(isinstance(size, int) and size > MAX_MATRIX_SIDE for size in part.type.shape):
            raise LimitError(f"a matrix has more than {MAX_MATRIX_SIDE} rows or columns")
        if part.op in ("sum", "prod") and (high := fixed(part.args[3])) is not None:
            count *= max(1, high - (fixed(part.args[2]) or 0) + 1)
            if count > MAX_SUM_TERMS:
                raise LimitError(f"a sum or a product has more than {MAX_SUM_TERMS:,} terms")
        if part.op == "pow" and abs(fixed(part.args[1]) or 0) > MAX_EXPONENT:
            raise LimitError(f"an exponent is above {MAX_EXPONENT:,}")
        if part.op in _GROWING and count == 1 and _is_arithmetic(part):
            with suppress(UndecidedError, UndefinedError):
                point.value(part)
        terms_within[part] = count
        return count

    count_terms(term)
