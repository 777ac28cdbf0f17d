"""Links between numbers, where decimals may have been rounded."""

from __future__ import annotations

import re
from enum import Enum
from fractions import Fraction

from flint import arb, fmpq

from verify.algebra.replacing import mapped
from verify.audit.formulas import operators, replaced
from verify.audit.notation.model import Link
from verify.audit.trial.bench import NO_VALUE, Bench, Mode
from verify.kernel.build import make, num
from verify.kernel.forms import mul, sub
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Holds, judge
from verify.kernel.terms import Term
from verify.kernel.values import entries_of

_DECIMAL = re.compile(r"(?<![\d.])(\d{0,30}\.(\d{1,30})(?:[eE]([-+]?\d\d?))?)(?!\d)")
_GROUPING = re.compile(r"(?<=\d)(?:\{,\}|\\[,;: ])(?=\d{3}(?!\d))|(?<=\d{3})\\[,;: ](?=\d{1,2}(?![\d.]))")
_ROUGHLY = arb(1) / 8  # of its size, by which one side of `\approx` may miss the other
_WHOLE_PERCENTAGE, _HALF_A_POINT = re.compile(r"\s*\d+\W*%\s*"), arb(1) / 200
_FEW_UNITS = 4  # of the last digit shown
_TWO_DIGITS, _NEGLIGIBLE = arb(1) / 40, arb(10) ** -6


class Closeness(Enum):
    ROUNDED = "equal to the digits shown"
    NEAR = "within what the rounding of its decimals could explain"
    APART = "further apart than rounding could explain"


def is_arithmetic(*terms: Term) -> bool:
    if any(term.free or "apply" in operators(term) for term in terms):
        return False
    return all(part.data.kind == "lim" for term in terms for part in term.walk() if part.op == "over")


def is_certain(statement: Term) -> bool:
    """Whether the kernel's evaluation of a statement about numbers proves it."""
    return "over" not in operators(statement) and judge(Obligation(statement), Case({})) == Holds(exactly=True)


def decimals(link: Link) -> dict[Term, Term]:
    """Each decimal in the link, and one unit of its last digit."""
    found = {}
    for written, digits, exponent in _DECIMAL.findall(_GROUPING.sub("", f"{link.left.text} {link.right.text}")):
        value = Fraction(written)
        unit = num(fmpq(10) ** (int(exponent or 0) - len(digits)))
        for sign in (1, -1):  # a minus before a number is part of it
            found[num(fmpq(sign * value.numerator, value.denominator))] = unit
    return found


def closeness(link: Link, left: Term, right: Term, bench: Bench, mode: Mode) -> Closeness:
    """For sides that are not exactly equal."""
    units = decimals(link)
    gap = sub(left, right)

    def sizes(term: Term) -> list[arb]:
        sample = next(bench.samples(term, term, mode))
        return [abs(arb(entry)) for entry in entries_of(sample.left)]

    try:
        gaps = sizes(gap)
        for side in (right, left):
            shown = [unit.data for value, unit in units.items() if value in side.walk()]
            if is_written_out(side) and (shown or link.relation.op == "~="):
                unit = min(shown, default=fmpq(1))
                limit = unit if link.relation.note == "truncated" else unit / 2
                if not any(size > limit for size in gaps) and (shown or min(sizes(side)) > 0):
                    return Closeness.ROUNDED
        slack = [arb(0)] * len(gaps)
        for value, unit in units.items():
            moved = sizes(sub(replaced(gap, value, make("add", value, unit)), gap))
            is_result = is_written_out(right) and value in right.walk()
            # A result may have been cut off rather than rounded. An input as short as 0.5 is taken to be exact.
            share = (
                fmpq(99, 100)
                if is_result or abs(value.data) >= 100 * unit.data
                else fmpq(int(abs(value.data) >= 10 * unit.data), 2)
            )
            slack = [total + size * share for total, size in zip(slack, moved, strict=True)]
        if link.relation.op == "~=" and _is_precise(units, left, right):
            slack = [total + _FEW_UNITS * units[right].data for total in slack]
        elif link.relation.op == "~=":
            slack = [total + _ROUGHLY * (size or 1) for total, size in zip(slack, sizes(right), strict=True)]
    except (*NO_VALUE, StopIteration):
        return Closeness.NEAR
    return Closeness.APART if any(size > limit for size, limit in zip(gaps, slack, strict=True)) else Closeness.NEAR


def _is_precise(units: dict[Term, Term], left: Term, right: Term) -> bool:
    """Whoever gives a plain fraction to three digits means those digits."""
    is_a_fraction = (
        left.op == "div" and all(arg.op == "num" for arg in left.args) and units.keys().isdisjoint(left.args)
    )
    return is_a_fraction and right in units and abs(right.data) >= 100 * units[right].data


def in_other_units(term: Term) -> list[Term]:
    """With logarithms to base 2 or 10, or with angles in degrees."""
    degree = make("div", make("pi"), num(180))

    def converted(base: int, part: Term) -> Term | None:
        if part.op == "log" and base:
            return make("div", make("log", mapped(part.args[0], lambda p: converted(base, p))), make("log", num(base)))
        if part.op in ("sin", "cos", "tan") and not base:
            return make(part.op, mul(degree, part.args[0]))
        return make("div", part, degree) if part.op.startswith("arc") and not base else None

    return [mapped(term, lambda part, base=base: converted(base, part)) for base in (2, 10, 0)]  # type: ignore[misc]


def has_percentages(link: Link) -> bool:
    return "%" in link.left.text + link.right.text


def is_roughly_equal(link: Link, left: Term, right: Term, bench: Bench, mode: Mode) -> bool:
    """Whether a number may be rounded though it shows no decimals, as in `1000/3 = 333` or `pi = 22/7`."""
    sample = next(bench.samples(left, right, mode), None)
    if sample is None or not left.type.is_scalar:
        return False
    value, written = sample.left, sample.right
    gap = abs(arb(value - written))
    if _WHOLE_PERCENTAGE.fullmatch(link.right.text) and gap < _HALF_A_POINT:
        return True
    if decimals(link) and right.op != "num":
        return False
    if right.op == "num" and written == 0:
        return bool(gap < _NEGLIGIBLE)
    is_a_quotient = not decimals(link) and left.op == "div" and right.op == "num" and isinstance(value, fmpq)
    if is_a_quotient and written.q == 1 != value.q and value > 1 and gap < 1:  # a count, rounded up or down
        return True
    if decimals(link) or not gap < _TWO_DIGITS * abs(arb(value)):
        return False
    if has_percentages(link) or isinstance(value, arb) != isinstance(written, arb):
        return True
    return bool(right.op == "num" and written.q == 1 and value.q != 1 and gap < 1)


def is_written_out(side: Term) -> bool:
    return operators(side) <= {"num", "neg", "block", "transpose"}
