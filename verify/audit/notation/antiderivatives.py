"""An equation between indefinite integrals holds up to a constant: that is, between the derivatives of its sides."""

from __future__ import annotations

from verify.audit.notation.model import Reading
from verify.kernel.build import make
from verify.kernel.operators.opaque import Over
from verify.kernel.terms import Term

_NO_LIMITS = Over("integral")


def differentiated(reading: Reading) -> Reading | None:
    """Where an integral has no limits and its variable also stands outside it, both sides' derivatives."""
    sides = reading.left, reading.right
    variables = {
        part.args[0]: None for side in sides for part in side.walk() if part.op == "over" and part.data == _NO_LIMITS
    }
    if len(variables) != 1 or not all(side.type.is_scalar for side in sides):
        return None
    (variable,) = variables
    if not variable.type.is_scalar or not any(variable in side.free for side in sides):
        return None
    left, right = (_slope(side, variable) for side in sides)
    if left is None or right is None:
        return None
    note = f"the integrals are indefinite, so both sides are differentiated by `{variable.data}`"
    return reading._replace(left=left, right=right, notes=(*reading.notes, note))


def _has_integral(term: Term) -> bool:
    return any(part.op == "over" and part.data == _NO_LIMITS for part in term.walk())


def _slope(term: Term, variable: Term) -> Term | None:
    """None where the derivative would still hold an integral."""
    if not _has_integral(term):
        return make("diff", variable, term, variable)
    if term.op == "over":
        return term.args[1] if term.data == _NO_LIMITS and not _has_integral(term.args[1]) else None
    if term.op in ("add", "sub", "neg"):
        parts = [_slope(part, variable) for part in term.args]
    elif term.op in ("mul", "div"):
        fixed = [variable not in part.free and not _has_integral(part) for part in term.args]
        if not (fixed[1] or (fixed[0] and term.op == "mul")):
            return None
        parts = [part if is_fixed else _slope(part, variable) for part, is_fixed in zip(term.args, fixed, strict=True)]
    else:
        return None
    return None if None in parts else make(term.op, *filter(None, parts))
