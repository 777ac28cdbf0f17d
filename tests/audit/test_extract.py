from pathlib import Path

import pytest
import yaml

from verify.audit.extract import extract
from verify.claims.loader import load_text
from verify.diagnostics import InputError
from verify.options import Options
from verify.run.decide import decide

EXAMPLES = Path(__file__).parents[2] / "examples"


def extracted(tmp_path, text):
    (tmp_path / "page.md").write_text(text)
    return extract(tmp_path / "page.md", Options())


def refuted(claims):
    loaded = load_text(claims)
    assert loaded.errors == []
    options = Options(engines=("hypothesis",), fast=True)
    verdicts = {claim.id: decide(claim.statements[0].obligation, options).verdict.value for claim in loaded.claims}
    assert set(verdicts.values()) <= {"proved", "tested", "refuted"}
    return [name for name, verdict in verdicts.items() if verdict == "refuted"]


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("ridge.tex", ["line-17", "line-18"]),
        ("variance.md", ["line-9", "line-10"]),
        ("waiting-time.rst", ["line-23-2"]),
    ],
)
def test_check_finds_the_slip_of_each_example_and_no_other(name, wrong):
    assert refuted(extract(EXAMPLES / name, Options())) == wrong


def test_a_definition_stays_a_definition(tmp_path):
    (claim,) = yaml.safe_load(extracted(tmp_path, "Let $\\hat{u} = a + 1$. Then $\\hat{u}^2 = a^2 + 2a + 1$."))[
        "claims"
    ]
    assert (claim["define"], claim["claim"]) == ({"u_hat": "a + 1"}, "u_hat^2 = a^2 + 2 a + 1")


@pytest.mark.parametrize(
    "text",
    [
        r"$\log(ab) = \log a + \log b$",
        r"$\Gamma(\gamma + 1) = \gamma \Gamma(\gamma)$, where $\gamma > 0$",
        r"$(f(x) + f(y))^2 = f(x)^2 + 2 f(x) f(y) + f(y)^2$",
        r"Let $S$ be a symmetric $n \times n$ matrix. Then $S + S^T = 2S$.",
        r"$\sqrt{2 \sigma^2} = \sigma \sqrt{2}$",
        r"$1 + 1 = 2$ and $p(x, y) = p(x | y) p(y)$",
        r"$14/3 \approx 4.667$ and $1/4 = 0.25$",
    ],
)
def test_what_a_page_leaves_unsaid_is_said(tmp_path, text):
    assert refuted(extracted(tmp_path, text)) == []


def test_steps_that_are_left_out_are_listed(tmp_path):
    claims = extracted(tmp_path, "$1 + 1 = 2$\n\n$\\unknown x = 2 y$\n\n$2 + 2 = 5$ <!-- verify: ignore -->")
    assert [claim["id"] for claim in yaml.safe_load(claims)["claims"]] == ["line-1"]
    assert "page.md:3: " in claims


@pytest.mark.parametrize("text", ["No formulas.", "$$ a = b"])
def test_nothing_to_extract_is_an_error(tmp_path, text):
    with pytest.raises(InputError):
        extracted(tmp_path, text)
