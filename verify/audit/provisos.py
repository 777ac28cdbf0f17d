"""What a link that holds at the samples owes to the way in which they were drawn.

Each such debt is told in the link's reading. One that neither the page nor custom covers withholds the confirmation.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from verify.algebra.replacing import mapped
from verify.audit.checked import Checked
from verify.audit.context import cues
from verify.audit.context.circumstances import Circumstance
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.formulas import (
    is_between_scalars,
    is_constant,
    is_kind,
    is_name,
    is_square,
    letter_of,
    names,
    operators,
)
from verify.audit.trial.bench import Agreement, Bench, Mode, agree
from verify.audit.trial.events import Liberty
from verify.audit.trial.models import MADE_UP
from verify.kernel.build import make, num, size_term, substitute, var
from verify.kernel.forms import ONE, add, mul, sub
from verify.kernel.terms import INT, MOMENTS, Term, Type
from verify.kernel.verdicts import Verdict

_POSITIVE_BY_CUSTOM = (r"\sigma", r"\tau", r"\lambda", r"\nu", r"\kappa", r"\omega", "s", "n", "N", "k", "r", "p")
_SMALL_BY_CUSTOM = (r"\alpha", r"\rho", r"\epsilon", r"\varepsilon", r"\theta", "p", "q", "r", "u")
_OFTEN_DEPENDENT = ("y", "z", "u", "v", "w")
_LARGE, _VERY_NEGATIVE = num(1000), num(-1000)
_SAMPLES = 2
_SAME_SENTENCE = 4  # pieces of the page


class Proviso(NamedTuple):
    text: str
    is_granted: bool


def note_provisos(checked: Checked, goal: Goal, route: Route, memory: Memory) -> None:
    sides = route.apply(goal.left), route.apply(goal.right)
    found = [
        proviso
        for find in (_ranges, _stated_bounds, _unknowns, _liberties, _fixed_values, _against_its_sentence)
        for proviso in find(checked, goal, route, memory)
    ]
    found += _domains(goal)
    if _is_one_value_of_a_function(*sides) or _is_one_value_of_a_function(*reversed(sides)):
        found.append(Proviso("the function has that value there", False))
    if checked.is_written_for_arrays and is_between_scalars(*sides):
        found.append(Proviso("its letters are numbers", Circumstance.ONE_DIMENSION in checked.place.said))
    found += (Proviso(fact.proviso, False) for fact in route.facts if fact.proviso)
    if route.mode.independent:
        random = {f"`{letter.data}`": None for side in sides for letter in side.free if letter.varies}
        found.append(Proviso(f"there is independence among {', '.join(random)}", _may_be_independent(checked, sides)))
    if wanting := [proviso.text for proviso in found if not proviso.is_granted]:
        checked.route, checked.ends, checked.suspicion = None, [], 0.3
        checked.settle(Verdict.UNKNOWN, f"an unstated condition: it holds if {' and '.join(wanting)}")
    else:
        checked.provisos = [f"it is taken that {proviso.text}" for proviso in found]


def _may_be_independent(checked: Checked, sides: tuple[Term, Term]) -> bool:
    """Quantities that are only uncorrelated behave as independent ones up to their second moments."""
    said = checked.place.said.then(checked.link.chain.formula.text)
    moments = [part for side in sides for part in side.walk() if part.op in MOMENTS]
    is_second_order = all(_order(arg) <= (2 if part.op == "E" else 1) for part in moments for arg in part.args)
    return Circumstance.DEPENDENCE not in said and (Circumstance.INDEPENDENCE in said or is_second_order)


def _order(term: Term) -> int:
    """As a polynomial in the random names; 3 stands for anything higher, and for what is none."""
    if not term.varies or (is_name(term) and not is_square(term)):
        return int(term.varies)
    orders = [_order(arg) for arg in term.args]
    if term.op == "mul" or is_square(term):
        return sum(orders) * (1 + is_square(term))
    is_linear = term.op in ("add", "sub", "neg", "sum", "transpose", "entry", "tr", "mean", "block", "tabulate")
    return max(orders) if is_linear or (term.op == "div" and not orders[1]) else 3


def _positive(letter: Term, checked: Checked, memory: Memory) -> Proviso:
    symbol = memory.symbols.get(letter.data)
    is_customary = (symbol.letter if symbol else letter.data) in _POSITIVE_BY_CUSTOM
    is_bounded = any(bound.letter is letter and bound.is_lower for bound in memory.bounds)
    is_open = "signed" in memory.bench.properties[letter.data] and not is_bounded
    return Proviso(f"`{letter.data}` is positive", not is_open and (is_customary or _speaks_of_signs(checked)))


def _ranges(checked: Checked, goal: Goal, route: Route, memory: Memory) -> Iterator[Proviso]:
    """Numbers are drawn positive and small, so `sqrt(a^2)` comes out as `a`, and matrices are drawn of full rank."""
    if goal.varying or route.equations or route.mode.true_integrals:
        return
    sides = goal.sides(route, memory.bench)

    def matters(letter: Term, value: Term) -> bool:
        left, right = (substitute(side, {letter: value}) for side in sides)
        return _differ(left, right, route.mode, memory.bench)

    parts = [part for side in sides for part in side.walk()]
    free = {letter: None for side in sides for letter in side.free}
    for letter in free:
        name, known = letter.data, memory.bench.properties[letter.data]
        if letter.type == INT:
            if any(_computes_with(part, letter) for part in parts) and matters(letter, add(letter, num(2))):
                yield Proviso(f"`{name}` is 1 or 2", False)
        elif letter.type.is_scalar and any(part.op == "binomial" and part.args[0] is letter for part in parts):
            if matters(letter, add(letter, num(5))):  # counts are drawn so close that `n - k` is often 1
                yield Proviso(f"`{name}` is small", False)
        elif letter.type.is_scalar and not letter.type.is_whole:
            if "probability" in known or not any(_has_branches(part) and letter in part.free for part in parts):
                continue
            if known.isdisjoint(("positive", "nonnegative")) and matters(letter, make("neg", letter)):
                yield _positive(letter, checked, memory)
            elif matters(letter, mul(_LARGE, letter)) or (
                "positive" not in known and matters(letter, mul(_VERY_NEGATIVE, letter))
            ):
                yield Proviso(f"`{name}` is small", _speaks_of_signs(checked) or name in _SMALL_BY_CUSTOM)
        elif letter.type.cols != 1 and known.isdisjoint(("full-rank", "invertible", "pd", "orthogonal")):
            is_ranked = any(part.op in ("rank", "pinv") and letter in part.free for part in parts)
            if is_ranked and matters(letter, _with_first_column_times(letter, 0)):
                yield Proviso(f"`{name}` has full rank", Circumstance.FULL_RANK in checked.place.said)
        if letter.type.cols != 1 and known.isdisjoint(("pd", "psd", "symmetric")):
            rooted = (part for part in parts if _has_branches(part) and letter in part.free)
            has_a_sign = any("det" in operators(part) for part in rooted)
            if has_a_sign and matters(letter, _with_first_column_times(letter, -1)):
                yield Proviso(f"the determinant of `{name}` is positive", _speaks_of_signs(checked))


def _stated_bounds(checked: Checked, goal: Goal, route: Route, memory: Memory) -> Iterator[Proviso]:
    """After "for r > 1" or "if x < 0" the link must hold there, where few samples lie or none."""
    for letter, limit, is_lower, piece in memory.bounds:
        is_unusual = limit.data >= 1 if is_lower else limit.data <= 0
        is_present = letter in goal.left.free or letter in goal.right.free
        if is_unusual and is_present and 0 <= checked.link.chain.piece - piece <= _SAME_SENTENCE and not route.steps:
            moved = {letter: add(limit, letter) if is_lower else sub(limit, letter)}
            there = goal._replace(left=substitute(goal.left, moved), right=substitute(goal.right, moved))
            if not route.equations and not there.holds(route, memory.bench):
                yield Proviso(f"`{letter.data}` lies outside the range that the page gives it", False)


def _against_its_sentence(checked: Checked, goal: Goal, route: Route, memory: Memory) -> Iterator[Proviso]:
    """Words can say of letters what no formula or declaration of the page does."""
    sentence = f"{checked.place.lead} {checked.place.trail}"
    sides = route.apply(goal.left), route.apply(goal.right)
    letters = [letter for side in sides for letter in side.free if not letter.type.is_whole]
    capitals = {letter for letter in letters if len(letter.data) == 1 and letter.data.isupper()}
    if cues.ABOUT_MATRICES.search(sentence) and len(capitals) > 1 and is_between_scalars(*sides):
        yield Proviso("its letters are numbers", False)
    if Circumstance.IMPLICIT in checked.place.said and not route.steps:
        for variable, body, _ in (part.args for part in goal.left.walk() if part.op == "diff"):
            held = [letter for letter in body.free if letter is not variable and letter.data in _OFTEN_DEPENDENT]
            if held and variable in body.free:  # otherwise the letter has been read as a function already
                yield Proviso(f"`{held[0].data}` does not depend on `{variable.data}`", False)


def _has_branches(term: Term) -> bool:
    if term.op == "pow":
        return "div" in operators(term.args[1]) or (term.args[1].op == "num" and term.args[1].data.q != 1)
    return term.op in ("sqrt", "abs", "cases", "norm", "arctan", "arcsin", "arccos")


def _computes_with(term: Term, count: Term) -> bool:
    """Rather than only picking an entry by it."""
    return term.op in ("mul", "div", "pow", "factorial", "gamma", "binomial") and any(
        count in arg.free and arg.type.is_whole for arg in term.args
    )


def _with_first_column_times(matrix: Term, factor: int) -> Term:
    first = make("unit", size_term(matrix.type.cols), ONE)
    return sub(matrix, mul(num(1 - factor), matrix, first, make("transpose", first)))


def _differ(left: Term, right: Term, mode: Mode, bench: Bench) -> bool:
    samples = islice(bench.samples(left, right, mode), _SAMPLES)
    return any(agree(sample.left, sample.right, roughly=True) is False for sample in samples)


def _unknowns(checked: Checked, goal: Goal, route: Route, memory: Memory) -> Iterator[Proviso]:
    """Unknown functions are positive and rising in the usual model, and bound variables are positive and small."""
    sides = route.apply(goal.left), route.apply(goal.right)
    parts = [part for side in sides for part in side.walk()]
    counts = [part.args[0] for part in parts if part.op == "over" and part.args[0].type.is_whole]
    has_counts = any(_computes_with(part, count) for count in counts for part in parts)
    has_bars = any(part.op == "abs" for part in parts)
    if not (has_counts or has_bars) or route.equations or memory.bench.liberties(*sides):
        return
    if _warily(goal, route, memory) is Agreement.FAILS:
        bars = Proviso("what stands between its bars is positive", _speaks_of_signs(checked))
        yield bars if has_bars else Proviso(f"`{counts[0].data}` is 1 or 2", False)


def _is_one_value_of_a_function(call: Term, value: Term) -> bool:
    """Every sample has the same arbitrary function, so at a fixed point it may agree with a number by chance."""
    return is_kind(call, "function") and not call.free and is_constant(value) and not call.type.is_whole


def _is_noise(part: Term) -> bool:
    return is_kind(part, "family") and part.data.name.partition("_")[0] in (r"\varepsilon", r"\epsilon", "e", "u")


def _fixed_values(checked: Checked, goal: Goal, route: Route, memory: Memory) -> Iterator[Proviso]:
    """The model of a family or an unknown function does not vary with the outcome, so its variance comes out as 0."""
    sides = route.apply(goal.left), route.apply(goal.right)
    arguments = [arg for side in sides for part in side.walk() if part.op in MOMENTS for arg in part.args]
    heads = {
        part.data.name: None
        for argument in arguments
        for part in argument.walk()
        if is_kind(part, "family", "function") and not any(arg.varies for arg in part.args)
        if part.type.kind == "random" or (part.type.kind == "real" and (not argument.varies or _is_noise(part)))
    }
    spreads = (part for side in sides for part in side.walk() if part.op in ("Var", "Cov"))
    for argument in (arg for part in spreads for arg in part.args if not arg.varies and "entry" in operators(arg)):
        name = letter_of(argument)
        yield Proviso(f"`{name}` is not random", "constant" in memory.bench.properties[name])
    if not heads or route.equations:
        return

    def varied(part: Term) -> Term | None:
        if not is_kind(part, "family", "function") or part.data.name not in heads:
            return None
        first, second = (var(f"{MADE_UP}{part.data.name} noise {k}", Type("random")) for k in (1, 2))
        return add(mul(first, part), mul(second, part, part)) if part.type.is_scalar else mul(first, part)

    if _differ(mapped(sides[0], varied), mapped(sides[1], varied), route.mode, memory.bench):
        yield Proviso(f"`{next(iter(heads)).replace('#', 'i')}` is not random", False)


def _warily(goal: Goal, route: Route, memory: Memory) -> Agreement:
    return goal.agreement(route.under(route.mode._replace(wary=True)), memory.bench)


def _speaks_of_signs(checked: Checked) -> bool:
    return Circumstance.SIGNS in checked.place.said


def _liberties(checked: Checked, goal: Goal, route: Route, memory: Memory) -> Iterator[Proviso]:
    sides = route.apply(goal.left), route.apply(goal.right)
    if route.equations or not any(is_kind(part, "probability", "function") for part in names(*sides).values()):
        return
    taken = memory.bench.liberties(*sides)
    if not taken or _warily(goal, route, memory) is Agreement.HOLDS:
        return
    for liberty, subject in taken:
        name = letter_of(subject)
        if liberty is Liberty.POSITIVE:
            yield _positive(subject, checked, memory)
        elif liberty is Liberty.WHOLE:
            yield Proviso(f"`{name}` takes whole values", True)
        else:
            are_values = not name[:1].isupper()  # the `x_i` of `p(x_i)` are the values that a variable can take
            is_said = Circumstance.PARTITION in checked.place.said
            yield Proviso(f"exactly one of the `{name.replace('#', 'i')}` occurs", are_values or is_said)


def _domains(goal: Goal) -> Iterator[Proviso]:
    """Sets that go by a name alone are all sampled at the same two points."""
    left, right = (_named_domains(side) for side in goal[:2])
    for variable in (variable for variable in left if variable in right):
        if left[variable].isdisjoint(right[variable]):
            yield Proviso(f"`{variable.data}` runs over the same set on both sides", False)


def _named_domains(side: Term) -> dict[Term, set[str]]:
    found: dict[Term, set[str]] = {}
    for part in side.walk() if "over" in operators(side) else ():
        if part.op == "over" and part.data.kind != "lim" and part.data.domain:
            found.setdefault(part.args[0], set()).add(part.data.domain)
    return found
