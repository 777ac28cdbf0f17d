import pytest
from flint import arb, fmpq

from tests.support import obligation, term, value, values
from verify.kernel.build import make, num, size_of, substitute, var
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Holds, Refuted, Undecided, Undefined, Unmet, judge, replay, well_formed
from verify.kernel.terms import DIM, INT, REAL, ShapeError
from verify.kernel.values import Grid
from verify.kernel.verdicts import Verdict, strongest, worst
from verify.syntax.printer import plain

LET = "n: dim; k: int; x, y: real; u: vector(n); U: random"


@pytest.mark.parametrize(
    ("claim", "assume", "kind"),
    [
        ("x = y", [], Refuted),
        ("x = y", ["x > 0"], Unmet),
        ("x = y", ["1 / x > 0"], Unmet),
        ("x = y", ["sin(pi y) != 0"], Unmet),
        ("x = y", ["sin(pi y) = 0"], Undecided),
        ("y / x = 1", [], Undefined),
        ("y / x = 1", ["sin(pi y) = 0"], Undecided),
        ("sin(pi y) != 0", [], Undecided),
        ("1 / sin(pi y) = 0", [], Undecided),
        ("x < y", [], Holds),
    ],
)
def test_what_a_case_shows(claim, assume, kind):
    assert isinstance(judge(obligation(claim, LET, assume), Case(values(x=0, y=1))), kind)


def test_agreeing_balls_hold_but_not_exactly():
    case = Case(values(y=1))
    assert judge(obligation("sin(pi y) = 0", LET), case) == Holds(exactly=False)
    assert judge(obligation("y = 1", LET), case) == Holds(exactly=True)


def test_a_refutation_names_the_link_that_fails():
    found = replay(obligation("x = 0 -> x < y <= 2 x < 5", LET), Case(values(x=0, y=1)))
    assert (plain(found.part), found.sides) == ("y <= 2 x", (1, 0))


GOOD = values(n=2, k=1, x=1, u=[1, 2])
LAW = ((fmpq(1, 2), values(U=0)), (fmpq(1, 2), values(U=1)))


@pytest.mark.parametrize(
    "case",
    [
        *(Case(GOOD | change, LAW) for change in (values(n=3), values(k="1/2"), values(x=[1]), values(u=1))),
        *(Case(GOOD | change, LAW) for change in ({"x": 1.0}, {"x": None}, {"x": arb("nan")}, values(u=[[1, 2]]))),
        *(Case(GOOD | change, LAW) for change in ({"k": 1}, {"u": Grid(2, 1, [fmpq(1), arb("nan")])})),
        Case(GOOD, ((0.5, values(U=0)), (0.5, values(U=1)))),
        Case(GOOD, (LAW[0], (fmpq(1, 2), values(U=[1, 2])))),
        Case(GOOD),
        Case(GOOD, LAW[:1]),
        Case(GOOD, ((fmpq(2), values(U=0)), (fmpq(-1), values(U=1)))),
        Case(GOOD, ((fmpq(1), values(U=1)), (fmpq(0), values(U=2)))),
        Case(GOOD, ((fmpq(1), values(U=1, x=2)),)),
    ],
)
def test_a_malformed_case_refutes_nothing(case):
    false = obligation("u'u + k + x + E(U) = -100", LET)
    assert isinstance(replay(false, Case(GOOD, LAW)), Refuted)
    assert not well_formed(false, case)
    assert replay(false, case) is None


def test_a_case_may_hold_negative_whole_numbers_and_balls():
    assert isinstance(replay(obligation("k > x", LET), Case(values(k=-1) | {"x": arb.pi()})), Refuted)


def test_a_case_names_the_undefined_operation():
    assert plain(replay(obligation("1 + 1 / x = 1", LET), Case(values(x=0))).term) == "1 / x"


def test_an_estimate_is_not_exact_and_is_enclosed_before_it_refutes():
    case, believed = Case(values(y=1)), "diff(integral(sin(y sqrt(x)), x = 0..1), y)"
    assert judge(obligation(f"{believed} < 1", LET), case) == Holds(exactly=False)
    assert isinstance(judge(obligation(f"{believed} > 1", LET), case), Undecided)
    assert isinstance(judge(obligation("integral(1 / (y + x^4 + x), x = 0..inf) > 5", LET), case), Refuted)


