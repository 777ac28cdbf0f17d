"""A counterexample is small enough to check by hand, and is a case of what the page speaks of."""

from fractions import Fraction

from tests.audit.test_argument import refuted

MATRICES = r"Let $X$ be an $n \times p$ matrix, $y \in \mathbb{R}^n$ and $b \in \mathbb{R}^p$. "


def numbers(value):
    if isinstance(value, str):
        return [Fraction(value)]
    return [number for part in (value.values() if isinstance(value, dict) else value) for number in numbers(part)]


def test_a_slip_that_numbers_show_needs_no_larger_matrices():
    (wrong,) = refuted(MATRICES + r"Then $$(y - X b)^T (y - X b) = y^T y + 2 y^T X b + b^T X^T X b$$")
    assert set(numbers(wrong.counterexample)) == {1}
    assert numbers(wrong.sides) == [0, 4]


def test_a_slip_of_order_keeps_two_rows():
    (wrong,) = refuted(
        r"Let $A$ and $B$ be $n \times n$ matrices. Then $$(A + B)^T (A + B) = A^T A + A^T B + A B^T + B^T B$$"
    )
    case = wrong.counterexample
    assert case["n"] == "2"
    assert set(numbers([case["A"], case["B"]])) == {0, 1}


def test_letters_stay_what_the_page_says():
    (wrong,) = refuted(r"Take a probability $q$ and a variance $v$. Then $$v (1 - q)^2 + v q^2 = v - 2 v q - 2 v q^2$$")
    assert wrong.counterexample == {"q": "1/2", "v": "1"}


def test_independent_names_stay_independent():
    (wrong,) = refuted(
        r"Let $X$ and $Y$ be independent random variables. Then "
        r"$$\mathrm{Var}(a X - Y) = a^2 \mathrm{Var}(X) - \mathrm{Var}(Y)$$"
    )
    outcomes = [{name: Fraction(value) for name, value in row.items()} for row in wrong.counterexample["outcomes"]]
    x, y, both = (
        sum(row["probability"] * row["X"] ** i * row["Y"] ** j for row in outcomes) for i, j in ((1, 0), (0, 1), (1, 1))
    )
    assert len(outcomes) <= 4
    assert both == x * y


def test_a_random_vector_has_few_outcomes():
    (wrong,) = refuted(
        r"Let $X_1, \ldots, X_n$ be independent random variables. Then "
        r"$$\mathrm{Var}\left(\sum_{i=1}^n c_i X_i\right) = \sum_{i=1}^n c_i \mathrm{Var}(X_i)$$"
    )
    assert len(wrong.counterexample["outcomes"]) <= 4
