"""A formula for any model `m`, as it reads for the model that a link names, or where the link leaves `m` out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from verify.algebra.replacing import mapped
from verify.audit.context.facts import Step
from verify.audit.context.rules import Rule, instantiated
from verify.audit.formulas import Key, is_kind, is_square, key_of, letter_of, names, unaccented
from verify.kernel.build import make
from verify.kernel.terms import ShapeError, Term

_MODEL = "m"


def for_its_model(call: Term, written: dict[Key, Term], stated: Callable[[Key], Iterable[Step]]) -> Iterator[Step]:
    """In `MLL(m_0)` the letters of the formula for `MLL(m)` take the subscript 0, where the link has them so."""
    model = call.args[-1]
    if model.op != "var" or model.data.partition("_")[0] != _MODEL:
        return
    case = model.data.partition("_")[2].strip("{}")
    arguments = call.args[:-1]
    if is_kind(call, "probability") and call.data.given:
        stems = (_stem(letter_of(argument), case) for argument in arguments)
        key: Key = ("probability", call.data.name, call.data.given - 1, *stems)
    elif is_kind(call, "function") and case:
        key = key_of(call) or ()
    else:
        return
    for fact, rule in stated(key):
        formals = rule.pattern.args[: len(arguments)]
        is_general = all(extra.data == _MODEL for extra in rule.pattern.args[len(arguments) :])
        if not is_general or any(map(_is_a_model, rule.body.free)) or _has_probabilities(rule.body):
            continue
        twins = {letter: twin for letter in rule.body.free if (twin := _twin(letter, case, written))}
        # One model may go without a subscript, but only beside another that has one.
        if case and not twins and not _has_other_twins(rule.body, written):
            continue
        pairs = zip(formals, arguments, strict=True)
        with suppress(ShapeError):
            actual = {old: new for old, new in pairs if old is not new and (old.op == "var" or is_square(old))}
            yield Step(fact, Rule(call, instantiated(rule.body, twins | actual)))


def without_the_model(body: Term, written: dict[Key, Term]) -> Term:
    """A page with one model soon stops conditioning on it."""
    if not _has_probabilities(body) or any(map(_is_given_the_model, written.values())):
        return body

    def dropped(part: Term) -> Term | None:
        if not _is_given_the_model(part):
            return None
        return make("apply", *part.args[:-1], data=part.data._replace(given=part.data.given - 1))

    chances = [part for part in names(body).values() if is_kind(part, "probability")]
    return mapped(body, dropped) if all(map(_is_given_the_model, chances)) and ("letter", _MODEL) in written else body


def _is_a_model(letter: Term) -> bool:
    return letter.op == "var" and not letter.type.is_whole and letter.data.partition("_")[0] == _MODEL


def _is_given_the_model(part: Term) -> bool:
    return is_kind(part, "probability") and bool(part.data.given) and part.args[-1].data == _MODEL


def _has_probabilities(term: Term) -> bool:
    return any(key[0] == "probability" for key in names(term))


def _stem(name: str, case: str) -> str:
    return unaccented(name).removesuffix(f"_{case}")


def _twin(letter: Term, case: str, written: dict[Key, Term]) -> Term | None:
    spellings = (f"{letter.data}_{case}", f"{letter.data}_{{{case}}}", f"{letter.data}^{{({case})}}")
    return next((written["letter", name] for name in spellings if case and ("letter", name) in written), None)


def _has_other_twins(body: Term, written: dict[Key, Term]) -> bool:
    cases = [part.data.partition("_")[2].strip("{}") for part in written.values() if _is_a_model(part)]
    return len(cases) == 2 and any(_twin(letter, case, written) for case in cases for letter in body.free)
