"""Markup built from elements. A string is escaped unless it was made here, so a user's text stays text."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from verify.report.wording import visible


class Html(str):
    """Text that is already markup."""

    __slots__ = ()


Child = str | None | Iterable["Child"]

_VOID = frozenset({"meta", "input"})


def joined(*children: Child) -> Html:
    return Html("".join(map(_markup, children)))


def _markup(child: Child) -> str:
    if isinstance(child, Html):
        return child
    if isinstance(child, str):
        return escape(visible(child), quote=False)
    return "" if child is None else "".join(map(_markup, child))


def tag(name: str, /, *children: Child, **attributes: str | float | None) -> Html:
    """`class_` and `aria_label` give `class` and `aria-label`. An attribute that is True stands bare."""
    content = "".join([child if type(child) is Html else _markup(child) for child in children])
    opening = name
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += " " + key.rstrip("_").replace("_", "-")
            opening += "" if value is True else f'="{escape(visible(str(value)))}"'
    if name in _VOID:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{content}</{name}>")
