"""Properties that a page states in words alone. A link that holds with one of them is no slip."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from verify.algebra.replacing import mapped
from verify.audit.checked import Checked
from verify.audit.context.circumstances import Circumstance
from verify.audit.context.facts import Fact, Step
from verify.audit.context.goals import Goal
from verify.audit.context.routes import Route
from verify.audit.context.rules import Rule
from verify.audit.formulas import is_kind, is_square, operators
from verify.audit.trial.bench import Bench
from verify.kernel.build import make, num, size_term, substitute
from verify.kernel.forms import ONE, add, div, mul, sub
from verify.kernel.terms import Term

_ANY_CONSTANT = ("C", "c", "K")


def property_that_explains(checked: Checked, goal: Goal, route: Route, bench: Bench) -> str | None:
    letters = list({**route.apply(goal.left).free, **route.apply(goal.right).free})
    squares = [letter for letter in letters if letter.type.rows == letter.type.cols != 1]

    def holds_with(change: Callable[[Term], Term], *chosen: Term) -> bool:
        steps = (Step(Fact(each, change(each), "premise", ""), Rule(each, change(each))) for each in chosen)
        return goal.holds(Route((*route.steps, *steps), route.mode, route.equations), bench)

    if squares and holds_with(_symmetric, *squares):
        return "it holds if its matrices are symmetric"
    for said, (change, adjective) in _MATRICES.items():
        if squares and said in checked.place.said:
            groups = dict.fromkeys([tuple(squares), *((letter,) for letter in squares)])
            if any(holds_with(change, *group) for group in groups):
                return f"it holds for {adjective} matrices"
    if _drops_a_condition(goal, route, bench):
        return "it holds if a condition behind a bar does not matter"
    twins = _with_subscripts_swapped(letters)
    if twins and holds_with(twins.__getitem__, *twins):
        return "it holds if the order of two subscripts does not matter"
    parts = [part for side in goal[:2] for part in side.walk()]
    for letter in (letter for letter in letters if letter.type.is_scalar and not letter.type.is_whole):
        around = [part for part in parts if letter in part.free]
        for values, applies, what in (
            ((ONE, num(-1)), Circumstance.PLUS_OR_MINUS_ONE in checked.place.said, "1 or -1"),
            ((num(2), num(3)), any(map(_is_periodic, around)), "a whole number"),
            ((make("neg", letter),), _may_be_negative(letter, around, bench), "negative"),
        ):
            if applies and all(holds_with({letter: value}.__getitem__, letter) for value in values):
                return f"it holds if `{letter.data}` is {what}"
    return None


def _drops_a_condition(goal: Goal, route: Route, bench: Bench) -> bool:
    """As a step that uses conditional independence does."""
    left, right = ({part: None for part in side.walk() if is_kind(part, "probability")} for side in goal[:2])
    shorter = {
        long: short
        for these, those in ((left, right), (right, left))
        for long in these
        for short in those
        if long not in those and short not in these and set(short.args) < set(long.args)
        if long.args[: -long.data.given or None] == short.args[: -short.data.given or None]
    }
    stripped = goal._replace(left=mapped(goal.left, shorter.get), right=mapped(goal.right, shorter.get))
    return bool(shorter) and stripped.holds(route, bench)


def _with_subscripts_swapped(letters: list[Term]) -> dict[Term, Term]:
    """`r_{xy}` for `r_{yx}`, where the link has both."""
    by_name = {letter.data: letter for letter in letters}
    swapped = {letter: re.sub(r"_\{(\w)(,?)(\w)\}$", r"_{\3\2\1}", letter.data) for letter in letters}
    twins = {letter: by_name[name] for letter, name in swapped.items() if name in by_name and name < letter.data}
    return {letter: make("transpose", twin) for letter, twin in twins.items()}


def _is_periodic(term: Term) -> bool:
    return term.op in ("sin", "cos") and "pi" in operators(term)


def _may_be_negative(letter: Term, around: list[Term], bench: Bench) -> bool:
    """Its square stands under a root."""
    roots = (part for root in around if root.op == "sqrt" for part in root.walk())
    is_scale = letter.data.startswith((r"\sigma", "s_")) or "positive" in bench.properties[letter.data]
    return not is_scale and any(is_square(part) and part.args[0] is letter for part in roots)


def absorbs_a_constant(checked: Checked, goal: Goal, bench: Bench) -> bool:
    """The `C` of an antiderivative takes in any number, and that of an estimate any factor too."""
    constants = [letter for letter in goal.left.free if letter in goal.right.free and letter.data in _ANY_CONSTANT]
    if not constants or not goal.left.type.is_scalar:
        return False
    said = checked.place.said.then(checked.link.chain.formula.text)
    if Circumstance.CHANGING_CONSTANT in said:
        return True
    gap = sub(goal.left, goal.right)
    moved = {letter: div(letter, num(2)) for letter in _numbers(gap) if letter not in constants}
    return Circumstance.ANTIDERIVATIVE in said and bool(moved) and bench.holds(gap, substitute(gap, moved))


def _numbers(term: Term) -> Iterator[Term]:
    return (letter for letter in term.free if letter.type.is_scalar and not letter.type.is_whole)


# Each makes, out of a generic matrix, a generic one with the property.


def _symmetric(matrix: Term) -> Term:
    return add(matrix, make("transpose", matrix))


def _skew(matrix: Term) -> Term:
    return sub(matrix, make("transpose", matrix))


def _row_sums(matrix: Term) -> Term:
    return mul(matrix, make("ones", size_term(matrix.type.rows)))


def _projection(matrix: Term) -> Term:
    column, row = _row_sums(matrix), make("transpose", _row_sums(matrix))
    return div(mul(column, row), mul(row, column))


def _reflection(matrix: Term) -> Term:
    return sub(make("eye", size_term(matrix.type.rows)), mul(num(2), _projection(matrix)))


def _diagonal(matrix: Term) -> Term:
    return make("diag", _row_sums(matrix))


_MATRICES: dict[Circumstance, tuple[Callable[[Term], Term], str]] = {
    Circumstance.SKEW: (_skew, "skew-symmetric"),
    Circumstance.PROJECTION: (_projection, "idempotent"),
    Circumstance.REFLECTION: (_reflection, "orthogonal or self-inverse"),
    Circumstance.COMMUTING: (_diagonal, "commuting"),
}
