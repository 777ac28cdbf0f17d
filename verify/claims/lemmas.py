"""Resolving `using`: which statements a statement may lean on."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter

from verify.claims.model import Claim, ClaimFile, Statement
from verify.claims.source import Text
from verify.diagnostics import InputError


def link_lemmas(loaded: ClaimFile, library: Callable[[], Mapping[str, Claim]]) -> None:
    """An id is looked for in the file, then in the library. A claim whose `using` is at fault is left out."""
    own = {step.id: [step] for claim in loaded.claims for step in claim.statements}
    own |= {claim.id: claim.statements for claim in loaded.claims}
    dropped = set()
    for statement in (statement for claim in loaded.claims for statement in claim.statements):
        try:
            statement.lemmas = [lemma for name in statement.using for lemma in _find(name, own, library)]
        except InputError as error:
            loaded.errors += [error.diagnostic] * (error.diagnostic not in loaded.errors)
            dropped.add(statement)
    while cycle := _find_cycle(loaded):
        path = " -> ".join(statement.id for statement in cycle)
        first = next(statement for statement in cycle if statement.lemmas)
        loaded.errors.append(first.using[0].diagnostic(f"`using` goes round in a circle: {path}"))
        dropped.update(cycle)
        for statement in cycle:
            statement.lemmas = []
    loaded.claims = [claim for claim in loaded.claims if dropped.isdisjoint(claim.statements)]


def _find(
    name: Text, own: Mapping[str, list[Statement]], library: Callable[[], Mapping[str, Claim]]
) -> list[Statement]:
    if name.value in own:
        return own[name.value]
    if name.value in library():
        return library()[name.value].statements
    close = get_close_matches(name.value, [*own, *library()], 1)
    name.fail(
        f"no claim that could be read, in this file or the library, has the id `{name.value}`",
        f"did you mean `{close[0]}`?" if close else None,
    )


def _find_cycle(loaded: ClaimFile) -> list[Statement]:
    needs = {
        statement: [*statement.lemmas, *claim.statements[max(place - 1, 0) : place]]
        for claim in loaded.claims
        for place, statement in enumerate(claim.statements)
    }
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []
