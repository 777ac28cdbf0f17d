"""Deciding a quantified formula exactly at a point. Nothing here samples."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from verify.kernel import elimination
from verify.kernel.elimination import ALWAYS, NEVER, Condition, all_of, any_of, constraint, negation
from verify.kernel.ranges import candidates
from verify.kernel.terms import Term
from verify.kernel.values import (
    Grid,
    Truth,
    UndecidedError,
    UndefinedError,
    Value,
    as_matrix,
    entries_of,
    multiply,
    squared_norm,
    truth,
)

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point

QUANTIFIERS = ("forall", "exists", "unique")
_MAX_ENTRIES = 200
_IRRATIONAL = "irrational values stand under a quantifier"


def decide(term: Term, point: Point) -> Truth:
    bound, body = term.args
    if bound not in body.free and term.op != "unique":
        return point.value(body)  # type: ignore[no-any-return]
    if any(type(e) is fmpq_mpoly for name in term.free if not name.varies for e in entries_of(point.value(name))):
        # Its own unknowns would be taken for those of the quantifier outside.
        raise UndecidedError("a quantifier stands inside a number that depends on a quantified name")
    if bound.type.is_whole:
        return _over_whole_numbers(term, point)
    return truth(_Translation(_entries_needed(term, point)).condition(term, point) == ALWAYS)


def compared_values(relation: Term, point: Point) -> tuple[Value, Value]:
    """The two sides of a comparison. Two norms are compared by their squares, which are exact."""
    left, right = relation.args
    if left.op == right.op == "norm":
        return squared_norm(point.value(left.args[0])), squared_norm(point.value(right.args[0]))
    first, second = point.operands(relation)
    return first, second


def _over_whole_numbers(term: Term, point: Point) -> Truth:
    bound, body = term.args
    numbers = candidates(term, point)
    truths: list[Truth] = [point.bind(bound, fmpq(n), len(numbers)).value(body) for n in numbers]
    if term.op == "forall":
        return min(truths, default=Truth.TRUE)
    best, second, *_ = [*sorted(truths, reverse=True), Truth.FALSE, Truth.FALSE]
    return best if term.op == "exists" else min(best, second.opposite)


def _entries_needed(term: Term, point: Point) -> int:
    """How many real variables are in scope at once, at most."""
    below = max((_entries_needed(arg, point) for arg in term.args if arg.type.kind == "bool"), default=0)
    if term.op not in QUANTIFIERS:
        return below
    type_ = term.args[0].type
    if type_.kind != "real":
        raise UndecidedError("a quantifier over whole numbers or random variables stands inside another")
    return below + point.size(type_.rows) * point.size(type_.cols) * (2 if term.op == "unique" else 1)


class _Translation:
    """Turns a formula into a condition on the entries of the quantified names, and removes those again."""

    def __init__(self, entries: int) -> None:
        if entries > _MAX_ENTRIES:
            raise UndecidedError("a quantified matrix is too large")
        self._ring = fmpq_mpoly_ctx.get(("v", entries), "lex")
        self._in_scope: list[Term] = []
        self._used = 0

    def condition(self, term: Term, point: Point) -> Condition:
        if term.op in QUANTIFIERS:
            return self._quantified(term, point)
        if not any(variable in term.free for variable in self._in_scope):
            value = point.value(term)
            if value not in (Truth.TRUE, Truth.FALSE):
                raise UndecidedError(_IRRATIONAL)
            return ALWAYS if value else NEVER
        if term.op in ("and", "implies"):
            return self._guarded(term, point)
        if term.op == "not":
            return negation(self.condition(term.args[0], point))
        if term.op == "surely":
            return all_of([self.condition(term.args[0], outcome) for _, outcome in point.each_outcome()])
        if term.op in ("or", "iff"):
            left, right = (self.condition(arg, point) for arg in term.args)
            if term.op == "or":
                return any_of([left, right])
            return any_of([all_of([left, right]), all_of([negation(left), negation(right)])])
        try:
            return self._atom(term, point)
        except TypeError:  # flint's answer to a ball times a polynomial
            raise UndecidedError(_IRRATIONAL) from None

    def _guarded(self, term: Term, point: Point) -> Condition:
        guard = self.condition(term.args[0], point)
        try:
            guarded = self.condition(term.args[1], point) if guard else NEVER
        except UndefinedError:
            if guard == ALWAYS:
                raise
            raise UndecidedError("a term is undefined behind a guard on a quantified name") from None
        return all_of([guard, guarded]) if term.op == "and" else any_of([negation(guard), guarded])

    def _atom(self, term: Term, point: Point) -> Condition:
        if term.op == "in":
            vector, space = (point.value(arg) for arg in term.args)
            return constraint("=", self._polynomials(multiply(space.equations(), as_matrix(vector))))
        if term.op not in ("eq", "ne", "le", "lt") or not term.args[0].type.is_numeric:
            raise UndecidedError(f"`{term.op}` is applied to a quantified name")
        left, right = compared_values(term, point)
        relations: dict[str, elimination.Relation] = {"eq": "=", "ne": "!=", "le": ">=", "lt": ">"}
        return constraint(relations[term.op], self._polynomials(right - left))

    def _polynomials(self, value: Value) -> list[Value]:
        return [e if type(e) is fmpq_mpoly else self._ring.constant(e) for e in entries_of(value)]

    def _quantified(self, term: Term, point: Point) -> Condition:
        bound, body = term.args
        rows, cols = point.size(bound.type.rows), point.size(bound.type.cols)
        places = range(self._used, self._used + rows * cols)
        generators = list(self._ring.gens())
        entries = generators[places.start : places.stop]
        self._in_scope.append(bound)
        self._used = places.stop
        inner = self.condition(
            body, point.bind(bound, entries[0] if bound.type.is_scalar else Grid(rows, cols, entries))
        )
        self._in_scope.pop()
        self._used = places.start
        if term.op == "forall":
            return negation(elimination.exists(places, negation(inner)))
        if term.op == "exists":
            return elimination.exists(places, inner)
        inner = elimination.sharpen(inner)
        both = range(places.start, places.stop + len(places))
        others = generators[places.stop : both.stop]
        generators[places.start : places.stop] = others
        differ = constraint("!=", [a - b for a, b in zip(entries, others, strict=True)])
        twice = elimination.exists(both, all_of([inner, elimination.replace(inner, generators), differ]))
        return NEVER if twice == ALWAYS else all_of([elimination.exists(places, inner), negation(twice)])
