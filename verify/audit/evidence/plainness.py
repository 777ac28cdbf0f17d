"""Makes a link's counterexample small enough to check by hand, and keeps each letter what the page says it is."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from verify.algebra.sampling.shrinking import shrink
from verify.audit.trial.bench import ALIAS, Bench, Mode
from verify.kernel.build import make, num, size_term, var
from verify.kernel.evaluate import Outcome
from verify.kernel.forms import ONE
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Refuted, replay
from verify.kernel.terms import INT, Term

_ZERO, _ROW = num(0), var(f"{ALIAS}row", INT)
_OF_ENTRIES: dict[str, Callable[[Term], Term]] = {
    "positive": lambda entry: make("lt", _ZERO, entry),
    "nonnegative": lambda entry: make("le", _ZERO, entry),
    "probability": lambda entry: make("and", make("lt", _ZERO, entry), make("lt", entry, ONE)),
    "integer": lambda entry: make("integer", entry),
}
_OF_SQUARES = frozenset({"symmetric", "pd", "psd", "invertible", "orthogonal"})
_NO_RESTRICTION = frozenset({"random", "constant", "continuous", "discrete"})


def plainest(obligation: Obligation, evidence: Refuted, bench: Bench, mode: Mode, seed: int) -> Refuted:
    """It stays as it is if the page says something of a letter that a smaller case might not respect."""
    kept: list[Term] = []
    for letter in obligation.variables:
        said = bench.properties[letter.data.partition(ALIAS)[0]] - _NO_RESTRICTION
        if not said <= (_OF_ENTRIES.keys() if letter.type.cols == 1 else frozenset()) | _OF_SQUARES:
            return evidence
        kept += map(_always, _restrictions(letter, said))
    if mode.independent:
        random = [letter for letter in obligation.variables if letter.varies]
        if any(letter.type.cols != 1 for letter in random):
            return evidence
        kept += [make("iid", letter) for letter in random if not letter.type.is_scalar]
        kept += [make("independent", *random)] if len(random) > 1 else []
        fewer = replay(obligation, _without_repeats(evidence.case))
        evidence = fewer if isinstance(fewer, Refuted) else evidence
    return shrink(replace(obligation, assumptions=tuple(kept)), evidence, seed)


def _without_repeats(case: Case) -> Case:
    """The outcomes of a page serve all its random names, and a link has few of them."""
    merged: dict[str, Outcome] = {}
    for probability, table in case.outcomes:
        earlier, _ = merged.get(str(table), (0, table))
        merged[str(table)] = earlier + probability, table
    return case._replace(outcomes=tuple(merged.values()))


def _restrictions(letter: Term, said: set[str]) -> Iterator[Term]:
    """A page seldom states domains. So numbers stay positive, as they were drawn, and entries at least 0."""
    if letter.type.cols != 1:
        if letter.type.rows == letter.type.cols:
            yield from (make(name, letter) for name in sorted(said))
    elif letter.type.is_scalar:
        unsaid = set() if letter.varies or letter.type.kind == "dim" else {"positive"}
        yield from (fact(letter) for name, fact in _OF_ENTRIES.items() if name in said | unsaid)
    else:
        within = make("and", make("le", ONE, _ROW), make("le", _ROW, size_term(letter.type.rows)))
        unsaid = set() if letter.varies else {"nonnegative"}
        for fact in (fact for name, fact in _OF_ENTRIES.items() if name in said | unsaid):
            yield make("forall", _ROW, make("implies", within, _always(fact(make("entry", letter, _ROW)))))


def _always(fact: Term) -> Term:
    return make("surely", fact) if fact.varies else fact
