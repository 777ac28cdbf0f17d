"""Replacing parts of a term."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence

from verify.kernel.build import make
from verify.kernel.terms import ShapeError, Term

Rewrite = Callable[[Term], Term | None]


def rebuilt(term: Term, args: Sequence[Term]) -> Term:
    if all(new is old for new, old in zip(args, term.args, strict=True)):
        return term
    return make(term.op, *args, data=term.data)


def mapped(term: Term, change: Rewrite) -> Term:
    """The term with each outermost part replaced for which `change` gives a term. Bound names get no care."""
    done: dict[Term, Term] = {}

    def visit(node: Term) -> Term:
        if node not in done:
            done[node] = change(node) or rebuilt(node, [visit(arg) for arg in node.args])
        return done[node]

    return visit(term)


def applied(rewrite: Rewrite, term: Term) -> Term:
    """Outermost parts first. Names are captured on purpose: `f(g)` inside `diff(f(g), g)` is the same `f(g)`."""
    try:
        return mapped(term, lambda part: rewrite(part) if part.type.is_numeric else None)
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
