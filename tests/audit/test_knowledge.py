import pytest
from flint import fmpq

from tests.support import term, values
from verify.audit.knowledge import Knowledge, load
from verify.audit.knowledge.checking import check_law, check_statistic
from verify.audit.notation.model import Symbol
from verify.kernel.build import make, num
from verify.kernel.evaluate import evaluate
from verify.kernel.terms import ShapeError
from verify.kernel.values import Truth, equal

KNOWLEDGE = load()
LET = "n, p: dim; a, b, c: real; i, j: int; x, y, m: vector(n); z: vector(p); S: matrix(n, n); Y: matrix(n, p)"
TRIANGLE = """
distributions:
  - title: rising distribution
    names: [Rise]
    called: [rising]
    parameters: {h: maximum}
    assume: h > 0
    support: [0, h]
    density: 2 x / h^2
    mean: 2 h / 3
    variance: h^2 / 18
    median: h / sqrt(2)
    cdf: x^2 / h^2
    example: {h: 3}
"""


def terms(*texts):
    return [term(text, LET) for text in texts]


@pytest.mark.parametrize("law", KNOWLEDGE.all_laws, ids=lambda law: law.title)
def test_each_distribution_agrees_with_its_density(law):
    assert check_law(law) == []


@pytest.mark.parametrize("statistic", KNOWLEDGE.all_statistics, ids=lambda statistic: statistic.title)
def test_each_statistic_agrees_with_its_second_formula(statistic):
    assert check_statistic(statistic) == []


@pytest.mark.parametrize(
    ("name", "arity", "first"),
    [
        (r"\mathcal{N}", 2, "normal"),
        (r"\ln \mathcal{N}", 2, "log-normal"),
        (r"\chi^{2}", 1, "chi-squared"),
        (r"\Gamma", 2, "gamma"),
        (r"\text{poisson}", 1, "Poisson"),
        ("B", 1, "Bernoulli"),
    ],
)
def test_laws_by_notation(name, arity, first):
    assert KNOWLEDGE.laws(name, arity)[0].title.startswith(first)


@pytest.mark.parametrize(
    ("prose", "first"),
    [
        ("has a gamma\ndistribution with shape 5", "gamma"),
        ("is a standard normal random variable", "standard normal"),
        ("an inverse-gamma prior", "inverse gamma"),
        ("errors are normally distributed", "normal"),
        ("a half-normal distribution", None),
    ],
)
def test_laws_by_words(prose, first):
    found = (laws[0].title.partition(" distribution")[0] for _, _, laws in KNOWLEDGE.phrases_in(prose))
    assert next(found, None) == first


def test_parameters_are_put_in_at_once_even_under_the_entrys_own_names():
    rate, scale = KNOWLEDGE.laws("Gam", 2)
    assert [rate.mean(terms("b", "a")), scale.mean(terms("b", "a"))] == terms("b / a", "b a")
    assert rate.conditions(terms("b", "c + 1")) == terms("b > 0", "c + 1 > 0")
    assert rate.within_support(*terms("c"), terms("b", "a")) == terms("0 < c")


def test_a_moment_that_may_not_exist_has_a_condition():
    (law,) = KNOWLEDGE.laws("t", 1)
    assert law.conditions(terms("a"), "variance") == terms("a > 0", "a > 2")


def test_shapes_choose_among_readings():
    (law,) = [law for law in KNOWLEDGE.laws("N", 2) if law.fits(terms("m", "S"))]
    assert law.variance(terms("m", "S")) is term("S", LET)
    with pytest.raises(ShapeError):
        law.density(term("z", LET), terms("m", "S"))


@pytest.mark.parametrize(("name", "more"), [("N", []), ("t", ["5"])])
def test_a_law_of_two_numbers_has_the_law_of_one_as_its_marginal(name, more):
    pair = terms("[1, -1]", "[[3, 1], [1, 2]]", *more)
    law = next(law for law in KNOWLEDGE.laws(name, len(pair)) if law.fits(pair))
    joint = law.density(term("[2, a]", LET), pair)
    marginal = make("integral", *terms("a"), joint, make("neg", make("inf")), make("inf"))
    single = KNOWLEDGE.laws(name, len(pair))[0].density(num(2), terms("1", "3", *more))
    assert float(evaluate(marginal, {})) == pytest.approx(float(evaluate(single, {})))


