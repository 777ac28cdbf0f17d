"""What a stretch of a page says: its declarations, its usage, and its formulas lowered the likeliest way."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verify.audit.notation.declarations import Declaration
from verify.audit.notation.model import Chain, Link, Side
from verify.audit.notation.roles import (
    Roles,
)
from verify.audit.notation.usage import Usage
from verify.audit.notation.vocabulary import PageVocabulary
from verify.diagnostics import FormulaError
from verify.syntax.latex import calls
from verify.syntax.latex.lowering import Lowering
from verify.syntax.latex.surface import name_of, unbracketed, walk
from verify.syntax.latex.vocabulary import Choices
from verify.syntax.tree import Node


class Survey:
    def __init__(
        self, chains: Sequence[Chain], declarations: Sequence[Declaration], prose: str, earlier: Survey | None
    ) -> None:
        self.chains = chains
        self.usage: Usage = Usage(chains, earlier.usage if earlier else None)
        self.declared: dict[str, Declaration] = {}
        self.properties: dict[str, set[str]] = {}
        self.described: dict[str, list[str]] = {}
        for declaration in declarations:
            self._declare(declaration)
        if earlier is not None:
            for name in earlier.properties.keys() - self.properties.keys():
                self.properties[name], self.described[name] = earlier.properties[name], earlier.described[name]
        self.vocabulary: PageVocabulary = PageVocabulary(
            self.usage, self.declared, prose, earlier.vocabulary if earlier else None
        )
        self.integration_variables = _integration_variables(chains)
        self._lowered: dict[Side, tuple[Node, Choices] | FormulaError] = {}
        trees = [tree for chain in chains for side in chain.sides if (tree := self._likeliest(chain, side))]
        self.roles = Roles(trees)
        self.statements = [found for chain in chains for link in chain.links if (found := self._statement(link))]

    def _declare(self, declaration: Declaration) -> None:
        name = self.usage.name(declaration.symbol)
        self.properties.setdefault(name, set()).update(declaration.properties)
        self.described.setdefault(name, []).extend([declaration.words] if declaration.words else [])
        known = self.declared.get(name)
        if known is None or (declaration.shape and not known.shape) or (declaration.form and not known.form):
            self.declared[name] = declaration
        self.declared[name] = replace(self.declared[name], properties=frozenset(self.properties[name]))

    def lowered(self, chain: Chain, side: Side, choices: Choices) -> Node:
        """Raises FormulaError. The ambiguities that were met are added to `choices`."""
        if choices.taken:
            return self.lower(chain, side, choices)
        if side not in self._lowered:
            own = Choices()
            try:
                self._lowered[side] = self.lower(chain, side, own), own
            except FormulaError as problem:
                self._lowered[side] = problem
        found = self._lowered[side]
        if isinstance(found, FormulaError):
            raise found
        choices.met = found[1].met | choices.met
        return found[0]

    def lower(self, chain: Chain, side: Side, choices: Choices, written: Side | None = None) -> Node:
        """`written` is other text to read in the side's place."""
        written = written or side
        if written.tree is None:
            assert written.problem is not None
            raise written.problem
        self.vocabulary.integration_variables = self.integration_variables.get(chain, ())
        lowering = Lowering(written.formula.text, self.vocabulary, choices)
        before = [relation.op for relation in chain.relations[: chain.sides.index(side)]]
        sign = before[-1] if before else ""
        try:
            if sign in ("in", "notin", "subset"):
                return calls.container(lowering, written.tree)
            if "~" in before:
                return calls.law(lowering, written.tree)
            tree = lowering.lower(written.tree)
            is_listed = written.tree[:2] == ("brackets", "") and tree.text == "either"
            is_sample = is_listed and any(relation.op == "~" for relation in chain.relations)
            return tree._replace(text="sample") if is_sample else tree  # each of X_1, ..., X_n has the law
        except RecursionError:
            raise FormulaError("this formula is too long to read", side.start, side.end) from None

    def _likeliest(self, chain: Chain, side: Side) -> Node | None:
        try:
            return self.lowered(chain, side, Choices())
        except FormulaError:
            return None

    def _statement(self, link: Link) -> tuple[Link, Node] | None:
        left, right = (self._likeliest(link.chain, side) for side in (link.left, link.right))
        return (link, statement_of(link, left, right)) if left and right else None


def statement_of(link: Link, left: Node, right: Node) -> Node:
    return Node("relation", link.relation.op, (left, right), link.relation.start, link.relation.end)


def _integration_variables(chains: Sequence[Chain]) -> dict[Chain, list[str]]:
    """For each chain, the variables of its integrals and of those before it, latest chain first."""
    found = {}
    known: list[str] = []
    for chain in chains:
        trees = [side.tree for side in chain.sides if side.tree and r"\i" in side.text]
        variables = [unbracketed(node.children[1]) for tree in trees for node in walk(tree) if node.kind == "integral"]
        own = [name_of(variable) for variable in variables if variable.kind == "symbol"]
        found[chain] = known = list(dict.fromkeys([*reversed(own), *known]))[:4]
    return found
