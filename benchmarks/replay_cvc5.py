"""Put every query that Z3 answered `unsat` to cvc5, which must not answer `sat`.

    python -m benchmarks.replay_cvc5 claims/least-squares claims/library --random 1000

The exit status is 1 if the two solvers disagree.
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cvc5

from benchmarks.claim_generator import Generator
from verify.claims.loader import load
from verify.engines.solver.method import Z3Method
from verify.engines.survey import survey
from verify.kernel.obligation import Obligation
from verify.syntax.printer import plain

_RLIMIT = 200_000
_MILLISECONDS = 2_000


def unsatisfiable_queries(obligation: Obligation) -> list[str]:
    method = Z3Method()
    survey(obligation, 0, method)
    return list(dict.fromkeys(method.unsatisfiable))


def by_cvc5(query: str) -> str:
    """`sat`, `unsat` or `unknown`."""
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("rlimit-per", str(_RLIMIT))
    solver.setOption("tlimit-per", str(_MILLISECONDS))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic ALL)\n{query}", "query")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    result = solver.checkSat()
    return "unsat" if result.isUnsat() else "sat" if result.isSat() else "unknown"


def obligations(paths: list[Path], random_claims: int) -> Iterator[Obligation]:
    for path in paths:
        for file in sorted(path.rglob("*.yaml")) if path.is_dir() else [path]:
            yield from (statement.obligation for claim in load(file).claims for statement in claim.statements)
    for number in range(random_claims):
        yield Generator(Random(number)).claim().obligation


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, help="claim files, or folders of them")
    parser.add_argument("--random", type=int, default=0, metavar="N", help="also this many random claims")
    args = parser.parse_args()
    answers = Counter(unsat=0, unknown=0, sat=0)
    for obligation in obligations(args.paths, args.random):
        for query in unsatisfiable_queries(obligation):
            answers[answer := by_cvc5(query)] += 1
            if answer == "sat":
                print(f"cvc5 finds this satisfiable, from `{plain(obligation.goal)}`:\n{query}\n")
    print(f"Z3 said unsat {answers.total():,} times. cvc5: " + ", ".join(f"{n:,} {a}" for a, n in answers.items()))
    return 1 if answers["sat"] else 0


if __name__ == "__main__":
    raise SystemExit(main())
