"""A page as chains of links, and what reading a link gives."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from verify.diagnostics import FormulaError
from verify.documents.model import Formula
from verify.kernel.build import make
from verify.kernel.operators.opaque import Head
from verify.kernel.terms import REAL, Term, Type
from verify.syntax.latex.statements import Joint, Relation
from verify.syntax.tree import Node


@dataclass(frozen=True, slots=True, eq=False)
class Side:
    """`start` and `end` are offsets into the formula's text. It has a tree or a problem, never both."""

    formula: Formula
    start: int
    end: int
    tree: Node | None
    problem: FormulaError | None

    @property
    def text(self) -> str:
        return self.formula.text[self.start : self.end]


@dataclass(slots=True, eq=False)
class Chain:
    """`a = b <= c`, or a lone expression, which has one side and no relation.

    A chain that `continues` another starts with that one's last side, which may lie in an earlier formula.
    """

    formula: Formula
    sides: tuple[Side, ...]
    relations: tuple[Relation, ...]
    joint: Joint  # what joins it to the chain before it in the same formula
    words: str = ""  # the `\text` just before it, such as "for at least one"
    tag: str = ""  # `H_0` in `H_0: \mu = 0`
    labels: tuple[str, ...] = ()
    continues: Chain | None = None
    piece: int = 0  # the place of its formula among the document's pieces
    passes: Chain | None = None  # an aside, such as "where c = d", between it and the chain that it continues

    @property
    def links(self) -> list[Link]:
        return [Link(self, self.sides[i], sign, self.sides[i + 1]) for i, sign in enumerate(self.relations)]


class Link(NamedTuple):
    chain: Chain
    left: Side
    relation: Relation
    right: Side


class Reading(NamedTuple):
    """One way to understand a link. `notes` say, in words, how each ambiguity in it was settled."""

    left: Term
    right: Term
    notes: tuple[str, ...] = ()
    choices: tuple[tuple[str, int], ...] = ()  # the ambiguities not settled the likeliest way
    guessed: bool = False  # some shape in it is neither declared nor a number's


class UnreadError(Exception):
    """`problem` has offsets into the formula of `side`."""

    def __init__(self, side: Side, problem: FormulaError) -> None:
        super().__init__(problem.message)
        self.side, self.problem = side, problem


class ShapeClashError(UnreadError):
    """No reading has shapes that fit. `declared`: the page itself states every shape that takes part."""

    def __init__(
        self, side: Side, problem: FormulaError, declared: bool, shapes: dict[str, str], loose: list[Reading]
    ) -> None:
        super().__init__(side, problem)
        self.loose = loose  # the readings that fit if the declarations are set aside
        self.declared, self.shapes = declared, shapes  # shapes: {"X": "n x p"}


@dataclass(slots=True)
class Symbol:
    """`name` is canonical LaTeX, with `#` for each index of a family: `\\hat{\\beta}_0`, `\\bar{y}_{#\\bullet}`."""

    name: str
    letter: str  # `\beta`
    accents: tuple[str, ...]  # outermost first: ("bar", "hat")
    subscript: str  # `0`, `xy`, `#\bullet`
    term: Term | None = None  # its variable; for `x_#`, the vector whose entries it names, if it is read so
    declared: bool = False  # the page states its type
    ranges: tuple[tuple[Term, Term] | None, ...] = ()  # for each `#`; a limit may hold other indices, as `n_i` does
    indices: tuple[Term, ...] = ()  # the index letters that `ranges` speak of
    # Of: positive, nonnegative, signed, probability, integer, symmetric, pd, psd, diagonal, invertible, orthogonal,
    # full-rank, random, constant, continuous, discrete, conditioned (it stands after the bar of `E(X | Z)`),
    # increasing, decreasing, sign (the symbol `\pm`).
    properties: set[str] = field(default_factory=set)
    type: Type = REAL  # of one member, for a family
    described: list[str] = field(default_factory=list)  # the words that name it: "sample mean"

    def at(self, *indices: Term) -> Term:
        """The member of this family with these indices, as the page's formulas have it."""
        if self.term is None:
            return make("apply", *indices, data=Head("family", self.name, self.type))
        return make("entry", self.term, *indices) if indices else self.term
