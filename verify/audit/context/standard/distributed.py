"""The distributions that a page has given to its random quantities."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from verify.audit.context.rules import Rule
from verify.audit.formulas import is_index, is_kind, is_square, letter_of
from verify.audit.knowledge import Knowledge, Law
from verify.kernel.build import fresh, make, substitute, var
from verify.kernel.terms import INT, Term

_MEMBERS = 8  # of one family, such as `X_1` and `X_2`, whose laws are kept


class Known(NamedTuple):
    """`subject` has this law. Rival `laws` are readings of one notation, the likeliest first."""

    subject: Term
    laws: tuple[Law, ...]
    parameters: tuple[Term, ...]
    scope: int = -1
    given: tuple[Term, ...] = ()
    is_sample: bool = False  # it was said of a list, such as `X_1, ..., X_n`
    is_one_case: bool = False  # the section gives it other laws too: under another hypothesis, or after the data

    def agrees_with(self, other: Known) -> bool:
        return (self.laws, self.parameters) == (other.laws, other.parameters)


class Offer(NamedTuple):
    """A value that a page need not state; `known` is the statement of the page that it rests on, if any."""

    pattern: Term
    body: Term
    source: str
    known: Known | None = None

    @property
    def rule(self) -> Rule:
        return Rule(self.pattern, self.body)


def readings(written: Term, knowledge: Knowledge, prose: str) -> Known:
    """Those of `N(mu, s^2)`, or of the density `N(x; mu, s^2)`, whose subject is then x."""
    is_density = is_kind(written, "density")
    parameters = written.args[is_density:]
    laws = [law for law in knowledge.laws(written.data.name, len(parameters)) if law.fits(parameters)]
    laws = [law for law in laws if all(word in prose for word in law.if_said)]
    if parameters and _is_a_variance(parameters[-1]):
        laws = [law for law in laws if law.roles[-1] not in ("standard deviation", "precision")]
    if laws and laws[0].support(parameters):  # its twin for vectors would only say the same
        laws = [law for law in laws if law.support(parameters)]
    return Known(written.args[0] if is_density else written, tuple(laws), parameters)


def _is_a_variance(parameter: Term) -> bool:
    """By its looks: a square such as `s^2 / n`, or the inverse of a precision."""
    is_inverse = parameter.op == "inv" or (parameter.op == "pow" and parameter.args[1].data == -1)
    return is_inverse or any(map(is_square, parameter.walk()))


class Distributed:
    def __init__(self) -> None:
        self._stated: dict[tuple[str, ...], list[Known]] = {}  # by the letters of subject and condition; latest first

    def __bool__(self) -> bool:
        return bool(self._stated)

    def add(self, known: Known) -> list[str]:
        """Returns the letters that had another law until now."""
        displaced = []
        for each in _one_by_one(known):
            key = _key(letter_of(each.subject), map(letter_of, each.given))
            earlier = self._stated.get(key, [])
            rivals = [other for other in earlier if other.subject is each.subject]
            changed = any(old.scope == each.scope and (old.is_one_case or not old.agrees_with(each)) for old in rivals)
            # A law that we do not know still replaces the one before it.
            latest = [each._replace(is_one_case=each.is_one_case or changed)] if each.laws else []
            self._stated[key] = [*latest, *(other for other in earlier[:_MEMBERS] if other not in rivals)]
            if each.given:
                self._stated[key[:1]] = [other._replace(is_one_case=True) for other in self._stated.get(key[:1], ())]
            if any(not old.agrees_with(each) for old in rivals) or (each.given and self._stated[key[:1]]):
                displaced.append(key[0])
        return displaced

    def of(self, term: Term) -> Known | None:
        """The law of just this quantity. What is said of `X_i` holds for `X_1`."""
        for known in self._stated.get((letter_of(term),), ()) if is_quantity(term) else ():
            general = known.subject
            if (general.op, general.data, len(general.args)) != (term.op, term.data, len(term.args)):
                continue
            pairs = {old: new for old, new in zip(general.args, term.args, strict=True) if old is not new}
            if general.type == term.type and all(map(is_index, pairs)) and known.laws[0].fits(known.parameters, term):
                parameters = tuple(substitute(each, pairs) for each in known.parameters)
                return known._replace(subject=term, parameters=parameters)
        return None

    def named(self, letter: str, given: Iterable[str] = ()) -> Known | None:
        """The latest law of that letter, or of a member of its family."""
        return next(iter(self._stated.get(_key(letter, given), ())), None)


def _key(letter: str, given: Iterable[str]) -> tuple[str, ...]:
    return letter, *(name.lower() for name in given)


def is_quantity(term: Term) -> bool:
    """`X`, `X_i` or `y_{ij}`."""
    return term.op == "var" or is_kind(term, "family") or (term.op == "entry" and term.args[0].op == "var")


def _one_by_one(known: Known) -> Iterator[Known]:
    subject = known.subject
    is_of_a_number = bool(known.laws and known.laws[0].support(known.parameters))
    if is_kind(subject, "function") and subject.data.name == "given" and subject.data.given == len(subject.args) - 1:
        yield from _one_by_one(known._replace(subject=subject.args[0], given=subject.args[1:]))
    elif is_of_a_number and subject.op == "block":
        for each in subject.args:
            yield from _one_by_one(known._replace(subject=each))
    elif is_of_a_number and subject.op == "var" and subject.type.cols == 1 != subject.type.rows:
        index = fresh(var("i", INT), *known.parameters)
        yield known._replace(subject=make("entry", subject, index), is_sample=True)
    elif is_quantity(subject):
        yield known
