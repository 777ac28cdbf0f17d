from flint import fmpq

from tests.support import obligation, values
from verify.algebra.sampling.shrinking import shrink
from verify.kernel.replay import Case, Refuted, Undefined, replay
from verify.kernel.values import entries_of


def shrunk(posed, case):
    evidence = shrink(posed, replay(posed, case), seed=0)
    assert replay(posed, evidence.case) == evidence
    return evidence


def numbers(case):
    return {entry for value in case.values.values() for entry in entries_of(value)}


def test_sizes_and_entries_shrink():
    posed = obligation("A B = B A", "n: dim; A, B: matrix(n, n)")
    big = values(n=3, A=[["7/3", 90, 4], [5, -11, 6], [1, 2, 13]], B=[[8, 1, "9/5"], [2, 40, 3], [7, 7, 1]])
    case = shrunk(posed, Case(big)).case
    assert case.values["n"] == 2
    assert numbers(case) <= {0, 1, 2}


def test_an_equation_stays_met_while_its_solution_shrinks():
    posed = obligation("b = 0", "m, p: dim; X: matrix(m, p); y: vector(m); b: vector(p)", "X'X b = X'y")
    case = shrunk(posed, Case(values(m=3, p=2, X=[[1, 0], [1, 1], [1, 2]], y=[1, 2, 2], b=["7/6", "1/2"]))).case
    assert (case.values["m"], case.values["p"]) == (1, 1)
    assert numbers(case) <= {0, 1}


def test_a_counterexample_does_not_shrink_into_an_undefined_case_nor_the_reverse():
    posed = obligation("1 / x = 1", "x: real")
    assert isinstance(shrunk(posed, Case(values(x=57))), Refuted)
    posed = obligation("1 / (x - y) = 1", "x, y: real")
    assert isinstance(shrunk(posed, Case(values(x=57, y=57))), Undefined)


def test_a_law_loses_its_spare_outcomes():
    posed = obligation("E(U^2) = E(U)^2", "U: random")
    law = tuple((fmpq(share, 10), values(U=atom)) for share, atom in ((1, 17), (2, "3/8"), (3, -40), (4, 9)))
    outcomes = shrunk(posed, Case({}, law)).case.outcomes
    assert sorted((probability, table["U"]) for probability, table in outcomes) == [(fmpq(1, 2), 0), (fmpq(1, 2), 1)]
