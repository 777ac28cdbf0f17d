"""What each axiom says, in full. Evaluation shows that a rule is true; this shows that it has not grown weaker."""

from pathlib import Path

import pytest
import yaml

from tests.support import term
from verify.kernel.build import make
from verify.kernel.proof.theorem import RULES
from verify.syntax.printer import plain

LET = """m, n: dim; i, j, k, l, o: int; a, b, c, r, s, t, g, h: real; u, v: vector(n); w: vector(m);
    A, B: matrix(n, n); C: matrix(m, m); X, Y: matrix(m, n); M: matrix(2, 2); U, V: random; R: random vector(n)"""
STATEMENTS = yaml.safe_load(Path(__file__).with_name("statements.yaml").read_text(encoding="utf-8"))


def read(text):
    if text.startswith("tends("):
        return make("tends", *map(read, text[len("tends(") : -1].split(", ")))
    return term(text, LET)


def test_every_axiom_is_stated():
    assert set(STATEMENTS) == {name for name, rule in RULES.items() if rule.is_axiom}


@pytest.mark.parametrize(("name", "given"), [(name, given) for name in STATEMENTS for given in STATEMENTS[name]])
def test_an_axiom_says_what_is_listed(name, given):
    assert plain(RULES[name](*map(read, given.split("; "))).statement) == STATEMENTS[name][given]
