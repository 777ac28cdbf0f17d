"""Derivatives. Each binds its variable and is taken at a point, which is usually that same variable."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verify.kernel.build import Operator, declare
from verify.kernel.derivatives import expand_derivative
from verify.kernel.operators.common import column, expected, numeric, same_shape
from verify.kernel.terms import ShapeError, Term, Type
from verify.kernel.values import Truth, UndecidedError, UndefinedError, Value, equal

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point


def _check_variable(variable: Term, point: Term) -> None:
    if variable.type.kind != "real":
        raise ShapeError(f"`{variable.data}` cannot vary smoothly", "differentiate by a real number, vector or matrix")
    same_shape(variable, point)


def _diff_type(variable: Term, body: Term, point: Term) -> Type:
    _check_variable(variable, point)
    if not variable.type.is_scalar:
        raise expected("a number", variable, "to differentiate by a vector or a matrix, use `grad`")
    return numeric(body)


def _grad_type(variable: Term, body: Term, point: Term) -> Type:
    _check_variable(variable, point)
    if not body.type.is_scalar:
        raise expected("a number", body, "`grad` and `hessian` are of an expression whose value is a number")
    return variable.type


def _hessian_type(variable: Term, body: Term, point: Term) -> Type:
    _grad_type(variable, body, point)
    return Type("real", column(variable), column(variable))


def _derivative(term: Term, point: Point) -> Value:
    variable, body, place = term.args
    point.bind(variable, point.value(place)).value(body)  # no derivative where there is no value
    try:
        return point.value(expand_derivative(term))
    except UndefinedError:
        return _from_both_sides(term, point)


def _from_both_sides(term: Term, point: Point) -> Value:
    """The chain rule failed, which does not yet show that the whole has no derivative: x abs(x) has one at 0."""
    if term.op != "hessian":
        try:
            up = point.value(expand_derivative(term, one_sided=True))
            down = point.value(expand_derivative(term, one_sided=True, backwards=True))
        except UndefinedError:
            pass
        else:
            agree = equal(up, -down)
            if agree is Truth.FALSE:
                raise UndefinedError("the slopes from the left and the right differ")
            if agree is Truth.TRUE:
                return up
    raise UndecidedError("a derivative is taken where the chain rule does not apply")


declare(
    Operator("diff", 3, _diff_type, form=_derivative, usage="diff(E, x)", meaning="the derivative by a number"),
    Operator(
        "grad",
        3,
        _grad_type,
        form=_derivative,
        usage="grad(E, x)",
        meaning="the partial derivatives, in the shape of the vector or matrix x",
    ),
    Operator(
        "hessian",
        3,
        _hessian_type,
        form=_derivative,
        usage="hessian(E, x)",
        meaning="the matrix of second derivatives by a vector",
    ),
)
