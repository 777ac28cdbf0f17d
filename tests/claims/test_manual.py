"""The manual's tables say what the code declares."""

import re
from pathlib import Path

from verify import diagnostics
from verify.claims.model import CLAIM_KEYS, FILE_KEYS, STEP_KEYS
from verify.kernel.build import OPERATORS
from verify.syntax.scope import SHORTHANDS

MANUAL = (Path(__file__).parents[2] / "docs" / "claims.md").read_text(encoding="utf-8")


def table(first_heading):
    rows = re.search(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", MANUAL, re.MULTILINE)[1]
    return [tuple(row[2:-2].split(" | ")) for row in rows.splitlines()]


def test_functions():
    declared = [(op.usage, op.meaning) for op in OPERATORS.values() if op.usage] + list(SHORTHANDS.values())
    assert sorted(table("function")) == sorted((f"`{usage}`", meaning) for usage, meaning in declared)


def test_keys():
    listed = {key for row in table("key") for key in re.findall("`(.*?)`", row[0])}
    assert listed == {*FILE_KEYS, *CLAIM_KEYS, *STEP_KEYS}


def test_limits():
    listed = sorted(int(row[1].split()[0].replace(",", "")) for row in table("what"))
    assert listed == sorted(limit for name, limit in vars(diagnostics).items() if name.startswith("MAX_"))
