"""Checks an entry with the kernel's evaluator: a distribution against its own density, at the entry's example."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product

from flint import fmpq

from verify.audit.knowledge.entries import fields, instantiate, read_term, required
from verify.audit.knowledge.laws import Law, is_infinite, read_limits
from verify.audit.knowledge.statistics import Statistic, X, Y
from verify.diagnostics import Diagnostic, LimitError
from verify.kernel.build import make, num
from verify.kernel.evaluate import evaluate
from verify.kernel.terms import INT, REAL, ShapeError, Term
from verify.kernel.values import Truth, UndecidedError, UndefinedError
from verify.syntax.scope import Scope

_TOLERANCE = num(fmpq(1, 10**6))


def check_law(law: Law) -> list[Diagnostic]:
    """What is wrong with the entry, or could not be checked. Raises InputError if it is malformed."""
    try:
        claims = list(_Example(law).claims())
    except ShapeError as error:
        return [law.entry.diagnostic(f"the example does not fit the {law.title}: {error}")]
    return _failures(law, claims)


def check_statistic(statistic: Statistic) -> list[Diagnostic]:
    """Its value is a number on some data, and the same number as its second formula."""
    data = {
        X: make("block", *map(num, (2, -1, 4, 9, 3)), data=(5, 1)),
        Y: make("block", *map(num, (1, 6, -2, 5, 8)), data=(5, 1)),
    }
    second = "equals" if "equals" in statistic.keys else "value"
    try:
        claim = _close(instantiate(statistic.value, data), instantiate(statistic.formula(second), data))
    except ShapeError:
        return [statistic.entry.diagnostic(f"the {statistic.title} must be a number")]
    return _failures(statistic, [(second, "its formulas agree", claim)])


def _failures(entry: Law | Statistic, claims: Iterable[tuple[str, str, Term]]) -> list[Diagnostic]:
    failures = {}
    for key, wording, claim in claims:
        try:
            if evaluate(claim, {}) is Truth.TRUE:
                continue
            message = f"at the example of the {entry.title}, it is not true that {wording}"
        except (UndecidedError, UndefinedError, LimitError) as error:
            message = f"at the example of the {entry.title}, it cannot be checked that {wording}: {error}"
        failures[key] = entry.keys.get(key, entry.entry).diagnostic(message)
    return list(failures.values())


class _Example:
    def __init__(self, law: Law) -> None:
        self.law = law
        example = fields(law.keys.get("example"))
        place = law.keys.get("example", law.entry)
        self.parameters = [read_term(required(place, example, each.data), Scope()) for each in law.parameters]
        self.support = law.support(self.parameters)
        if self.support:
            self.outcomes = law.outcomes
            self.ranges = [(law.outcomes[0], self.support.low, self.support.high)]
        else:
            self._read_chart()
        self.density = law.density(self.outcomes, self.parameters)

    def _read_chart(self) -> None:
        """`over` gives the outcome in terms of a few numbers, and their ranges, outermost first."""
        item = required(self.law.entry, self.law.keys, "over")
        over, scope = fields(item), Scope()
        written = [required(item, over, outcome.data) for outcome in self.law.outcomes]
        self.ranges = []
        for name in (name for name, value in over.items() if value not in written):
            limits = read_limits(over[name], scope)
            self.ranges.append((scope.declare(name, INT if self.law.discrete else REAL), *limits))
        self.outcomes = [read_term(each, scope) for each in written]

    def claims(self) -> Iterator[tuple[str, str, Term]]:
        """Each with the key it is about, and its wording."""
        law, parameters, x = self.law, self.parameters, self.outcomes[0]
        for fact in (None, "mean", "variance", "mode"):
            for condition in law.conditions(parameters, fact):
                yield "example", "the parameters are allowed", condition
        law.within_support(self.outcomes, parameters)
        yield "density", "the density's total is 1", _close(self._average(num(1)), num(1))
        if mean := law.mean(parameters):
            for value, stated in zip(_entries(x), _entries(mean, like=x), strict=True):
                yield "mean", "the density has this mean", _close(self._average(value), stated)
        if variance := law.variance(parameters):
            deviation = make("sub", x, mean or self._average(x))
            spread = make("mul", deviation, make("transpose", deviation))
            for value, stated in zip(_entries(spread), _entries(variance, like=spread), strict=True):
                yield "variance", "the density has this variance", _close(self._average(value), stated)
        t = _small_values(len(_entries(x)))
        if mgf := law.mgf(t, parameters):
            growth = make("exp", make("mul", make("transpose", t), x))
            yield "mgf", "the density has this moment-generating function", _close(self._average(growth), mgf)
        if self.support and (median := law.median(parameters)):
            yield "median", "half of the mass lies below this", _close(self._up_to(median), num(fmpq(1, 2)))
        if mode := law.mode(parameters):
            for step in (num(fmpq(1, 1000)), num(fmpq(-1, 1000))):
                beside = law.density(make("add", mode, step), parameters)
                yield "mode", "the density is highest here", make("lt", beside, law.density(mode, parameters))
        if self.support and (cdf := law.cdf(point := self._inner_point(), parameters)):
            yield "cdf", "the density has this distribution function", _close(self._up_to(point), cdf)

    def _average(self, value: Term) -> Term:
        total = make("mul", value, self.density)
        for variable, low, high in reversed(self.ranges):
            total = self._total(variable, total, low, high)
        return total

    def _up_to(self, point: Term) -> Term:
        variable, low, _ = self.ranges[0]
        return self._total(variable, self.density, low, point)

    def _total(self, variable: Term, body: Term, low: Term, high: Term) -> Term:
        if self.law.discrete and is_infinite(high):
            return make("series", variable, body, low)
        return make("sum" if self.law.discrete else "integral", variable, body, low, high)

    def _inner_point(self) -> Term:
        _, low, high = self.ranges[0]
        if self.law.discrete:
            return make("add", low, num(1))
        start = make("sub", high, num(1)) if is_infinite(low) and not is_infinite(high) else low
        if is_infinite(high):
            return num(fmpq(2, 3)) if is_infinite(low) else make("add", low, num(fmpq(2, 3)))
        return make("div", make("add", make("mul", num(2), start), high), num(3))


def _entries(term: Term, like: Term | None = None) -> list[Term]:
    if like and term.type.shape != like.type.shape:
        raise ShapeError("a moment has the wrong shape")
    if term.type.is_scalar:
        return [term]
    rows, cols = (range(1, size + 1) for size in term.type.shape if isinstance(size, int))
    return [make("entry", term, num(row), num(col)) for row, col in product(rows, cols)]


def _small_values(count: int) -> Term:
    values = [num(fmpq(1, 5 + 2 * place)) for place in range(count)]
    return values[0] if count == 1 else make("block", *values, data=(count, 1))


def _close(left: Term, right: Term) -> Term:
    return make("le", make("abs", make("sub", left, right)), _TOLERANCE)
