"""What a conditional statement has left unsaid: the weakest plain assumptions under which it is defined."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, islice
from typing import NamedTuple

from flint import fmpq

from verify.algebra.sampling.search import quick_search, split_guards
from verify.kernel.build import OPERATORS, conjunction, conjuncts, fresh, make, num, size_term, var, zero_like
from verify.kernel.definedness import defined
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Undefined
from verify.kernel.terms import INT, Term
from verify.kernel.values import Truth
from verify.kernel.verdicts import HOLDS, Verdict
from verify.options import Options
from verify.run.trials import is_true_at, ordinary_cases, survivor, value_at, verdict_of

_MAX_CONDITIONS = 6
_MAX_SEARCHES = 24
_MAX_ALTERNATIVES = 4
_INTERNAL = {"integrable", "integral_converges", "series_converges", "false"}


class Remedy(NamedTuple):
    conditions: list[Term]
    verdict: Verdict | None  # of the statement once they are assumed; None where that could not be verified


def find_remedy(obligation: Obligation, evidence: Undefined, options: Options) -> Remedy:
    """Each condition is an operation's own, unless a plainer one says the same or the own one cannot be written."""
    seed = options.seed
    broken = _broken_conditions(obligation, evidence.case, seed)
    own = _without_spares(obligation, list(broken), seed)
    plainer: list[Term] = []
    for condition in own:
        if not plainer or not _is_mended(obligation, plainer, seed):
            plainer.append(_Simplifier(obligation, plainer, condition, broken[condition], seed).run())
    for conditions in (
        dict.fromkeys((tuple(_without_spares(obligation, plainer, seed) if plainer != own else own), tuple(own)))
        if own
        else ()
    ):
        mended = Obligation(obligation.goal, (*obligation.assumptions, *conditions))
        if _is_mended(obligation, conditions, seed) and (verdict := verdict_of(mended, options)) in HOLDS:
            return Remedy(list(conditions), verdict)
    defined_when = OPERATORS[evidence.term.op].condition
    fallback = own or ([defined_when(*evidence.term.args)] if defined_when else [])
    return Remedy([term for term in fallback if _can_be_written(term)], None)


def _without_spares(obligation: Obligation, conditions: Sequence[Term], seed: int) -> list[Term]:
    """Drops each condition that the others make needless, the longest first."""
    kept = list(dict.fromkeys(conditions))
    for condition in sorted(kept, key=lambda condition: -condition.nodes):
        others = [other for other in kept if other is not condition]
        if others and _is_mended(obligation, others, seed):
            kept = others
    return kept


def _is_mended(obligation: Obligation, conditions: Sequence[Term], seed: int) -> bool:
    search = survivor(obligation.goal, (*obligation.assumptions, *conditions), seed)
    return search is not None and search.undefined is None


def _can_be_written(condition: Term) -> bool:
    return all(part.op not in _INTERNAL for part in condition.walk())


def _broken_conditions(obligation: Obligation, case: Case, seed: int) -> dict[Term, Case]:
    """The conditions of the goal's operations that the assumptions do not secure, each with a case that breaks it."""
    guards, conclusion = split_guards(obligation.goal)
    candidates = conjuncts(conjunction(map(defined, (*guards, conclusion))))
    broken: dict[Term, Case] = {}
    while len(broken) < _MAX_CONDITIONS:
        values = {c: value_at(c, case) for c in candidates if c not in broken}
        failing = [c for c, value in values.items() if value is Truth.FALSE]
        failing = failing or [c for c, value in values.items() if value is None][-1:]
        if not failing:
            break
        broken |= dict.fromkeys(failing[:_MAX_CONDITIONS], case)
        search = survivor(obligation.goal, (*obligation.assumptions, *broken), seed)
        if search is None or search.undefined is None:
            break
        case = search.undefined.case
    return {condition: broken[condition] for condition in candidates if condition in broken}


