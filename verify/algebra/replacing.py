"""Replacing parts of a term."""

from __future__ import annotations

from collections.abc import Callable, Container

from verify.kernel.build import make
from verify.kernel.terms import ShapeError, Term

Rewrite = Callable[[Term], Term | None]


def applied(rewrite: Rewrite, term: Term) -> Term:
    """Outermost parts first. Names are captured on purpose: `f(g)` inside `diff(f(g), g)` is the same `f(g)`."""
    done: dict[Term, Term] = {}

    def visit(part: Term) -> Term:
        if part not in done:
            new = rewrite(part) if part.type.is_numeric else None
            done[part] = new or (make(part.op, *map(visit, part.args), data=part.data) if part.args else part)
        return done[part]

    try:
        return visit(term)
    except ShapeError:
        return term


def match(pattern: Term, names: Container[Term], term: Term) -> dict[Term, Term] | None:
    """What the names must stand for to make the pattern into the term."""
    found: dict[Term, Term] = {}

    def fits(wanted: Term, part: Term) -> bool:
        if wanted in names:
            is_alike = part.type.is_numeric and part.type.shape == wanted.type.shape
            return is_alike and found.setdefault(wanted, part) is part
        if not wanted.args or (wanted.op, wanted.data, len(wanted.args)) != (part.op, part.data, len(part.args)):
            return wanted is part
        return all(fits(a, b) for a, b in zip(wanted.args, part.args, strict=True))

    return found if fits(pattern, term) else None
