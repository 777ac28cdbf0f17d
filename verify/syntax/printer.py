"""Terms and values in the notation of claim files."""

from __future__ import annotations

from typing import Any

from flint import arb, fmpq

from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.replay import Case
from verify.kernel.spaces import Space
from verify.kernel.terms import Term, Type
from verify.kernel.values import MATRICES, Truth, Value
from verify.syntax.grammar import AND, IFF, IMPLIES, LOOSEST, NOT, OR, PRODUCT, RELATION, SIGN, SUM

_POSTFIX, _ATOM = SIGN + 1, SIGN + 2
# The sign, its binding power, and the least binding power of each side that needs no brackets.
_INFIX = {
    "iff": ("<->", IFF, IMPLIES, IMPLIES),
    "implies": ("->", IMPLIES, OR, IMPLIES),
    "or": ("or", OR, OR, AND),
    "and": ("and", AND, AND, NOT),
    "eq": ("=", RELATION, SUM, SUM),
    "ne": ("!=", RELATION, SUM, SUM),
    "le": ("<=", RELATION, SUM, SUM),
    "lt": ("<", RELATION, SUM, SUM),
    "in": ("in", RELATION, SUM, SUM),
    "add": ("+", SUM, SUM, PRODUCT),
    "sub": ("-", SUM, SUM, PRODUCT),
    "div": ("/", PRODUCT, PRODUCT, _POSTFIX),
}
_WORDS = {"zero": "0", "zerospace": "0", "true": "0 = 0", "false": "0 = 1", "pi": "pi", "inf": "inf"}
_SHOWN_DIGITS = 12
_LONGEST_EXACT_BITS = 4000


def plain(term: Term) -> str:
    return _printed(term)[0]


def plain_type(type_: Type) -> str:
    """As `let` takes it."""
    rows, cols = (str(size) if isinstance(size, int) else plain(size) for size in type_.shape)
    if type_.is_scalar:
        return type_.kind
    return "random " * (type_.kind == "random") + (f"vector({rows})" if cols == "1" else f"matrix({rows}, {cols})")


def _at_least(power: int, term: Term) -> str:
    text, own = _printed(term)
    return text if own >= power else f"({text})"


def _printed(term: Term) -> tuple[str, int]:
    """The text, and the binding power of its outermost operator."""
    op, args = term.op, term.args
    if op in ("le", "lt") and args[0].op == "num" and args[1].op != "num":
        return f"{_at_least(SUM, args[1])} {'>=' if op == 'le' else '>'} {_at_least(SUM, args[0])}", RELATION
    if op in _INFIX:
        sign, power, left, right = _INFIX[op]
        return f"{_at_least(left, args[0])} {sign} {_at_least(right, args[1])}", power
    match op:
        case "num":
            return str(term.data), PRODUCT if term.data.q != 1 else SIGN if term.data < 0 else _ATOM
        case "true" | "false":
            return _WORDS[op], RELATION
        case "mul":
            return _product(*args), PRODUCT
        case "neg":
            return f"-{_at_least(_POSTFIX, args[0])}", SIGN
        case "not":
            return f"not {_at_least(NOT, args[0])}", NOT
        case "transpose":
            return f"{_at_least(_POSTFIX if args[0].op == 'transpose' else _ATOM, args[0])}'", _POSTFIX
        case "pow":
            exponent = _at_least(SIGN if args[1].op == "num" else _ATOM, args[1])
            return f"{_at_least(_ATOM, args[0])}^{exponent}", _POSTFIX
        case "rounds":
            return f"{_at_least(SUM, args[0])} ~= {_decimals(args[1], term.data)}", RELATION
        case "forall" | "exists" | "unique":
            return f"{'exists!' if op == 'unique' else op} {args[0].data}, {plain(args[1])}", LOOSEST
        case "surely":
            return _printed(args[0])
    return _atom(term), _ATOM


