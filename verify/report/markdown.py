"""The report as Markdown that fits a pull-request comment. Nothing in it changes from run to run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from html import escape

from verify.report import View, summary
from verify.report.excerpts import underlined
from verify.report.findings import Finding, findings, suspect_finding, suspects
from verify.report.wording import counted, engine_text, percent, prose_pieces, squeezed, verdict_text, visible
from verify.results import Report, Result

LONGEST = 65_000  # GitHub refuses a comment of more than 65,536 characters
ROWS_IN_A_TABLE = 100

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$&#!]")
_AUTOLINK = re.compile(r"(@|:(?=//)|(?<=www)\.)", re.IGNORECASE)  # a mention or an address
_LEVELS = ("error", "warning", "expected")


def render(report: Report, view: View) -> str:
    shown = sorted((f for f in findings(report) if f.level in _LEVELS), key=lambda f: _LEVELS.index(f.level))
    if view.suspects:
        shown += map(suspect_finding, suspects(report))
    urgent = [_finding(finding) for finding in shown if finding.level != "expected"]
    expected = [_finding(finding) for finding in shown if finding.level == "expected"]
    blocks = [f"## verify {report.command}", f"**{summary.conclusion(report)}**", *_overview(report), *urgent]
    if report.command == "audit":
        blocks += _pages(report.results)
    else:
        blocks += _claims(report.results)
        blocks += ["### Flaws that were expected", *expected] if expected else []
        blocks += _proofs(report.results)
    return _within_limit(blocks, limit=None if view.verbose else LONGEST)


def _within_limit(blocks: list[str], limit: int | None) -> str:
    length = 0
    for index, block in enumerate(blocks):
        length += len(block) + 2
        if limit and length > limit:
            left_out = counted(len(blocks) - index, "more section")
            blocks = [*blocks[:index], f"*Cut to fit a comment; `--verbose` keeps the {left_out}.*"]
            break
    return "\n\n".join(blocks) + "\n"


def _text(text: str) -> str:
    return _AUTOLINK.sub(r"\1&#8203;", _MARKUP.sub(r"\\\g<0>", visible(text)))


def _fence(content: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", content))])


def _code(text: str) -> str:
    text = visible(squeezed(text)) or " "
    fence = _fence(text, 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _code_cell(text: str) -> str:
    # Renderers disagree on whether `\\|` ends a cell, so that one is written as plain text.
    return _text(squeezed(text)) if "\\|" in text else _code(text).replace("|", "\\|")


def _prose(prose: str) -> str:
    pieces = [_code(piece) if is_formula else _text(piece) for piece, is_formula in prose_pieces(prose)]
    # Two code spans that touched would be read as one longer fence.
    return "".join(
        f" {b}" if a.endswith("`") and b.startswith("`") else b for a, b in zip(["", *pieces], pieces, strict=False)
    )


def _tables(header: list[str], rows: list[list[str]]) -> Iterator[str]:
    for start in range(0, len(rows), ROWS_IN_A_TABLE):
        lines = [header, ["---"] * len(header), *rows[start : start + ROWS_IN_A_TABLE]]
        yield "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _overview(report: Report) -> Iterator[str]:
    if not report.results:
        return
    yield f"{summary.scope(report)}: {summary.tally(report.results)}."
    if report.command == "audit":
        yield from _tables(
            ["outcome", "links", "share"], [[*map(_text, row[:3])] for row in summary.coverage(report.results)]
        )
        reasons = [f"- {count:,} {_prose(reason)}" for count, reason in summary.reasons_unchecked(report.results)]
        if reasons:
            yield "\n".join(["Why links were not checked:", "", *reasons])


def _finding(finding: Finding) -> str:
    parts = [f"#### {finding.level.capitalize()}: {_prose(finding.message)}"]
    if finding.place:
        parts.append(f"At {_code(finding.place)}")
    if rows := underlined(finding):
        room = max(len(margin) for margin, _ in rows)
        quoted = "\n".join(f"{margin:>{room}} | {source}".rstrip() for margin, source in rows)
        parts.append(f"{_fence(quoted, 3)}text\n{quoted}\n{_fence(quoted, 3)}")
    elif finding.result:
        parts.append(_code(finding.result.text))
    if finding.notes:
        parts.append("\n".join(f"- **{label}:** {_prose(note)}" for label, note in finding.notes))
    return "\n\n".join(parts)


def _claims(results: list[Result]) -> Iterator[str]:
    for file, claims in summary.by_file(results).items():
        engines = summary.engine_names(claims)
        rows = [_claim_row(part, engines, part is not claim) for claim in claims for part in (claim, *claim.steps)]
        yield f"### {_code(file)}"
        yield from _tables(["claim", "statement", "verdict", *map(_text, engines)], rows)


def _claim_row(result: Result, engines: list[str], is_step: bool) -> list[str]:
    verdict = _text(verdict_text(result))
    if not result.passed:
        verdict = f"❌ **{verdict}**"
    elif result.baselined or result.expect not in (None, "holds"):
        verdict += ", known" if result.baselined else ", as expected"
    statement = [] if result.steps else [_code_cell(result.text)]
    if result.given and not is_step:
        statement.append(f"given {', '.join(map(_code_cell, result.given))}")
    return [
        ("↳ " if is_step else "") + _text(result.id),
        ", ".join(statement),
        verdict,
        *(engine_text(result.engines.get(name)) for name in engines),
    ]


def _proofs(results: Iterable[Result]) -> Iterator[str]:
    explained = [step for result in results for step in result.steps or [result] if step.explanation]
    if explained:
        yield "### Proofs and counterexamples, worked through"
    for result in explained:
        sentences = "\n".join(f"{n}. {_sentence(line)}" for n, line in enumerate(result.explanation, 1))
        yield _folded(f"{result.id}: {result.verdict}", f"{_code(result.text)}\n\n{sentences}")


def _sentence(prose: str) -> str:
    """At the start of a list item, where a dash or a number would open another list."""
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", _prose(prose.strip()))


def _folded(title: str, body: str) -> str:
    return f"<details><summary><code>{escape(visible(title))}</code></summary>\n\n{body}\n\n</details>"


def _pages(results: list[Result]) -> Iterator[str]:
    pages = summary.by_file(results)
    if len(pages) < 2:
        return
    rows = []
    for file, links in pages.items():
        groups = summary.outcomes(links)
        counts = [str(len(group)) for group in groups.values()]
        rows.append([_code_cell(file), *counts, percent(len(groups["confirmed"]), len(links))])
    for table in _tables(["file", *summary.OUTCOMES, "share confirmed"], rows):
        yield _folded("File by file", table)
