"""When a term has a value, as a formula. It is read from the term as written, before anything can cancel."""

from __future__ import annotations

from functools import lru_cache

from verify.kernel.build import FALSE, OPERATORS, TRUE, conjunction, conjuncts, make, num, substitute, would_be_averaged
from verify.kernel.derivatives import DERIVATIVES, expand_derivative
from verify.kernel.terms import AVERAGES, BINDERS, Term
from verify.kernel.values import UndecidedError


def defined(term: Term) -> Term:
    """A formula that is enough for `term` to be defined. Show this before calling a claim true.

    Its conjuncts come innermost first, so each is defined where those before it hold.
    """
    return _conditions(term, True)


def known_if_defined(term: Term) -> Term:
    """A formula that holds wherever `term` is defined. Assume only this: `defined` may ask for more than is needed."""
    return _conditions(term, False)


@lru_cache(maxsize=65536)
def _conditions(term: Term, enough: bool) -> Term:
    def inner(node: Term) -> Term:
        return _conditions(node, enough)

    operator = OPERATORS[term.op]
    if term.op in ("and", "implies"):
        guard, guarded = term.args
        parts = [inner(guard), *(make("implies", guard, part) for part in conjuncts(inner(guarded)))]
    elif term.op == "cases":
        parts = []
        for condition, value in reversed(list(zip(term.args[::2], term.args[1::2], strict=True))):
            later = [make("implies", make("not", condition), part) for part in parts]
            here = [make("implies", condition, part) for part in conjuncts(inner(value))]
            parts = [*conjuncts(inner(condition)), *here, *later]
    elif term.op in DERIVATIVES:
        variable, body, point = term.args
        there = TRUE if would_be_averaged(point, variable, body) else substitute(inner(body), {variable: point})
        parts = [inner(point), there, _smooth(term) if enough else TRUE]
    elif term.op in BINDERS:
        parts = [*map(inner, term.args[2:]), *_throughout(term, conjuncts(inner(term.args[1])), enough)]
    else:
        parts = [inner(arg) for arg in term.args]
    if operator.condition is not None and (enough or operator.condition_is_exact):
        parts.append(operator.condition(*term.args))
    flat = [conjunct for part in parts for conjunct in conjuncts(part)]
    if term.op in AVERAGES:
        flat = [make("surely", conjunct) if conjunct.varies else conjunct for conjunct in flat]
    return conjunction(flat)


def _smooth(derivative: Term) -> Term:
    try:
        return defined(expand_derivative(derivative))
    except UndecidedError:
        return FALSE


def _throughout(binder: Term, conditions: list[Term], enough: bool) -> list[Term]:
    """The body's conditions, for each value that the bound variable takes."""
    bound, _, *outer = binder.args
    if bound in (v for term in outer for v in term.free):
        return [FALSE] if enough and conditions else []  # `sum(E, i = 1..i)`: the range would be captured
    match binder.op:
        case "sum" | "prod":
            within = make("and", make("le", outer[0], bound), make("le", bound, outer[1]))
        case "tabulate":
            within = make("and", make("le", num(1), bound), make("le", bound, outer[0]))
        case "series":
            within = make("le", outer[0], bound)
        case "forall" | "exists" | "unique":
            # Whether a witness search may pass over undefined values is left open, so nothing is assumed of it.
            return [
                make("forall", bound, condition) if bound in condition.free else condition
                for condition in conditions
                if enough or binder.op == "forall" or bound not in condition.free
            ]
        case _:
            return []  # an integral may pass over a pole, so its own condition covers the integrand
    return [make("forall", bound, make("implies", within, condition)) for condition in conditions]
