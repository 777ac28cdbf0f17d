"""What can be told of a term before it is evaluated: its degree, and the work that a value will take."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache

from verify.kernel.derivatives import DERIVATIVES, expand_derivative
from verify.kernel.quantifiers import QUANTIFIERS
from verify.kernel.terms import AVERAGES, Term
from verify.kernel.values import UndecidedError, Value

NOT_POLYNOMIAL = 1000
_LINEAR = {"add", "sub", "neg", "transpose", "entry", "block", "tr", "vec", "diag", "mean", "E", "sum", "tabulate"}
_HEAVY = {"inv", "pinv", "rank", "psd", "pd", "kron", "null", "range", "block", "diag", "norm", "in"}
_RANGES = ("sum", "prod", "tabulate")
_WORK_OF_AN_INTEGRAL = 1500


@lru_cache(maxsize=16384)
def degree(term: Term, unknowns: tuple[Term, ...]) -> int:
    """An upper bound on the degree of a term in the entries of these variables together."""
    if not any(unknown in term.free for unknown in unknowns):
        return 0
    if term.op == "var":
        return 1
    if term.op in DERIVATIVES:
        expanded = _expanded(term)
        return NOT_POLYNOMIAL if expanded is None else degree(expanded, unknowns)
    degrees = [degree(arg, unknowns) for arg in term.args]
    if term.op in _LINEAR or (term.op == "div" and not degrees[1]):
        return max(degrees)
    if term.op in ("mul", "kron", "Cov", "Var"):
        return degrees[0] + degrees[-1]
    if term.op == "pow" and term.args[1].op == "num" and term.args[1].data.q == 1 and term.args[1].data >= 0:
        base, times = term.args[0], int(term.args[1].data)
        is_squared_length = base.op in ("norm", "abs") and times % 2 == 0
        return times * (degree(base.args[0], unknowns) if is_squared_length else degrees[0])
    return NOT_POLYNOMIAL


@lru_cache(maxsize=16384)
def work(term: Term, size: int, outcomes: int) -> int:
    """Steps for one evaluation, when no size is above `size`. Budgets are counted in these, never in seconds."""
    if term.op in DERIVATIVES:
        return work(_expanded(term) or term.args[1], size, outcomes)
    if not term.args:
        return 1
    below = sum(work(arg, size, outcomes) for arg in term.args)
    if term.op in _RANGES:
        return (abs(int(term.args[-1].data)) + 1 if term.args[-1].op == "num" else size) * (below + 2)
    size = max([size, *(side for arg in term.args for side in arg.type.shape if isinstance(side, int))])
    if term.op in QUANTIFIERS:
        type_ = term.args[0].type
        entries = size if type_.is_whole else size ** sum(side != 1 for side in type_.shape)
        return (entries if type_.is_whole else 2 + entries // 2) * (below + 20)
    if term.op in AVERAGES:
        return outcomes * (below + 10)
    if term.op in ("integral", "series"):
        return below * 10 + _WORK_OF_AN_INTEGRAL
    if term.op in _HEAVY:
        return below + 4 + size * size
    return below + 2 + (0 if term.type.is_scalar else size**3 // 100)


def extents(terms: Iterable[Term]) -> list[Term]:
    """The free whole numbers that the work grows with: sizes, and what stands in the limits of ranges."""
    found: dict[Term, None] = {}
    for term in terms:
        for part in term.walk():
            limits = [side for side in part.type.shape if isinstance(side, Term)]
            limits += part.args[2:] if part.op in _RANGES else ()
            limits += [part] if part.op in QUANTIFIERS and part.args[0].type.is_whole else ()
            found.update((v, None) for limit in limits for v in limit.free if v.type.is_whole and v in term.free)
    return list(found)


def largest(numbers: Iterable[Term], values: Mapping[str, Value]) -> int:
    return max((abs(int(values[number.data])) for number in numbers if number.data in values), default=1) or 1


def _expanded(derivative: Term) -> Term | None:
    try:
        return expand_derivative(derivative)
    except UndecidedError:
        return None