def test_a_size_is_at_least_one():
    assert replay(obligation("n > 0", LET), Case(values(n=0))) is None
    assert replay(obligation("n > 1", LET), Case(values(n=1))) is not None


@pytest.mark.parametrize(
    ("claim", "assume", "opened"),
    [
        ("forall x, x > y", [], "x > y"),
        ("forall x, x > y", ["x > 0"], "x_2 > y"),
        ("(forall x, x > y) or (forall x, x <= y)", [], "x > y or x_2 <= y"),
        ("(exists x, x > y) -> not (exists k, k > y)", [], "x > y -> not k > y"),
        ("(forall x, x > y) -> y = 0", [], "(forall x, x > y) -> y = 0"),
        ("(forall x, x > y) <-> y = 0", [], "(forall x, x > y) <-> y = 0"),
        ("exists y, forall x, x > y", [], "exists y, forall x, x > y"),
        ("forall U, E(U) = 0", [], "E(U) = 0"),
        ("y != 1 -> (forall x, x > y) and 1 / y > 0", [], "y != 1 -> x > y and 1 / y > 0"),
        ("(forall x, x > y) and y > 0 or y = 0", [], "x > y and y > 0 or y = 0"),
        ("((exists x, x > y) -> 1 / y > 0) or y = 0", [], "(x > y -> 1 / y > 0) or y = 0"),
        ("(forall x, x > y) and 1 / y > 0 or y = 0", [], "(forall x, x > y) and 1 / y > 0 or y = 0"),
        ("(not (forall x, x > y) -> y = 0) -> y = 1", [], "(not (forall x, x > y) -> y = 0) -> y = 1"),
        (
            "(forall x, x > y) and 1 / y > 0 and y = 0 or y = 1",
            [],
            "(forall x, x > y) and 1 / y > 0 and y = 0 or y = 1",
        ),
        ("((forall x, x > y) -> 1 / y > 0) -> y = 1", [], "((forall x, x > y) -> 1 / y > 0) -> y = 1"),
        ("not ((forall x, x > y) -> 1 / y > 0)", [], "not ((forall x, x > y) -> 1 / y > 0)"),
    ],
)
def test_only_universal_quantifiers_are_opened(claim, assume, opened):
    assert obligation(claim, LET, assume).statement is obligation(opened, LET + "; x_2: real").goal


def test_substitution_does_not_capture():
    x, y = var("x", REAL), var("y", REAL)
    assert plain(substitute(term("exists y, x < y", LET), {x: y})) == "exists y_2, y < y_2"
    assert plain(substitute(term("x - y", LET), {x: y, y: x})) == "y - x"
    assert plain(substitute(term("diff(x y, x)", LET), {x: num(2)})) == "(diff(x y, x) at x = 2)"


def test_substituting_a_size_changes_the_types():
    closed = substitute(term("forall u, u'u >= 0", LET), {var("n", DIM): num(3)})
    assert closed is term("forall u, u'u >= 0", "u: vector(3)")
    with pytest.raises(ShapeError):
        substitute(term("u'u", LET), {term("u", LET): term("[1, 2]")})


def test_sizes_have_one_form():
    let = "m, p: dim"
    assert size_of(term("(m + 1) (p + m) + 2", let)) is size_of(term("1 + p + m m + m + p m + 1", let))
    assert size_of(term("m p", let)) is not size_of(term("m + p", let))
    assert size_of(term("2 * 3 + 1")) == 7


def test_an_obligation_gives_each_name_one_type():
    with pytest.raises(ShapeError):
        Obligation(make("eq", var("x", REAL), var("x", INT)))
    with pytest.raises(ShapeError):
        Obligation(term("x = 0", LET), (make("eq", term("U", LET), num(value(0))),))
    with pytest.raises(ShapeError):
        Obligation(term("x", LET))


def test_an_obligation_knows_its_sizes():
    assert obligation("x u = k u", LET).dims == (var("n", DIM),)


def test_verdicts_are_ordered():
    assert worst([Verdict.PROVED, Verdict.VACUOUS, Verdict.UNKNOWN]) is Verdict.VACUOUS
    assert strongest([Verdict.TESTED, None, Verdict.BOUNDED, Verdict.ASSUMED]) is Verdict.BOUNDED
