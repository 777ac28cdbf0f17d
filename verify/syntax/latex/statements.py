"""Cuts a formula's tokens into statements, and each statement into sides and relations.

This looks only at brackets, rows and punctuation, so a side that cannot be parsed leaves the others alone.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

from verify.syntax.latex.commands import CLOSERS, CONNECTIVES, LAYOUTS, OPENERS, RELATIONS, words
from verify.syntax.tokens import Token

Joint = Literal["start", "row", "and", "or", "implies", "iff", "where", "if", "for", "text"]

_OPERATORS = words("+ - pm mp * cdot times / otimes")
_GLUE = _OPERATORS | RELATIONS
_JOINTS: dict[str, Joint] = {
    "->": "implies",
    "<-": "if",
    "<->": "iff",
    "forall": "for",
    "exists": "text",
    "unique": "text",
    ";": "and",
    ".": "row",
    "and": "and",
    "or": "or",
}
_WEAK_JOINTS = ("start", "row", "and", "text")


class Relation(NamedTuple):
    op: str
    start: int
    end: int
    cites: tuple[str, ...] = ()  # the labels in `\overset{\eqref{...}}{=}`
    note: str = ""  # whatever else stands over the sign


@dataclass(slots=True)
class Statement:
    """It has one side more than relations. The first or last is empty where it runs on from, or to, another formula."""

    joint: Joint
    words: str = ""
    tag: str = ""
    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    relations: list[Relation] = field(default_factory=list)


class _Item(NamedTuple):
    """One token outside all brackets, or a whole bracketed stretch."""

    kind: str
    tokens: list[Token]
    relation: Relation | None = None


def split_statements(text: str, tokens: list[Token]) -> list[Statement]:
    items = _with_rows_joined(_items(_unwrapped(tokens[:-1])))
    statements: list[Statement] = []
    joint: Joint = "start"
    said = tag = ""
    for separator, run in _runs(items):
        if separator.kind == ":" and statements and not statements[-1].relations:
            tagged = statements.pop()
            joint, tag = tagged.joint, text[tagged.sides[0][0].start : tagged.sides[0][-1].end]
        elif separator.tokens:
            found = _joint(separator)
            said = separator.tokens[0].text if separator.kind == "text" else said
            if found not in _WEAK_JOINTS or joint == "row" or (joint == "and" and found == "text"):
                joint = found
            tag = "" if separator.kind == "row" else tag
        if run:
            statements.append(_statement(Statement(joint, said, tag), run))
            joint, said = "row", ""
    return statements


def _joint(separator: _Item) -> Joint:
    if separator.kind != "text":
        return _JOINTS.get(separator.kind, "row" if separator.kind == "row" else "and")
    said = separator.tokens[0].text.lower().strip("(,; ")
    if said.startswith("if and only if"):
        return "iff"
    first = said.split()[0].rstrip(",:") if said else ""
    return next((cast(Joint, joint) for joint, spellings in CONNECTIVES.items() if first in spellings), "text")


def _statement(statement: Statement, run: list[_Item]) -> Statement:
    for item in run:
        is_repeat = bool(statement.relations) and statement.relations[-1].op == item.kind
        if item.relation is None:
            statement.sides[-1] += item.tokens
        elif is_repeat and not statement.sides[-1]:
            statement.relations[-1] = item.relation  # the sign ends one row and is repeated on the next
        elif is_repeat and [token.kind for token in statement.sides[-1]] == ["dots"]:
            statement.relations[-1] = statement.relations[-1]._replace(end=item.relation.end, note="...")
            statement.sides[-1] = []  # a = ... = b
        else:
            statement.relations.append(item.relation)
            statement.sides.append([])
    for place, side in enumerate(statement.sides[1:]):
        digits = [token.kind for token in side if token.kind != "-"] == ["number", "dots"] and "." in side[-2].text
        if digits and statement.relations[place].op in ("=", "~="):  # 2.333...
            statement.relations[place] = statement.relations[place]._replace(op="~=", note="truncated")
            side.pop()
    return statement


def without_layout(tokens: list[Token]) -> list[Token]:
    """One statement's tokens with no rows, alignment marks, remarks over its signs or closing punctuation."""
    kept: list[Token] = []
    for item in _with_rows_joined(_items(_unwrapped(tokens))):
        sign = item.relation
        if sign is not None:
            kept.append(Token(sign.op, sign.op, sign.start, sign.end))
        elif item.kind == "row" or (item.kind == "text" and item.tokens[0].text in ("and", "or")):
            kept.append(item.tokens[0]._replace(kind="or" if item.tokens[0].text == "or" else "and"))
        elif item.kind != "gap" or kept[-1].kind not in (",", ":", "and", "or", "->", "<->"):
            kept += item.tokens
    return kept[:-1] if kept and kept[-1].kind in (".", ",") else kept