def _product(left: Term, right: Term) -> str:
    is_quotient = left.op == "div" or (left.op == "num" and left.data.q != 1)
    first, second = _at_least(_ATOM if is_quotient else PRODUCT, left), _at_least(_POSTFIX, right)
    if second[0].isdigit():
        return f"{first} * {second}"
    return first + second if first.endswith("'") and not second.startswith("[") else f"{first} {second}"


def _atom(term: Term) -> str:
    op, args = term.op, term.args
    match op:
        case "var":
            return str(term.data)
        case "entry":
            return f"{_at_least(_ATOM, args[0])}[{', '.join(map(plain, args[1:]))}]"
        case "block":
            return _rows([plain(arg) for arg in args], term.data[1])
        case "sum" | "prod" | "integral" | "series":
            high = _at_least(SUM, args[3]) if op != "series" else "inf"
            name = "sum" if op == "series" else op
            return f"{name}({plain(args[1])}, {args[0].data} = {_at_least(SUM, args[2])}..{high})"
        case "tabulate":
            return f"[{plain(args[1])} for {args[0].data} = 1..{plain(args[2])}]"
    if op in DERIVATIVES:
        variable, body, point = args
        text = f"{op}({plain(body)}, {variable.data})"
        return text if point is variable else f"({text} at {variable.data} = {plain(point)})"
    called = "I" if op == "eye" else getattr(term.data, "name", op)
    return _WORDS.get(op) or f"{called}({', '.join(map(plain, args))})"


def _rows(entries: list[str], width: int) -> str:
    if width > 1:
        entries = [f"[{', '.join(entries[start : start + width])}]" for start in range(0, len(entries), width)]
    return f"[{', '.join(entries)}]"


def _decimals(term: Term, places: int) -> str:
    if term.op == "block":
        return _rows([_decimals(arg, places) for arg in term.args], term.data[1])
    if term.op == "neg":
        return f"-{_decimals(term.args[0], places)}"
    if term.op != "num" or (scaled := term.data * fmpq(10) ** places).q != 1:
        return _at_least(SUM, term)
    if places <= 0:
        return str(term.data)
    digits = str(abs(scaled)).rjust(places + 1, "0")
    return f"{'-' * (scaled < 0)}{digits[:-places]}.{digits[-places:]}"


def shown(value: Value, exact_bits: int = _LONGEST_EXACT_BITS) -> str | list[str] | list[list[str]]:
    """A value as reports give it: exact where it is rational, and otherwise its first digits."""
    if isinstance(value, MATRICES):
        rows = [[_shown_number(entry, exact_bits) for entry in row] for row in value.tolist()]
        return [row[0] for row in rows] if value.ncols() == 1 else rows
    if isinstance(value, Space):
        echelon, rank = value.generators().transpose().rref()
        basis = [_rows([str(entry) for entry in row], 1) for row in echelon.tolist()[:rank]]
        return f"the span of {', '.join(basis)}" if basis else "the zero subspace"
    if isinstance(value, Truth):
        return "true" if value >= Truth.LIKELY else "false"
    return _shown_number(value, exact_bits)


def _shown_number(value: Value, exact_bits: int) -> str:
    if type(value) is fmpq and value.height_bits() <= exact_bits:
        return str(value)
    enclosure = arb(value)
    if enclosure.contains(0):
        return "0.000..."
    digits, mark, exponent = enclosure.str(_SHOWN_DIGITS, radius=False).partition("e")
    return f"{digits}...{mark}{exponent}"


def plain_value(value: Value) -> str:
    written = shown(value)
    if isinstance(written, str):
        return written
    return _rows([entry if isinstance(entry, str) else _rows(entry, 1) for entry in written], 1)


def shown_case(case: Case) -> dict[str, Any]:
    """A counterexample as the JSON report gives it."""
    values: dict[str, Any] = {name: shown(value) for name, value in case.values.items()}
    if any(outcome for _, outcome in case.outcomes):
        values["outcomes"] = [
            {"probability": str(probability)} | {name: shown(value) for name, value in outcome.items()}
            for probability, outcome in case.outcomes
        ]
    return values
