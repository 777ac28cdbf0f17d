"""Between the names of claim files (`beta_hat_0`) and symbols in canonical LaTeX (`\\hat{\\beta}_0`)."""

from __future__ import annotations

import re

from verify.syntax.latex.commands import ACCENTS, LETTERS
from verify.syntax.latex.surface import accents_and_letter, spelled, without_font

_SCRIPTED = re.compile(r"((?:[^_^'{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)(.*)", re.DOTALL)
_VARIANTS = {"varepsilon": "epsilon", "varphi": "phi", "vartheta": "theta", "varrho": "rho"}


def letter_and_scripts(name: str) -> tuple[str, str]:
    """`\\hat{\\beta}` and `_0`, for `\\hat{\\beta}_0`."""
    match = _SCRIPTED.fullmatch(name)
    assert match is not None
    return match[1], match[2]


def plain_spellings(name: str) -> list[str]:
    """The names that a claim file may have given this symbol, the most usual first."""
    decorated, scripts = letter_and_scripts(name)
    accents, letter = accents_and_letter(decorated)
    base = without_font(letter).replace("\\", "").replace(" ", "_")
    script = "_".join(
        re.findall(r"[^\W_]+", re.sub(r"\\math[a-z]+", "", scripts.replace("*", " star").replace("'", " prime")))
    )
    if re.search(r"[-+|<>=/]", scripts):
        return [name]  # no plain name has these
    parts = [*reversed(accents), script] if script else [*reversed(accents)]
    spellings = []
    for stem in dict.fromkeys([base, _VARIANTS.get(base, base)]):
        for order in (parts, parts[::-1]):
            spellings += ["_".join([stem, *order]), "".join([stem, *order])]
        if accents and script:
            spellings += [
                f"{stem}{script}_{accents[0]}",
                f"{stem}_{accents[0]}{script}",
                f"{stem}{accents[0]}_{script}",
            ]
    return list(dict.fromkeys(spellings))


def latex_name(plain: str) -> str:
    """The symbol for a claim file's name; `plain_spellings` of it has that name."""
    stem, *parts = plain.split("_")
    numbered = re.fullmatch(r"(\D+)(\d+)", stem)
    if numbered:
        stem, parts = numbered[1], [numbered[2], *parts]
    accents = [part for part in parts if part in ACCENTS.values()]
    scripts = [part for part in parts if part not in accents]
    letter = _letter(stem)
    for accent in accents:
        letter = f"\\{accent}{{{letter}}}"
    name = spelled(letter, [script if script.isdigit() else _letter(script) for script in scripts])
    return name if all([stem, *parts]) and plain in plain_spellings(name) else rf"\mathrm{{{plain}}}"


def _letter(word: str) -> str:
    return word if len(word) == 1 else "\\" + word if "\\" + word in LETTERS else rf"\mathrm{{{word}}}"
