"""The page's small pictures: verdict badges, coverage bars, grids of sizes and plots."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache

from verify.kernel.verdicts import Verdict
from verify.report import summary
from verify.report.html.elements import Html, tag
from verify.report.html.typeset import typeset
from verify.results import Plot, Result

# A verdict is told by its sign and its word as well as by its colour.
SIGNS = {
    Verdict.PROVED: "✓",
    Verdict.BOUNDED: "▦",
    Verdict.TESTED: "○",
    Verdict.CONDITIONAL: "!",
    Verdict.REFUTED: "✗",
    Verdict.VACUOUS: "∅",
    Verdict.UNKNOWN: "?",
    Verdict.UNREAD: "…",
    Verdict.DEFINITION: "≔",
    Verdict.ASSUMED: "⊢",
}
GRID_ROWS = 12
WIDTH, HEIGHT, LEFT, BOTTOM, PADDING = 320, 170, 52, 22, 8


@cache
def badge(verdict: Verdict, label: str | None = None) -> Html:
    return tag("span", tag("i", SIGNS[verdict], aria_hidden="true"), label or verdict, class_=f"badge {verdict}")


def outcome_class(name: str) -> str:
    return name.replace(" ", "-")


def coverage_bar(links: list[Result]) -> Html:
    groups = {name: len(group) for name, group in summary.outcomes(links).items() if group}
    # The page's policy forbids inline styles, so shares are told by an attribute that SVG understands.
    weights = {name: max(count / len(links), 0.012) for name, count in groups.items()}
    parts = []
    start = 0.0
    for name, weight in weights.items():
        share = 100 * weight / sum(weights.values())
        parts.append(tag("rect", x=f"{start:.1f}%", width=f"{share:.1f}%", height="100%", class_=outcome_class(name)))
        start += share
    label = ", ".join(f"{count:,} {name}" for name, count in groups.items())
    return tag("svg", tag("title", label), parts, class_="bar", role="img", aria_label=label)


def size_grid(sizes: list[dict[str, int]]) -> Html | None:
    """A column for each value of the last size, and a row for each combination of the others."""
    names = sorted({name for size in sizes for name in size})
    if not names:
        return None
    covered = {tuple(size.get(name, 0) for name in names) for size in sizes}
    columns = sorted({size[-1] for size in covered})
    rows = sorted({size[:-1] for size in covered})

    def line(others: tuple[int, ...]) -> Html:
        cells = (
            tag("td", "■", class_="covered", aria_label="covered") if (*others, last) in covered else tag("td", "·")
            for last in columns
        )
        return tag("tr", tag("th", ", ".join(map(str, others)), scope="row"), cells)

    corner = " \\ ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    head = tag("tr", tag("th", corner), (tag("th", str(last), scope="col") for last in columns))
    rest = sum(size[:-1] > rows[GRID_ROWS - 1] for size in covered) if len(rows) > GRID_ROWS else 0
    caption = tag("caption", f"and {rest} more") if rest else None
    return tag("table", caption, head, map(line, rows[:GRID_ROWS]), class_="sizes", aria_label="Sizes covered")


def plot(sides: Plot) -> Html | None:
    heights = sorted(y for y in sides.left + sides.right if y is not None and math.isfinite(y))
    if len(heights) < 2 or len(set(sides.points)) < 2:
        return None
    outliers = len(heights) // 25  # a pole must not flatten the rest
    low, high = heights[outliers], heights[-1 - outliers]
    if low == high:
        low, high = low - 1 - abs(low), high + 1 + abs(high)
    first, last = min(sides.points), max(sides.points)
    width, height = WIDTH - LEFT - PADDING, HEIGHT - BOTTOM - PADDING

    def moves(values: list[float | None]) -> Iterator[str]:
        pen = "M"
        for x, y in zip(sides.points, values, strict=False):
            if y is None or not low <= y <= high:
                pen = "M"
                continue
            across, down = (x - first) / (last - first), (high - y) / (high - low)
            yield f"{pen}{LEFT + width * across:.1f} {PADDING + height * down:.1f}"
            pen = "L"

    def label(text: str, x: float, y: float, anchor: str) -> Html:
        return tag("text", text, x=x, y=y, text_anchor=anchor)

    picture = tag(
        "svg",
        tag("path", d=f"M{LEFT} {PADDING}v{height}h{width}", class_="axes"),
        tag("path", d="".join(moves(sides.left)), class_="left"),
        tag("path", d="".join(moves(sides.right)), class_="right"),
        label(f"{high:.3g}", LEFT - 6, PADDING + 8, "end"),
        label(f"{low:.3g}", LEFT - 6, PADDING + height, "end"),
        label(f"{first:.3g}", LEFT, HEIGHT - 6, "start"),
        label(f"{last:.3g}", LEFT + width, HEIGHT - 6, "end"),
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        role="img",
        aria_label=f"Both sides against {sides.variable}",
    )
    keys = [tag("span", f"{side} side", class_=side) for side in ("left", "right")]
    legend = tag("figcaption", "against ", typeset(sides.variable), keys)
    return tag("figure", picture, legend, class_="plot")
