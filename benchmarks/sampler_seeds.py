"""How often the Hypothesis engine, alone, finds the case against a claim that expects one.

python benchmarks/sampler_seeds.py [--seeds N] [CLAIM_FILE...]
"""

import argparse
from pathlib import Path

from verify.claims.loader import load
from verify.engines import sampler

HARD_CLAIMS = Path(__file__).parents[1] / "tests" / "engines" / "sampler_claims.yaml"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=[HARD_CLAIMS])
    parser.add_argument("--seeds", type=int, default=10)
    arguments = parser.parse_args()
    statements = [s for path in arguments.files for claim in load(path).claims for s in claim.statements]
    failing = [statement for statement in statements if statement.expect in ("refuted", "conditional")]
    total = 0
    for statement in failing:
        verdicts = [sampler.check(statement.obligation, seed).verdict for seed in range(arguments.seeds)]
        total += (found := verdicts.count(statement.expect))
        if found < arguments.seeds:
            print(f"{statement.id}: found with {found} seeds of {arguments.seeds}")
    print(f"{total} of {len(failing) * arguments.seeds} runs found the case, over {len(failing)} claims")


if __name__ == "__main__":
    main()
