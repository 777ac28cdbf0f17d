"""A document's formulas as chains, in order."""

from __future__ import annotations

from verify.audit.notation.model import Chain, Side
from verify.diagnostics import FormulaError
from verify.documents.model import Document, Formula, Prose
from verify.syntax.latex.grammar import parse_side
from verify.syntax.latex.lexer import latex_tokens
from verify.syntax.latex.statements import Relation, Statement, split_statements
from verify.syntax.tokens import Token
from verify.syntax.tree import Node

# A formula that starts with a relation goes on from the one before, if no more than this many words lie between.
_LONGEST_INTERRUPTION = 40


def chains_by_formula(document: Document) -> dict[Formula, list[Chain]]:
    found: dict[Formula, list[Chain]] = {}
    last: Chain | None = None
    last_display: Chain | None = None
    words_since = 0
    for place, piece in enumerate(document.pieces):
        if isinstance(piece, Prose):
            words_since += len(piece.text.split())
        elif isinstance(piece, Formula):
            before = (last_display if piece.display and words_since else None) or last
            found[piece] = chains_of(piece, before if words_since <= _LONGEST_INTERRUPTION else None)
            for chain in found[piece]:
                chain.piece = place
            if main := [chain for chain in found[piece] if chain.joint not in ("where", "if", "for")]:
                last, words_since = main[-1], 0 if piece.display or last_display is None else words_since
                last_display = last if piece.display else last_display
        else:
            last = last_display = None
    return found


def chains_of(formula: Formula, before: Chain | None = None) -> list[Chain]:
    try:
        if formula.problem:
            raise FormulaError(formula.problem, 0, len(formula.text))
        statements = split_statements(formula.text, latex_tokens(formula.text))
    except FormulaError as problem:
        whole = Side(formula, 0, len(formula.text), None, problem)
        return [Chain(formula, (whole, whole), (Relation("=", 0, 0),), "start")]
    chains: list[Chain] = []
    for statement in statements:
        main = [chain for chain in chains if chain.joint not in ("where", "if", "for", "text")]
        if chain := _chain(formula, statement, main[-1] if main else before):
            if chain.continues and chains and chains[-1] is not chain.continues:
                chain.passes = chains[-1]
            chains.append(chain)
    for label in formula.labels:
        # One label at the very start or end names the whole formula; otherwise each names its row.
        started = [chain for chain in chains if chain.sides[-1 if chain.continues else 0].start <= label.offset]
        rows = [place for place, chain in enumerate(started) if chain.joint in ("start", "row")]
        for chain in chains if len(formula.labels) == 1 else started[rows[-1] if rows else 0 :] or chains[:1]:
            chain.labels += (label.name,)
    return chains


def _chain(formula: Formula, statement: Statement, before: Chain | None) -> Chain | None:
    sides = [side_of(formula, tokens) if tokens else None for tokens in statement.sides]
    relations = statement.relations
    if len(relations) == 1 and relations[0].op == "=" and sides[1] and sides[1].tree and is_enumeration(sides[1].tree):
        is_pairing = (
            sides[0]
            and sides[0].tree
            and is_enumeration(sides[0].tree)
            and "dots" not in (t.kind for t in statement.sides[1])
        )
        relations = relations if is_pairing else [relations[0]._replace(op="in")]  # i = 1, ..., n
    continues = None
    if sides[0] is None and before is not None and (formula.display or before.relations):
        sides[0], continues = before.sides[-1], before
    if sides[0] is None:
        sides, relations = sides[1:], relations[1:]
    if sides and sides[-1] is None:
        sides, relations = sides[:-1], relations[:-1]
    if not sides:
        return None
    whole = [side or _missing(formula, relations[place - 1]) for place, side in enumerate(sides)]
    return Chain(
        formula, tuple(whole), tuple(relations), statement.joint, statement.words, statement.tag, (), continues
    )


def _missing(formula: Formula, sign: Relation) -> Side:
    problem = FormulaError(f"nothing follows this `{formula.text[sign.start : sign.end]}`", sign.start, sign.end)
    return Side(formula, sign.end, sign.end, None, problem)


def side_of(formula: Formula, tokens: list[Token]) -> Side:
    start, end = tokens[0].start, tokens[-1].end
    try:
        return Side(formula, start, end, parse_side(formula.text, tokens), None)
    except FormulaError as problem:
        return Side(formula, start, end, None, problem)
    except RecursionError:
        return Side(formula, start, end, None, FormulaError("this formula is nested too deeply", start, end))


def is_enumeration(tree: Node) -> bool:
    """`1, \\ldots, n` or `0, 1`, with no brackets around it."""
    return tree[:2] == ("brackets", "") and len(tree.children) > 1