class _Simplifier:
    """Looks for a plain statement that, under the assumptions, says just what one condition says."""

    def __init__(self, obligation: Obligation, earlier: Sequence[Term], condition: Term, case: Case, seed: int) -> None:
        self._condition, self._seed = condition, seed
        self._given = (*obligation.assumptions, *earlier)
        self._bad = [case]
        self._good = ordinary_cases(Obligation(obligation.goal, (*self._given, condition)), seed)
        self._searched: dict[tuple[Term, Term], bool] = {}

    def run(self) -> Term:
        """Failing an equivalent, the condition itself; or if that is unwieldy, the weakest that is enough for it."""
        is_readable = _can_be_written(self._condition) and all(part.op != "or" for part in self._condition.walk())
        if is_readable and _is_plain(self._condition):
            return self._condition
        candidates = list(dict.fromkeys(_plain_statements(self._condition, self._bad[0])))
        for candidate in candidates:
            if self._fits_the_good(candidate) and self._is_enough(candidate) and self._is_needed(candidate):
                return candidate
        candidates.sort(key=lambda candidate: -sum(is_true_at(candidate, case) for case in self._good))
        enough = list(islice(filter(self._is_enough, candidates), _MAX_ALTERNATIVES))
        for pair in combinations(enough, 2):
            if self._is_needed(either := make("or", *pair)):
                return either
        if is_readable or not enough:
            return self._condition
        return reduce(lambda weakest, other: other if self._implies(weakest, other, []) else weakest, enough)

    def _fits_the_good(self, candidate: Term) -> bool:
        return all(is_true_at(candidate, case) for case in self._good)

    def _is_enough(self, candidate: Term) -> bool:
        if any(is_true_at(candidate, case) for case in self._bad):
            return False
        return self._implies(candidate, self._condition, self._bad)

    def _is_needed(self, candidate: Term) -> bool:
        return self._fits_the_good(candidate) and self._implies(self._condition, candidate, self._good)

    def _implies(self, premise: Term, conclusion: Term, known: list[Case]) -> bool:
        """A case that shows otherwise joins the `known` ones, which screen the later candidates."""
        if (premise, conclusion) not in self._searched and len(self._searched) < _MAX_SEARCHES:
            search = quick_search(Obligation(conclusion, (*self._given, premise)), self._seed)
            if against := search.refuted or search.undefined:
                known.append(against.case)
            self._searched[premise, conclusion] = search.held > 0 and not against
        return self._searched.get((premise, conclusion), False)


def _is_plain(condition: Term) -> bool:
    """As `x > 0` and `invertible(A)` are. For a whole number, `n >= 2` reads better than `n != 1`."""
    return all(not arg.args for arg in condition.args) and not (
        condition.op == "ne" and condition.args[0].type.is_whole
    )


def _plain_statements(condition: Term, case: Case) -> Iterator[Term]:
    """What a textbook would assume of the names in the condition, the weaker before the stronger."""
    variables = list(condition.free)
    for variable in variables:
        if not variable.type.is_scalar:
            yield from _about_an_array(variable)
    scalars = [variable for variable in variables if variable.type.is_scalar and not variable.varies]
    for left, right in combinations(scalars, 2):
        yield from (make("lt", left, right), make("lt", right, left), make("ne", left, right))
    for variable in variables:
        if variable.type.is_scalar:
            yield from _about_a_number(variable, case)


def _about_a_number(variable: Term, case: Case) -> Iterator[Term]:
    if variable.varies:
        yield make("lt", num(0), make("Var", variable))
        yield from (make("surely", make(op, num(0), variable)) for op in ("le", "lt"))
        return
    found = case.values[variable.data]
    edges = list(dict.fromkeys(num(edge) for edge in (found, fmpq(0), fmpq(1), fmpq(-1)) if type(edge) is fmpq))
    if variable.type.is_whole:
        yield from (make("le", num(found + step), variable) for step in (1, 2, 3))
    yield from (make("ne", variable, edge) for edge in edges[:1])
    for op in ("le", "lt"):
        yield from (make(op, *pair) for edge in edges for pair in ((edge, variable), (variable, edge)))
        yield make(op, make("abs", variable), num(1))
        yield make("and", make(op, num(0), variable), make(op, variable, num(1)))


def _about_an_array(variable: Term) -> Iterator[Term]:
    rows, cols = variable.type.shape
    if variable.varies:
        if cols == 1:
            yield make("pd", make("Var", variable))
        return
    if rows == cols:
        yield make("invertible", variable)
    elif cols != 1:
        yield from (make("eq", make("rank", variable), size_term(side)) for side in (cols, rows))
    yield make("ne", variable, zero_like(variable))
    if rows == cols:
        yield make("pd", variable)
    if cols == 1:
        yield make("ne", variable, make("mul", make("mean", variable), make("ones", size_term(rows))))
        index = fresh(var("i", INT), variable)
        within = make("and", make("le", num(1), index), make("le", index, size_term(rows)))
        entry = make("entry", variable, index)
        for fact in (make("ne", entry, num(0)), make("le", num(0), entry), make("lt", num(0), entry)):
            yield make("forall", index, make("implies", within, fact))
