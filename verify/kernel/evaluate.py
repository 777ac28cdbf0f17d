"""Exact evaluation of a term at given values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from verify.kernel.build import OPERATORS
from verify.kernel.terms import Size, Term
from verify.kernel.values import MATRICES, UndecidedError, UndefinedError, Value, as_matrix

Outcome = tuple[Value, Mapping[str, Value]]  # a probability, and the value of each random name


class Point:
    """Values for the free names. It remembers each term's value, so ask one point about many terms.

    `doubts` collects the reason for each value that is an estimate and no enclosure; such a value refutes nothing.
    A `careful` point spends longer on enclosing such values.
    """

    __slots__ = ("_bound", "_known", "_parent", "careful", "doubts", "outcomes", "repeats", "values")

    def __init__(self, values: Mapping[str, Value], outcomes: Sequence[Outcome] = (), careful: bool = False) -> None:
        self.careful = careful
        self.repeats = 1  # how many times the sums around this point come here
        self.values = values
        self.outcomes = outcomes
        self.doubts: list[str] = []
        self._known: dict[Term, Value] = {}
        self._parent: Point | None = None
        self._bound: Term | None = None

    def value(self, term: Term) -> Value:
        result = self._known.get(term)
        if result is not None:
            return result
        if self._parent is not None and not (term.varies if self._bound is None else self._bound in term.free):
            return self._parent.value(term)
        operator = OPERATORS[term.op]
        try:
            if operator.form is not None:
                result = operator.form(term, self)
            elif operator.value is None:
                raise UndecidedError(f"`{term.op}` has no value that can be computed")
            elif operator.on_matrices:
                result = operator.value(*map(as_matrix, self.operands(term)))
            else:
                result = operator.value(*self.operands(term))
        except UndefinedError as error:
            error.term = error.term or term
            raise
        if isinstance(result, MATRICES) and term.type.is_scalar:
            result = result[0, 0]
        self._known[term] = result
        return result

    def operands(self, term: Term) -> list[Value]:
        """The values of its arguments. One that is undecided does not hide a later one that is undefined."""
        found, undecided = [], None
        for arg in term.args:
            try:
                found.append(self.value(arg))
            except UndecidedError as error:
                undecided = undecided or str(error)
        if undecided is not None:
            raise UndecidedError(undecided)
        return found

    def size(self, size: Size) -> int:
        return size if isinstance(size, int) else int(self.value(size))

    def bind(self, variable: Term, value: Value, among: int = 1) -> Point:
        """This point, with a value for a bound variable that takes `among` values in turn."""
        inner = self._child(self.values)
        inner._bound, inner.repeats = variable, self.repeats * among
        inner._known[variable] = value
        return inner

    def each_outcome(self) -> Iterator[tuple[Value, Point]]:
        """Each probability of the joint law, and this point with the random names at that outcome."""
        if not self.outcomes:
            raise UndecidedError("the random names have no law")
        for probability, values in self.outcomes:
            yield probability, self._child({**self.values, **values})

    def _child(self, values: Mapping[str, Value]) -> Point:
        inner = Point(values, self.outcomes, self.careful)
        inner._parent, inner.doubts, inner.repeats = self, self.doubts, self.repeats
        return inner


def evaluate(term: Term, values: Mapping[str, Value], outcomes: Sequence[Outcome] = ()) -> Value:
    """Raises UndefinedError, UndecidedError or LimitError where there is no value to give."""
    return Point(values, outcomes).value(term)
