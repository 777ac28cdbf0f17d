"""The value of a numeric term at fixed sizes, entry by entry.

Where a term is undefined its value here is arbitrary. Whoever uses one must account for definedness apart from it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from math import factorial

from flint import fmpq

from verify.algebra.entrywise import applications, matrices
from verify.algebra.entrywise.formulas import Formula, nonnegative, polynomials_in
from verify.algebra.entrywise.linear import rank_at_least
from verify.algebra.entrywise.matrices import Quotient, flat, multiply, reshaped, scalar, transposed
from verify.algebra.entrywise.moments import Moments
from verify.algebra.entrywise.ring import DeclinedError, Ring, Role, Symbol, TooLargeError, Vector
from verify.diagnostics import LimitError
from verify.kernel.build import OPERATORS, make, var
from verify.kernel.derivatives import DERIVATIVES, expand_derivative
from verify.kernel.evaluate import evaluate
from verify.kernel.terms import Size, Term, Type
from verify.kernel.values import Grid, UndecidedError, UndefinedError, as_matrix, entries_of

_MAX_ROOT = 6
_MAX_ENTRIES = 400
FUNCTIONS = ["exp", "log", "sin", "cos", "tan", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh", "erf", "pi"]
FUNCTIONS += ["gamma", "digamma", "polygamma", "beta", "factorial", "inf"]


class BranchError(Exception):
    """A value depends on how many of these ever stronger thresholds are met. The nearest statement tries each way."""

    def __init__(self, key: Hashable, thresholds: Sequence[Formula]) -> None:
        self.key, self.thresholds = key, thresholds


class Expansion:
    """Values for the names in scope, and for each term that has been asked about."""

    def __init__(
        self, ring: Ring, moments: Moments, names: Mapping[Term, Quotient], choices: Mapping[Hashable, int]
    ) -> None:
        self.ring, self.moments, self.names = ring, moments, names
        self.formulas: dict[Term, Formula] = {}
        self._choices = choices
        self._known: dict[Term, Quotient] = dict(names)
        self._outer: tuple[Expansion, Term] | None = None

    def home_of(self, term: Term) -> Expansion:
        """The outermost scope in which the term means the same, so that it is expanded only once."""
        at = self
        while at._outer is not None and at._outer[1] not in term.free:
            at = at._outer[0]
        return at

    def value(self, term: Term) -> Quotient:
        at = self if term in self._known else self.home_of(term)
        if term not in at._known:
            if term.op not in NUMERIC:
                raise DeclinedError(f"`{term.op}` has no form in polynomials")
            self.ring.budget.spend(15)
            at._known[term] = NUMERIC[term.op](at, term)
        return at._known[term]

    def arguments(self, term: Term) -> list[Quotient]:
        return [self.value(arg) for arg in term.args]

    def number(self, value: fmpq | int) -> Quotient:
        return scalar(self.ring, self.ring.constant(value))

    def size(self, size: Size) -> int:
        return size if isinstance(size, int) else int(self.value(size).numerator.leading_coefficient())

    def shape(self, type_: Type) -> tuple[int, int]:
        rows, cols = map(self.size, type_.shape)
        if rows * cols > _MAX_ENTRIES:
            raise TooLargeError
        return rows, cols

    def bind(self, variable: Term, value: Quotient) -> Expansion:
        self.ring.budget.spend(10)
        inner = Expansion(self.ring, self.moments, {**self.names, variable: value}, self._choices)
        inner._outer = self, variable
        return inner

    def choosing(self, key: Hashable, met: int) -> Expansion:
        return Expansion(self.ring, self.moments, self.names, {**self._choices, key: met})

    def choose(self, key: Hashable, thresholds: Callable[[], list[Formula]]) -> int:
        """How many of the thresholds are met."""
        if key in self._choices:
            return self._choices[key]
        listed = thresholds()
        if any(self.ring.mentions(polynomials_in(each), Role.OUTCOME, Role.RUNNING) for each in listed):
            raise DeclinedError("a rank or an index varies under an expectation or an integral")
        raise BranchError(key, listed)


def _by_kernel(at: Expansion, op: str, *args: Quotient) -> Quotient | None:
    """The kernel's value, where the arguments hold no symbol and the value is rational."""
    numbers = [matrices.rational(arg.top) if arg.bottom.is_one() else None for arg in args]
    if op == "inf" or any(number is None for number in numbers):
        return None
    names = [var(f"a{k}", Type("real", len(arg.top), len(arg.top[0]))) for k, arg in enumerate(args)]
    values = {n.data: m[0, 0] if n.type.is_scalar else m for n, m in zip(names, numbers, strict=True) if m is not None}
    term = make(op, *names)
    try:
        result = as_matrix(evaluate(term, values))
    except UndefinedError:
        return at.number(0)
    except UndecidedError as error:
        raise DeclinedError(str(error)) from None
    except LimitError:
        raise TooLargeError from None
    if any(type(entry) is not fmpq for entry in result.entries()):
        return None
    return Quotient(reshaped([*map(at.ring.constant, result.entries())], result.ncols()), at.ring.one)