def closing(tokens: list[Token], opener: int) -> int | None:
    """Where the bracket at `opener` closes. Any closer will do, as intervals mix them."""
    depth = 0
    for place in range(opener, len(tokens)):
        kind = tokens[place].kind
        depth += (kind in OPENERS) - (kind in CLOSERS)
        if depth == 0:
            return place
    return None


def _unwrapped(tokens: list[Token]) -> list[Token]:
    """Without layout environments, and without braces or a lone array around the whole formula."""
    kept: list[Token] = []
    layouts: list[bool] = []
    for token in tokens:
        if token.kind == "begin":
            layouts.append(token.text in LAYOUTS)
        is_layout = layouts[-1] if token.kind == "begin" else token.kind == "finish" and layouts and layouts.pop()
        if not is_layout:
            kept.append(token)
    while kept and kept[0].kind in ("{", "begin") and (last := closing(kept, 0)) is not None:
        inner = kept[1:last]
        is_whole = all(token.kind in (".", ",") for token in kept[last + 1 :])
        is_bracket = kept[0].text not in ("{", "array", "matrix", "cases")
        if not is_whole or is_bracket or not any(token.kind in RELATIONS for token in inner):
            break
        kept = inner
    return kept


def _items(tokens: list[Token]) -> list[_Item]:
    items = []
    place = 0
    while place < len(tokens):
        token, last = tokens[place], place
        kind = token.kind
        relation = Relation(kind, token.start, token.end) if kind in RELATIONS else None
        is_script = place > 0 and tokens[place - 1].kind in ("^", "_")
        if kind in ("overset", "underset", "{") and not is_script and (stacked := _stacked(tokens, place)):
            relation, last = stacked
            kind = relation.op
            relation = relation if kind in RELATIONS else None
        elif kind in OPENERS:
            kind, last = "bracketed", _bracket_end(tokens, place)
        elif is_script:
            kind, relation = "script", None
        items.append(_Item(kind, tokens[place : last + 1], relation))
        place = last + 1
    return items


def _bracket_end(tokens: list[Token], opener: int) -> int:
    """A bracket left open ends before the next row that starts with a relation, so it costs one side."""
    depth = grids = 0
    for place in range(opener, len(tokens)):
        kind = tokens[place].kind
        depth += (kind in OPENERS) - (kind in CLOSERS)
        grids += (kind == "begin") - (kind == "finish")
        if depth == 0:
            return place
        if kind == "row" and not grids:
            first = next((token.kind for token in tokens[place + 1 : place + 4] if token.kind != "&"), "")
            if first == "=" or first == "overset":
                return place - 1
    return opener


def _stacked(tokens: list[Token], place: int) -> tuple[Relation, int] | None:
    """`\\overset{note}{=}` or `{=}`, and where it ends."""
    first = tokens[place]
    note: list[Token] = []
    if first.kind != "{":
        end = closing(tokens, place + 1) if place + 1 < len(tokens) else None
        if end is None:
            return None
        note = tokens[place + 2 : end] or [tokens[end]]
        place = end + 1
    kinds = [token.kind for token in tokens[place : place + 3]]
    braced = len(kinds) == 3 and kinds[0] == "{" and kinds[2] == "}"
    op = kinds[braced] if kinds else ""
    if op not in RELATIONS and op not in ("->", "<->"):
        return None
    last = place + 2 * braced
    cites = tuple(token.text for token in note if token.kind == "reference")
    said = "".join(token.text for token in note if token.kind not in ("reference", "{", "}", ","))
    if re.fullmatch(r"\(\d+(\.\d+)*[a-z]?\)", said):
        cites, said = (*cites, said[1:-1]), ""
    if op == "=" and said.lower().rstrip(".") in ("def", r"\delta", "definition"):
        op = ":="
    elif op == "=" and said in ("d", "D", r"\mathcal{D}", "+", "c"):
        op = "related"  # equal in law, or up to a constant
    return Relation(op, first.start, tokens[last].end, cites, said.strip("()")), last


