"""Send false claims through the prover alone. It must prove none.

    python -m benchmarks.false_claims --claims 2000

Each is a true claim with one small change, kept if exact evaluation refutes it or finds it undefined. The prover is not
allowed its sampled cases, which would end most of these searches at once.
The exit status is 1 if any is proved, or on a crash.
"""

from __future__ import annotations

import argparse
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from verify.algebra.sampling.search import quick_search
from verify.claims.loader import find_claim_files, load
from verify.engines import prover
from verify.engines.protocol import Answer
from verify.kernel.build import make, num
from verify.kernel.obligation import Obligation
from verify.kernel.terms import BINDERS, ShapeError, Term
from verify.kernel.verdicts import Verdict
from verify.syntax.printer import plain

ROOT = Path(__file__).parents[1]
SOURCES = (ROOT / "claims", ROOT / "benchmarks" / "claims")
RELATIVES = (
    ("add", "sub"),
    ("mul", "div"),
    ("eq", "le", "lt", "ne"),
    ("and", "or", "implies", "iff"),
    ("forall", "exists", "unique"),
    ("inv", "pinv", "transpose"),
    ("psd", "pd", "symmetric", "invertible", "orthogonal"),
    ("tr", "det", "rank", "norm"),
    ("null", "range"),
    ("sum", "prod"),
    ("exp", "log", "sqrt", "abs"),
    ("E", "Var"),
)


class FalseClaim(NamedTuple):
    obligation: Obligation
    is_refuted: bool  # otherwise it is undefined in some case, and may still hold wherever it is defined

    def __str__(self) -> str:
        return f"{', '.join(map(plain, self.obligation.assumptions))} |- {plain(self.obligation.goal)}"

    def is_wrongly(self, answer: Answer) -> bool:
        return answer.verdict is not Verdict.UNKNOWN or (self.is_refuted and answer.strength is not None)


@cache
def true_claims() -> list[Obligation]:
    claims = [claim for path in find_claim_files(SOURCES) for claim in load(path).claims if claim.expect is None]
    return [s.obligation for claim in claims for s in claim.statements if s.expect == "holds"]


def _neighbours(term: Term, names: list[Term]) -> Iterator[tuple[str, *tuple[Term, ...]] | Term]:
    """Terms one slip away, or the operator and the arguments to try for one."""
    yield from ((op, *term.args) for group in RELATIVES if term.op in group for op in group if op != term.op)
    if len(term.args) == 2 and term.op not in BINDERS and term.data is None:
        yield (term.op, *reversed(term.args))
    yield from (arg for arg in term.args[term.op in BINDERS :] if arg.type.shape == term.type.shape)
    if term.op == "num":
        yield from (num(term.data + 1), num(term.data - 1))
    elif term.op == "var":
        yield from (name for name in names if name.type == term.type and name is not term)
    if term.type.is_numeric:
        yield ("neg" if term.type.is_scalar else "transpose", term)


def _changed(term: Term, names: list[Term], rng: Random) -> Term:
    places = [k for k in range(len(term.args)) if k or term.op not in BINDERS]
    if places and rng.random() < 1 - 1.5 / term.nodes:
        (k,) = rng.choices(places, [term.args[k].nodes for k in places])
        return make(term.op, *term.args[:k], _changed(term.args[k], names, rng), *term.args[k + 1 :], data=term.data)
    chosen = rng.choice([*_neighbours(term, names)] or [term])
    return chosen if isinstance(chosen, Term) else make(*chosen)


def _mutant(true: Obligation, rng: Random) -> Obligation:
    names, given = list(true.variables), list(true.assumptions)
    if not given or rng.random() < 0.6:
        return replace(true, goal=_changed(true.goal, names, rng))
    k = rng.randrange(len(given))
    given[k : k + 1] = [] if rng.random() < 0.4 else [_changed(given[k], names, rng)]
    return replace(true, assumptions=tuple(given))


def false_claims(seed: int) -> Iterator[FalseClaim]:
    """Without end, and each once."""
    rng, sources, seen = Random(seed), true_claims(), set()
    while True:
        with suppress(ShapeError):
            mutant = _mutant(rng.choice(sources), rng)
            if mutant not in seen:
                seen.add(mutant)
                found = quick_search(mutant, seed, budget=3_000)
                if found.refuted or found.undefined:
                    yield FalseClaim(mutant, found.refuted is not None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", type=int, default=2_000, help="how many refuted claims to try")
    parser.add_argument("--steps", type=int, default=prover.STEPS, help="the prover's budget for each")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for claim in false_claims(options.seed):
        try:
            answer = prover.check(claim.obligation, 0, steps=options.steps, is_guided=False)
        except Exception:  # a long run should go on, and report each crash
            counts["crashes"] += 1
            print(claim, traceback.format_exc(limit=-4), flush=True)
            continue
        counts["refuted" if claim.is_refuted else "undefined somewhere"] += 1
        counts["wrongly proved"] += claim.is_wrongly(answer)
        if claim.is_wrongly(answer):
            print(claim, flush=True)
        if claim.is_refuted and counts["refuted"] % 250 == 0:
            print(dict(counts), flush=True)
        if counts["refuted"] == options.claims:
            break
    print(*(f"{kind}: {count}" for kind, count in counts.items()), f"{time.process_time():.0f} CPU seconds", sep="; ")
    return 1 if counts["wrongly proved"] or counts["crashes"] else 0


if __name__ == "__main__":
    raise SystemExit(main())
