"""The HTML report in Chromium."""

import shutil

import pytest

from tests.report.samples import HOSTILE, audit_report, book_report, check_report, hostile_report
from verify.report import render

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect
CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. The test fails if the page logs an error or asks for anything but itself."""
    mishaps = []
    pages = []

    def open_report(report, **settings):
        path = tmp_path / "report.html"
        path.write_text(render(report, "html"), encoding="utf-8")
        page = browser.new_page(**settings)
        pages.append(page)
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda mishap: mishaps.append(mishap))
        page.on("request", lambda request: request.url == path.as_uri() or mishaps.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_report
    for page in pages:
        page.close()
    assert mishaps == []


def test_it_opens_on_what_is_wrong_and_works_by_keyboard(show):
    page = show(audit_report())
    expect(page.locator(".card.error .written .marked")).to_be_in_viewport()
    expect(page.locator(".card.error .mended .marked")).to_have_text("+")
    expect(page.locator(".card.error .plot")).to_be_visible()
    top, bottom = (part.bounding_box() for part in page.locator("#r1 mfrac > *").all())
    assert top["y"] + top["height"] <= bottom["y"]

    page.keyboard.press("/")
    page.keyboard.type("mystery")
    expect(page.locator(".rows > li:visible")).to_have_count(1)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".rows > li:visible")).to_have_attribute("data-verdict", "refuted")
    for _ in range(7):  # four more filters, the file, the row
        page.keyboard.press("Tab")
        if page.locator("#r3 summary:focus").count():
            page.keyboard.press("Enter")
    expect(page.locator("#r3 .comparison")).to_be_visible()


def test_claims_on_a_phone_in_the_dark_and_in_print(show):
    page = show(check_report(), viewport={"width": 360, "height": 700}, color_scheme="dark")
    page.locator("#r1 summary").click()
    expect(page.locator("#r1 .sizes .covered:visible")).to_have_count(8)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 27)")

    page.locator("#r1 summary").click()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("#controls")).to_be_hidden()
    expect(page.locator("#r1 .proof")).to_be_visible()


def test_a_book_sets_only_the_rows_in_sight_yet_searches_all(show):
    page = show(book_report(pages=40, links_on_a_page=50))
    expect(page.locator(".file > summary .bar")).to_have_count(40)
    assert page.locator("#listing math").count() == 0

    page.get_by_role("searchbox").fill("page-033 41")
    expect(page.locator("output")).to_have_text("1 of 2,000 shown")
    page.locator(".file:visible").scroll_into_view_if_needed()
    expect(page.locator(".rows > li:visible mfrac")).to_be_visible()

    page.get_by_role("link", name="book/page-020.md:7").click()
    expect(page.locator(":target .comparison")).to_be_in_viewport()


def test_a_book_can_be_read_without_scripts(show):
    page = show(book_report(pages=1, links_on_a_page=401), java_script_enabled=False)
    expect(page.locator("#r1 mfrac")).to_be_visible()
    expect(page.locator("#controls")).to_be_hidden()


def test_hostile_text_is_shown_and_not_run(show):
    report = hostile_report("audit", " ".join(HOSTILE))
    report.results += book_report(pages=1, links_on_a_page=400).results  # so that the script sets the rows
    page = show(report)
    page.locator(".card a").first.click()
    expect(page.locator("#r1")).to_contain_text(HOSTILE[0])
    assert page.title() != "taken"
    assert page.locator("img, body script").count() == 1
