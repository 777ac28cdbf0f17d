"""Damage good certificates at random. The checker must refuse each with a ProofError, or find it still a proof.

    python -m benchmarks.fuzz_certificates --rounds 20000

Each damaged certificate is also offered for the negation of its claim, for which it must always be refused.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from benchmarks.false_claims import true_claims
from verify.engines import prover
from verify.kernel.build import OPERATORS, make
from verify.kernel.obligation import Obligation
from verify.kernel.proof.certificate import check
from verify.kernel.proof.theorem import RULES, ProofError

JUNK = [
    None,
    True,
    -1,
    0,
    1,
    2,
    10**30,
    1.5,
    "",
    "0",
    "1/0",
    "-7/3",
    "9" * 5000,
    "٣",
    "dim n",
    "real x",
    "int i",
    [],
    {},
]
JUNK += [[[]], [0], [0, 0], [1, 1], [10**9, 10**9], ["x", [], None], "holds", "vacuous", "\ud800"]


def damaged(certificate: dict[str, Any], rng: Random) -> Any:
    copy = json.loads(json.dumps(certificate))
    for _ in range(rng.choice([1, 1, 2, 4])):
        holder: Any = copy
        key: Any = rng.choice([*copy, "terms", "steps", "terms", "steps"])
        while isinstance(holder[key], list) and holder[key] and rng.random() < 0.85:
            holder, key = holder[key], rng.randrange(len(holder[key]))
        holder[key] = _like(holder[key], rng) if rng.random() < 0.8 else json.loads(json.dumps(rng.choice(JUNK)))
    return copy


def _like(value: Any, rng: Random) -> Any:
    """Something of the same kind, which gets further into the checker than junk does."""
    if isinstance(value, int):
        return rng.randrange(min(abs(value), 1000) + 3)
    if isinstance(value, list):
        return rng.choice([value[1:], value[:-1], value + value[-1:], value[::-1]])
    names = RULES if isinstance(value, str) and value in RULES else OPERATORS
    return rng.choice(list(names))


def fuzz(rounds: int, seed: int, proofs: int = 40) -> Counter[str]:
    rng = Random(seed)
    answers = [(claim, prover.check(claim, 0, steps=20_000)) for claim in rng.sample(true_claims(), proofs)]
    proved: list[tuple[Obligation, Any]] = [(c, answer.certificate) for c, answer in answers if answer.certificate]
    counts: Counter[str] = Counter()
    for _ in range(rounds):
        claim, certificate = rng.choice(proved)
        certificate = damaged(certificate, rng)
        try:
            check(claim, certificate)
        except ProofError:
            counts["refused"] += 1
            continue
        counts["still a proof"] += 1
        with suppress(ProofError):
            check(replace(claim, goal=make("not", claim.goal)), certificate)
            counts["proves the negation"] += 1
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    counts = fuzz(options.rounds, options.seed, proofs=150)
    print(*(f"{kind}: {count}" for kind, count in counts.items()), sep="; ")
    return 1 if counts["proves the negation"] else 0


if __name__ == "__main__":
    raise SystemExit(main())
