"""Solves an equation for one of its quantities, so that it can be used as a rule. Each answer is tried before use."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from flint import fmpq

from verify.audit.context.rules import Rule, rule_key
from verify.audit.formulas import is_index, is_square, keys, occurrences, replaced
from verify.audit.trial.bench import Bench
from verify.kernel.build import fresh, is_zero, make, num, size_term, var, zero_like
from verify.kernel.forms import ONE, add, div, mul, sub
from verify.kernel.terms import INT, MOMENTS, ShapeError, Term

_START = num(fmpq(37, 101))  # neither a pole nor, by luck, a root of an equation that is not linear
_INVERSES = {"exp": "log", "log": "exp", "tan": "arctan", "arctan": "tan"}
_INVERSES |= {op: op for op in ("neg", "transpose", "inv")}


def solve(left: Term, right: Term, unknown: Term, bench: Bench) -> Rule | None:
    for target in _as_written(unknown, left, right):
        for attempt in (_isolated, _centred, _mapping, _linear):
            try:
                for rule in attempt(left, right, unknown if attempt is _centred else target):
                    if bench.holds(rule.apply(left), rule.apply(right)) and not _is_trivial(rule, bench, left, right):
                        return rule
            except ShapeError:
                continue
    return None


def _is_trivial(rule: Rule, bench: Bench, *sides: Term) -> bool:
    """The zero vector solves `A v = 0` and `A v = c v`, and with it any step would seem to follow."""
    is_summed = any(all(index not in side.free for side in sides) for index in filter(is_index, rule.pattern.free))
    return (
        (is_summed or not rule.body.type.is_scalar)
        and not is_zero(rule.body)
        and bench.holds(rule.body, zero_like(rule.body))
    )


def _mapping(left: Term, right: Term, unknown: Term) -> Iterator[Rule]:
    """The nearest matrix A for which `A v` is what is stated."""
    if left.op == "mul" and left.args[0] is unknown and left.type.cols == 1 and not unknown.type.is_scalar:
        vector = left.args[1]
        row = div(make("transpose", vector), mul(make("transpose", vector), vector))
        yield Rule(unknown, add(unknown, mul(sub(right, left), row)))


def _as_written(unknown: Term, *sides: Term) -> list[Term]:
    """The `x_i` of an equation that holds for each `i`, or its `x_1` and `x_2`; otherwise the unknown itself."""
    entries = {part: None for side in sides for part in side.walk() if part.op == "entry" and part.args[0] is unknown}
    free = [entry for entry in entries if all(i.op == "num" or any(i in s.free for s in sides) for i in entry.args[1:])]
    is_whole = sum(occurrences(side, unknown) for side in sides) > sum(occurrences(s, e) for s in sides for e in free)
    return free if free and not is_whole else [unknown]


def _isolated(left: Term, right: Term, unknown: Term) -> Iterator[Rule]:
    """Undo one operation after another, where the unknown stands just once."""
    if occurrences(right, unknown):
        left, right = right, left
    if occurrences(left, unknown) != 1 or occurrences(right, unknown):
        return
    while left is not unknown and not (is_square(left) and left.args[0] is unknown and unknown.type.is_scalar):
        position = next(k for k, arg in enumerate(left.args) if occurrences(arg, unknown))
        undone = _undo(left, position, right)
        if undone is None:
            return
        left, right = left.args[position], undone
    yield Rule(left, right)


def _undo(term: Term, position: int, value: Term) -> Term | None:
    """What the argument at `position` must be for the term to have this value."""
    if term.op in _INVERSES:
        return make(_INVERSES[term.op], value)
    if term.op == "sqrt":
        return mul(value, value)
    if len(term.args) != 2:
        return None
    other, first = term.args[1 - position], position == 0
    match term.op:
        case "add":
            return sub(value, other)
        case "sub":
            return add(value, other) if first else sub(other, value)
        case "div":
            return mul(value, other) if first else div(other, value)
        case "mul" if other.type.is_scalar:
            return div(value, other)
        case "mul":
            return mul(value, make("inv", other)) if first else mul(make("inv", other), value)
        case "pow" if term.type.is_scalar:
            return make("pow", value, div(ONE, other)) if first else div(make("log", value), make("log", other))
    return None


def _centred(left: Term, right: Term, unknown: Term) -> Iterator[Rule]:
    """Shift or scale a random name so that it has the mean or the variance that is stated."""
    if left.op not in MOMENTS or rule_key(left.args[0]) != rule_key(unknown) or rule_key(unknown) in keys(right):
        return
    name = left.args[0]
    mean = make("E", name)
    if left.op == "E":
        yield Rule(name, add(sub(name, mean), right))
    elif left.op == "Var" and name.type.is_scalar:
        yield Rule(name, add(mean, mul(make("sqrt", div(right, left)), sub(name, mean))))


def _linear(left: Term, right: Term, unknown: Term) -> Iterator[Rule]:
    """The root of an equation that is linear in the unknown, from its values at 0 and at unit steps."""
    gap = sub(left, right)
    if unknown.type.is_whole or unknown.varies:
        return

    def at(value: Term) -> Term:
        return Rule(unknown, value).apply(gap) if unknown.op == "var" else replaced(gap, unknown, value)

    if unknown.type.is_scalar and gap.type.is_scalar:
        yield Rule(unknown, add(_START, div(at(_START), sub(at(_START), at(add(_START, ONE))))))
    elif unknown.type.cols == 1 and not any(map(is_index, gap.free)):
        yield from _linear_in_a_vector(gap, unknown, at)


def _linear_in_a_vector(gap: Term, unknown: Term, at: Callable[[Term], Term]) -> Iterator[Rule]:
    size, origin = size_term(unknown.type.rows), at(zero_like(unknown))
    if gap.type.is_scalar:  # one constraint, such as a total: keep the vector's direction, or else shift it
        yield Rule(unknown, mul(div(origin, sub(origin, gap)), unknown))
        shift = make("ones", size)
        yield Rule(unknown, add(unknown, mul(div(gap, sub(gap, at(add(unknown, shift)))), shift)))
    elif gap.type.shape == unknown.type.shape:
        index = fresh(var("k", INT), gap)
        column = sub(origin, at(make("unit", size, index)))
        slopes = make("transpose", make("tabulate", index, make("transpose", column), size))
        yield Rule(unknown, mul(make("inv", slopes), origin))
        yield Rule(unknown, sub(unknown, mul(make("pinv", slopes), sub(mul(slopes, unknown), origin))))
