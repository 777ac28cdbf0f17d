"""What a page may say in words alone, and then use in a step as if it were an equation."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum


class Circumstance(Enum):
    """Each with the words that bring it up."""

    SYMMETRY = r"symmetr(?!ic\W+(?:\w+\W+){0,2}?matri)|\b(?:even|odd) (?:function|moment|integrand)|\bis (?:even|odd)\b"
    LIKENESS = (
        r"identical|\bi\.?i\.?d\b|stationar|exchangeab|homos[ck]edastic|\bbalanced|random sample|\bcop(?:y|ies)\b"
        r"|\b(?:same|equal|common) (?:\w+ )?(?:distribution|law|mean|variance|size|probabilit|expect|moment)"
        r"|equally|are (?:all )?(?:equal|the same)\b(?! to| as)|null hypothesis"
    )
    TWO_VALUES = r"binary|bernoulli|indicator|dumm(?:y|ies)|dichotomous|\b(?:zero|0) (?:and|or) (?:one|1)\b|one-hot"
    FULL_RANK = (
        r"full[- ](?:\w+[- ])?rank|(?:of|has|have|with) rank|linearly independent|invertible|non-?singular|definite"
    )
    SIGNS = (
        r"positive|non-?negative|increasing|"
        r"(?:[>≥]|\\g(?:eq?|t)\b)\s*\d|\d\s*(?:[<≤]|\\l(?:eq?|t)\b)|\{R\}[_^]\{?\+|[(\[]\s*0\s*,"
    )
    PARTITION = r"partition|exhaustive|exactly one|total probability|cover|whose union|sample space"
    INDEPENDENCE = r"(?<!pairwise )\bindependen|\bi\.?i\.?d\b"  # as against a mere lack of correlation
    DEPENDENCE = r"\b(?:dependent|correlated) random"
    IMPLICIT = r"implicit\w* differentiat|differentiat\w+ implicitly|^ (?:(?:is|be) a function of|depends? on) $"
    ALTERED_LAW = r"truncat|\bfolded|censor|(?<!un)correlated"
    ONE_DIMENSION = r"univariate|scalar|one-dimensional|special case"
    SKEW = r"skew[- ](?:symm|herm)|anti-?symmetric"
    PROJECTION = r"idempotent|project(?:ion|or)|(?:hat|centering|centring|annihilator) matri"
    REFLECTION = r"own inverse|self-inverse|involut|reflection|rotation|unitary|permutation|ortho(?:gonal|normal)"
    COMMUTING = r"commut|simultaneously diagonal|diagonal matri"
    PLUS_OR_MINUS_ONE = r"\{\s*(?:[-+]?1\s*,\s*-1|-1\s*,\s*\+?1|\\pm\s*1)\s*\\\}|=\s*\\pm\s*1\b|rademacher"
    ANTIDERIVATIVE = r"\\int(?![a-z]|\s*(?:_|\\limits))|antiderivative|constant of integration|differential equation"
    CHANGING_CONSTANT = r"line to line|(?:generic|absolute|universal|arbitrary) (?:\w+ )?constant"


_PATTERNS = {circumstance: re.compile(circumstance.value, re.IGNORECASE) for circumstance in Circumstance}


@dataclass(eq=False, slots=True)
class Said:
    """A text, after those before it. Few links ask about any circumstance, so it is searched only then."""

    text: str = ""
    before: Said | None = None
    _known: dict[Circumstance, bool] = field(default_factory=dict)

    def __contains__(self, circumstance: Circumstance) -> bool:
        unsearched: list[Said] = []
        earlier: Said | None = self
        while earlier is not None and circumstance not in earlier._known:
            unsearched.append(earlier)
            earlier = earlier.before
        found = earlier is not None and earlier._known[circumstance]
        for each in reversed(unsearched):
            found = each._known[circumstance] = found or bool(_PATTERNS[circumstance].search(each.text))
        return found

    def then(self, text: str) -> Said:
        return Said(text, self)
