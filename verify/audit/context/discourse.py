"""Where each formula stands in the page's argument, as its headings, blocks and sentences tell."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from enum import Enum

from verify.audit.context import cues
from verify.audit.context.circumstances import Said
from verify.audit.notation.model import Chain
from verify.documents.model import Boundary, Document, Formula, Heading, Prose


class Stance(Enum):
    """What the words before a formula do with it."""

    STATES = "states"
    DEFINES = "defines"
    EXPLAINS = "explains"  # "where ...": it defines what the formula before it has just used
    SUPPOSES = "supposes"
    INFERS = "infers"


_CUES = {
    Stance.INFERS: cues.INFERS,
    Stance.EXPLAINS: cues.EXPLAINS,
    Stance.DEFINES: cues.DEFINES,
    Stance.SUPPOSES: cues.SUPPOSES,
}
_CUE = re.compile("|".join(f"(?P<{stance.name}>{words.pattern})" for stance, words in _CUES.items()), re.IGNORECASE)
_LONGEST_NAME = 20  # characters
_LONGEST_SENTENCE = 600


@dataclass(slots=True)
class Place:
    role: str = ""  # the kind of block, such as "theorem", or ""
    block: int = 0  # changes at each heading and boundary
    scope: int = 0  # changes where letters may start to mean something else: at a heading, an example or an exercise
    lead: str = ""  # its sentence up to here, from the last display on, with § for each inline formula
    independence: bool = False  # whether its scope has spoken of independence
    said: Said = field(default_factory=Said)  # in its scope, up to the end of its sentence
    title: str = ""  # of its section
    excludes_zero: bool = False  # whether the page has said that anything is nonzero, positive or invertible
    case: int = 0  # counts the sentences that open one case among others
    goes_on_supposing: bool = False  # its sentence laid down the display before it, and has concluded nothing since
    turn: int = 0  # counts, more widely, those after which a name may have another formula
    is_question: bool = False
    trail: str = ""  # the rest of its sentence, up to the next formula

    @property
    def cites(self) -> list[str]:
        return cues.REFERENCE.findall(self.lead)

    @property
    def is_conditional(self) -> bool:
        """Whether the sentence is about one case among others."""
        return self.role != "theorem" and bool(cues.ONE_CASE.search(self.lead))

    @property
    def is_narrowed(self) -> bool:
        """Whether words alone restrict it, as "with a single observation" does."""
        return self.role != "theorem" and bool(cues.NARROWS.search(self.lead))

    @property
    def has_units(self) -> bool:
        """Whether its numbers may be scaled in words."""
        return bool(cues.UNITS.search(f"{self.lead} § {self.trail}"))

    @property
    def disowned(self) -> bool:
        """Whether the sentence shows the formula as a mistake, or is about some other arithmetic."""
        is_no_claim = self.is_question or cues.BEGINS_IN_WORDS.search(self.lead) or cues.QUIZ.search(self.title)
        return bool(is_no_claim or cues.DISOWNS.search(f"{self.lead} § {self.trail}"))

    def stance(self, chain: Chain) -> Stance:
        if chain.joint in ("if", "for"):
            return Stance.SUPPOSES
        if chain.joint == "where":
            return Stance.EXPLAINS
        if chain.joint in ("implies", "iff"):
            return Stance.INFERS
        if chain.tag:
            return Stance.SUPPOSES
        if self.role == "theorem" and self._is_a_noun(chain):
            return Stance.DEFINES
        if self.goes_on_supposing and cues.ADDING.match(self.lead) and not cues.CONCLUDES.search(self.lead):
            return Stance.DEFINES
        found = [Stance[cue.lastgroup or ""] for cue in _CUE.finditer(self.lead)]
        if found and found[0] is Stance.EXPLAINS and not self.lead.lstrip(" ,\n")[:1].isupper():
            return Stance.EXPLAINS
        if self.role == "theorem" and found and found[0] in (Stance.DEFINES, Stance.SUPPOSES):
            concluded = cues.CONCLUDES.search(self.lead)
            return Stance.INFERS if concluded else found[0]
        if found and found[-1] is Stance.EXPLAINS:
            found = (
                [stance for stance in found if stance is not Stance.EXPLAINS]
                if chain.formula.display
                else [Stance.DEFINES]
            )
        return found[-1] if found else Stance.STATES

    def _is_a_noun(self, chain: Chain) -> bool:
        """As in "the density of $Y = g(X)$ is", where the formula names what the sentence is about."""
        is_named = cues.NAMING.search(self.lead) or (
            cues.GOING_ON.match(self.trail) and not cues.ASSERTING.search(self.lead)
        )
        return bool(is_named) and len(chain.sides[0].text) <= _LONGEST_NAME and chain.relations[0].op == "="


def places(document: Document) -> dict[Formula, Place]:
    found: dict[Formula, Place] = {}
    here = Place()
    last: Place | None = None
    has_concluded = False
    for piece in document.pieces:
        excludes_zero = here.excludes_zero or bool(cues.NOT_ZERO.search(piece.text))
        if isinstance(piece, Prose):
            sentences = cues.SENTENCE_END.split(piece.text)
            if last is not None:
                last.trail, last.excludes_zero = (
                    sentences[0][:_LONGEST_SENTENCE],
                    last.excludes_zero or bool(cues.NOT_ZERO.search(piece.text)),
                )
                last.said = last.said.then(last.trail)
                last.is_question = piece.text.startswith("?", len(sentences[0]))
                if not here.lead and cues.WHERE.match(last.lead) and cues.AND.match(piece.text):
                    here.lead = "where"  # "where a is ... $$...$$ and b is"
            here.lead = (sentences[-1] if len(sentences) > 1 else here.lead + piece.text)[-_LONGEST_SENTENCE:]
            # What a theorem concludes is no premise of its proof.
            premises = "" if has_concluded else cues.THEN.split(piece.text)[0] if here.role == "theorem" else piece.text
            has_concluded |= premises != piece.text
            here.independence = here.independence or bool(cues.INDEPENDENCE.search(premises))
            here.case += bool(cues.ONE_CASE.search(sentences[-1] + "§,"))
            here.said = here.said.then(piece.text)
            here.turn += any(map(cues.TURNS.match, sentences))
            here.goes_on_supposing &= len(sentences) == 1
            last = None
        elif isinstance(piece, Formula):
            here.independence = here.independence or "i.i.d" in piece.text
            last = found[piece] = replace(here)
            here.said = here.said.then(piece.text)
            if piece.display:
                is_premise = cues.ADDING.match(here.lead) if here.goes_on_supposing else cues.LET.match(here.lead)
                is_open = not (cues.CONCLUDES.search(here.lead) or cues.FULL_STOP.search(piece.text))
                here.goes_on_supposing = here.role == "theorem" and bool(is_premise) and is_open
            here.lead = "" if piece.display else here.lead + _in_a_sentence(piece)
        elif isinstance(piece, Heading | Boundary):
            here.role = piece.kind if isinstance(piece, Boundary) and piece.opens else ""
            here.title = piece.text if isinstance(piece, Heading) else here.title
            here.block, here.lead, last = here.block + 1, "", None
            here.goes_on_supposing = has_concluded = False
            if isinstance(piece, Heading) or here.role in ("example", "exercise", "theorem"):
                here.scope, here.independence = here.scope + 1, False
                here.said = Said(here.title)
        here.excludes_zero = excludes_zero
    return found


def _in_a_sentence(formula: Formula) -> str:
    """What stands for an inline formula among the words: some say as much as a word does."""
    if cues.FINITE_FIELD.search(formula.text):
        return " modulo "
    return " hypothesis §" if cues.HYPOTHESIS.fullmatch(formula.text) else "§"
