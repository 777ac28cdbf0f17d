"""The Hypothesis engine: it tries the claim on cases that meet the assumptions, and shrinks one that fails.

Hypothesis chooses each batch: its sizes, the kind of numbers in it, and the seed that they are drawn from. One
example carries many cases, because evaluating a case costs far less than having Hypothesis draw its entries.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, strategies

from verify.algebra.sampling.forms import POOLS
from verify.algebra.sampling.search import Search
from verify.algebra.sampling.shrinking import shrink
from verify.engines.protocol import Answer
from verify.kernel.evaluate import Point
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Holds, Refuted, Undecided, Undefined, judge, replay
from verify.kernel.terms import Term
from verify.kernel.values import Truth, UndefinedError
from verify.kernel.verdicts import Verdict
from verify.syntax.printer import plain

_BATCHES = 8
_CASES_IN_A_BATCH = 50
_WORK_OF_A_BATCH = 3_000
_ENOUGH_CASES, _EXTRA_BATCHES = 40, 30
_USUAL_WORK, _MOST_WORK = 40_000, 150_000
_SIZES = (3, 2, 4, 1, 2, 3, 5, 6)  # Hypothesis likes equal choices, so each `dim` starts one further along
_SIZE_BITS, _POOL_BITS, _SEED_BITS = 3, 5, 4

# Every setting is given, as the defaults change when `CI` is set. Shrinking must keep the assumptions, so it is ours.
_SETTINGS = hypothesis.settings(
    backend="hypothesis",
    database=None,
    deadline=None,
    derandomize=False,
    max_examples=_BATCHES,
    phases=[Phase.generate],
    print_blob=False,
    report_multiple_bugs=False,
    stateful_step_count=1,
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)


def check(obligation: Obligation, seed: int) -> Answer:
    if not obligation.variables:
        return _closed(obligation)
    search, rng = Search(obligation), Random(seed)

    def try_sizes(sizes: dict[Term, int], work: int = _WORK_OF_A_BATCH) -> None:
        if not search.refuted:
            search.batch(rng, sizes, None, _CASES_IN_A_BATCH, work)

    for sizes in search.ladder():
        try_sizes(sizes)
    if not search.refuted:
        _generated_batches(search, seed)
    for sizes in search.beyond(rng):
        try_sizes(sizes, _WORK_OF_A_BATCH // 2)
    for _ in range(_EXTRA_BATCHES):  # for claims whose cases are cheap, and assumptions that are hard to meet
        if search.work < (_USUAL_WORK if search.held >= _ENOUGH_CASES else _MOST_WORK):
            try_sizes({size: rng.choice(_SIZES[:6]) for size in search.sampler.sizes})
    return _answer(search, seed)


def _generated_batches(search: Search, seed: int) -> None:
    dims = search.sampler.sizes

    def run(salt: int, pool: int, *sizes: int) -> None:
        if not search.refuted:
            chosen = {dim: _SIZES[(sizes[k] + k) % len(_SIZES)] for k, dim in enumerate(dims)}
            rng = Random(f"{seed} {salt} {pool} {sizes}")
            search.batch(rng, chosen, POOLS[pool] if pool < len(POOLS) else None, _CASES_IN_A_BATCH, _WORK_OF_A_BATCH)

    _for_examples(run, [_SEED_BITS, _POOL_BITS, *[_SIZE_BITS] * len(dims)], seed)


def _for_examples(run: Callable[..., None], widths: Sequence[int], seed: int) -> None:
    """Calls `run` on whole numbers of these widths in bits.

    They are made of booleans, since Hypothesis mixes the constants of whichever modules are loaded into its integers,
    and the same seed would then give different cases in different workers.
    """
    depth = sys.getrecursionlimit()

    @hypothesis.seed(seed)
    @_SETTINGS
    @hypothesis.given(strategies.tuples(*[strategies.booleans()] * sum(widths)))
    def example(bits: tuple[bool, ...]) -> None:
        remaining, lowered = iter(bits), sys.getrecursionlimit()
        sys.setrecursionlimit(max(depth, lowered))  # Hypothesis allows a test 2,000 frames, too few for a long sum
        try:
            run(*(sum(next(remaining) << place for place in range(width)) for width in widths))
        finally:
            sys.setrecursionlimit(lowered)

    example()


def _answer(search: Search, seed: int) -> Answer:
    obligation, held = search.obligation, search.held
    if search.refuted:
        return Answer(Verdict.REFUTED, evidence=shrink(obligation, search.refuted, seed), rests_on="kernel")
    undefined = search.undefined and shrink(obligation, search.undefined, seed)
    if search.suspicion or not held or len(search.undecided) > 3 * held:
        return Answer(Verdict.UNKNOWN, evidence=undefined, reason=_why_unknown(search))
    if undefined:
        return Answer(Verdict.CONDITIONAL, Verdict.TESTED, undefined, cases=held)
    return Answer(Verdict.TESTED, cases=held)


def _why_unknown(search: Search) -> str:
    if search.suspicion:
        return f"a failing case cannot be confirmed: {search.suspicion}"
    if search.undecided:
        return f"evaluation cannot decide it: {Counter(search.undecided).most_common(1)[0][0]}"
    if search.undefined:
        return f"`{plain(search.undefined.term)}` is undefined in every case that was tried"
    what = "the assumptions and the left side of `->`" if search.guards else "the assumptions"
    obstacle = search.sampler.obstacle
    return f"no case was found that meets {what}" + (f": {obstacle}" if obstacle else "")


def _closed(obligation: Obligation) -> Answer:
    """With no free name there is one case, and its exact value settles the claim."""
    case = Case({})
    judgement = replay(obligation, case) or judge(obligation, case)
    if isinstance(judgement, Holds):
        if judgement.exactly:
            return Answer(Verdict.PROVED, rests_on="kernel", explanation=("It holds by exact evaluation.",))
        return Answer(Verdict.TESTED, cases=1)
    if isinstance(judgement, Refuted):
        return Answer(Verdict.REFUTED, evidence=judgement, rests_on="kernel")
    if isinstance(judgement, Undefined):
        return Answer(Verdict.UNKNOWN, evidence=judgement, reason=f"`{plain(judgement.term)}` is undefined")
    if isinstance(judgement, Undecided):
        return Answer(Verdict.UNKNOWN, reason=f"evaluation cannot decide it: {judgement.reason}")
    if _is_certainly_unmet(judgement.assumption):
        explanation = (f"The assumption `{plain(judgement.assumption)}` does not hold.",)
        return Answer(Verdict.VACUOUS, rests_on="kernel", explanation=explanation)
    return Answer(Verdict.UNKNOWN, reason="evaluation cannot decide whether the assumptions hold")


def _is_certainly_unmet(assumption: Term) -> bool:
    point = Point({})
    try:
        return point.value(assumption) is Truth.FALSE and not point.doubts
    except UndefinedError:
        return not point.doubts
