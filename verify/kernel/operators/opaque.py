"""What documents write beyond the claim language: definitions by cases, and notation with no fixed meaning.

`apply` and `over` have no value here, so nothing can be refuted through them. A reader of the page may give them one.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from verify.kernel.build import TRUE, Operator, declare, make
from verify.kernel.operators.common import numeric, same_shape, statements
from verify.kernel.terms import ShapeError, Term, Type
from verify.kernel.values import Truth, UndecidedError, UndefinedError, Value

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point

HeadKind = Literal["function", "family", "probability", "law", "density", "conditional"]


class Head(NamedTuple):
    """An uninterpreted function. The last `given` arguments stood after a bar, as in `p(y | m)`."""

    kind: HeadKind
    name: str
    type: Type
    given: int = 0


class Over(NamedTuple):
    """A binder with no range to evaluate: a limit, an extremum, or a sum or an integral over a named set."""

    kind: str
    domain: str = ""  # as written; empty where the page leaves it unsaid


def _applied_type(*_: Term, data: Head) -> Type:
    return data.type


def _over_type(variable: Term, body: Term, *_: Term, data: Over) -> Type:
    return numeric(variable if data.kind in ("argmax", "argmin") else body)


def _cases_type(*parts: Term) -> Type:
    if not parts or len(parts) % 2:
        raise ShapeError("each case needs a condition and a value")
    statements(*parts[::2])
    for value in parts[1::2]:
        same_shape(parts[1], value)
    return numeric(parts[1])


def _first_case_met(term: Term, point: Point) -> Value:
    for condition, value in zip(term.args[::2], term.args[1::2], strict=True):
        met = point.value(condition)
        if met is Truth.TRUE:
            return point.value(value)
        if met is not Truth.FALSE:
            raise UndecidedError("intervals cannot tell which case applies")
    raise UndefinedError("none of the cases applies")


def _some_case_is_met(*parts: Term) -> Term:
    met = parts[0]
    for condition in parts[2::2]:
        met = make("or", met, condition)
    return TRUE if TRUE in parts[::2] else met


declare(
    Operator("apply", None, _applied_type),
    Operator("over", None, _over_type),
    Operator("cases", None, _cases_type, form=_first_case_met, condition=_some_case_is_met, condition_is_exact=False),
)
