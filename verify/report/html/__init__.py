"""The report as one page that needs no network."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator
from importlib.resources import files

from verify.kernel.verdicts import Verdict
from verify.report import View, summary
from verify.report.findings import Finding, findings, suspect_finding, suspects
from verify.report.html.elements import Html, tag
from verify.report.html.evidence import card
from verify.report.html.figures import badge, coverage_bar, outcome_class
from verify.report.html.listing import Listing
from verify.report.html.typeset import prose
from verify.results import Report

MOST_CARDS_OPEN = 50

_MEANINGS = {
    Verdict.PROVED: "True for every size and every value.",
    Verdict.BOUNDED: "True for every value at the sizes shown.",
    Verdict.TESTED: "No counterexample among the cases tried.",
    Verdict.CONDITIONAL: "True where defined, but a term may be undefined.",
    Verdict.REFUTED: "False, with a counterexample that was replayed exactly.",
    Verdict.VACUOUS: "No case meets the assumptions.",
    Verdict.UNKNOWN: "Not decided. It may well be right.",
    Verdict.DEFINITION: "Gives a name its meaning; nothing to check.",
    Verdict.ASSUMED: "A premise, or an equation to solve.",
    Verdict.UNREAD: "Uses notation that was not understood.",
}


def render(report: Report, view: View) -> str:
    style, script = _asset("page.css"), _asset("page.js")
    listing = Listing(report)
    # Should any text ever slip through as markup, it could still neither run nor fetch anything.
    policy = f"default-src 'none'; base-uri 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"verify {report.command}: {summary.conclusion(report)}"),
        tag("style", style),
    )
    main = tag("main", _finding_sections(report, view, listing), listing.section() if report.results else None)
    body = tag("body", _overview(report), main, _key(report), tag("script", script))
    page = tag("html", head, body, lang="en")
    for opener in ("<article", "<section", '<details class="file"', "<li id="):  # a stored report then diffs well
        page = Html(page.replace(opener, f"\n{opener}"))
    return f"<!doctype html>\n{page}\n"


def _asset(name: str) -> Html:
    return Html(files(__name__).joinpath(name).read_text(encoding="utf-8"))


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _overview(report: Report) -> Html:
    pages = list(summary.by_file(report.results))
    scope = f"{summary.scope(report)}: {pages[0]}" if len(pages) == 1 else summary.scope(report)
    return tag(
        "header",
        tag("p", f"verify {report.command}", class_="eyebrow"),
        tag("h1", summary.conclusion(report), class_="failed" if report.exit_status else "passed"),
        tag("p", scope, class_="scope"),
        _coverage(report) if report.command == "audit" else _tally(report),
    )


def _tally(report: Report) -> Html:
    verdicts = [result.verdict for result in report.results]
    badges = (badge(verdict, f"{verdicts.count(verdict):,} {verdict}") for verdict in _MEANINGS if verdict in verdicts)
    return tag("p", badges, class_="tally")


def _coverage(report: Report) -> Iterator[Html]:
    if not report.results:
        return
    yield coverage_bar(report.results)
    figures = (
        tag(
            "li",
            tag("b", count),
            tag("span", f"{name} ", tag("span", share, class_="aside")),
            class_=outcome_class(name),
        )
        for name, count, share, _ in summary.coverage(report.results)
    )
    yield tag("ul", figures, class_="figures")
    if reasons := summary.reasons_unchecked(report.results):
        items = (tag("li", f"{count:,} ", prose(reason, as_written=True)) for count, reason in reasons)
        yield tag("details", tag("summary", "Why links were not checked"), tag("ul", items), class_="reasons")


def _finding_sections(report: Report, view: View, listing: Listing) -> Iterator[Html]:
    found = findings(report)

    def at(level: str) -> list[Finding]:
        return [finding for finding in found if finding.level == level]

    sections = [
        ("What is wrong", at("error"), True),
        ("Flaws that were expected", at("expected"), not at("error")),
        ("Warnings", at("warning"), not at("error")),
        ("Suspects, likeliest first", [suspect_finding(link) for link in suspects(report)], view.suspects),
        ("Known from the baseline", at("known"), False),
    ]
    for title, members, is_open in sections:
        cards = [card(finding, listing.anchor(finding.result)) for finding in members]
        if len(cards) > MOST_CARDS_OPEN:
            rest = cards[MOST_CARDS_OPEN:]
            cards[MOST_CARDS_OPEN:] = [tag("details", tag("summary", f"{len(rest):,} more"), rest, class_="more")]
        if cards:
            heading = tag("summary", tag("h2", f"{title} ", tag("span", f"{len(members):,}", class_="aside")))
            yield tag("section", tag("details", heading, cards, class_="findings", open=is_open))


def _key(report: Report) -> Html:
    parts = [part for result in report.results for part in (result, *result.steps)]
    used = {part.verdict for part in parts} | {engine.verdict for part in parts for engine in part.engines.values()}
    rows = [
        (tag("dt", badge(verdict)), tag("dd", meaning)) for verdict, meaning in _MEANINGS.items() if verdict in used
    ]
    return tag("footer", rows and [tag("h2", "What the verdicts mean"), tag("dl", rows)])
