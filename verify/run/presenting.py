"""A counterexample as the statement's author would set it out."""

from __future__ import annotations

from typing import Any

from verify.claims.context import parse_formula
from verify.claims.model import Statement
from verify.kernel.build import conjuncts
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Refuted, Undefined
from verify.kernel.terms import Term
from verify.kernel.values import Value
from verify.results import Shown
from verify.syntax.printer import shown, shown_case
from verify.syntax.tree import Node


def telling_case(obligation: Obligation, evidence: Refuted | Undefined) -> Case:
    """Without the values of quantified names that play no part in the failure."""
    failing = evidence.part if isinstance(evidence, Refuted) else evidence.term
    guards = [part.args[0] for part in obligation.statement.walk() if part.op == "implies"]
    names = {v.data for term in (obligation.goal, *obligation.assumptions, *guards, failing) for v in term.free}
    return evidence.case._replace(values={name: value for name, value in evidence.case.values.items() if name in names})


def shown_as(term: Term, value: Value) -> Shown:
    """A matrix is a list of rows even in a case that gives it one column."""
    written = shown(value)
    if term.type.is_numeric and term.type.cols != 1:
        return [[row] if isinstance(row, str) else row for row in written]
    return written


def counterexample(obligation: Obligation, evidence: Refuted | Undefined) -> dict[str, Any]:
    case = telling_case(obligation, evidence)
    written = shown_case(case)
    tables = zip(written.get("outcomes", ()) if case.outcomes else (), (t for _, t in case.outcomes), strict=True)
    for target, values in ((written, case.values), *tables):
        target.update({v.data: shown_as(v, values[v.data]) for v in obligation.variables if v.data in values})
    return written


def is_written_reversed(statement: Statement, part: Term) -> bool:
    """Whether this inequality of the statement was written with `>` or `>=`, which terms turn round."""

    def search(node: Node, term: Term) -> bool:
        if node.kind == "relation":
            return term is part and node.text in (">", ">=")
        if node.kind == "forall":
            return search(node.children[0], term)
        terms = conjuncts(term) if node.kind == "chain" else term.args if node.kind == term.op else ()
        return any(search(*pair) for pair in zip(node.children, terms, strict=False))

    return search(parse_formula(statement.text.value, statement.scope), statement.obligation.statement)
