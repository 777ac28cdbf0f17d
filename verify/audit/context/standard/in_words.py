"""Distributions that are named in a sentence: "T is exponential with rate 2"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from verify.audit.context.standard.distributed import Known
from verify.audit.knowledge import Knowledge, Law
from verify.audit.notation.model import Chain, UnreadError
from verify.audit.notation.page import Page
from verify.documents.model import Document, Formula, Prose
from verify.kernel.build import num
from verify.kernel.terms import Term
from verify.syntax.elaborate import exact_number

_VALUE = r"§\d+|\d{1,9}(?:\.\d{1,9})?(?![\d/%])|zero\b"
_ITEM = rf"(?:an? |the )?(?P<role>(?:[a-z]+ ){{0,3}}?)(?P<value>{_VALUE})(?P<unit> degrees of freedom)?"
_PARAMETER = re.compile(rf"(?:,? (?:with|having|and) |, ){_ITEM}")
_SUBJECT = re.compile(
    r"(?<!\bof )§(\d+)[a-z ,]{0,40}?\b(?:be|is|are|has|have|follows?|following|from)"
    r"(?: (?:an?|the|each|all|independent(?:ly)?|iid|and|identically|distributed|drawn|random|sample|from|as),?)* \Z"
)
_NOUN = re.compile(r"(?: distribution| distributed| density| random variables?| variables?)?")
# Such a sentence claims, denies or approximates a distribution; it does not lay one down.
_NO_PREMISE = re.compile(
    r"\b(?:then|thus|hence|show|prove|not|whether|approx\w*|asymptotic\w*|given|conditional\w*)\b", re.I
)
_FILLERS = re.compile(r"\b(?:parameters?|known|unknown|common|equal|to|of|same)\b")


_MOMENTS = re.compile(
    r"(?<!\bof )§(\d+)(?:(?!\b(?:of|from|whose|that|which)\b)[a-z ,]){0,80}?"
    r"\b(?:with|having|has|have) (?:common |finite |the same )?"
    rf"(?:mean|expectation|expected value) ({_VALUE})(?:,? and (?:common |finite |the same )?variance ({_VALUE}))?"
)


class Moments(NamedTuple):
    """Of a quantity whose law is not named."""

    formula: int
    subject: Term
    mean: Term
    variance: Term | None


class Said(NamedTuple):
    formula: int  # the first of the document's formulas for which it holds
    known: Known  # with no laws, if the parameters are not given
    named: Sequence[Law]


def laws_in_words(document: Document, page: Page, knowledge: Knowledge) -> Iterator[Said]:
    formulas = document.formulas
    text = _with_formulas_numbered(document)
    first_chains = {chain.formula: chain for chain in reversed(page.chains)}

    term_of = partial(_term_of, formulas=formulas, chains=first_chains, page=page)
    for start, end, laws in knowledge.phrases_in(text) if "§" in text else ():
        sentence = text[max(start - 200, 0) : start].rpartition(". ")[2]
        named = _SUBJECT.search(sentence)
        if not named or _NO_PREMISE.search(sentence.rpartition("where ")[2]):
            continue
        number = int(named[1])
        with suppress(UnreadError, KeyError):
            if not first_chains[formulas[number]].relations:
                subject = term_of(f"§{number}")
                stated = [(role, term_of(value)) for role, value in _parameters(text, end)]
                explains = number and sentence[: named.start()].endswith("where ")
                known = _known(subject, laws, stated, knowledge) or Known(subject, (), ())
                yield Said(number - bool(explains), known, laws)


def moments_in_words(document: Document, page: Page) -> Iterator[Moments]:
    """As in "let X have mean m and variance v"."""
    formulas, text = document.formulas, _with_formulas_numbered(document)
    first_chains = {chain.formula: chain for chain in reversed(page.chains)}
    for found in _MOMENTS.finditer(text):
        sentence = text[max(found.start() - 200, 0) : found.end()].rpartition(". ")[2]
        with suppress(UnreadError, KeyError):
            if not (_NO_PREMISE.search(sentence) or first_chains[formulas[int(found[1])]].relations):
                subject, mean = (_term_of(each, formulas, first_chains, page) for each in (f"§{found[1]}", found[2]))
                variance = _term_of(found[3], formulas, first_chains, page) if found[3] else None
                yield Moments(int(found[1]), subject, mean, variance)


def _term_of(written: str, formulas: Sequence[Formula], chains: Mapping[Formula, Chain], page: Page) -> Term:
    if not written.startswith("§"):
        return num(0) if written == "zero" else exact_number(written)
    chain = chains[formulas[int(written[1:])]]
    return page.term(chain, chain.sides[chain.sides[0].text == "0" and len(chain.sides) > 1])


def _with_formulas_numbered(document: Document) -> str:
    parts, count = [], 0
    for piece in document.pieces:
        if isinstance(piece, Formula):
            parts.append(". " if piece.display else f"§{count}")
            count += 1
        else:
            parts.append(piece.text.replace("§", "") if isinstance(piece, Prose) else ". ")
    return re.sub(r"\bi\.i\.d\b\.?", "iid", " ".join("".join(parts).split()))


def _parameters(text: str, position: int) -> Iterator[tuple[str, str]]:
    noun = _NOUN.match(text, position)
    position = noun.end() if noun else position
    while found := _PARAMETER.match(text, position):
        yield " ".join(_FILLERS.sub("", found["unit"] or found["role"]).split()), found["value"]
        position = found.end()


def _known(subject: Term, laws: Sequence[Law], stated: list[tuple[str, Term]], knowledge: Knowledge) -> Known | None:
    if "standard normal" in laws[0].called:
        return Known(subject, tuple(knowledge.laws("N", 2)[:1]), (num(0), num(1)))
    fitting: dict[tuple[Term, ...], list[Law]] = {}
    for law in laws:
        parameters = _in_order(law, stated[: law.arity])
        if parameters and law.fits(parameters):
            fitting.setdefault(parameters, []).append(law)
    return next((Known(subject, tuple(rivals), parameters) for parameters, rivals in fitting.items()), None)


def _in_order(law: Law, stated: list[tuple[str, Term]]) -> tuple[Term, ...] | None:
    """The values as the law takes them. One with no role, as in "with parameters a and b", goes by its place."""
    left = list(stated)
    parameters = []
    for role in law.roles:
        names = [_FILLERS.sub("", name).split() for name in role.split(" or ")]
        found = next((pair for pair in left if not pair[0] or pair[0].split() in names), None)
        if found is None:
            return None
        left.remove(found)
        parameters.append(found[1])
    return tuple(parameters)
