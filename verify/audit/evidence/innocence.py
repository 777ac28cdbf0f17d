"""One edit mends a link. That shows a slip only if the link as written has no innocent explanation."""

from __future__ import annotations

from dataclasses import dataclass

from verify.algebra.edits.spelling import Kind
from verify.audit.checked import Checked
from verify.audit.context import cues
from verify.audit.context.circumstances import Circumstance
from verify.audit.context.discourse import Stance
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.rules import rule_key
from verify.audit.evidence.excuses import SMALL, Excuse
from verify.audit.evidence.grafting import summands
from verify.audit.evidence.mending import RIGHT, Mend, with_side
from verify.audit.evidence.slips import Slip, without_summand
from verify.audit.formulas import defined_name, is_kind, is_square, letter_of, occurrences, operators, unaccented
from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.terms import BINDERS, MOMENTS, Term

_COMPUTED = (*DERIVATIVES, *MOMENTS, "sum", "series", "integral")  # a side that is one of these asks for its value
_AVERAGES = ("E", "integral", "over")
_WITH_LAWS = (*MOMENTS, "transpose", "log", "inv")  # an equation with one of these on both sides states a rule of it


@dataclass(frozen=True, slots=True)
class Suspect:
    checked: Checked
    goal: Goal
    mend: Mend
    memory: Memory

    @property
    def slip(self) -> Slip:
        return self.mend.slip

    @property
    def restates(self) -> bool:
        """Whether the link gives a new formula for a name."""
        return self.checked.position == 0 and defined_name(self.goal.left) is not None

    def excuse(self) -> Excuse | None:
        if self._cancels_itself() or self._contradicts_its_own_theorem():
            return None
        of_the_link = (
            (self._is_the_whole_step, "that one change is all that the step does", 0.5),
            (self._may_rest_on_words, "it may use what the page says in words", 0.5),
            (self._is_meant_loosely, "its sentence says that something is left out", 0.2),
            (self._may_be_negative, "what stands between bars or under a root may be negative", 0.4),
            (self._keeps_its_optimum, "a constant does not move an optimum", 0.2),
            (self._may_name_a_variance, "the square may be part of a variance's name", 0.2),
            (self._shifts_a_series, "the term that it leaves out may be 0", 0.3),
        )
        for applies, reason, suspicion in of_the_link:
            if applies():
                return Excuse(reason, suspicion, covers_all_edits=True)
        explanations = (
            (self._is_chance, "its sides are so short that this may be chance", 0.3),
            (self._explains_a_name_by_itself, "the edit would give a name in terms of itself", 0.1),
            (self._changes_the_subject, "it may be about another quantity", 0.2),
            (self._is_a_special_case, "that is so in a special case only", 0.3),
            (self._may_be_a_substitution, "one letter may have been put for another", 0.6),
            (self._may_drop_a_zero, "a term may be 0", 0.3),
            (self._may_use_a_symmetry, "the function may have a symmetry", 0.4),
            (self._may_define_anew, "the name may be given a new meaning", 0.4),
            (self._uses_a_shifting_letter, "it uses a letter whose meaning changes from section to section", 0.4),
        )
        return next((Excuse(reason, suspicion) for applies, reason, suspicion in explanations if applies()), None)

    # What outweighs the explanations

    def _cancels_itself(self) -> bool:
        """Nobody writes x / x or x - x on purpose, and then finds it to be something else."""
        twins = (part.op in ("sub", "div") and part.args[0] is part.args[1] for part in self.slip.path)
        goes_on = self.checked.position + 1 < self.checked.chain_length and not self.restates
        may_cancel_next = self.mend.which == RIGHT and (goes_on or self._is_told_to_substitute())
        return self.slip.kind is Kind.LETTER and any(twins) and not may_cancel_next

    def _contradicts_its_own_theorem(self) -> bool:
        """The statement has one letter where the proof has another, and goes on to use the proof's."""
        if not (self.slip.kind is Kind.LETTER and self.restates and self.checked.place.role == "theorem"):
            return False
        chain = self.checked.link.chain
        rest = self.memory.letters_in(chain, [side for side in chain.sides if side is not self.checked.link.right])
        is_another = self._differ_in_letter() and not self._explains_a_name_by_itself()
        return self.mend.which == RIGHT and is_another and self.slip.new in rest

    # Innocent explanations

    def _is_the_whole_step(self) -> bool:
        """Nobody writes a row twice. So an edit that leaves the same row on both sides has undone the step."""
        written = self.checked.goal
        return written is not None and self.slip.mended is (written.left if self.mend.which == RIGHT else written.right)

    def _may_rest_on_words(self) -> bool:
        explained = {
            Circumstance.SYMMETRY: self._is_a_reflection,
            Circumstance.LIKENESS: self._puts_like_for_like,
            Circumstance.TWO_VALUES: self._is_a_power_of_data,
        }
        return any(applies() for said, applies in explained.items() if said in self.checked.place.said)

    def _is_a_reflection(self) -> bool:
        """Of a random name or a variable of integration, or of a function's arguments."""
        old, path = self.slip.old, self.slip.path
        if self.slip.kind is Kind.SIGN:
            turned = old.args[-1] if old.op in ("add", "sub") else old
            is_averaged = any(part.op in _AVERAGES for part in path) or not operators(turned).isdisjoint(_AVERAGES)
            return is_averaged and all(
                letter.type.cols == 1 for letter in turned.free
            )  # else a matrix is what is symmetric
        return self.slip.kind is Kind.ORDER and old.op == "apply"

    def _puts_like_for_like(self) -> bool:
        """Two random names with one law, or one group's parameter for another's, throughout a row."""
        old, new = self.slip.old, self.slip.new
        if self.slip.kind is Kind.LETTER and old.varies and new.varies:
            return any(part.op in MOMENTS for part in self.slip.path)
        if self._is_in_a_subscript():
            return any(part.op in MOMENTS for part in self.slip.path)
        earlier = new if self.mend.which == RIGHT else old
        has_subscript = earlier.op == "var" and "_" in earlier.data
        is_a_sibling = self.slip.kind is Kind.LETTER and has_subscript and not self._differ_in_letter()
        return is_a_sibling and not self._is_on_both_sides(earlier)

    def _is_a_power_of_data(self) -> bool:
        bases = (form.args[0] for form in (self.slip.old, self.slip.new) if form.op == "pow")
        return self.slip.kind is Kind.POWER and any(base.op == "entry" or is_kind(base, "family") for base in bases)

    def _is_meant_loosely(self) -> bool:
        sentence = f"{self.checked.place.lead} {self.checked.place.trail}"
        return self.slip.kind in (Kind.FACTOR, Kind.NUMBER) and bool(cues.LOOSENS.search(sentence))

    def _may_be_negative(self) -> bool:
        left, right = (sum(part.op in ("abs", "sqrt") for part in side.walk()) for side in self.goal[:2])
        opened = self.goal.left.walk() if left > right else ()
        has_bars = any(part.op == "abs" or (part.op == "sqrt" and is_square(part.args[0])) for part in opened)
        return self.slip.kind is Kind.SIGN and has_bars

    def _keeps_its_optimum(self) -> bool:
        is_inside = any(part.op == "over" and part.data.kind in ("argmax", "argmin") for part in self.slip.path)
        return is_inside and self.slip.kind is not Kind.SIGN

    def _shifts_a_series(self) -> bool:
        is_its_start = bool(self.slip.path) and self.slip.path[-1].op == "series" and self.slip.turns[-1] > 1
        return is_its_start and not self.mend.route.mode.true_integrals

    def _is_told_to_substitute(self) -> bool:
        return bool(cues.SUBSTITUTES.search(self.checked.place.lead))

    def _is_in_a_subscript(self) -> bool:
        return any(
            (part.op == "entry" and turn > 0) or is_kind(part, "family")
            for part, turn in zip(self.slip.path, self.slip.turns, strict=True)
        )

    def _is_chance(self) -> bool:
        """A short equation may well be a premise, unless it is in mid-chain or states a rule."""
        left, right, _ = self.goal
        sizes = [self.mend.route.apply(side).nodes for side in (left, right)]
        if min(sizes) >= SMALL and sum(sizes) > 2 * SMALL + 2:
            return False
        if self.checked.stance is Stance.INFERS and right.nodes > SMALL and self._comes_from_nowhere():
            return False
        if left.op in _COMPUTED and left.nodes >= SMALL:
            return right.nodes < 3
        if self.checked.position > 0 or not (operators(left) & operators(right)).isdisjoint(_WITH_LAWS):
            return min(left.nodes, right.nodes) < SMALL - 1
        return left.nodes + right.nodes < 2 * SMALL + 2

    def _explains_a_name_by_itself(self) -> bool:
        return self.restates and self.slip.kind is Kind.LETTER and self.slip.new is self.goal.left

    def _changes_the_subject(self) -> bool:
        return self.mend.which != RIGHT and self.restates

    def _is_a_special_case(self) -> bool:
        route, search = self.mend.route, self.checked.search
        if self.slip.kind is Kind.SIGN or not any(step.is_particular for step in route.steps):
            return False
        return search is None or any(step.is_particular for step in search.shortened(self.mend.goal, route).steps)

    def _may_be_a_substitution(self) -> bool:
        """A step may put one letter for another, or 1 for a letter. But its author then does so throughout the row."""
        old, new = self.slip.old, self.slip.new
        if self.slip.kind is Kind.FACTOR:
            whole, rest = (old, new) if new in old.args else (new, old)
            factor = whole.args[1 - whole.args.index(rest)]
            return not (factor.op == "num" or factor.type.kind == "dim" or self._is_on_both_sides(factor))
        if self.slip.kind is not Kind.LETTER or old.op in BINDERS:
            return False
        if old.op == new.op == "var" and unaccented(old.data).lower() == unaccented(new.data).lower():
            return True
        is_a_moment = bool(self.slip.path) and self.slip.path[-1].op in MOMENTS
        if is_a_moment and old.varies and not new.varies:  # the value of that moment, from elsewhere
            return True
        earlier, later = (new, old) if self.mend.which == RIGHT else (old, new)
        if self._is_on_both_sides(earlier):
            return False
        if self._is_told_to_substitute() or self._comes_from_nowhere():
            return self._is_told_to_substitute()
        relation, place = self.checked.link.relation, self.checked.place
        is_a_step = self.checked.chain_length > 1 or self.checked.stance is Stance.INFERS
        is_unexplained = is_a_step and not (
            relation.cites or relation.note or place.is_conditional or old.type.is_whole
        )
        return not (is_unexplained and self._differ_in_letter() and self._is_on_both_sides(later))

    def _may_drop_a_zero(self) -> bool:
        before, after = (set(summands(side)) for side in self.goal[:2])
        if self.slip.kind is Kind.LETTER and after < before:
            return True
        shorter = (with_side(self.goal, self.mend.which, side) for side in without_summand(self.slip))
        return any(goal.holds(self.mend.route, self.memory.bench) for goal in shorter)

    def _may_use_a_symmetry(self) -> bool:
        is_a_lag = self._is_in_a_subscript() and any(part.op in MOMENTS for part in self.slip.path)
        is_inside = is_a_lag or any(is_kind(part, "function", "probability") for part in self.slip.path)
        return is_inside and self.slip.kind in (Kind.SIGN, Kind.ORDER)

    def _may_name_a_variance(self) -> bool:
        """Authors write `sigma^2_{ii}` as well as `sigma_{ii}` for an entry on the diagonal of a covariance matrix."""
        entry = self.slip.new
        is_on_the_diagonal = entry.op == "entry" and len(entry.args) == 3 and entry.args[1] is entry.args[2]
        return self.slip.kind is Kind.POWER and is_on_the_diagonal and "sigma" in letter_of(entry).lower()

    def _may_define_anew(self) -> bool:
        is_claimed = self.checked.place.role == "theorem" or self.checked.stance is Stance.INFERS
        place = self.checked.place
        earlier = (fact for fact, rule in self.mend.route.steps if rule.key == rule_key(self.goal.left))
        has_turned = any(fact.origin and fact.turn != place.turn and not place.cites for fact in earlier)
        is_contrasted = has_turned or bool(cues.CONTRASTS.search(place.lead))
        is_another = place.is_narrowed or (place.role != "theorem" and is_contrasted)
        is_another_root = (
            self.slip.kind is Kind.SIGN and self.slip.old.op in ("add", "sub") and self.slip.old.args[1].op == "sqrt"
        )
        if self.checked.chain_length > 1:
            return self.restates and is_another and self.slip.kind is Kind.ORDER
        if not self.restates:
            return is_another and self.mend.route.leans_on_equations and bool(cues.ANOTHER.search(place.lead))
        return is_another or not is_claimed or (is_another_root and place.role != "theorem")

    def _uses_a_shifting_letter(self) -> bool:
        for fact, rule in self.mend.route.steps:
            scopes = {step.fact.scope for step in self.memory.facts.steps(rule.key) if step.fact.kind == "definition"}
            if fact.scope != self.checked.place.scope and len(scopes) > 1:
                return True
        return False

    # About the letters of the slip

    def _is_on_both_sides(self, part: Term) -> bool:
        sides = (self.mend.route.apply(side) if defined_name(side) else side for side in self.goal[:2])
        return all(occurrences(side, part) for side in sides)

    def _comes_from_nowhere(self) -> bool:
        letter = self.slip.old
        stands_once = occurrences(self.goal.left, letter) + occurrences(self.goal.right, letter) == 1
        return (
            self.slip.kind is Kind.LETTER and stands_once and self.memory.is_a_stranger(letter, self.checked.link.chain)
        )

    def _differ_in_letter(self) -> bool:
        """Rather than in an accent, a subscript or a capital alone."""
        names = [letter_of(part) for part in (self.slip.old, self.slip.new)]
        old, new = (self.memory.symbols[name].letter if name in self.memory.symbols else name for name in names)
        return old.lower() != new.lower()
