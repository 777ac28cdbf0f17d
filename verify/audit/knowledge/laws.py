"""One parametrisation of one distribution."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from verify.audit.knowledge.entries import fields, instantiate, read_term, required, scope_of, words
from verify.claims.context import placed_in, read_statement
from verify.claims.source import Item, Table, as_formula, as_formulas, as_text
from verify.kernel.build import TRUE, conjunction, conjuncts, make
from verify.kernel.terms import INT, ShapeError, Term
from verify.syntax.scope import Scope

FACTS = ("density", "mean", "variance", "median", "mode", "cdf", "mgf")
_KEYS = (
    "title",
    "names",
    "called",
    "if_said",
    "let",
    "outcome",
    "parameters",
    "assume",
    "discrete",
    "support",
    "where",
)
_KEYS_FOR_CHECKING = ("example", "over")


class Support(NamedTuple):
    low: Term  # may be `-inf`
    high: Term  # may be `inf`
    discrete: bool


class Law:
    """Each method takes the parameters as the page writes them, and raises ShapeError if they do not fit.

    A fact that the entry does not give is None. Formulas are read on first use.
    """

    def __init__(self, entry: Item) -> None:
        self.entry = entry
        self.keys = fields(entry, (*_KEYS, *FACTS, *_KEYS_FOR_CHECKING))
        self.title = as_text(required(entry, self.keys, "title"), "a title").value
        required(entry, self.keys, "density")
        self.names = tuple(map(plain_name, words(self.keys.get("names"))))
        self.called = words(self.keys.get("called"))
        self.if_said = words(self.keys.get("if_said"))  # a rare reading, for pages that use these words
        parameters = fields(self.keys.get("parameters"))
        self.roles = tuple(as_text(role, "what a parameter is called").value for role in parameters.values())
        self._parameter_names = tuple(parameters)
        self._outcome_names = words(self.keys.get("outcome")) or ("x",)
        self._facts: dict[str, tuple[Term, Term]] = {}

    def __repr__(self) -> str:
        return f"Law({self.title!r})"

    @property
    def arity(self) -> int:
        return len(self.roles)

    @cached_property
    def discrete(self) -> bool:
        return words(self.keys.get("discrete")) == ("true",) or self.outcomes[0].type == INT

    def density(self, x: Term | Sequence[Term], parameters: Sequence[Term]) -> Term:
        """On the support. `x` is a pair for a joint law such as the normal-gamma."""
        return self._put(self.fact("density")[0], parameters, x)

    def mean(self, parameters: Sequence[Term]) -> Term | None:
        return self._optional("mean", parameters)

    def variance(self, parameters: Sequence[Term]) -> Term | None:
        return self._optional("variance", parameters)

    def median(self, parameters: Sequence[Term]) -> Term | None:
        return self._optional("median", parameters)

    def mode(self, parameters: Sequence[Term]) -> Term | None:
        return self._optional("mode", parameters)

    def cdf(self, x: Term, parameters: Sequence[Term]) -> Term | None:
        """On the support."""
        return self._put(self.fact("cdf")[0], parameters, x) if "cdf" in self.keys else None

    def mgf(self, t: Term, parameters: Sequence[Term]) -> Term | None:
        """For `t` near 0."""
        if "mgf" not in self.keys:
            return None
        return instantiate(self.fact("mgf")[0], self._values(parameters) | {self.variable("t"): t})

    def support(self, parameters: Sequence[Term]) -> Support | None:
        """None for a law of several numbers."""
        if self._limits is None:
            return None
        low, high = (self._put(limit, parameters) for limit in self._limits)
        return Support(low, high, self.discrete)

    def within_support(self, x: Term | Sequence[Term], parameters: Sequence[Term]) -> list[Term]:
        """Statements that hold where `density` is the density; the ends of an interval are left out."""
        statements = self._statements("where")
        if self._limits:
            (low, high), outcome = self._limits, self.outcomes[0]
            pairs = [(low, outcome)] * (not is_infinite(low)) + [(outcome, high)] * (not is_infinite(high))
            statements += [make("le" if self.discrete else "lt", *pair) for pair in pairs]
        return conjuncts(self._put(conjunction(statements), parameters, x))

    def conditions(self, parameters: Sequence[Term], fact: str | None = None) -> list[Term]:
        """What the parameters must satisfy, and with `fact` ("mean", "variance") what that needs to exist."""
        needed = [*self._statements("assume"), self.fact(fact)[1] if fact in self.keys and fact else TRUE]
        return conjuncts(self._put(conjunction(needed), parameters))

    def whole_parameters(self, parameters: Sequence[Term]) -> list[Term]:
        """Those that must be whole numbers, such as a number of trials."""
        return [value for variable, value in self._values(parameters).items() if variable.type.is_whole]

    def fits(self, parameters: Sequence[Term], x: Term | Sequence[Term] | None = None) -> bool:
        try:
            self._put(TRUE, parameters, x)
        except ShapeError:
            return False
        return True

    # The entry in its own names

    @cached_property
    def scope(self) -> Scope:
        scope = scope_of(self.keys.get("let"), (*self._outcome_names, *self._parameter_names, "t"))
        if "i" not in scope.names:
            scope.declare("i", INT)
        return scope

    def variable(self, name: str) -> Term:
        variable = self.scope.names[name]
        assert isinstance(variable, Term)
        return variable

    @property
    def outcomes(self) -> list[Term]:
        return [self.variable(name) for name in self._outcome_names]

    @property
    def parameters(self) -> list[Term]:
        return [self.variable(name) for name in self._parameter_names]

    def fact(self, name: str) -> tuple[Term, Term]:
        """Its value, and the condition under which it exists."""
        if name not in self._facts:
            item = self.keys[name]
            parts = fields(item, ("value", "if")) if isinstance(item, Table) else {"value": item}
            condition = self._statement(parts["if"]) if "if" in parts else TRUE
            self._facts[name] = read_term(required(item, parts, "value"), self.scope), condition
        return self._facts[name]

    @cached_property
    def _limits(self) -> tuple[Term, Term] | None:
        return read_limits(self.keys["support"], self.scope) if "support" in self.keys else None

    def _statements(self, key: str) -> list[Term]:
        if key not in self._facts:
            texts = as_formulas(self.keys[key]) if key in self.keys else []
            self._facts[key] = conjunction(map(self._statement, texts)), TRUE
        return conjuncts(self._facts[key][0])

    def _statement(self, item: Item) -> Term:
        text = as_formula(item)
        with placed_in(text):
            return read_statement(text.value, self.scope)

    def _optional(self, name: str, parameters: Sequence[Term]) -> Term | None:
        return self._put(self.fact(name)[0], parameters) if name in self.keys else None

    def _put(self, term: Term, parameters: Sequence[Term], x: Term | Sequence[Term] | None = None) -> Term:
        values = self._values(parameters)
        if x is not None:
            given = [x] if isinstance(x, Term) else x
            if len(given) != len(self.outcomes):
                raise ShapeError(f"the {self.title} is of {len(self.outcomes)} variable(s)")
            values |= zip(self.outcomes, given, strict=True)
        return instantiate(term, values)

    def _values(self, parameters: Sequence[Term]) -> dict[Term, Term]:
        if len(parameters) != self.arity:
            raise ShapeError(f"the {self.title} has {self.arity} parameter(s)")
        return dict(zip(self.parameters, parameters, strict=True))


def plain_name(written: str) -> str:
    r"""`\mathcal{N}`, `\ln \mathcal{N}` and `\chi^2` give `N`, `lnn` and `chi2`; only a lone letter keeps its case."""
    letters = re.sub(r"\\(?:math|text|operator)[a-z]*|\\(?:cal|rm|bf|sf)\b|[\W_]", "", written.replace("χ", "chi"))
    return letters if len(letters) == 1 else letters.lower()


def read_limits(item: Item, scope: Scope) -> tuple[Term, Term]:
    texts = as_formulas(item)
    if len(texts) != 2:
        item.fail("two limits are needed here", "for example `[0, inf]`")
    infinite = {"inf": make("inf"), "-inf": make("neg", make("inf"))}
    low, high = (infinite.get(text.value) or read_term(text, scope) for text in texts)
    return low, high


def is_infinite(limit: Term) -> bool:
    return limit.op == "inf" or (limit.op == "neg" and limit.args[0].op == "inf")
