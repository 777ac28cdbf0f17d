"""A case against a statement, worked through so that a reader can follow it with a pencil."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verify.algebra.sampling.draft import NO_VALUE
from verify.algebra.sampling.search import split_guards
from verify.kernel.build import conjuncts
from verify.kernel.evaluate import Point
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Refuted, Undefined
from verify.kernel.terms import BINDERS, Term
from verify.kernel.values import Truth, UndefinedError
from verify.run.presenting import telling_case
from verify.run.trials import value_at
from verify.run.wording import Wording
from verify.syntax.printer import plain_value

_MAX_STEPS = 6
_MAX_OUTCOMES = 12
_LONGEST_VALUE = 200
_LONGEST_RESTATEMENT = 60
_VERDICTS = {"eq": "differ", "ne": "are equal", "le": "are in the wrong order", "rounds": "differ once rounded"}
_TOO_EASY = {"neg", "transpose", "entry", "zero", "eye", "ones", "block", "zerospace"}


def worked_through(obligation: Obligation, evidence: Refuted | Undefined, word: Wording) -> list[str]:
    case = evidence.case
    lines = list(_setting(telling_case(obligation, evidence)))
    for assumption in (part for term in obligation.assumptions for part in conjuncts(term)):
        lines.append(f"The assumption `{word(assumption)}` holds{_because(assumption, case)}.")
    if isinstance(evidence, Undefined):
        return lines + list(_undefined(evidence, word))
    for guard in split_guards(obligation.statement)[0]:
        lines.append(f"The premise `{word(guard)}` holds{_because(guard, case)}.")
    return lines + list(_failure(evidence.part, case, word))


def _setting(case: Case) -> Iterator[str]:
    if case.values:
        yield f"Take {_listed([f'`{name} = {plain_value(value)}`' for name, value in case.values.items()])}."
    for probability, table in case.outcomes[:_MAX_OUTCOMES]:
        values = _listed([f"`{name} = {plain_value(value)}`" for name, value in table.items()])
        yield f"With probability {probability}, let {values}."
    if len(case.outcomes) > _MAX_OUTCOMES:
        yield f"The counterexample lists the other {len(case.outcomes) - _MAX_OUTCOMES} outcomes."


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _shown(term: Term, case: Case) -> str | None:
    """Nothing for what has a bound name, varies with the outcome, or is too long to be of help."""
    value = None if term.varies else value_at(term, case)
    if value is None or len(text := plain_value(value)) > _LONGEST_VALUE:
        return None
    return f"`{text}`" if term.type.is_numeric else text


def _because(statement: Term, case: Case) -> str:
    if (
        statement.op == "eq"
        and all(side.args for side in statement.args)
        and (value := _shown(statement.args[0], case))
    ):
        return f": both sides are {value}"
    return ""


def _steps(terms: Sequence[Term], case: Case, word: Wording) -> Iterator[str]:
    """The largest parts of the terms, each after those that it is made of."""
    parts: dict[Term, None] = {}

    def visit(term: Term) -> None:
        if term in parts or not term.args or term.varies:
            return
        if term.op not in BINDERS and word.name_of(term) is None:
            for arg in term.args:
                visit(arg)
        if term.type.kind != "bool" and term.op not in _TOO_EASY and (term.free or term.nodes > 3):
            parts[term] = None

    for term in terms:
        visit(term)
    inner = [part for part in parts if part not in terms]
    largest = sorted(inner, key=lambda part: (part.op in ("add", "sub", "mul"), -part.nodes))[:_MAX_STEPS]
    found = [f"`{word(part)}` is {value}" for part in inner if part in largest and (value := _shown(part, case))]
    if found:
        yield f"Then {_listed(found)}."


def _failure(part: Term, case: Case, word: Wording) -> Iterator[str]:
    if part.op in ("iff", "or"):
        for side in part.args:
            if value_at(side, case) is Truth.FALSE:
                yield from _failure(side, case, word)
            else:
                yield f"`{word(side)}` holds{_because(side, case)}."
        yield "So one side of `<->` holds without the other." if part.op == "iff" else "So neither alternative holds."
        return
    operands = [] if part.op in BINDERS else list(part.args[0].args if part.op == "not" else part.args)
    operands = [operand for operand in operands if operand.type.kind != "bool"]
    yield from _steps(operands, case, word)
    values = [f"`{word(o)}` is {value}" for o in operands if not _is_literal(o, word) and (value := _shown(o, case))]
    if values:
        yield f"{'So' if case.values or case.outcomes else 'Here'} {_listed(values)}."
    is_long = values and len(word(part)) > _LONGEST_RESTATEMENT and part.op in _VERDICTS
    yield f"The two {_VERDICTS[part.op]}." if is_long else f"Therefore `{word(part)}` is false."


def _is_literal(term: Term, word: Wording) -> bool:
    return term.op == "zero" or not any(letter.isalpha() or letter in "^+*(" for letter in word(term))


def _undefined(evidence: Undefined, word: Wording) -> Iterator[str]:
    term, case = evidence.term, evidence.case
    operands = [] if term.op in BINDERS else term.args[-1:] if term.op == "div" else term.args
    values = [f"`{word(o)}` is {value}" for o in operands if o.args and (value := _shown(o, case))]
    if values:
        yield f"Then {_listed(values)}."
    yield f"So `{word(term)}` has no value{_cause(evidence)}."


def _cause(evidence: Undefined) -> str:
    try:
        Point(evidence.case.values, evidence.case.outcomes).value(evidence.term)
    except UndefinedError as error:
        return f": {error}"
    except NO_VALUE:
        pass
    return ""