def test_the_matrix_normal_is_a_normal_of_the_stacked_columns():
    x, mean, rows, cols = "[[1, 0, 2], [0, 1, 1]]", "[[0, 1, 1], [1, 1, 0]]", "[[2, 1], [1, 3]]", "diag([1, 2, 5])"
    whole = KNOWLEDGE.laws("MN")[0].density(term(x), terms(mean, rows, cols))
    stacked = KNOWLEDGE.laws("MVN")[0].density(term(f"vec({x})"), terms(f"vec({mean})", f"kron({cols}, {rows})"))
    assert equal(evaluate(whole, {}), evaluate(stacked, {})) >= Truth.LIKELY


def test_the_wishart_of_size_two_follows_from_bartletts_decomposition():
    # X = L L' with L = [[2, 0], [1, 3]]: 4 and 9 are chi-squared, 1 is normal, and the Jacobian is 2.
    chi_squared, normal = KNOWLEDGE.laws("chi2")[0], KNOWLEDGE.laws("N")[0]
    parts = [chi_squared.density(num(4), [num(5)]), chi_squared.density(num(9), [num(4)])]
    first, second, third = (evaluate(part, {}) for part in [*parts, normal.density(num(1), terms("0", "1"))])
    wishart = KNOWLEDGE.laws("W")[0].density(term("[[4, 2], [2, 10]]"), terms("I(2)", "5"))
    assert equal(evaluate(wishart, {}), first * second * third / 2) >= Truth.LIKELY


def own(tmp_path, text):
    (tmp_path / "own.yaml").write_text(text)
    return Knowledge([tmp_path / "own.yaml"])


def test_an_authors_entry_is_used(tmp_path):
    knowledge = own(tmp_path, TRIANGLE)
    assert knowledge.errors == []
    assert knowledge.laws("Rise") == next(knowledge.phrases_in("a rising density"))[2] == knowledge.all_laws[:1]


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("2 x / h^2", "x / h^2", 9, "total is 1"),
        ("2 h / 3", "h / 3", 10, "this mean"),
        ("h^2 / 18", "h^2 / 12", 11, "this variance"),
        ("h / sqrt(2)", "h / 2", 12, "half of the mass"),
        ("x^2 / h^2", "x / h", 13, "distribution function"),
        ("h > 0", "h > 4", 14, "are allowed"),
        ("2 h / 3", "2 k / 3", 10, "`k` is not declared"),
        ("mean:", "average:", 10, "unknown key"),
        ("{h: 3}", "{}", 14, "no `h`"),
        ("[0, h]", "[0]", 8, "two limits"),
    ],
)
def test_an_authors_wrong_entry_is_reported_and_not_used(tmp_path, right, wrong, line, cause):
    knowledge = own(tmp_path, TRIANGLE.replace(right, wrong))
    assert (knowledge.errors[0].line, cause in knowledge.errors[0].message) == (line, True)
    assert knowledge.laws("Rise") == []


def meanings(symbol, *data, **known):
    return [evaluate(each.term, values(**known)) for each in KNOWLEDGE.standard_meanings(symbol, data)]


def test_statistics_of_the_pages_own_data():
    data = [Symbol(f"{letter}_#", letter, (), "#", term(name, LET)) for letter, name in (("u", "y"), ("v", "x"))]
    known = {"n": 3, "y": [1, 2, 6], "x": [0, 1, 2]}
    assert meanings(Symbol(r"\bar{u}", "u", ("bar",), ""), *data, **known) == [3]
    assert meanings(Symbol("s_{uv}", "s", (), "uv"), *data, **known) == [fmpq(5, 2), 5, fmpq(5, 3)]
    assert meanings(Symbol("s_{uw}", "s", (), "uw"), *data, **known) == []
