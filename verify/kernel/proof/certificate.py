"""Certificates: a proof as JSON data, and the checker that replays one against an obligation.

A certificate lists terms, each built from earlier ones, and steps, each a rule on earlier steps and terms. Its last
step must conclude what the obligation asks, from no hypotheses but the obligation's assumptions and lemmas.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args

from flint import fmpq

from verify.diagnostics import MAX_TERM_NODES, LimitError
from verify.kernel.build import FALSE, OPERATORS, conjunction, make, num, size_of, size_term, var
from verify.kernel.definedness import defined, known_if_defined
from verify.kernel.forms import and_, forall, implies
from verify.kernel.obligation import Obligation
from verify.kernel.proof.theorem import RULES, ProofError, Theorem, require
from verify.kernel.terms import ShapeError, Term, Type
from verify.kernel.values import UndecidedError

VERSION = 1
Shows = Literal["holds", "holds-where-defined", "vacuous"]
_T = TypeVar("_T")
_NUMBER = re.compile(r"(-?[0-9]+)(?:/([1-9][0-9]*))?")


@dataclass(frozen=True, slots=True)
class Checked:
    shows: Shows
    lemmas: tuple[str, ...]  # the ids of those that the proof rests on
    theorem: Theorem


def givens(obligation: Obligation) -> list[Term]:
    """A case meets an assumption only where it is defined, so both may be used."""
    return [conjunction([known_if_defined(assumption), assumption]) for assumption in obligation.assumptions]


def target(obligation: Obligation, shows: Shows) -> Term:
    goal = obligation.statement
    if shows == "vacuous":
        return FALSE
    return and_(defined(goal), goal) if shows == "holds" else implies(known_if_defined(goal), goal)


def closure(lemma: Obligation) -> Term:
    """What a proved obligation says, with no free name. Its assumptions must be shown to be defined."""
    needed = conjunction(part for assumption in lemma.assumptions for part in (defined(assumption), assumption))
    formula = implies(needed, conjunction([known_if_defined(lemma.statement), lemma.statement]))
    for variable in reversed(formula.free):
        formula = forall(variable, formula)
    return formula


def check(obligation: Obligation, certificate: object) -> Checked:
    """Raises ProofError, and nothing else, unless the certificate proves what it says it does."""
    try:
        return _check(obligation, certificate)
    except (ShapeError, LimitError, UndecidedError, RecursionError) as error:
        raise ProofError(str(error)) from None


def _check(obligation: Obligation, certificate: object) -> Checked:
    fields = _a(dict, certificate)
    require(set(fields) == {"version", "shows", "terms", "steps"}, "this is not a certificate")
    require(_a(int, fields["version"]) == VERSION, f"only certificates of version {VERSION} can be read")
    require(fields["shows"] in get_args(Shows), "the certificate does not say what it shows")
    terms: list[Term] = []
    for row in _a(list, fields["terms"]):
        terms.append(_read_term(_a(list, row), terms))
        require(terms[-1].nodes <= MAX_TERM_NODES, "a term is too large")
    steps: list[Theorem] = []
    for row in _a(list, fields["steps"]):
        require(len(_a(list, row)) == 3 and _a(str, row[0]) in RULES, "a step names no rule")
        premises, given = _pick(steps, row[1]), _pick(terms, row[2])
        require(RULES[row[0]].takes(len(given)), f"`{row[0]}` cannot take {len(given)} terms")
        steps.append(RULES[row[0]](*premises, *given))
        require(steps[-1].statement.nodes <= MAX_TERM_NODES, "a statement is too large")
    require(steps and steps[-1].statement is target(obligation, fields["shows"]), "the proof is of another claim")
    lemmas = {closure(lemma): name for name, lemma in obligation.lemmas}
    allowed = givens(obligation)
    extra = [hypothesis for hypothesis in steps[-1].hypotheses if hypothesis not in allowed]
    require(all(hypothesis in lemmas for hypothesis in extra), "the proof assumes what the claim does not")
    return Checked(fields["shows"], tuple(lemmas[hypothesis] for hypothesis in extra), steps[-1])


def _a(kind: type[_T], value: object) -> _T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ProofError(f"a certificate has {type(value).__name__} where it needs {kind.__name__}")
    return value


def _pick(earlier: list[_T], places: object) -> list[_T]:
    require(all(0 <= _a(int, k) < len(earlier) for k in _a(list, places)), "a reference points at nothing earlier")
    return [earlier[k] for k in _a(list, places)]


def _read_term(row: list[Any], earlier: list[Term]) -> Term:
    """A row is an operator, the places of its arguments, and its data if it has any."""
    require(len(row) in (2, 3) and _a(str, row[0]) in OPERATORS, "a term names no operator")
    op, args, data = row[0], _pick(earlier, row[1]), row[2] if len(row) == 3 else None
    if op == "num":
        found = _NUMBER.fullmatch(_a(str, data))
        require(found and not args, "a number is malformed")
        return num(fmpq(data))
    if op == "var":
        kind, _, name = _a(str, data).partition(" ")
        require(name and (kind, len(args)) in (("dim", 0), ("int", 0), ("real", 2), ("random", 2)), "a malformed name")
        return var(name, Type(kind, *map(size_of, args)))  # type: ignore[arg-type]
    if op == "block":
        data = tuple(_a(int, count) for count in _a(list, data))
        require(len(data) == 2 and min(data) > 0, "a literal is malformed")
    elif op == "rounds":
        require(abs(_a(int, data)) <= 1000, "there are too many digits")
    else:
        require(data is None, f"`{op}` takes no data")
    try:
        return make(op, *args, data=data)
    except (TypeError, IndexError):  # from operators that count their own arguments, or need data of their own
        raise ProofError(f"`{op}` cannot be built so") from None


def write_terms(terms: list[Term], places: dict[Term, int], rows: list[Any]) -> list[int]:
    """Add these terms to the table, and say where they are."""
    for term in terms:
        if term not in places:
            args, data = list(term.args), term.data
            if term.op == "var":
                args = [] if term.type.is_whole else [size_term(size) for size in term.type.shape]
                data = f"{term.type.kind} {term.data}"
            data = str(data) if term.op == "num" else list(data) if term.op == "block" else data
            rows.append([term.op, write_terms(args, places, rows), *([] if data is None else [data])])
            places[term] = len(rows) - 1
    return [places[term] for term in terms]


def write(theorem: Theorem, shows: Shows) -> dict[str, Any]:
    """Nothing here is trusted."""
    places: dict[Term, int] = {}
    numbers: dict[Theorem, int] = {}
    seen: dict[tuple[Any, ...], int] = {}
    terms: list[Any] = []
    steps: list[Any] = []

    def visit(step: Theorem) -> int:
        if step not in numbers:
            premises = [visit(premise) for premise in step.premises]
            key = (step.rule.name, *premises, *step.terms)
            if key not in seen:
                seen[key] = len(steps)
                steps.append([step.rule.name, premises, write_terms(list(step.terms), places, terms)])
            numbers[step] = seen[key]
        return numbers[step]

    visit(theorem)
    return {"version": VERSION, "shows": shows, "terms": terms, "steps": steps}
