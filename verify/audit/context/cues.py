"""The words by which prose tells what it does with a formula. In a sentence, § stands for an inline formula."""

from __future__ import annotations

import re


def _words(*lines: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(lines)})\b", re.IGNORECASE)


INFERS = _words(
    r"then|thus|hence|therefore|so|consequently|such that",
    r"(?:we|one) (?:\w+ ){0,2}?(?:have|has|get|obtain|find|see|arrive)",
    r"reads|gives?|giving|yields?|yielding|becomes?|follows|impl(?:y|ies|ying)|reduces|simplifies|leads|results",
    r"shows|proves|(?:re)?written|expressed|(?:is|are) (?:\w+ )?(?:given by|equal to)",
)
EXPLAINS = _words(
    r"where|with|in which|(?<![^\n])(?-i:using)(?=(?: the | §| $)(?:(?!\b(?:we|one|gives|yields)\b)[^,])*$)"
)
DEFINES = _words(r"let|letting|defin(?:e|es|ed|ing|ition)|denot(?:e|es|ed|ing)|put|call|introduc(?:e|ing)|take")
SUPPOSES = _words(
    r"assum(?:e|es|ed|ing)|suppos(?:e|ing)|if|iff|when|whenever|unless|consider|given(?! by| in| as)",
    r"set|setting|solve|solves|satisf(?:y|ies|ying)|requir(?:e|es|ing)|subject to|constraints?|conditions?",
    r"hypothesis|want|need|must|whether|case|choose|find(?= §)",
)
THEN = _words("then")
CONCLUDES = re.compile(r"\bthen\b|, (?:the|we|it)\b", re.IGNORECASE)
ONE_CASE = _words(r"if(?! and only)|when|whenever|cases?|otherwise|instead|under|for(?= §,| § (?:we|it|this))")
CONTRASTS = _words(
    r"similarly|likewise|analogous(?:ly)?|conversely|alternative(?:ly)?|other|another|opposite",
    r"lower|upper|(?:one|two)-(?:sided|tailed)|unbiased|corrected|adjusted|backward|implicit",
    r"also get|second|left|right|negative|earlier|full|per|exchang\w+|swap\w+|interchang\w+|revers\w+",
)
ANOTHER = _words("second|other|another")
NARROWS = re.compile(r"\b(?:single|in particular|simplest)\b|^\W*(?:with|for) (?:only|just|one|two|no|equal)\b", re.I)
LOOSENS = _words(
    r"up to (?:\w+ ){0,2}?(?:constant|factor|multiple|scal\w+|normali\w+)s?|ignor\w+|neglect\w+|drop\w*|omit\w*",
    r"rescal\w+|absorb\w+|disregard\w*|approximat\w+|asymptotically|to (?:first|second|leading) order",
)
ESTIMATES = _words(
    r"approximat\w+|asymptotic\w*|clt|central limit|estimates|quadrature",
    r"(?:simpson|trapez\w+|midpoint|stirling|riemann)(?:\W?s)?",
)
TURNS = re.compile(r"\W*(?:for an? [a-z -]+,|to \w+i[sz]e,|if\b|when\b|in the (?:\w+ )?case\b)", re.IGNORECASE)
ABOUT_MATRICES = _words("matrix|matrices|operators")
SUBSTITUTES = _words(r"at (?=§|the|its)\w*|evaluat\w+|replac\w+|renam\w+|relabel\w+|in place of")

# The formula is shown as a mistake, or belongs to some other arithmetic.
DISOWNS = _words(
    r"wrong(?:ly)?|incorrect(?:ly)?|mistake[sn]?|erroneous(?:ly)?|fallacy|absurd|contradiction|tempt(?:ed|ing)",
    r"false(?![- ](?:pos|neg|disc|alarm))|common error|(?:can|may|will) fail|fails|spot the|find the (?:error|flaw)",
    r"(?:not|never|\w+n't) (?:\w+ ){0,2}?(?:true|hold|the case|follow|valid|write|conclude)",
    r"remainder|integer division|modulo|congruen\w+|mod|in binary|base (?:\d+|two)|boolean|floating[- ]point",
    r"(?:single|double) precision|xor|semiring|(?:element|entry|component)-?wise|row operations?|swap\w* (?:\w+ )?rows",
    r"(?:cross|vector|wedge) product",
    r"disprove|(?:decide|determine) whether|student (?:claims|writes|says)|which of the following",
)
# The words before the formula are the start of its left side.
BEGINS_IN_WORDS = re.compile(r"(?:\b(?:twice|minus|plus)|(?:half|root|square|logarithm|per ?cent|%) of)\s*$", re.I)
QUIZ = re.compile(r"true or false|mistakes|fallac|pitfalls|(?:spot|find) the (?:error|flaw|mistake)|modular", re.I)
HYPOTHESIS = re.compile(r"\s*H_\{?[01aA]\}?\s*:?\s*")
FINITE_FIELD = re.compile(r"\\mathbb ?\{?[FZ]\}?\s*(?:_[{\s]*[\dpqnm]|/)|GF\(")
UNITS = re.compile(
    r"per ?cent|%|thousand|[mb]illion|\bunits\b|\bcents\b|basis points|\b(?:kilo|mega|giga|milli|micro)"
    r"|§\W*(?:[kmgt]i?b|[kmc]m|[km]g|ml|ms|[kmg]hz|[kmg]wh?|k|m|bn|bytes|min(?:ute)?s?|h|hours?|days|weeks|years)\b",
    re.IGNORECASE,
)

INDEPENDENCE = re.compile(
    r"(?<!linearly )(?<!conditionally )(?<!not )(?<!not be )(?<!necessarily )(?<!n't )(?<!without )(?<!no longer )"
    r"\b(?:independen(?:t|tly|ce)(?! variable\b)|uncorrelated|i\.?i\.?d)\b",
    re.IGNORECASE,
)
NOT_ZERO = re.compile(
    r"non-?(?:zero|singular|constant|degenerate)|invertible|positive|definite|\brank\b|linearly independent|distinct"
    r"|not (?:all )?(?:zero|constant|equal|the same)|\\neq?\b|[≠>]|\\gt\b|!=",
    re.IGNORECASE,
)

SENTENCE_END = re.compile(r"(?<!\b\w\.\w)(?<!\bvs)(?<!\b[Ee]q)(?<!\bcf)[.?!](?:\s|$)")
REFERENCE = re.compile(r"\\eqref\{([^}]*)\}")
WHERE, AND = re.compile(r"[\s,]*where\b"), re.compile(r"[\s,]*and\b")
LET = re.compile(r"\W*(?:let|assume|suppose|consider)\b", re.IGNORECASE)
ADDING = re.compile(r"[\s,]*(?:and|as well as|which are (?:linked|related|connected))\b")
FULL_STOP = re.compile(r"(?<!\\right)\.\s*(?:\\end\{\w+\*?\}\s*)*$")
# Around a formula that serves as a noun: "the density of § is", "the statistic $$...$$ follows".
NAMING = re.compile(r"\b(?:of|quantity|variables?|vectors?|matrix|statistic|function)\s*$")
ASSERTING = re.compile(r"(?:\b(?:is|are|by|as|to|that|then|have|has)|[:,])\s*$", re.IGNORECASE)
GOING_ON = re.compile(r"\s*(?:follows|is|are|has|will)\b")
