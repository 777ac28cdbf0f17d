"""Events taken apart, and solved for their random letter: `2 X + 1 > t` is `X > (t - 1) / 2`."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from enum import Enum
from typing import NamedTuple

from verify.audit.formulas import is_kind, letter_of, occurrences
from verify.kernel.build import make, var
from verify.kernel.forms import ONE, add, div, mul, sub
from verify.kernel.terms import Term

Properties = Callable[[str], Collection[str]]

_INVERSES = {"exp": "log", "log": "exp"}
_KEEPING_SIGN = ("var", "num", "add", "mul", "div", "pow", "sqrt", "exp", "abs", "entry", "Var")


class Liberty(Enum):
    """What is usually meant, though seldom said."""

    POSITIVE = "a letter that multiplies the random one is positive"
    WHOLE = "a discrete variable takes whole values"
    EXHAUSTIVE = "the members of a family are all the cases, and no two overlap"


class End(NamedTuple):
    place: Term
    is_included: bool


class Interval(NamedTuple):
    """`letter` lies between the ends, or, with `is_outside`, not between them. A missing end is infinite."""

    letter: Term
    low: End | None
    high: End | None
    is_outside: bool = False


def simpler_events(event: Term) -> list[tuple[int, tuple[Term, ...]]] | None:
    """A union, an intersection or a complement, as signs and the events that must happen together."""
    operation = event.data.name if is_kind(event, "function") else event.op
    if event.type.is_numeric and not event.type.is_scalar:
        return None
    if event.op == "var":
        barred = re.fullmatch(r"\\bar\{([A-H])\}", event.data)
        if barred is None:
            return [(1, ())] if event.data == r"\Omega" else [] if event.data == r"\emptyset" else None
        return [(1, ()), (-1, (var(barred[1], event.type),))]
    is_raised_c = operation == "pow" and event.args[1].data in ("c", "C", r"\mathrm{c}", r"\mathrm{C}")
    if operation == "not" or (is_raised_c and letter_of(event)[:1].isupper()):
        return [(1, ()), (-1, event.args[:1])]
    if operation in ("and", r"\cap", "∩", "holds"):
        return [(1, event.args)]
    if operation in ("or", r"\cup", "∪"):
        return [(1, event.args[:1]), (1, event.args[1:]), (-1, event.args)]
    return [(1, event.args[:1]), (-1, event.args)] if operation in (r"\setminus", r"\backslash") else None


def is_a_set_operation(term: Term) -> bool:
    return is_kind(term, "function") and term.data.name in (r"\cap", "∩", r"\cup", "∪", r"\setminus", r"\backslash")


def solved(event: Term, properties: Properties) -> Interval | None:
    if event.type.kind != "bool":
        return None
    if event.op == "not":
        inner = solved(event.args[0], properties)
        return inner and inner._replace(is_outside=not inner.is_outside)
    if event.op == "and":
        return _between(*(solved(part, properties) for part in event.args))
    letter = _random_letter(event, properties)
    if letter is None:
        return None
    if is_kind(event, "function") and event.data.name == "in":
        return _in_interval(letter, *event.args)
    if event.op not in ("eq", "ne", "le", "lt") or occurrences(event, letter) != 1:
        return None
    side, bound = event.args if occurrences(event.args[0], letter) else event.args[::-1]
    end = End(bound, event.op != "lt")
    if event.op in ("eq", "ne"):
        return _undone(Interval(side, end, end, event.op == "ne"), letter, properties)
    is_below = side is event.args[0]
    return _undone(Interval(side, None, end) if is_below else Interval(side, end, None), letter, properties)


def inverted(event: Term, properties: Properties) -> Term:
    """`g(X) = y` between vectors, as `X = g^{-1}(y)`."""
    call = event.args[0] if event.op == "eq" else event
    if call is event or not is_kind(call, "function") or "invertible" not in properties(call.data.name):
        return event
    if len(call.args) != 1 or call.args[0].op != "var" or not call.args[0].data[0].isupper():
        return event
    head = call.data._replace(name=call.data.name + "^{-1}", type=call.args[0].type._replace(kind="real"))
    return make("eq", call.args[0], make("apply", event.args[1], data=head))


def unsigned_factors(event: Term, letter: Term, properties: Properties) -> list[Term]:
    """The letters by which solving the event divides, as if they were known to be positive."""
    products = (part for part in event.walk() if part.op in ("mul", "div") and letter in part.free)
    factors = (name for part in products for arg in part.args if letter not in arg.free for name in arg.free)
    return [name for name in factors if "positive" not in properties(name.data) and name.type.kind != "dim"]


def _random_letter(event: Term, properties: Properties) -> Term | None:
    """The one that the page calls random, or else the one capital."""
    letters = [letter for letter in event.free if letter.type.is_scalar and not letter.type.is_whole]
    random = [letter for letter in letters if letter.varies or "random" in properties(letter.data)]
    found = random or [letter for letter in letters if letter.data[0].isupper()]
    return found[0] if len(found) == 1 else None


def _between(first: Interval | None, second: Interval | None) -> Interval | None:
    if first is None or second is None or first.letter is not second.letter or first.is_outside or second.is_outside:
        return None
    if (first.low and second.low) or (first.high and second.high):
        return None
    return Interval(first.letter, first.low or second.low, first.high or second.high)


def _in_interval(letter: Term, element: Term, container: Term) -> Interval | None:
    if element is not letter or not is_kind(container, "function") or not container.data.name.startswith("interval"):
        return None
    low, high = (
        None if any(part.op == "inf" for part in place.walk()) else End(place, bracket in "[]")
        for place, bracket in zip(container.args, container.data.name[-2:], strict=True)
    )
    return Interval(letter, low, high)


def _undone(interval: Interval, letter: Term, properties: Properties) -> Interval | None:
    """Peels one operation after another off what the interval is about, until that is the letter."""
    while (term := interval.letter) is not letter:
        low, high, is_outside = interval[1:]
        if term.op == "abs" and (low is None) != (high is None):
            edge = high or (low and End(low.place, not low.is_included))
            assert edge is not None
            mirrored = End(make("neg", edge.place), edge.is_included)
            interval = Interval(term.args[0], mirrored, edge, is_outside != (high is None))
            continue
        position = next((k for k, arg in enumerate(term.args) if occurrences(arg, letter)), None)
        step = (
            None if position is None or not term.type.is_scalar else _inverse(term, position, properties, low == high)
        )
        if position is None or step is None:
            return None
        undo, is_rising = step
        low, high = (end and End(undo(end.place), end.is_included) for end in (low, high))
        ends = (low, high) if is_rising else (high, low)
        interval = Interval(term.args[position], *ends, is_outside)
    return interval


def _inverse(
    term: Term, position: int, properties: Properties, is_point: bool
) -> tuple[Callable[[Term], Term], bool] | None:
    """How to undo an operation, and whether it rises. A factor is positive unless it is written with a minus."""
    other = term.args[-1 - position]
    is_positive = all(part.op in _KEEPING_SIGN and (part.op != "num" or part.data > 0) for part in other.walk())
    match term.op, position:
        case "neg", _:
            return lambda value: make("neg", value), False
        case "exp" | "log", _:
            return lambda value: make(_INVERSES[term.op], value), True
        case "add", _:
            return lambda value: sub(value, other), True
        case "sub", 0:
            return lambda value: add(value, other), True
        case "sub", 1:
            return lambda value: sub(other, value), False
        case ("mul", _) | ("div", 0) if other.type.is_scalar and (is_positive or other.op == "num"):
            factor = other if term.op == "div" else div(ONE, other)
            return lambda value: mul(value, factor), is_positive
        case "apply", 0 if len(term.args) == 1 and term.data.kind == "function":
            return _inverse_function(term, properties, is_point)
    return None


def _inverse_function(term: Term, properties: Properties, is_point: bool) -> tuple[Callable[[Term], Term], bool] | None:
    name = term.data.name.removesuffix("^{-1}")
    known = properties(name)
    if not (
        name.startswith("F_") or "increasing" in known or "decreasing" in known or (is_point and "invertible" in known)
    ):
        return None
    head = term.data._replace(name=name + "^{-1}" * (name == term.data.name))
    return lambda value: make("apply", value, data=head), "decreasing" not in known