def _with_rows_joined(items: list[_Item]) -> list[_Item]:
    """Keeps a row break only where a new statement starts, and an `&` only where a new column does."""
    rows: list[list[_Item]] = [[]]
    for item in items:
        if item.kind == "row":
            rows.append([])
        rows[-1].append(item)
    joined: list[_Item] = []
    above: list[_Item] = []
    for row in _column_by_column(rows):
        content = [item for item in row if item.kind not in ("row", "&", "quad")]
        if all(item.kind == "dots" for item in content):
            continue
        if joined and content[0].relation and _ends_in_an_aside(above):
            joined.append(row[0])
        elif joined and content[0].relation:
            _drop_remark(joined)
        elif joined and not _runs_on(joined[-1], row, content):
            joined.append(row[0])
        elif joined and joined[-1].kind == content[0].kind and content[0].kind in _OPERATORS:
            joined.pop()
        joined += _with_gaps_settled([item for item in row if item.kind != "row"])
        above = row
    return joined


def _ends_in_an_aside(row: list[_Item]) -> bool:
    """As `a &= b \\text{ where } c = d` does. The row below it goes on from `b`."""
    kinds = "".join("=" if item.relation else {"&": "&", "text": "t"}.get(item.kind, "") for item in row)
    asides = (item for item in row if item.kind == "text" and _joint(item) in ("where", "if", "for"))
    return bool(re.match(r"t?(?:&=|=&)[^t]*t[^=]*=", kinds)) and any(asides)


def _column_by_column(rows: list[list[_Item]]) -> list[list[_Item]]:
    """Two derivations side by side, where a row goes on with both."""
    marks = [[place for place, item in enumerate(row) if item.kind == "&"] for row in rows]
    pairs = [(row, places) for row, places in zip(rows, marks, strict=True) if len(row) > 1]
    if any(len(places) != 3 for _, places in pairs):
        return rows
    if not any(
        last == middle + 1 and any(i.relation for i in row[last + 1 : last + 2]) for row, (_, middle, last) in pairs
    ):
        return rows
    row_break = rows[1][:1] if len(rows) > 1 else []
    return [row[: places[1]] for row, places in pairs] + [row_break + row[places[1] + 1 :] for row, places in pairs]


def _drop_remark(joined: list[_Item]) -> None:
    """A row that starts with a relation goes on from the last expression, not from a remark after it."""
    if [item.kind for item in joined[-2:]] == ["gap", "bracketed"]:
        joined.pop()
    while joined and joined[-1].kind in (",", ".", ";", "text", "gap", "reference"):
        joined.pop()


def _runs_on(before: _Item, row: list[_Item], content: list[_Item]) -> bool:
    if before.kind in _GLUE:
        return True
    if before.kind in (",", ".", ";", "text"):
        return False
    kinds = [item.kind for item in row if item.kind != "row"]
    indented = kinds[0] in ("&", "quad")
    if not any(item.relation for item in content):
        return indented or content[0].kind in _OPERATORS
    return content[0].kind in _OPERATORS and (indented or content[0].kind != "-") and "&" not in kinds[2:]


