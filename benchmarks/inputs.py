"""Seeded inputs of any size. No two formulas are alike, so nothing is saved by remembering one."""

import random

_DERIVATIONS = (
    (
        "Let $x$ and $y$ be real numbers.",
        r"(@a x + y)^2 - @b x y &= (@a x + y)(@a x + y) - @b x y",
        r"&= @a^2 x^2 + 2 \cdot @a x y + y^2 - @b x y",
        r"&= @a^2 x^2 + (2 \cdot @a - @b) x y + y^2",
        r"&= y^2 + x \left( @a^2 x + (2 \cdot @a - @b) y \right)",
    ),
    (
        r"Let $A$ be an $n \times n$ matrix and let $u, v \in \mathbb{R}^n$.",
        r"\|@a u - A v\|^2 + @b &= (@a u - A v)^\top (@a u - A v) + @b",
        r"&= (@a u^\top - v^\top A^\top)(@a u - A v) + @b",
        r"&= @a^2 u^\top u - @a u^\top A v - @a v^\top A^\top u + v^\top A^\top A v + @b",
        r"&= @a^2 \|u\|^2 - 2 \cdot @a u^\top A v + \|A v\|^2 + @b",
    ),
    (
        r"Take observations $z_1, \ldots, z_m$ and a number $t > 0$.",
        r"\log \prod_{i=1}^m @a t e^{-@b t z_i} &= \sum_{i=1}^m \log \left( @a t e^{-@b t z_i} \right)",
        r"&= \sum_{i=1}^m \left( \log(@a t) - @b t z_i \right)",
        r"&= m \log(@a t) - @b t \sum_{i=1}^m z_i",
        r"&= m \log(@a) + m \log(t) - @b t \sum_{i=1}^m z_i",
    ),
)
_CLAIMS = (
    "(@a A + B)' (A - @b B) = @a A'A - @a * @b A'B + B'A - @b B'B",
    "tr(@a A B + @b B A) = (@a + @b) tr(A B)",
    "grad(norm(@a u - A v)^2 + @b, v) = 2 A'(A v - @a u)",
    "sum((@a u[i] + @b)^2, i = 1..n) >= 0",
    "(@a t + @b)^2 = @a^2 t^2 + @b^2 + 2 * @a * @b t",
)
LINKS_IN_A_DERIVATION = 4
_ONE_WRONG_IN = 50


def _filled(template, rng):
    return template.replace("@a", str(rng.randint(2, 999))).replace("@b", str(rng.randint(2, 999)))


def document(links, seed=0):
    """Markdown with this many links, and a wrong sign in one derivation of fifty."""
    rng = random.Random(seed)
    sections = []
    for number in range(links // LINKS_IN_A_DERIVATION):
        prose, *rows = rng.choice(_DERIVATIONS)
        if rng.randrange(_ONE_WRONG_IN) == 0:
            rows[2] = rows[2].replace(" - ", " + ", 1)
        display = _filled(" \\\\\n".join(rows), rng)
        sections.append(f"## Section {number}\n\n{prose}\n\n$$\n\\begin{{aligned}}\n{display}\n\\end{{aligned}}\n$$\n")
    return "\n".join(sections)


def claim_file(claims, seed=0):
    rng = random.Random(seed)
    head = "let:\n  n: dim\n  t: real\n  u, v: vector(n)\n  A, B: matrix(n, n)\nclaims:\n"
    return head + "".join(
        f"  - id: c{k}\n    claim: {_filled(_CLAIMS[k % len(_CLAIMS)], rng)}\n" for k in range(claims)
    )
