"""Finite joint laws, kept as products of independent blocks so that a change of value keeps the independence."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod
from random import Random
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from verify.kernel.evaluate import Outcome
from verify.kernel.terms import Term
from verify.kernel.values import Value

MAX_OUTCOMES = 130


class Block(NamedTuple):
    """The law of some random names: a value of each for each probability.

    With `copies`, it holds one vector, whose entries are that many independent draws of a number with this law.
    """

    probabilities: Sequence[Value]
    atoms: Mapping[Term, Sequence[Value]]
    copies: int = 0


def outcome_count(blocks: Iterable[Block]) -> int:
    return prod(len(block.probabilities) ** max(block.copies, 1) for block in blocks)


def joint_law(blocks: Sequence[Block], tied: bool) -> tuple[Outcome, ...]:
    """With `tied`, and fair coins for blocks, the last coin is the parity of the rest: independent in pairs only."""
    factors = [block for block in blocks for _ in range(max(block.copies, 1))]
    tied = tied and len(factors) > 2 and all(list(b.probabilities) == [fmpq(1, 2)] * 2 for b in blocks)
    outcomes = []
    for picks in product(*(range(len(block.probabilities)) for block in factors)):
        if tied and sum(picks) % 2:
            continue
        values, place = {}, 0
        for block in blocks:
            for variable, atoms in block.atoms.items():
                if block.copies:
                    entries = [atoms[pick] for pick in picks[place : place + block.copies]]
                    values[variable.data] = fmpq_mat(block.copies, 1, entries)
                else:
                    values[variable.data] = atoms[picks[place]]
            place += max(block.copies, 1)
        probability = prod(block.probabilities[pick] for block, pick in zip(factors, picks, strict=True))
        outcomes.append((probability * (2 if tied else 1), values))
    return tuple(outcomes)


def draw_probabilities(rng: Random, count: int) -> list[Value]:
    shares = [1] * count if rng.random() < 0.5 else rng.choices((1, 1, 2, 3, 9), k=count)
    return [fmpq(share, sum(shares)) for share in shares]


def independent_groups(rng: Random, variables: Sequence[Term], facts: Sequence[Term]) -> list[tuple[list[Term], bool]]:
    """The names of each block, and whether it is a sample, such that the facts about independence hold.

    Names share a block wherever the facts allow it, since a counterexample most often needs dependence.
    """
    samples: list[Term] = []
    apart: set[tuple[Term, Term]] = set()
    for fact in facts:
        sides = [[v for v in arg.free if v.varies] for arg in fact.args] if fact.op in ("iid", "independent") else []
        if fact.op == "iid":
            samples += sides[0]
        for place, side in enumerate(sides):
            for pair in product(side, (v for earlier in sides[:place] for v in earlier)):
                apart.update((pair, (pair[1], pair[0])))
    samples += [v for v in variables if (v, v) in apart]
    # Several facts may hold by independence in pairs alone, which takes a block for each name.
    sharing = 0.6 if sum(fact.op == "independent" for fact in facts) > 1 else 0.9
    groups: list[tuple[list[Term], bool]] = []
    for variable in rng.sample(variables, len(variables)):
        if variable in samples and variable.type.cols == 1 and not variable.type.is_scalar:
            groups.append(([variable], True))
            continue
        homes = [
            names for names, is_sample in groups if not is_sample and all((v, variable) not in apart for v in names)
        ]
        if homes and rng.random() < sharing:
            rng.choice(homes).append(variable)
        else:
            groups.append(([variable], False))
    return groups
