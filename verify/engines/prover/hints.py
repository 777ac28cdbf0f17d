"""Steps that the proofs of lemmas are told to take. Each is given formulas in the names of its lemma."""

from __future__ import annotations

from collections.abc import Callable

from verify.engines.prover.lemmas import Hint, Lemma
from verify.engines.prover.search import Search
from verify.engines.prover.steps import at, detach, follows
from verify.kernel.build import make, substitute
from verify.kernel.proof.arithmetic import product_sign, square_sign, square_zero
from verify.kernel.proof.matrices import definition, det_product, psd_root, rank_trace
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term


def instance(*values: str) -> Hint:
    """The lemma's first universal hypothesis, at these values."""
    return lambda search, read: at(search.facts_of("forall")[0], *map(read, values))


def cited(earlier: Lemma, **values: str) -> Hint:
    return lambda search, read: earlier(search, **{name: read(value) for name, value in values.items()})


def multiplied(left: str, right: str) -> Hint:
    return lambda _, read: det_product(read(left), read(right))


def times(left: str, right: str) -> Hint:
    return lambda _, read: product_sign(read(left), read(right))


def squared(root: str) -> Hint:
    return lambda _, read: square_sign(read(root))


def vanishing(root: str) -> Hint:
    """A matrix is 0 once the sum of its squares is shown not to be positive."""

    return lambda _, read: _zero_if_small(read(root))


def _zero_if_small(root: Term) -> Theorem:
    law = square_zero(root)
    return follows(make("implies", *law.statement.args), law)


def traced(matrix: str) -> Hint:
    return lambda _, read: rank_trace(read(matrix))


def meaning(statement: str) -> Hint:
    return lambda _, read: definition(read(statement))


def with_root(matrix: str, *roots: str) -> Hint:
    """Name the psd square root R of a matrix, and note that the squares of these terms in R are not negative."""

    def hint(search: Search, read: Callable[[str], Term]) -> Theorem | None:
        (definite,) = filter(None, [search.recall(make("psd", read(matrix)))])
        name, root = search.pick(detach(psd_root(read(matrix)), definite))
        for text in roots:
            term = substitute(read(text), {read("R"): name})
            search.learn(square_sign(term))
            search.learn(_zero_if_small(term))
        return root

    return hint