def _with_gaps_settled(row: list[_Item]) -> list[_Item]:
    """`\\quad` and `&` separate two things, unless a sign beside them ties those together."""
    settled: list[_Item] = []
    for place, item in enumerate(row):
        if item.kind not in ("&", "quad"):
            settled.append(item)
            continue
        rest = [later for later in row[place + 1 :] if later.kind not in ("&", "quad")]
        if (
            not rest
            or not settled
            or settled[-1].kind in _GLUE
            or settled[-1].kind == "gap"
            or rest[0].relation
            or rest[0].kind in _JOINTS
        ):
            continue
        related_before = any(earlier.relation for earlier in settled)
        related_after = any(later.relation for later in rest)
        is_new_column = item.kind == "quad" or "&" in (later.kind for later in row[place + 1 :])
        if rest[0].kind in _OPERATORS:
            separates = rest[0].kind == "-" and related_before and related_after and is_new_column
        else:
            is_word = len(rest) == 1 and rest[0].kind == "word"
            is_remark = is_word or (
                rest[0].tokens[0].kind in ("(", "[") and len(rest) == 1 and _is_remark(rest[0].tokens)
            )
            separates = is_remark or (related_after and (related_before or item.kind == "quad"))
        if separates:
            settled.append(_Item("gap", item.tokens))
    return settled


def _is_remark(bracketed: list[Token]) -> bool:
    return len(bracketed) == 3 or any(t.kind in RELATIONS or t.kind in ("text", "reference") for t in bracketed)


def _runs(items: list[_Item]) -> list[tuple[_Item, list[_Item]]]:
    """Each separator, with the items that follow it."""
    runs: list[tuple[_Item, list[_Item]]] = [(_Item("start", []), [])]
    for place, item in enumerate(items):
        run = runs[-1][1]
        if item.kind == "text" and _is_operand(item, run, items[place + 1 : place + 2]):
            run.append(_Item("word", [item.tokens[0]._replace(kind="word")]))
        elif item.kind == "." and run and items[place + 1 :] and _touch(run[-1], item, items[place + 1]):
            run.append(item)  # no full stop
        elif item.kind in _JOINTS or item.kind in ("row", "gap", "text", "reference", ",", ":"):
            runs.append((item, []))
        else:
            run.append(item)
    return _with_lists_joined(runs)


def _touch(before: _Item, item: _Item, after: _Item) -> bool:
    is_operand = after.kind not in ("row", "gap", "text", "&")
    return is_operand and before.tokens[-1].end == item.tokens[0].start and item.tokens[-1].end == after.tokens[0].start


def _is_operand(text: _Item, before: list[_Item], after: list[_Item]) -> bool:
    """`\\text{total cost} = a + \\text{fixed cost}`"""
    if _joint(text) != "text":
        return False
    return bool(before and before[-1].kind in _GLUE) or bool(after and after[0].kind in _GLUE - {"-"})


def _with_lists_joined(runs: list[tuple[_Item, list[_Item]]]) -> list[tuple[_Item, list[_Item]]]:
    """The commas in `i = 1, \\ldots, n`, `x, y \\in S` and `10,000` separate no statements."""
    joined: list[tuple[_Item, list[_Item]]] = []
    for place, (separator, run) in enumerate(runs):
        before = joined[-1][1] if joined else []
        if separator.kind != "," or not run or not before:
            joined.append((separator, run))
        elif _groups_digits(before[-1].tokens[-1], run[0].tokens[0]):
            high, low = before.pop().tokens[0], run[0].tokens[0]
            before += [_Item("number", [Token("number", high.text + low.text, high.start, low.end)]), *run[1:]]
        elif _is_listed(before, run, runs[place + 1 : place + 2]):
            before += [separator, *run]
        else:
            joined.append((separator, run))
    return joined


def _groups_digits(high: Token, low: Token) -> bool:
    touching = high.kind == low.kind == "number" and high.end + 1 == low.start
    return touching and "." not in high.text and len(low.text.partition(".")[0]) == 3


def _is_listed(before: list[_Item], run: list[_Item], after: list[tuple[_Item, list[_Item]]]) -> bool:
    if not any(item.relation for item in before):
        return not before[-1].relation
    if any(item.relation for item in run):
        return False
    more_follows = bool(after) and after[0][0].kind == "," and bool(after[0][1])
    return "dots" in (run[0].kind, before[-1].kind) or run[0].kind == "number" or not more_follows
