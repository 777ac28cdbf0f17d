from pathlib import Path

import verify

ROOT = Path(__file__).parents[1]


def test_the_least_squares_reports_are_up_to_date(monkeypatch):
    monkeypatch.chdir(ROOT)
    report = verify.check("claims/least-squares")
    assert report.exit_status == 0, verify.render(report)
    stale = [
        name
        for format, name in (("markdown", "least-squares.md"), ("html", "least-squares.html"))
        if (ROOT / "reports" / name).read_text(encoding="utf-8")
        != verify.render(report, format, verify.View(verbose=True))
    ]
    assert not stale, "run `make check`, and commit what it writes to reports/"
