"""Finding values for a pattern's variables, sizes included, that make it a given term."""

from __future__ import annotations

from collections.abc import Container

from verify.kernel.build import size_term, substitute
from verify.kernel.terms import BINDERS, ShapeError, Term, Type


def match_type(pattern: Type, given: Type, found: dict[Term, Term], unknowns: Container[Term] | None = None) -> bool:
    """Every `dim` of the pattern is an unknown, unless some are named."""
    if not given.is_numeric or (pattern.is_whole and not given.is_whole):
        return False
    for wanted, size in zip(map(size_term, pattern.shape), map(size_term, given.shape), strict=True):
        if wanted.op == "var" and (unknowns is None or wanted in unknowns):
            if found.setdefault(wanted, size) is not size:
                return False
        elif not wanted.args and wanted is not size:
            return False
    return True


def match(pattern: Term, term: Term, unknowns: Container[Term], found: dict[Term, Term]) -> bool:
    """Extend `found`. After a failure it is of no use."""
    if pattern in unknowns:
        return match_type(pattern.type, term.type, found, unknowns) and found.setdefault(pattern, term) is term
    if pattern.op == "transpose" and term.op != "transpose" and term.type.is_scalar:
        return match(pattern.args[0], term, unknowns, found)
    if pattern.op != term.op or pattern.data != term.data or len(pattern.args) != len(term.args):
        return False
    if pattern.op not in BINDERS:
        return all(match(a, b, unknowns, found) for a, b in zip(pattern.args, term.args, strict=True))
    ours, theirs = pattern.args[0], term.args[0]
    try:
        body = substitute(pattern.args[1], {ours: theirs}) if ours.type == theirs.type else pattern.args[1]
    except ShapeError:
        return False
    before = set(found)
    pairs = zip((body, *pattern.args[2:]), term.args[1:], strict=True)
    if not all(match(a, b, unknowns, found) for a, b in pairs):
        return False
    return theirs in term.free or all(theirs not in found[v].free for v in found if v not in before)
