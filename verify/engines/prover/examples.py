"""Cases that meet the hypotheses of a branch. A statement that fails in one of them is not worth a search."""

from __future__ import annotations

from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from verify.diagnostics import LimitError
from verify.kernel.build import make, substitute, var
from verify.kernel.evaluate import Point
from verify.kernel.terms import INT, REAL, Term
from verify.kernel.values import Truth, UndecidedError, UndefinedError

if TYPE_CHECKING:
    from verify.engines.prover.search import Search
    from verify.engines.prover.session import Session

_DRAWS, _MOST_WORK = 8, 20_000
_DRAWN: WeakKeyDictionary[Session, dict[tuple[tuple[Term, ...], tuple[Term, ...]], list[Point]]] = WeakKeyDictionary()


def fails_somewhere(search: Search, statement: Term) -> bool:
    """It only spares the search some work: no verdict rests on it."""
    if search.contradiction is not None or not search.session.is_guided:
        return False
    names, hypotheses = _bearing_on(search, statement)
    if any(hypothesis.varies for hypothesis in hypotheses) or any(map(_ranges_over_matrices, (statement, *hypotheses))):
        return False
    # Branches that differ only in what they call a new name share their cases.
    plain = {name: var(f"#{k}", name.type) for k, name in enumerate(names) if name.type in (INT, REAL)}
    names, statement = tuple(plain.get(name, name) for name in names), substitute(statement, plain)
    hypotheses = tuple(substitute(hypothesis, plain) for hypothesis in hypotheses)
    drawn = _DRAWN.setdefault(search.session, {})
    if (names, hypotheses) not in drawn:
        drawn[names, hypotheses] = _draw(search, names, hypotheses)
    always = make("surely", statement) if statement.varies else statement
    for point in drawn[names, hypotheses]:
        with suppress(UndecidedError, UndefinedError, LimitError):
            if point.value(always) is Truth.FALSE and not point.doubts:
                return True
    return False


def _ranges_over_matrices(statement: Term) -> bool:
    """Evaluation would have too many unknowns to eliminate."""
    return any(node.op in ("forall", "exists", "unique") and node.args[0].type.cols != 1 for node in statement.walk())


def _bearing_on(search: Search, statement: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """The hypotheses that are linked to the statement by their names, and all those names."""
    given = others = list(dict.fromkeys(hypothesis for fact in search.facts for hypothesis in fact.hypotheses))
    names, linked = dict(statement.free or {name: None for other in others for name in other.free}), []
    while found := [hypothesis for hypothesis in others if not names.keys().isdisjoint(hypothesis.free)]:
        linked += found
        others = [hypothesis for hypothesis in others if hypothesis not in found]
        names.update((name, None) for hypothesis in found for name in hypothesis.free)
    return tuple(sorted(names, key=lambda name: name.data)), tuple(
        hypothesis for hypothesis in given if hypothesis in linked
    )


def _draw(search: Search, names: tuple[Term, ...], hypotheses: tuple[Term, ...]) -> list[Point]:
    from verify.algebra.sampling.drawing import Sampler  # most proofs never get here

    if len({name.data for name in names}) < len(names):
        return []
    sampler, rng, points = Sampler(names, hypotheses), Random(0), []
    for _ in range(_DRAWS):
        if sampler.work < _MOST_WORK and (
            case := sampler.draw(rng, {size: rng.randint(1, 3) for size in sampler.sizes})
        ):
            points.append(Point(case.values, case.outcomes))
    search.session.spend(sampler.work // 10)
    return points
