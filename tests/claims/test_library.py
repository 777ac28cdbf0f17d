"""The library that ships with the package."""

from collections import Counter
from pathlib import Path

import pytest

from verify.claims.loader import library, library_folder, load
from verify.engines import prover
from verify.kernel.verdicts import Verdict

FILES = {path.name: load(path) for path in sorted(library_folder().glob("*.yaml"))}
CLAIMS = [claim for file in FILES.values() for claim in file.claims]


def test_it_loads_and_no_id_is_used_twice():
    assert [error for file in FILES.values() for error in file.errors] == []
    assert [name for name, count in Counter(claim.id for claim in CLAIMS).items() if count > 1] == []
    assert len(library()) == len(CLAIMS) > 100


def test_the_manual_lists_its_files():
    page = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    assert {line.split("`")[1] for line in page.splitlines() if line.startswith("| `")} == set(FILES)


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.id)
def test_each_claim_is_proved(claim):
    for statement in claim.statements:
        assert prover.check(statement.obligation, 0).verdict is Verdict.PROVED
