"""Short ways to write the inputs of a test."""

import json

from flint import fmpq, fmpq_mat

from verify.claims.loader import load_text
from verify.diagnostics import InputError
from verify.syntax.elaborate import elaborate
from verify.syntax.grammar import parse_plain


def statement(claim, let="", assume=(), define=None):
    """`let` is written as in "n: dim; A, B: matrix(n, n)"."""
    declared = dict(map(str.strip, part.split(":")) for part in let.split(";") if part.strip())
    assume = [assume] if isinstance(assume, str) else list(assume)
    entry = {"id": "claim", "let": declared, "define": define or {}, "assume": assume, "claim": claim}
    loaded = load_text(json.dumps({"claims": [entry]}, ensure_ascii=False, indent=1))
    if loaded.errors:
        raise InputError(loaded.errors[0])
    return loaded.claims[0].statements[0]


def obligation(claim, let="", assume=(), define=None):
    return statement(claim, let, assume, define).obligation


def term(text, let="", define=None):
    scope = statement("0 = 0", let, define=define).scope
    return elaborate(parse_plain(text, scope.functions()), scope)


def value(written):
    """An exact value from an int, a string such as "7/6", a list (a column) or a list of rows."""
    if not isinstance(written, list):
        return fmpq(written)
    return fmpq_mat([[fmpq(entry) for entry in (row if isinstance(row, list) else [row])] for row in written])


def values(**written):
    return {name: value(entry) for name, entry in written.items()}
