"""What is asked of SymPy about expressions: whether one is 0, and the closed form of a sum or an integral."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import sympy
from sympy.functions.elementary.hyperbolic import HyperbolicFunction
from sympy.functions.elementary.trigonometric import TrigonometricFunction


def is_zero(expression: Any) -> bool:
    """Only rewritings that keep the value wherever the expression is defined are used: none is forced."""
    if expression.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo):
        return False
    return any(form == 0 or sympy.expand(sympy.numer(sympy.together(form))) == 0 for form in _forms(expression))


def _forms(expression: Any) -> Iterator[Any]:
    yield (expression := sympy.expand(expression, func=True))
    if expression.has(TrigonometricFunction, HyperbolicFunction):
        yield sympy.expand(expression.rewrite(TrigonometricFunction, sympy.exp).rewrite(HyperbolicFunction, sympy.exp))
    if expression.has(sympy.gamma, sympy.factorial):
        yield sympy.gammasimp(expression)
    yield sympy.expand(sympy.powsimp(expression, deep=True))
    if expression.has(sympy.log):
        yield sympy.expand_log(expression, factor=True)


def _settled(result: Any) -> Any | None:
    unsettled = (sympy.Integral, sympy.Sum, sympy.Product, sympy.Piecewise, sympy.nan, sympy.zoo, sympy.oo, -sympy.oo)
    return None if result.has(*unsettled) else result


@cache
def build_tables() -> None:
    """SymPy builds its table of integrals at first use, which must be neither counted nor interrupted."""
    x = sympy.Symbol("x", positive=True)
    sympy.integrate(sympy.exp(-x), (x, 0, sympy.oo), meijerg=True)


def _integral(x: Any, body: Any, low: Any, high: Any) -> Any | None:
    """Where the integral converges: the conditions for that are left to the kernel, at each sample."""
    body = sympy.powsimp(sympy.factor(body))
    return _settled(sympy.integrate(body, (x, low, high), conds="none"))


def _sum(k: Any, body: Any, low: Any, high: Any = sympy.oo) -> Any | None:
    result = sympy.summation(sympy.powsimp(body), (k, low, high))
    # Of several cases the kernel's samples will tell whether the general one is right.
    return _settled(result.replace(sympy.Piecewise, _general_case))


def _general_case(*cases: Any) -> Any:
    usual = [value for value, when in cases if not isinstance(when, sympy.Eq) and not value.has(sympy.Sum)]
    return usual[0] if usual else sympy.nan


CLOSED_FORMS: dict[str, Callable[..., Any | None]] = {
    "integral": _integral,
    "sum": _sum,
    "series": _sum,
    "prod": lambda k, body, low, high: _settled(sympy.product(body, (k, low, high))),
}
