"""Searches for one small change to a side after which its link holds."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from flint import arb, fmpq

from verify.algebra.edits.spelling import Edit, Kind, Spelling
from verify.audit.checked import Checked, Repair
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.context.rules import Rule
from verify.audit.evidence.slips import Slip, slips, with_number
from verify.audit.formulas import Key, is_kind, keys, letter_of, names, occurrences, operators
from verify.audit.notation.model import Reading, UnreadError
from verify.audit.trial.bench import NO_VALUE, Agreement, is_nothing
from verify.diagnostics import FormulaError
from verify.kernel.build import num
from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.forms import mul, sub
from verify.kernel.terms import BINDERS, ShapeError, Term
from verify.kernel.values import entries_of

LEFT, RIGHT = 0, 1
_SLIPS = 600  # tried on one side
_SLIPS_WITH_INTEGRALS = 60
_WORK = 10_000
_EDITS = 150
_LETTERS = 10
_BAR, _ARGUMENT = r"(?:\||\\vert\b|\\mid\b)", r"[^(),|]{1,30}?"
# Edits of notation that only documents have.
_ON_A_PAGE = {
    Kind.FACTOR: [(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{[^{}]*\}", r"\1")],
    Kind.SIGN: [(r"\+\s*", "")],
    Kind.ORDER: [
        (_BAR, ","),
        (r"(?<!\\),", "|"),
        (rf"(?<=\()({_ARGUMENT})(\s*{_BAR}\s*)({_ARGUMENT})(?=\))", r"\3\2\1"),
    ],
}


class Mend(NamedTuple):
    which: int  # LEFT or RIGHT
    slip: Slip
    route: Route
    goal: Goal


def with_side(goal: Goal, which: int, side: Term) -> Goal:
    return goal._replace(right=side) if which == RIGHT else goal._replace(left=side)


def mends(
    goal: Goal, which: int, route: Route, memory: Memory, kinds: Collection[Kind] = tuple(Kind)
) -> Iterator[Mend]:
    side, other = (goal.right, goal.left) if which == RIGHT else (goal.left, goal.right)
    # Sides with the same letters are the likeliest to hold a slip, and get more work.
    limit = memory.bench.work + _WORK * (3 if goal.left.free.keys() == goal.right.free.keys() else 1)
    settled = set(other.walk())
    letters = _candidates(side, other, route.apply(other))
    slow = route.mode.true_integrals and not operators(route.apply(side)).isdisjoint(("integral", "series"))
    missing, stray = _unmatched(route.apply(side), route.apply(other), route, memory) if not goal.varying else ((), ())

    needed = {v for v in route.apply(other).free if v in side.free and occurrences(route.apply(side), v) == 1}

    def could_mend(kind: Kind, old: Term, new: Term) -> bool:
        if kind not in kinds or (old in needed and old not in new.free):
            return False
        if not (missing or stray) or old.op in BINDERS or old.op == "apply":
            return True
        before, after = keys(route.apply(old)), keys(route.apply(new))
        return all(key in after for key in missing) and all(key in before and key not in after for key in stray)

    for slip in islice(slips(side, settled, letters, could_mend), _SLIPS_WITH_INTEGRALS if slow else _SLIPS):
        if memory.bench.work > limit:
            return
        tries = [slip]
        if slip.kind is Kind.NUMBER and slip.new.data > slip.old.data:
            tries += _solved_number(goal, which, slip, route, memory)
        for tried in tries:
            mended = with_side(goal, which, tried.mended)
            if mended.holds(route, memory.bench) and not _is_empty(mended, tried, other, route, memory):
                yield Mend(which, tried, route, mended)


def _unmatched(side: Term, other: Term, route: Route, memory: Memory) -> tuple[list[Key], list[Key]]:
    """What an edit must bring in, as the other side depends on it, and what it must take out, as nothing cancels it."""
    own, others = names(side), names(other)
    missing = []
    has_probabilities = any(key[0] == "probability" for key in others)
    for key, part in others.items():
        if (
            key not in own
            and part.type.is_numeric
            and not part.type.is_whole
            and key[0] != "probability"
            and not has_probabilities
        ):
            try:
                changed = Rule(part, mul(num(fmpq(7, 8)), part)).apply(other)
            except ShapeError:
                continue
            missing += [key] * (memory.bench.agreement(other, changed, route.mode) is Agreement.FAILS)
    cancels = not operators(side).isdisjoint((*DERIVATIVES, "Var", "Cov", "over", "integral"))
    once = [key for key, part in own.items() if key not in others and part.op == "var" and occurrences(side, part) == 1]
    return missing, [] if cancels else [key for key in once if not own[key].type.is_whole]


def _candidates(side: Term, *others: Term) -> list[Term]:
    """The letters that a slip may have displaced: first those that only the other side has."""
    own = set(side.walk())
    found = {
        part: None
        for term in (*others, side)
        for part in term.walk()
        if part.op in ("var", "entry") or is_kind(part, "family")
    }
    return sorted(found, key=lambda part: part in own)[: _LETTERS + 4]


def _solved_number(goal: Goal, which: int, slip: Slip, route: Route, memory: Memory) -> list[Slip]:
    """The coefficient that would close the gap at one sample, if it is a plain number."""
    try:
        gaps = [sub(*each.sides(route, memory.bench)) for each in (goal, with_side(goal, which, slip.mended))]
        sample = next(memory.bench.samples(gaps[0], gaps[1], route.mode))
        pairs = zip(entries_of(sample.left), entries_of(sample.right), strict=True)
        before, after = next((arb(a), arb(b)) for a, b in pairs if abs(arb(a - b)) > 0)
        root = float(slip.old.data + before / (before - after))
        plain = Fraction(root).limit_denominator(1 if slip.old.type.is_whole else 1000)
    except (*NO_VALUE, StopIteration, ValueError):
        return []
    if not 0 < plain < 10**9 or abs(plain - Fraction(root)) > 1e-9 or abs(abs(root - float(slip.old.data)) - 1) < 1e-9:
        return []
    return [with_number(slip, num(fmpq(plain.numerator, plain.denominator)))]


def _is_empty(goal: Goal, slip: Slip, other: Term, route: Route, memory: Memory) -> bool:
    """An edit that leaves 0 = 0 shows nothing, unless a side is 0 as written or the rows cancel term by term."""
    is_cancelling = (
        slip.kind is Kind.SIGN and len(names(other)) > 2 and names(slip.mended).keys() <= names(other).keys()
    )
    if is_cancelling or not (names(goal.left) and names(goal.right)):
        return False
    route = Route() if route.steps and goal.holds(Route(), memory.bench) else route
    sample = next(memory.bench.samples(*goal.sides(route, memory.bench), route.mode), None)
    return sample is None or (goal.left.type.is_numeric and is_nothing(sample.left))


def spelled(checked: Checked, mend: Mend, memory: Memory) -> Repair | None:
    """The same change, as an edit of the author's text."""
    slip = mend.slip
    is_added = slip.kind is Kind.FACTOR and slip.old in slip.new.args
    fresh = [arg for arg in slip.new.args if arg is not slip.old] if is_added else [slip.new]
    brought = [part for term in fresh for part in term.walk() if part.op in ("var", "num") or is_kind(part, "family")]
    brought = brought if is_added or slip.kind in (Kind.LETTER, Kind.NUMBER) else []
    letters = [letter_of(part).partition("#")[0].rstrip("_{") for part in brought if part.op != "num"]
    numbers = [_decimal(part.data) for part in brought if part.op == "num"]
    symbols = [symbol for symbol in _symbols(checked) if any(_spells(symbol, letter) for letter in letters)]
    symbols += [part.data for part in brought if part.op == "var"]
    side = (checked.link.left, checked.link.right)[mend.which]
    edits = _edits(side.text, [slip.kind], list(dict.fromkeys(symbols)), numbers)
    return _first_repair(checked, mend.which, mend.goal, mend.route, edits, memory)


