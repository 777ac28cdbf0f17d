"""What the author tells the audit to assume. An assumption holds from its place to the end of the document."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verify.audit.checked import Checked, Witness
from verify.audit.context.facts import Fact
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.formulas import operators
from verify.audit.notation.declarations import find_declarations
from verify.audit.notation.model import Chain, Symbol
from verify.audit.notation.page import Page
from verify.claims.context import parse_formula, read_statement
from verify.diagnostics import Diagnostic, FormulaError
from verify.documents.model import Directive, Document, Formula
from verify.kernel.build import TRUE, conjuncts, is_zero, make
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Refuted
from verify.kernel.terms import ShapeError, Term
from verify.kernel.verdicts import Verdict
from verify.options import Options
from verify.syntax.printer import shown, shown_case
from verify.syntax.scope import Scope

_PROPERTIES = ("symmetric", "pd", "psd", "invertible", "orthogonal")
_RELATIONS = {"=": "eq", "<": "lt", "<=": "le", ">": "lt", ">=": "le", "!=": "ne"}
_TYPES = "dim, int, real, vector(n), matrix(m, p), random, random vector(n) and function"


class Assumed(NamedTuple):
    statement: Term
    fact: Fact


class Directives:
    def __init__(self, document: Document, page: Page, seed: int) -> None:
        self._document, self._page, self._seed = document, page, seed
        self._order = {piece: number for number, piece in enumerate(document.pieces)}
        directives = [piece for piece in document.pieces if isinstance(piece, Directive)]
        problems = {directive: _malformed(directive) for directive in directives}
        self.errors = [problem for problem in problems.values() if problem]
        self._assumptions = [each for each in directives if each.kind == "assume" and not problems[each]]
        self._unreadable: dict[Directive, Diagnostic | None] = {}  # None once it has been read somewhere
        self._symbols: dict[str, Symbol] | None = None
        self._read: dict[Directive, list[Assumed]] = {}
        self._in_force: list[Assumed] = []

    @property
    def warnings(self) -> list[Diagnostic]:
        """The settings hold for many documents, and need not fit each."""
        own = {self._document.file, *self._document.inputs}
        return [problem for problem in self._unreadable.values() if problem and problem.file in own]

    def tell(self, chain: Chain, memory: Memory) -> None:
        """Before a chain is checked. Names may change their types, so assumptions are read anew in each stretch."""
        if memory.symbols is not self._symbols:
            self._symbols, self._read = memory.symbols, {}
        earlier = [each for each in self._assumptions if self._comes_before(each, chain.formula)]
        for directive in earlier:
            if directive not in self._read:
                self._read[directive] = list(self._assumed(directive, self._page.scope(chain)))
                for assumed in self._read[directive]:
                    _learn(assumed, memory)
        self._in_force = [assumed for directive in earlier for assumed in self._read[directive]]
        for statement, fact in self._in_force:
            if statement.op == "eq" and fact.is_equation:  # only the latest equations are tried
                memory.facts.add(fact)

    def review(self, links: Sequence[Checked]) -> None:
        """After a chain is checked. No counterexample may break an assumption, and one may settle what is open."""
        for checked in links if self._in_force else ():
            if checked.verdict in (Verdict.REFUTED, Verdict.UNKNOWN) and checked.reading:
                route = checked.route or next(iter(checked.ends), Route())
                statement = _statement(checked, route)
                relevant = self._bearing_on(statement or checked.reading.left, checked.reading.right, route)
                if relevant:
                    self._decide_again(checked, statement, route, relevant)

    def _comes_before(self, directive: Directive, formula: Formula) -> bool:
        return self._order[directive] < self._order[formula]

    def _assumed(self, directive: Directive, scope: Scope) -> Iterator[Assumed]:
        try:
            whole = read_statement(directive.text, scope)
        except FormulaError as error:
            message = f"this assumption fits no part of the page, and is not used: {error.message}"
            self._unreadable.setdefault(directive, directive.diagnostic(error.start, message, code="unused-assumption"))
            return
        self._unreadable[directive] = None
        span = directive.span()
        source = f"the assumption on line {span.line}" + f" of {span.file}" * (span.file != self._document.file)
        for statement in conjuncts(whole):
            equation = statement.args[0] if statement.op == "surely" else statement
            sides = equation.args if equation.op == "eq" and equation.args[0].type.is_numeric else (statement, TRUE)
            yield Assumed(statement, Fact(sides[0], sides[1], "premise", source))

    def _bearing_on(self, left: Term, right: Term, route: Route) -> list[Assumed]:
        letters = {*left.free, *right.free}
        unused = [each for each in self._in_force if each.fact not in route.facts and not _property(each.statement)]
        if not any(letters & each.statement.free.keys() for each in unused):
            return []
        return [each for each in self._in_force if each.fact not in route.facts]

    def _decide_again(self, checked: Checked, statement: Term | None, route: Route, assumed: list[Assumed]) -> None:
        from verify.run.decide import decide

        answer = None
        if statement is not None and operators(statement).isdisjoint(("apply", "over")):
            obligation = Obligation(statement, tuple(route.apply(each.statement) for each in assumed))
            answer = decide(obligation, Options(seed=self._seed, engines=("hypothesis",), fast=True)).answer
        if answer and answer.verdict in (Verdict.TESTED, Verdict.PROVED):
            used = [each.fact for each in assumed if statement and statement.free.keys() & each.statement.free.keys()]
            checked.route = Route(route.steps, route.mode, (*route.equations, *used))
            checked.witness = checked.repair = checked.suspicion = checked.follows_wrong = None
            checked.settle(Verdict.TESTED)
        elif checked.verdict is Verdict.REFUTED and answer and isinstance(answer.evidence, Refuted):
            sides = answer.evidence.sides
            checked.witness = Witness(shown_case(answer.evidence.case), sides and [shown(side) for side in sides])
        elif checked.verdict is Verdict.REFUTED:
            checked.witness = checked.repair = checked.follows_wrong = None
            checked.suspicion = 0.8
            checked.settle(Verdict.UNKNOWN, "an assumption: the link fails, but no case was found that also meets it")


def _malformed(directive: Directive) -> Diagnostic | None:
    if directive.kind == "let":
        if find_declarations([directive], {}):
            return None
        hint = f"write `let X, Z: matrix(n, p)`; the types are {_TYPES}"
        return directive.diagnostic(0, f"`{directive.text}` is not a declaration", hint)
    try:
        if not directive.text.startswith("$"):
            parse_formula(directive.text, Scope())
    except FormulaError as error:
        return directive.diagnostic(error.start, error.message, error.hint)
    return None


def _learn(assumed: Assumed, memory: Memory) -> None:
    if found := _property(assumed.statement):
        memory.bench.learn(found[0].data, {found[1]})
    elif assumed.fact.right is not TRUE:
        memory.facts.add(assumed.fact)


def _property(statement: Term) -> tuple[Term, str] | None:
    """What the page's samples can be drawn to meet."""
    if statement.op in _PROPERTIES and statement.args[0].op == "var":
        return statement.args[0], statement.op
    if statement.op in ("lt", "le") and is_zero(statement.args[0]) and statement.args[1].op == "var":
        return statement.args[1], "positive" if statement.op == "lt" else "nonnegative"
    return None


def _statement(checked: Checked, route: Route) -> Term | None:
    op, sides = checked.link.relation.op, checked.goal if checked.is_equation else checked.reading
    if op not in _RELATIONS or sides is None:
        return None
    left, right = (sides.right, sides.left) if op in (">", ">=") else (sides.left, sides.right)
    try:
        statement = make(_RELATIONS[op], route.apply(left), route.apply(right))
    except ShapeError:
        return None
    return make("surely", statement) if statement.varies else statement
