import pytest

from verify.diagnostics import MAX_FORMULA_TOKENS, MAX_NESTING, FormulaError
from verify.syntax.grammar import parse_plain

FUNCTIONS = {"f", "sum", "rank"}


def shape(node):
    if not node.children:
        return node.text
    return f"({' '.join([node.text or node.kind, *map(shape, node.children)])})"


def parsed(text):
    return parse_plain(text, FUNCTIONS)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("2 b'X'y", "(mul (mul (mul 2 (transpose b)) (transpose X)) y)"),
        ("XY", "XY"),
        ("-x^2 y", "(mul (neg (pow x 2)) y)"),
        ("A^-1 B", "(mul (pow A (neg 1)) B)"),
        ("a^x[i]", "(pow a (entry x i))"),
        ("a - b - c", "(sub (sub a b) c)"),
        ("a / b / c", "(div (div a b) c)"),
        ("a / b * c", "(mul (div a b) c)"),
        ("(a / b) c", "(mul (div a b) c)"),
        ("a * -b", "(mul a (neg b))"),
        ("f(b) g(b)", "(mul (mul (f b) g) b)"),
        ("A[1, 2]", "(entry A 1 2)"),
        ("A [1, 2]", "(mul A (list 1 2))"),
        ("sum(x[i], i = 1..n - 1)", "(sum (entry x i) (i 1 (sub n 1)))"),
        ("a = b <= c", "(chain (= a b) (<= b c))"),
        ("(f(x) at x = 2) at", "(mul (at (f x) x 2) at)"),
        ("x<-1", "(< x (neg 1))"),
        ("not a = b or c < d and e < g", "(or (not (= a b)) (and (< c d) (< e g)))"),
        ("a -> b -> c <-> d", "(iff (implies a (implies b c)) d)"),
        ("a and forall x, y, b or c", "(and a (x (y (or b c))))"),
    ],
)
def test_precedence(text, tree):
    assert shape(parsed(text)) == tree


@pytest.mark.parametrize(
    ("pasted", "typed"),
    [
        ("a\u00a0−\u202fb × c · d", "a - b * c * d"),
        ("X′X ≠ Xᵀy ≥ A⁻¹ ≤ x²", "X'X != X'y >= A^-1 <= x^2"),
        ("β + β₀ + β̂ + π", "beta + beta0 + beta_hat + pi"),
        ("∀ x, ∃! y, x ∈ S ⇒ ¬ x ≈ 1", "forall x, exists! y, x in S -> not x ~= 1"),
        ("\ufeffa\u200b = b", "a = b"),
    ],
)
def test_pasted_text_reads_as_typed(pasted, typed):
    assert shape(parsed(pasted)) == shape(parsed(typed))


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("a / b c", "b c", "`(a / b) c` or `a / (b c)`"),
        ("a^b^c", "^", "ambiguous"),
        ("a <-> b <-> c", "<->", "ambiguous"),
        ("1 000", "1 000", "side by side"),
        ("2e-3", "2e-3", "power of ten"),
        ("x ** 2", "**", "x^2"),
        ("|x|", "|", "abs(x)"),
        ("(a + b", "(", "never closed"),
        ("a + b)", ")", "closes nothing"),
        ("a +", "+", "expected"),
        ("g(a, b)", "g", "not a function"),
        ("A[1, 2, 3]", "[1, 2, 3]", "space before"),
        ("exists! x, y, x = y", "y", "one name"),
        ("forall x in S, x = 0", "in", "`forall x, P`"),
        ("a \x07 b", "\x07", "U+0007"),
        ("  ", "", "empty"),
    ],
)
def test_refusals_say_where_and_why(text, marked, words):
    with pytest.raises(FormulaError) as caught:
        parsed(text)
    assert text[caught.value.start : caught.value.end] == marked
    assert words in f"{caught.value.message} {caught.value.hint}"


def test_a_node_spans_its_brackets():
    text = "2 (a + b)^3"
    power = parsed(text).children[1]
    assert [text[node.start : node.end] for node in (power, *power.children)] == ["(a + b)^3", "(a + b)", "3"]


@pytest.mark.parametrize("opener", ["(", "[", "f(", "-", "not ", "a -> ", "forall x, "])
def test_nesting_is_limited(opener):
    with pytest.raises(FormulaError, match="nested"):
        parsed(opener * (MAX_NESTING + 1) + "a")


def test_length_is_limited():
    assert parsed("+".join("a" * (MAX_FORMULA_TOKENS // 2))).kind == "add"
    with pytest.raises(FormulaError, match="tokens"):
        parsed("+".join("a" * MAX_FORMULA_TOKENS))