def _linear(at: Expansion, term: Term) -> Quotient:
    """The kernel's own rule, for an operator that only moves, adds or multiplies entries."""
    ring, args = at.ring, at.arguments(term)
    rows, cols = at.shape(term.type)
    ring.budget.spend(rows * cols * max(len(entry) for arg in args for entry in flat(arg.top)) ** len(args) // 8)
    rule = OPERATORS[term.op].value
    assert rule is not None
    result = rule(*(Grid(len(arg.top), len(arg.top[0]), flat(arg.top)) for arg in args))
    bottom = args[0].bottom if len(args) == 1 else ring.times(args[0].bottom, args[1].bottom)
    return matrices.lowest_terms(ring, reshaped([ring.zero + entry for entry in entries_of(result)], cols), bottom)


def _filled(entry: Callable[[int, int], int]) -> Callable[[Expansion, Term], Quotient]:
    def value(at: Expansion, term: Term) -> Quotient:
        rows, cols = at.shape(term.type)
        return Quotient(
            tuple(tuple(at.ring.constant(entry(i, j)) for j in range(cols)) for i in range(rows)), at.ring.one
        )

    return value


def _place(at: Expansion, index: Term, size: int) -> int:
    """From 0. An index out of range is undefined, so the nearest place will do for it."""
    value = at.value(index)
    if value.number is not None:
        return min(max(int(value.number), 1), size) - 1
    return at.choose((str(value), size), lambda: [nonnegative(value.numerator - k) for k in range(2, size + 1)])


def _unit(at: Expansion, term: Term) -> Quotient:
    place = _place(at, term.args[1], at.size(term.type.rows))
    return _filled(lambda i, _: int(i == place))(at, term)


def _entry(at: Expansion, term: Term) -> Quotient:
    base, *indices = term.args
    top, bottom = at.value(base)
    row = flat(top) if len(indices) == 1 else top[_place(at, indices[0], len(top))]
    return matrices.lowest_terms(at.ring, ((row[_place(at, indices[-1], len(row))],),), bottom)


def _joined(at: Expansion, blocks: Sequence[Quotient], across: int) -> Quotient:
    tops, bottom = matrices.over_one_bottom(at.ring, blocks)
    bands = [tops[start : start + across] for start in range(0, len(tops), across)]
    return Quotient(tuple(flat(pieces) for band in bands for pieces in zip(*band, strict=True)), bottom)


def _table(at: Expansion, term: Term) -> Quotient:
    index, row, _ = term.args
    return _joined(at, [at.bind(index, at.number(k + 1)).value(row) for k in range(at.shape(term.type)[0])], 1)


def _quotient(at: Expansion, term: Term) -> Quotient:
    top, bottom = at.arguments(term)
    return multiply(at.ring, top, matrices.invert(at.ring, bottom))


def _power(at: Expansion, term: Term) -> Quotient:
    ring, (base, exponent) = at.ring, term.args
    times = at.value(exponent).number
    if times is not None and times.q == 1 and times.p % 2 == 0:
        if base.op in ("norm", "abs"):
            return matrices.whole_power(ring, matrices.squared_norm(ring, at.value(base.args[0])), int(times) // 2)
        if base.op == "sqrt":
            return matrices.whole_power(ring, at.value(base.args[0]), int(times) // 2)
    value = at.value(base)
    if value.is_scalar and (known := _by_kernel(at, "pow", value, at.value(exponent))) is not None:
        return known
    if times is not None and times.q <= _MAX_ROOT:
        whole_base = value if times.q == 1 else applications.root(ring, value, int(times.q))
        return matrices.whole_power(ring, whole_base, int(times.p))
    if not value.is_scalar:
        raise DeclinedError("a matrix is raised to a power that is not fixed")
    return applications.function(ring, "pow", value, at.value(exponent))


def _absolute(at: Expansion, value: Quotient) -> Quotient:
    if value.number is not None:
        return at.number(abs(value.number))
    if not at.ring.mentions(value.polynomials, Role.QUANTIFIED):
        return applications.absolute(at.ring, value)
    is_nonnegative = at.choose(str(value), lambda: [nonnegative(matrices.with_its_sign(at.ring, value)[0][0])])
    return value if is_nonnegative else matrices.negate(value)


def _root(at: Expansion, value: Quotient, *, never_negative: bool = False) -> Quotient:
    return _by_kernel(at, "sqrt", value) or applications.root(at.ring, value, 2, never_negative=never_negative)


def _norm(at: Expansion, term: Term) -> Quotient:
    (value,) = at.arguments(term)
    if value.is_scalar:
        return _absolute(at, value)
    return _root(at, matrices.squared_norm(at.ring, value), never_negative=True)


def _rank(at: Expansion, term: Term) -> Quotient:
    top = at.value(term.args[0]).top
    if (numbers := matrices.rational(top)) is not None:
        return at.number(numbers.rank())
    ranks = range(1, min(len(top), len(top[0])) + 1)
    return at.number(at.choose(("rank", str(top)), lambda: [rank_at_least(at.ring, top, k) for k in ranks]))


def _pseudoinverse(at: Expansion, term: Term) -> Quotient:
    (value,) = at.arguments(term)
    return _by_kernel(at, "pinv", value) or applications.pseudoinverse(at.ring, value)


def _function(at: Expansion, term: Term) -> Quotient:
    args = at.arguments(term)
    return _by_kernel(at, term.op, *args) or applications.function(at.ring, term.op, *args)


def _binomial(at: Expansion, term: Term) -> Quotient:
    top, bottom = at.arguments(term)
    if top.number is not None or bottom.number is None or bottom.number.q != 1 or bottom.number < 0:
        return _function(at, term)
    result = at.number(1)
    for k in range(int(bottom.number)):
        result = multiply(at.ring, result, matrices.add(at.ring, top, at.number(-k)))
    return multiply(at.ring, result, at.number(fmpq(1, factorial(int(bottom.number)))))


def _over_range(at: Expansion, term: Term) -> Quotient:
    index, body, *limits = term.args
    low, high = (at.value(limit).number for limit in limits)
    if low is None or high is None:
        return _left_closed(at, term)
    at.ring.budget.spend(5 * max(int(high - low), 0))
    values = [at.bind(index, at.number(k)).value(body) for k in range(int(low), int(high) + 1)]
    if term.op == "sum":
        return matrices.add(at.ring, _filled(lambda *_: 0)(at, term), *values)
    result = at.number(1)
    for value in values:
        result = multiply(at.ring, result, value)
    return result


def _left_closed(at: Expansion, term: Term) -> Quotient:
    """An integral, or a sum of no fixed length: a symbol for each entry, which keeps the parts for SymPy."""
    ring, (variable, body, *limits) = at.ring, term.args
    running = scalar(ring, ring.generator(ring.add_symbol(Symbol(Role.RUNNING, variable.type.is_whole))))
    top, bottom = at.bind(variable, running).value(body)
    ends = [at.value(limit) for limit in limits]
    entries: Vector = tuple(
        applications.function(ring, term.op, running, Quotient(((entry,),), bottom), *ends).numerator
        for entry in flat(top)
    )
    return Quotient(reshaped(entries, len(top[0])), ring.one)


def _derivative(at: Expansion, term: Term) -> Quotient:
    try:
        expanded = expand_derivative(term)
    except UndecidedError as error:
        raise DeclinedError(str(error)) from None
    return at.value(expanded)


def _covariance(at: Expansion, term: Term) -> Quotient:
    left, (top, bottom) = at.value(term.args[0]), at.value(term.args[-1])
    right, mean = Quotient(transposed(top), bottom), at.moments.expectation
    outer = partial(multiply, at.ring)
    return matrices.subtract(at.ring, mean(outer(left, right)), outer(mean(left), mean(right)))


def _of_values(rule: Callable[..., Quotient]) -> Callable[[Expansion, Term], Quotient]:
    return lambda at, term: rule(at.ring, *at.arguments(term))


NUMERIC: dict[str, Callable[[Expansion, Term], Quotient]] = {
    "var": lambda at, term: at.names[term],
    "num": lambda at, term: at.number(term.data),
    "add": _of_values(matrices.add),
    "sub": _of_values(matrices.subtract),
    "neg": lambda at, term: matrices.negate(*at.arguments(term)),
    "mul": _of_values(multiply),
    "div": _quotient,
    "pow": _power,
    "zero": _filled(lambda i, j: 0),
    "eye": _filled(lambda i, j: int(i == j)),
    "ones": _filled(lambda i, j: 1),
    "unit": _unit,
    "entry": _entry,
    "block": lambda at, term: _joined(at, at.arguments(term), term.data[1]),
    "tabulate": _table,
    "inv": _of_values(matrices.invert),
    "det": _of_values(matrices.determinant),
    "pinv": _pseudoinverse,
    "rank": _rank,
    "norm": _norm,
    "abs": lambda at, term: _absolute(at, *at.arguments(term)),
    "sqrt": lambda at, term: _root(at, *at.arguments(term)),
    "binomial": _binomial,
    "sum": _over_range,
    "prod": _over_range,
    "integral": _left_closed,
    "series": _left_closed,
    "E": lambda at, term: at.moments.expectation(*at.arguments(term)),
    "Var": _covariance,
    "Cov": _covariance,
    **dict.fromkeys(("transpose", "tr", "kron", "vec", "diag", "mean"), _linear),
    **dict.fromkeys(DERIVATIVES, _derivative),
    **dict.fromkeys(FUNCTIONS, _function),
}
