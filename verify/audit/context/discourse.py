"""Where each formula stands in the page's argument, as its headings, blocks and sentences tell."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import Enum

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
    Stance.INFERS: r"then|thus|hence|therefore|so|consequently|(?:we|one) (?:\w+ ){0,2}?(?:have|has|get|obtain|find|see|arrive)"
    r"|reads|gives?|giving|yields?|yielding|becomes?|follows|impl(?:y|ies|ying)|reduces|simplifies|leads|results|shows|proves"
    r"|(?:re)?written|expressed|such that|(?:is|are) (?:\w+ )?(?:given by|equal to)",
    Stance.EXPLAINS: r"where|with|in which",
    Stance.DEFINES: r"let|letting|defin(?:e|es|ed|ing|ition)|denot(?:e|es|ed|ing)|put|call|introduc(?:e|ing)|take",
    Stance.SUPPOSES: r"assum(?:e|es|ed|ing)|suppos(?:e|ing)|if|iff|when|whenever|unless|consider|given(?! by| in| as)"
    r"|set|setting|solve|solves|satisf(?:y|ies|ying)|requir(?:e|es|ing)|subject to|constraints?|conditions?"
    r"|hypothesis|want|need|must|whether|case|choose",
}
_CUE = re.compile("|".join(rf"\b(?P<{stance.name}>{words})\b" for stance, words in _CUES.items()), re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\b\w\.\w)(?<!\bvs)(?<!\b[Ee]q)(?<!\bcf)[.?!](?:\s|$)")
_DISOWNED = re.compile(
    r"\b(?:wrong(?:ly)?|incorrect(?:ly)?|mistake[sn]?|erroneous(?:ly)?|fallacy|false|absurd|contradiction|tempt(?:ed|ing)"
    r"|(?:not|never|n't) (?:\w+ ){0,2}?(?:true|hold|the case|follow|valid|write|conclude)|common error|(?:can|may|will) fail|fails"
    r"|true or false|spot the|find the (?:error|flaw)|remainder|integer division|modulo|congruen\w+|mod|binary|boolean|floating[- ]point)\b",
    re.IGNORECASE,
)
_INDEPENDENT = re.compile(
    r"(?<!linearly )(?<!not )\b(?:independen(?:t|tly|ce)|uncorrelated|i\.?i\.?d)\b", re.IGNORECASE
)
_CASE = re.compile(
    r"\b(?:if|when|whenever|cases?|otherwise|instead|under|[Ff]or(?= §,| § (?:we|it|this)))\b(?! and only)",
    re.IGNORECASE,
)
_FINITE_FIELD = re.compile(r"\\mathbb ?\{?[FZ]\}?\s*(?:_[{\s]*[\dpqnm]|/)|GF\(")
_QUIZ = re.compile(
    r"true or false|mistakes|fallac|pitfalls|(?:spot|find) the (?:error|flaw|mistake)|modular", re.IGNORECASE
)
_NOT_ZERO = re.compile(
    r"non-?(?:zero|singular|constant|degenerate)|invertible|positive|definite|\brank\b|linearly independent|distinct"
    r"|not (?:all )?(?:zero|constant|equal|the same)|\\neq?\b|[≠>]|\\gt\b|!=",
    re.IGNORECASE,
)
_WHERE, _AND = re.compile(r"[\s,]*where\b"), re.compile(r"[\s,]*and\b")
_REASON = re.compile(
    r"\b(?:since|because|as (?!follows)\w+|so|using|used?|by|due|note|recall|assum\w+)\b", re.IGNORECASE
)
_NAMING = re.compile(r"\b(?:of|quantity|variables?|vectors?|matrix|statistic|function)\s*$")
_ASSERTING = re.compile(r"(?:\b(?:is|are|by|as|to|that|then|have|has)|[:,])\s*$", re.IGNORECASE)
_GOES_ON = re.compile(r"\s*(?:follows|is|are|has|will)\b")
_LONGEST_NAME = 20  # characters
_REFERENCE = re.compile(r"\\eqref\{([^}]*)\}")
_LONGEST_SENTENCE = 600


@dataclass(slots=True)
class Place:
    role: str = ""  # the kind of block, such as "theorem", or ""
    block: int = 0  # changes at each heading and boundary
    scope: int = 0  # changes where letters may start to mean something else: at a heading, an example or an exercise
    lead: str = ""  # its sentence up to here, from the last display on, with § for each inline formula
    independence: bool = False  # whether its scope has spoken of independence
    title: str = ""  # of its section
    excludes_zero: bool = False  # whether the page has said that anything is nonzero, positive or invertible
    case: int = 0  # counts the sentences that open one case among others
    trail: str = ""  # the rest of its sentence, up to the next formula

    @property
    def cites(self) -> list[str]:
        return _REFERENCE.findall(self.lead)

    @property
    def is_conditional(self) -> bool:
        """Whether the sentence is about one case among others."""
        return self.role != "theorem" and bool(_CASE.search(self.lead))

    @property
    def gives_a_reason(self) -> bool:
        """Whether the sentence appeals to something in words, which may be all that the step needs."""
        return bool(_REASON.search(f"{self.lead} {self.trail}"))

    @property
    def disowned(self) -> bool:
        """Whether the sentence shows the formula as a mistake, or is about some other arithmetic."""
        return bool(_DISOWNED.search(f"{self.lead} § {self.trail}") or _QUIZ.search(self.title))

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
        cues = [Stance[cue.lastgroup or ""] for cue in _CUE.finditer(self.lead)]
        if cues and cues[0] is Stance.EXPLAINS and not self.lead.lstrip(" ,\n")[:1].isupper():
            return Stance.EXPLAINS
        if self.role == "theorem" and cues and cues[0] in (Stance.DEFINES, Stance.SUPPOSES):
            concluded = re.search(r"\bthen\b|, (?:the|we|it)\b", self.lead, re.IGNORECASE)
            return Stance.INFERS if concluded else cues[0]
        if cues and cues[-1] is Stance.EXPLAINS:
            return Stance.DEFINES if not chain.formula.display else cues[-2] if len(cues) > 1 else Stance.STATES
        return cues[-1] if cues else Stance.STATES

    def _is_a_noun(self, chain: Chain) -> bool:
        """As in "the density of $Y = g(X)$ is", where the formula names what the sentence is about."""
        is_named = _NAMING.search(self.lead) or (_GOES_ON.match(self.trail) and not _ASSERTING.search(self.lead))
        return bool(is_named) and len(chain.sides[0].text) <= _LONGEST_NAME and chain.relations[0].op == "="


def places(document: Document) -> dict[Formula, Place]:
    found: dict[Formula, Place] = {}
    here = Place()
    last: Place | None = None
    for piece in document.pieces:
        here.excludes_zero = here.excludes_zero or bool(_NOT_ZERO.search(piece.text))
        if isinstance(piece, Prose):
            sentences = _SENTENCE_END.split(piece.text)
            if last is not None:
                last.trail = sentences[0][:_LONGEST_SENTENCE]
                if not here.lead and _WHERE.match(last.lead) and _AND.match(piece.text):
                    here.lead = "where"  # "where a is ... $$...$$ and b is"
            here.lead = (sentences[-1] if len(sentences) > 1 else here.lead + piece.text)[-_LONGEST_SENTENCE:]
            here.independence = here.independence or bool(_INDEPENDENT.search(piece.text))
            last = None
        elif isinstance(piece, Formula):
            here.independence = here.independence or "i.i.d" in piece.text
            here.case += piece.display and here.is_conditional
            last = found[piece] = replace(here)
            here.lead = "" if piece.display else here.lead + (" modulo " if _FINITE_FIELD.search(piece.text) else "§")
        elif isinstance(piece, Heading | Boundary):
            here.role = piece.kind if isinstance(piece, Boundary) and piece.opens else ""
            here.title = piece.text if isinstance(piece, Heading) else here.title
            here.block, here.lead, last = here.block + 1, "", None
            if isinstance(piece, Heading) or here.role in ("example", "exercise", "theorem"):
                here.scope, here.independence = here.scope + 1, False
    return found
