"""`verify extract`: a document's steps as a claim file, each with what the audit used to decide it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from verify.audit.argument import Argument
from verify.audit.arithmetic import decimals
from verify.audit.checked import Checked
from verify.audit.config import load_documents
from verify.audit.context.routes import Route
from verify.audit.knowledge import load
from verify.audit.notation.model import Symbol
from verify.audit.notation.page import read_page
from verify.audit.placing import link_span
from verify.audit.restating import InexpressibleError, Restating
from verify.claims.loader import load_text
from verify.diagnostics import Diagnostic, InputError
from verify.kernel.build import FALSE, TRUE, conjunction, conjuncts, make, num, size_term
from verify.kernel.definedness import defined
from verify.kernel.terms import REAL, ShapeError, Term
from verify.kernel.verdicts import HOLDS, Verdict
from verify.options import Options
from verify.run.decide import decide

_RELATIONS = {"=": "eq", "~=": "eq", "!=": "ne", "<": "lt", ">": "lt", "<=": "le", ">=": "le"}
_MATRIX_PROPERTIES = ("symmetric", "psd", "pd", "invertible", "orthogonal")


def extract(path: Path, options: Options) -> str:
    """Raises InputError. A step that is undecided, or that claims cannot express, is listed in a comment."""
    loaded = list(load_documents([path], options))
    errors = [error for document, settings in loaded for error in (*document.errors, *load(settings.knowledge).errors)]
    if errors or len(loaded) != 1:
        raise InputError(errors[0] if errors else Diagnostic(str(path), 1, 1, "name one document that is not ignored"))
    ((document, settings),) = loaded
    page = read_page(document)
    claims: dict[str, str] = {}
    left_out = []
    for checked in Argument(document, page, load(settings.knowledge), options.seed).check():
        span = link_span(checked.link)
        if document.ignores(span) or checked.verdict in (Verdict.DEFINITION, Verdict.ASSUMED):
            continue
        names = (f"line-{checked.line}" + f"-{number}" * (number > 1) for number in count(1))
        name, source = next(name for name in names if name not in claims), f"{span.file}:{checked.line}"
        try:
            claims[name] = _faithful({"id": name, "source": source}, checked, page.symbols(checked.link.chain), options)
        except InexpressibleError as reason:
            left_out.append("".join(letter if letter.isprintable() else " " for letter in f"#   {source}: {reason}"))
    if not claims:
        raise InputError(Diagnostic(str(path), 1, 1, "no step of this document can be written as a claim"))
    ending = "\n".join(["", "# Steps that are left out:", *left_out, ""]) if left_out else ""
    return _yaml({"title": f"The steps of {path}"}) + "claims:\n" + "\n".join(claims.values()) + ending


def _faithful(head: dict[str, str], checked: Checked, symbols: Mapping[str, Symbol], options: Options) -> str:
    """A page leaves much unsaid. A step that it gets right must not become a claim that samples show to be wrong."""
    sampling = Options(seed=options.seed, engines=("hypothesis",), fast=True)
    for positive in (False, True):
        text = "".join(f"  {line}\n" for line in _yaml([head | _claim(checked, symbols, positive)]).splitlines())
        loaded = load_text(f"claims:\n{text}")
        if loaded.errors:
            raise InexpressibleError(loaded.errors[0].message)
        if checked.verdict in (Verdict.REFUTED, Verdict.CONDITIONAL):
            return text
        if decide(loaded.claims[0].statements[0].obligation, sampling).verdict in HOLDS:
            return text
    raise InexpressibleError("it rests on more of the page than could be written as assumptions")


def _claim(checked: Checked, symbols: Mapping[str, Symbol], positive: bool) -> dict[str, Any]:
    if not (checked.holds or checked.verdict is Verdict.REFUTED):
        raise InexpressibleError(checked.reason or checked.verdict.value)
    route = checked.route or next(iter(checked.ends), Route())
    goal = _statement(checked, route)
    premises = [
        route.apply(fact.left if fact.right is TRUE else make("eq", fact.left, fact.right)) for fact in route.equations
    ]
    whole = conjunction([*premises, goal])
    numbers = [each for each in whole.free if each.type == REAL] * positive
    implied = [*(make("lt", num(0), each) for each in numbers), *_stated_properties(whole, symbols)]
    implied += _domain(whole, checked)
    if route.mode.independent and len(random := [each for each in whole.free if each.varies]) > 1:
        implied.append(make("independent", *random))
    names = Restating(symbols, whole, *implied)
    claim, assumed = names.text(goal), [names.text(premise) for premise in premises]
    for condition in implied:
        with suppress(InexpressibleError):
            assumed.append(names.text(condition))
    note = "with " + ", and ".join(dict.fromkeys(fact.source for fact in route.facts)) if route.facts else None
    assume = list(dict.fromkeys(assumed))
    entry = {"note": note, "let": names.declarations(), "define": {}, "assume": assume, "claim": claim}
    with suppress(InexpressibleError):
        entry |= _with_definitions(checked, route, names, entry)
    return {key: value for key, value in entry.items() if value}


def _with_definitions(checked: Checked, route: Route, names: Restating, entry: dict[str, Any]) -> dict[str, Any]:
    """The step as the page has it, and its definitions beside it, if that is the very same claim."""
    rules = [step.rule for step in route.steps]
    if not rules or any(rule.pattern.op != "var" for rule in rules):
        return {}
    define = {names.text(rule.pattern): names.text(route.apply(rule.body)) for rule in rules}
    claim = names.text(_statement(checked, Route()))
    unexpanded = {"let": names.declarations(define), "define": define, "claim": claim}
    files = [load_text(_yaml({"claims": [{"id": "step", **entry, **form, "note": ""}]})) for form in ({}, unexpanded)]
    goals = [claim.statements[0].obligation.goal for file in files for claim in file.claims]
    return unexpanded if len(goals) == 2 and goals[0] is goals[1] else {}


def _statement(checked: Checked, route: Route) -> Term:
    """The link, with the definitions that it rests on put in."""
    op, sides = checked.link.relation.op, checked.goal or checked.reading
    if op not in _RELATIONS or sides is None:
        raise InexpressibleError("claim files have no such relation")
    if op in (">", ">=") and checked.reading:
        left, right = checked.reading.right, checked.reading.left
    else:
        left, right = sides.left, sides.right
    left, right = route.apply(left), route.apply(right)
    try:
        return _rounded(checked, left, right) or make(_RELATIONS[op], left, right)
    except ShapeError:
        raise InexpressibleError("its shapes do not fit") from None


def _rounded(checked: Checked, left: Term, right: Term) -> Term | None:
    """`14/3 ~= 4.667`, for a link between numbers that are equal only to the digits shown."""
    units = decimals(checked.link)
    if checked.exact or left.free or right.free or not (units or checked.link.relation.op == "~="):
        return None
    shown = right.args[0] if right.op == "neg" else num(abs(right.data)) if right.op == "num" else None
    if shown not in units or "truncated" in checked.link.relation.note:
        raise InexpressibleError("claim files can round only to a number on the right")
    return make("rounds", left, right, data=len(str(units[shown].data.q)) - 1)


def _stated_properties(statement: Term, symbols: Mapping[str, Symbol]) -> Iterator[Term]:
    for variable in statement.free:
        stated = symbols[variable.data].properties if variable.data in symbols else set()
        rows, cols = variable.type.shape
        if variable.varies or variable.type.kind == "dim":
            continue
        if not variable.type.is_scalar:
            yield from (make(word, variable) for word in _MATRIX_PROPERTIES if word in stated and rows == cols)
            if "full-rank" in stated:
                yield make("eq", make("rank", variable), size_term(cols))
        elif "probability" in stated:
            yield from (make("le", num(0), variable), make("le", variable, num(1)))
        elif stated & {"positive", "nonnegative"}:
            yield make("lt" if "positive" in stated else "le", num(0), variable)
        elif "sign" in stated:
            yield make("eq", make("abs", variable), num(1))


def _domain(statement: Term, checked: Checked) -> Sequence[Term]:
    """A page means a formula where it has a value, while a claim must say so."""
    if checked.verdict is Verdict.CONDITIONAL:
        return []
    return [each for each in conjuncts(defined(statement)) if each is not FALSE and _says_something(each)]


def _says_something(condition: Term) -> bool:
    """Not that an index is within its sum's range, or that a size is not 0."""
    letters = [variable for variable in condition.free if variable.type.kind != "dim"]
    return bool(letters) or (bool(condition.free) and any(part.op == "sub" for part in condition.walk()))


def _yaml(data: Any) -> str:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=120)
