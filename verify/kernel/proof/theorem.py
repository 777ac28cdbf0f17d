"""Theorems, and the registry of the rules that are trusted to make them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import cleandoc, signature

from verify.kernel.build import size_of, size_term, substitute, would_be_averaged
from verify.kernel.operators.analysis import infinity
from verify.kernel.operators.probability import has_all_moments
from verify.kernel.terms import BINDERS, ShapeError, Term


class ProofError(Exception):
    """A step that its rule does not allow."""


@dataclass(frozen=True, slots=True, eq=False)
class Theorem:
    """`statement` holds wherever the `hypotheses` do. Only calling a Rule makes one; the rest records that call."""

    statement: Term
    hypotheses: tuple[Term, ...]
    rule: Rule
    premises: tuple[Theorem, ...]
    terms: tuple[Term, ...]

    def __repr__(self) -> str:
        return f"<{self.rule.name}: {self.statement!r}>"


@dataclass(frozen=True, slots=True)
class Sequent:
    """What a rule returns when its hypotheses are not just those of its premises."""

    statement: Term
    hypotheses: tuple[Term, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """Call it with its premises and its terms, in any interleaving. It gives a Theorem or raises ProofError."""

    name: str
    words: str  # the reason that an explanation gives; empty for bookkeeping that a reader does not need
    soundness: str
    conclude: Callable[..., Term | Sequent]
    is_axiom: bool

    def __call__(self, *given: Theorem | Term) -> Theorem:
        premises = tuple(item for item in given if isinstance(item, Theorem))
        terms = tuple(item for item in given if isinstance(item, Term))
        require(not (self.is_axiom and premises), f"`{self.name}` takes no premises")
        try:
            result = self.conclude(*terms) if self.is_axiom else self.conclude(premises, *terms)
        except ShapeError as error:
            raise ProofError(f"`{self.name}`: {error}") from None
        if isinstance(result, Term):
            result = Sequent(result, hypotheses_of(premises))
        require(result.statement.type.kind == "bool", f"`{self.name}` must conclude a statement")
        return Theorem(result.statement, result.hypotheses, self, premises, terms)

    def takes(self, count: int) -> bool:
        """Whether it can be given this many terms."""
        try:
            signature(self.conclude).bind(*range(count + (not self.is_axiom)))
        except TypeError:
            return False
        return True


RULES: dict[str, Rule] = {}
Declaration = Callable[[Callable[..., Term | Sequent]], Rule]


def axiom(words: str) -> Declaration:
    """Declare a schema: a function from terms to a true formula. Its docstring says why it is sound."""
    return lambda conclude: _declare(conclude, words, is_axiom=True)


def inference(words: str) -> Declaration:
    """Declare a rule: a function from a tuple of premises, then terms, to what follows from them."""
    return lambda conclude: _declare(conclude, words, is_axiom=False)


def _declare(conclude: Callable[..., Term | Sequent], words: str, *, is_axiom: bool) -> Rule:
    rule = Rule(conclude.__name__, words, cleandoc(conclude.__doc__ or ""), conclude, is_axiom)
    if RULES.setdefault(rule.name, rule) is not rule:
        raise ValueError(f"the rule {rule.name} is declared twice")
    return rule


def require(condition: object, message: str) -> None:
    if not condition:
        raise ProofError(message)


def parts(term: Term, *ops: str) -> tuple[Term, ...]:
    """The arguments of a term, which must have one of these operators."""
    require(term.op in ops, f"`{ops[0]}` is needed here, not `{term.op}`")
    return term.args


def only(premises: Sequence[Theorem]) -> Theorem:
    require(len(premises) == 1, "one premise is needed")
    return premises[0]


def hypotheses_of(premises: Sequence[Theorem], without: Term | None = None) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(h for premise in premises for h in premise.hypotheses if h is not without))


def is_infinite(term: Term) -> bool:
    """Whether `inf` stands here other than as a binder's limit. It is notation, and never a value."""
    values = term.args
    if term.op in BINDERS:
        values = (values[1], *(limit for limit in values[2:] if not infinity(limit)))
    return term.op == "inf" or any(map(is_infinite, values))


def instantiate(body: Term, values: dict[Term, Term]) -> Term:
    """Substitution, refused unless each value lies in the range of its variable. Rules substitute only by this."""
    checked = {}
    for variable, value in values.items():
        kind = variable.type.kind
        require(variable.op == "var" and value.type.is_numeric, "only a name can be replaced, by a number or a matrix")
        require(value.type.shape == variable.type.shape, f"what replaces `{variable.data}` has another shape")
        require(not is_infinite(value), "`inf` is not a value")
        require(kind != "int" or value.type.is_whole, f"`{variable.data}` is a whole number")
        if kind == "random":
            require(has_all_moments(value), "a random name stands for something with all its moments")
        else:
            is_averaged = would_be_averaged(value, variable, body)
            require(not is_averaged, f"`{variable.data}` is a constant inside an expectation")
        checked[variable] = size_term(size_of(value)) if kind == "dim" else value
    return substitute(body, checked)