def any_repair(
    checked: Checked, which: int, goal: Goal, route: Route, kinds: Sequence[Kind], memory: Memory
) -> Repair | None:
    """For a side that is known to be wrong, the edits that no change of its term stands for."""
    side = (checked.link.left, checked.link.right)[which]
    return _first_repair(checked, which, goal, route, _edits(side.text, kinds, _symbols(checked)[:_LETTERS]), memory)


def _first_repair(
    checked: Checked, which: int, goal: Goal, route: Route, edits: Iterable[Edit], memory: Memory
) -> Repair | None:
    link = checked.link
    side = (link.left, link.right)[which]
    reading = checked.reading or Reading(goal.left, goal.right)
    for edit in islice(edits, _EDITS):
        try:
            reread = memory.page.reread(link, reading, side, edit.applied_to(side.text))
        except UnreadError:
            continue
        mended = with_side(goal, which, reread.right if which == RIGHT else reread.left)
        if mended.left.type.shape == mended.right.type.shape and mended.holds(route, memory.bench):
            return Repair(side, edit.start, edit.end, edit.replacement, mended)
    return None


def _edits(text: str, kinds: Sequence[Kind], symbols: Sequence[str], numbers: Sequence[str] = ()) -> Iterator[Edit]:
    spelling = Spelling(text)
    for kind in kinds:
        yield from spelling.edits(kind, symbols, numbers)
        if kind is Kind.FACTOR:  # before a bracket, a letter alone may be read as a function
            yield from spelling.edits(kind, [rf"{symbol} \cdot" for symbol in symbols])
        for pattern, replacement in _ON_A_PAGE.get(kind, ()):
            yield from (Edit(kind, *match.span(), match.expand(replacement)) for match in re.finditer(pattern, text))


def _symbols(checked: Checked) -> list[str]:
    try:
        return list(
            dict.fromkeys(s for side in (checked.link.left, checked.link.right) for s in Spelling(side.text).symbols())
        )
    except FormulaError:
        return []


def _spells(written: str, name: str) -> bool:
    def bare(text: str) -> str:
        return "".join(character for character in text if character not in "{} ")

    return bare(written).startswith(bare(name))


def _decimal(value: fmpq) -> str:
    return (
        str(value)
        if value.q == 1
        else f"{float(value):.12g}"
        if 10**6 % value.q == 0
        else rf"\frac{{{value.p}}}{{{value.q}}}"
    )
