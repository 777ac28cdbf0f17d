"""What a checked chain adds to the facts of its page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice

from verify.algebra.replacing import rebuilt
from verify.audit.checked import Checked
from verify.audit.context.discourse import Stance
from verify.audit.context.facts import Fact, Kind, Step, core
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.rules import Rule, rule_key
from verify.audit.context.solving import solve
from verify.audit.formulas import defined_name, is_constant, is_estimate, is_kind, is_name, names
from verify.audit.notation.model import UnreadError
from verify.kernel.build import var
from verify.kernel.terms import INT, Term
from verify.kernel.verdicts import Verdict

_TOO_DOUBTFUL = 0.5  # a suspicion above which a link is not mined for what it takes for granted
_FORMULAS = 3
_SHORT = 8  # nodes, of a side such as `SS / s^2` that still defines its one new name
_KINDS: dict[Verdict, Kind] = {Verdict.DEFINITION: "definition", Verdict.ASSUMED: "premise"}


def lessons(chain: Sequence[Checked], conditional: bool, memory: Memory) -> Iterator[Fact]:
    """The most useful come last."""
    for checked in chain:
        if checked.link.relation.op == "~" and checked.goal and chain[0].reading:
            memory.standard.distributed(
                chain[0].reading.left, (checked.repair.goal if checked.repair else checked.goal).right
            )
    if chain[0].unread is not None and chain[0].is_equation:
        with suppress(UnreadError):
            name = defined_name(memory.page.term(chain[0].link.chain, chain[0].link.left))
            memory.facts.forget(rule_key(name) or () if name else ())
    yield from _for_every_index(chain, conditional)
    for relates, run in groupby(chain, key=_what_it_relates):
        if relates:
            yield from _from_a_run(list(run), chain[0], conditional, memory)


def _for_every_index(chain: Sequence[Checked], conditional: bool) -> Iterator[Fact]:
    """`a_1 = ... = a_k = 0` gives each `a_i`."""
    first, last = chain[0], chain[-1]
    if len(chain) != 2 or first.link.relation.note != "..." or not (first.goal and last.goal and last.is_equation):
        return
    member = first.goal.left
    if (member.op == "entry" or is_kind(member, "family")) and rule_key(member) == rule_key(first.goal.right):
        places = [var(f"index {k}", INT) if arg.type.is_whole else arg for k, arg in enumerate(member.args)]
        yield _fact(last, last.goal._replace(left=rebuilt(member, places)), conditional)


def _what_it_relates(checked: Checked) -> str:
    op = checked.link.relation.op
    if op == "~" or (checked.goal and is_kind(checked.goal.left, "law")):
        return "laws"
    return "values" if checked.is_equation or op == "propto" else ""


def _from_a_run(run: list[Checked], first: Checked, conditional: bool, memory: Memory) -> Iterator[Fact]:
    """Each link that says something, and the first side with each new value that it reaches.

    A wrong row stands as repaired. What goes on from it as printed is kept apart, to trace later errors to it.
    """
    head: Term | None = None
    wrong_since = None
    proportional = unsure = said = False
    for position, checked in enumerate(run):
        if checked.goal is None:
            continue
        goal, repair = checked.goal, checked.repair
        if head is None:
            head, start = (repair.goal if repair else goal).left, checked
            if checked.link.relation.op == "~" and checked is not first and first.goal and is_name(first.goal.left):
                head = _with_subject(head, first.goal.left)
        proportional |= checked.link.relation.op == "propto"
        unsure |= checked.verdict is Verdict.UNKNOWN
        said |= _says_something(checked)
        fact = _fact(checked, goal, conditional)
        if checked.verdict is Verdict.REFUTED and position and run[position - 1].verdict is Verdict.REFUTED:
            wrong_since = None  # the chain is back on its way
        elif checked.verdict is Verdict.REFUTED and not (repair and repair.side is checked.link.left):
            wrong_since = checked.follows_wrong or checked.line
        elif checked.verdict is Verdict.UNKNOWN:
            wrong_since = checked.follows_wrong
        earlier = run[position - 1].repair if position else None
        if (
            earlier
            and earlier.side is checked.link.left
            and not checked.holds
            and checked.verdict is not Verdict.REFUTED
        ):
            yield replace(fact, wrong_since=run[position - 1].line)
            mended = replace(fact, left=earlier.goal.right, source=f"{fact.source} (as fixed)")
            yield from _from_a_link(checked, mended, False, memory)
        elif checked.verdict is not Verdict.REFUTED and checked.link.relation.op != "propto":
            yield from _from_a_link(checked, replace(fact, wrong_since=wrong_since), checked is start, memory)
        is_turn = checked is start or position + 1 == len(run) or not run[position + 1].holds
        if not (defined_name(head) or said) or head.type.shape != goal.right.type.shape:
            continue
        named_as = start.goal.right if start.goal and start.verdict is Verdict.DEFINITION else None
        reached = replace(fact, left=head, proportional=proportional, named_as=named_as)
        if checked is not start:
            implied = (fact.implied and not is_name(head)) or not checked.holds
            reached = replace(reached, kind="step", implied=implied, unsure=unsure and not defined_name(head))
        if is_turn or wrong_since:
            links = None if start.repair or head is not start.goal.left else (start.link, checked.link)  # type: ignore[union-attr]
            yield replace(reached, links=links, wrong_since=wrong_since)
        if repair and repair.side is checked.link.right:
            yield replace(reached, right=repair.goal.right, source=f"{fact.source} (as fixed)")


def _with_subject(law_of: Term, name: Term) -> Term:
    """In `Y = aX ~ N(...)` the law is that of Y."""
    return rebuilt(law_of, [name]) if is_kind(law_of, "function") else law_of


def _from_a_link(checked: Checked, fact: Fact, is_first: bool, memory: Memory) -> Iterator[Fact]:
    if is_first:
        yield from _equated(fact, memory)
        yield from _through_a_letter(fact, memory)
    elif _says_something(checked) and (not checked.holds or is_name(fact.right) or is_constant(fact.right)):
        yield fact
    if checked.verdict is not Verdict.UNKNOWN or (checked.suspicion or 0) > _TOO_DOUBTFUL:
        return
    left, right = core(fact.left, fact.right)
    if left is not fact.left:
        yield replace(fact, left=left, right=right)
    sides = names(left), names(right)
    one_sided = [part for key, part in {**sides[0], **sides[1]}.items() if (key in sides[0]) != (key in sides[1])]
    undefined = [part for part in one_sided if is_estimate(part) and not memory.facts.steps(("letter", part.data))]
    if not undefined and checked.position == 0 and fact.left.nodes <= _SHORT and left is fact.left:
        undefined = [part for key, part in sides[0].items() if key not in sides[1] and not memory.is_known(key, part)]
        undefined = [part for part in undefined if part.op == "var" and not is_constant(fact.right)]
    if len(undefined) == 1 and (rule := solve(left, right, undefined[0], memory.bench)):
        checked.settle(Verdict.DEFINITION, f"it gives `{undefined[0].data}` its value")
        yield replace(
            fact,
            left=rule.pattern,
            right=rule.body,
            kind="definition",
            unsure=False,
            source=f"the definition on line {checked.line}",
        )


def _says_something(checked: Checked) -> bool:
    """An identity adds nothing to what is known."""
    return not checked.holds or (checked.route is not None and bool(checked.route.facts))


def _fact(checked: Checked, goal: Goal, conditional: bool) -> Fact:
    kind = _KINDS.get(checked.verdict, "step")
    if kind == "definition" and checked.stance is Stance.INFERS and checked.chain_length > 1:
        kind = "step"
    chain, unsure = checked.link.chain, checked.verdict is Verdict.UNKNOWN
    implied = checked.holds and not (checked.route and checked.route.leans_on_equations)
    is_one_case = conditional or checked.place.is_conditional or checked.place.is_narrowed
    special = is_one_case or _is_one_of_several(chain.tag) or chain.joint in ("if", "for")
    source = f"the {kind} on line {checked.line}" + " (not itself confirmed)" * unsure
    return Fact(
        goal.left,
        goal.right,
        kind,
        source,
        origin=chain,
        labels=chain.labels,
        scope=checked.place.scope,
        special=special,
        turn=checked.place.turn,
        laid_down=checked.is_laid_down,
        claimed=checked.place.role == "theorem"
        and checked.stance in (Stance.STATES, Stance.INFERS)
        and not checked.holds,
        case=checked.place.case if checked.place.is_conditional else None,
        implied=implied,
        unsure=unsure,
    )


def _through_a_letter(fact: Fact, memory: Memory) -> Iterator[Fact]:
    """`Y = g(X)` makes a function of the formula for Y."""
    for letter, call in ((fact.left, fact.right), (fact.right, fact.left)):
        if letter.op == "var" and is_kind(call, "function") and call.args:
            for _, rule in islice(memory.facts.steps(("letter", letter.data)), _FORMULAS):
                if (
                    rule.pattern is letter
                    and all(arg in rule.body.free for arg in call.args)
                    and not is_name(rule.body)
                ):
                    yield replace(fact, left=call, right=rule.body, implied=True)
                    return


def _is_one_of_several(tag: str) -> bool:
    """`H_0:` and `m_1:` mark one hypothesis or model among others; `m:` only names the page's model."""
    return bool(tag) and not (len(tag) == 1 and tag.islower())


def handed_on(previous: Checked) -> Step | None:
    """In `a = T = b` the first link defines T, and the second is checked with that. In `y = g(x) = b` both define."""
    goal = previous.goal
    if goal is None or previous.verdict is not Verdict.DEFINITION or not is_name(goal.right) or goal.varying:
        return None
    if rule_key(goal.right) in names(goal.left) or not all(map(is_constant, goal.right.args)):
        return None
    fact = Fact(
        goal.right, goal.left, "definition", f"the definition on line {previous.line}", scope=previous.place.scope
    )
    return Step(fact, Rule(goal.right, goal.left))


def _equated(fact: Fact, memory: Memory) -> Iterator[Fact]:
    """Two formulas for one name, in one section, are equal to each other."""
    if fact.kind == "definition" and is_name(fact.left) and not fact.special and not is_constant(fact.right):
        for earlier, rule in islice(memory.facts.steps(rule_key(fact.left) or ()), 1):
            comparable = earlier.scope == fact.scope and not earlier.special and not is_constant(rule.body)
            if comparable and rule.pattern is fact.left and names(rule.body).keys() != names(fact.right).keys():
                source = f"{fact.source}, with {earlier.source}"
                yield replace(fact, left=fact.right, right=rule.body, source=source, unsure=True)
