"""Functions of real numbers. An irrational value is a ball that encloses it."""

from __future__ import annotations

from collections.abc import Callable
from math import prod

from flint import acb, arb, fmpq, fmpz

from verify.diagnostics import MAX_EXPONENT, LimitError
from verify.kernel.build import TRUE, Differentiate, Operator, declare, make, num
from verify.kernel.derivatives import product
from verify.kernel.operators.arithmetic import divide, power
from verify.kernel.operators.common import positive, scalars, whole_if_all_are
from verify.kernel.terms import ShapeError, Term, Type
from verify.kernel.values import ONE, ZERO, UndecidedError, UndefinedError, Value, ball, from_ball, sign, whole

Unary = Callable[[Term], Term]


def _by_chain_rule(slope: Unary) -> Callable[[Term, Differentiate], Term]:
    return lambda term, d: product("mul", slope(term.args[0]), d(term.args[0]))


def _function(
    name: str, meaning: str, value: Callable[[Value], Value], slope: Unary, condition: Unary | None = None
) -> Operator:
    differential = _by_chain_rule(slope)
    return Operator(
        name, 1, scalars, value, condition=condition, differential=differential, usage=f"{name}(x)", meaning=meaning
    )


def _enclosed(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    return lambda value: from_ball(function(ball(value)))


def _log(value: Value) -> Value:
    if sign(value) <= 0:
        raise UndefinedError("the logarithm's argument is not positive")
    return from_ball(ball(value).log())


def square_root(value: Value) -> Value:
    if sign(value) < 0:
        raise UndefinedError("the root's argument is negative")
    return power(value, fmpq(1, 2))


def _on_unit_interval(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    def value_at(value: Value) -> Value:
        if sign(ONE - value * value) < 0:
            raise UndefinedError("the argument lies outside -1..1")
        return from_ball(function(ball(value)))

    return value_at


def _refuse_pole(value: Value) -> None:
    if sign(value) <= 0 and whole(value) is not None:
        raise UndefinedError("the gamma function has a pole there")


def _gamma(value: Value) -> Value:
    _refuse_pole(value)
    if type(value) is not fmpq or value.q != 1:
        return from_ball(ball(value).gamma())
    if value > MAX_EXPONENT:
        raise LimitError(f"a factorial of more than {MAX_EXPONENT:,} is asked for")
    return fmpq(fmpz.fac_ui(int(value) - 1))


def _polygamma(order: Value, value: Value) -> Value:
    _refuse_pole(value)
    return from_ball(acb(ball(value)).polygamma(acb(ball(order))).real)


def _polygamma_type(order: Term, x: Term) -> Type:
    if not (order.op == "num" and order.type.is_whole and order.data > 0):
        raise ShapeError("the order of `polygamma` must be a positive whole number")
    return scalars(x)


def _beta(a: Value, b: Value) -> Value:
    top = _gamma(a) * _gamma(b)
    return divide(top, _gamma(a + b))


def _binomial(top: Value, bottom: Value) -> Value:
    count = whole(bottom)
    if count is None:
        try:
            return divide(_gamma(top + 1), _gamma(bottom + 1) * _gamma(top - bottom + 1))
        except UndefinedError:
            raise UndecidedError("conventions differ on this binomial coefficient") from None
    if count < 0:
        if sign(top) < 0:
            raise UndecidedError("conventions differ on a binomial coefficient of two negative numbers")
        return ZERO
    if type(top) is fmpq and top.q == 1 and 0 <= top <= MAX_EXPONENT:
        return fmpq(fmpz.bin_uiui(int(top), count)) if count <= top else ZERO
    if count > MAX_EXPONENT // 100:
        raise LimitError("a binomial coefficient is too large to compute")
    return prod(((top - k) / (k + 1) for k in range(count)), start=ONE)


def _binomial_condition(top: Term, bottom: Term) -> Term:
    is_whole = TRUE if bottom.type.is_whole else make("integer", bottom)
    either = make("or", make("le", num(0), top), make("le", num(0), bottom))
    return either if is_whole is TRUE else make("and", is_whole, either)


def _not_a_pole(x: Term) -> Term:
    return make("or", positive(x), make("not", make("integer", x)))


def _reciprocal(x: Term) -> Term:
    return make("div", num(1), x)


def _squared(x: Term) -> Term:
    return make("pow", x, num(2))


def _next(x: Term) -> Term:
    return make("add", x, num(1))


def _arcsin_slope(x: Term) -> Term:
    return _reciprocal(make("sqrt", make("sub", num(1), _squared(x))))


def _within_one(x: Term) -> Term:
    return make("le", _squared(x), num(1))


def _erf_slope(x: Term) -> Term:
    return make("div", make("mul", num(2), make("exp", make("neg", _squared(x)))), make("sqrt", make("pi")))


def _gamma_slope(x: Term) -> Term:
    return make("mul", make("gamma", x), make("digamma", x))


def _d_beta(term: Term, d: Differentiate) -> Term:
    a, b = term.args
    return d(make("div", make("mul", make("gamma", a), make("gamma", b)), make("gamma", make("add", a, b))))


declare(
    _function("exp", "e to the power x", _enclosed(arb.exp), lambda x: make("exp", x)),
    _function("log", "the natural logarithm, for x > 0", _log, _reciprocal, positive),
    _function(
        "sqrt",
        "the square root, for x >= 0",
        square_root,
        lambda x: _reciprocal(make("mul", num(2), make("sqrt", x))),
        lambda x: make("le", num(0), x),
    ),
    Operator(
        "abs",
        1,
        whole_if_all_are,
        lambda value: abs(value if type(value) is fmpq else ball(value)),
        differential=_by_chain_rule(lambda x: make("div", x, make("abs", x))),
        usage="abs(x)",
        meaning="the absolute value",
    ),
    _function("sin", "the sine, in radians", _enclosed(arb.sin), lambda x: make("cos", x)),
    _function("cos", "the cosine", _enclosed(arb.cos), lambda x: make("neg", make("sin", x))),
    _function(
        "tan",
        "the tangent, where cos(x) != 0",
        _enclosed(arb.tan),
        lambda x: _reciprocal(_squared(make("cos", x))),
        lambda x: make("ne", make("cos", x), num(0)),
    ),
    _function("arcsin", "the inverse sine, on -1..1", _on_unit_interval(arb.asin), _arcsin_slope, _within_one),
    _function(
        "arccos",
        "the inverse cosine, on -1..1",
        _on_unit_interval(arb.acos),
        lambda x: make("neg", _arcsin_slope(x)),
        _within_one,
    ),
    _function("arctan", "the inverse tangent", _enclosed(arb.atan), lambda x: _reciprocal(_next(_squared(x)))),
    _function("sinh", "the hyperbolic sine", _enclosed(arb.sinh), lambda x: make("cosh", x)),
    _function("cosh", "the hyperbolic cosine", _enclosed(arb.cosh), lambda x: make("sinh", x)),
    _function("tanh", "the hyperbolic tangent", _enclosed(arb.tanh), lambda x: _reciprocal(_squared(make("cosh", x)))),
    _function("erf", "the error function", _enclosed(arb.erf), _erf_slope),
    _function("gamma", "the gamma function; its poles are 0, -1, -2, ...", _gamma, _gamma_slope, _not_a_pole),
    _function(
        "digamma",
        "the derivative of log(gamma(x))",
        lambda value: _polygamma(ZERO, value),
        lambda x: make("polygamma", num(1), x),
        _not_a_pole,
    ),
    Operator(
        "polygamma",  # only as a derivative of digamma
        2,
        _polygamma_type,
        _polygamma,
        condition=lambda _, x: _not_a_pole(x),
        differential=lambda t, d: product("mul", make("polygamma", num(t.args[0].data + 1), t.args[1]), d(t.args[1])),
    ),
    Operator(
        "beta",
        2,
        scalars,
        _beta,
        condition=lambda a, b: make("and", make("and", _not_a_pole(a), _not_a_pole(b)), _not_a_pole(make("add", a, b))),
        differential=_d_beta,
        usage="beta(a, b)",
        meaning="gamma(a) gamma(b) / gamma(a + b)",
    ),
    Operator(
        "factorial",
        1,
        whole_if_all_are,
        lambda value: _gamma(value + 1),
        condition=lambda x: make("le", num(0), x) if x.type.is_whole else _not_a_pole(_next(x)),
        differential=_by_chain_rule(lambda x: _gamma_slope(_next(x))),
        usage="factorial(n)",
        meaning="gamma(n + 1)",
    ),
    Operator(
        "binomial",
        2,
        whole_if_all_are,
        _binomial,
        condition=_binomial_condition,
        condition_is_exact=False,
        usage="binomial(n, k)",
        meaning="n (n - 1) ... (n - k + 1) / factorial(k), and 0 for k < 0 <= n",
    ),
)
