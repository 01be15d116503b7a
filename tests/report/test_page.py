"""index.html, in Chromium."""

import msgspec
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from parity.common.text import printable
from parity.model.result import Comparison, ScenarioChange
from parity.report.overview import Overview
from tests.report.browsing import go
from tests.report.results import MARKUP, green, judged, marked_up, played, red, result_of

VIEWS = ["overview", "matrix?at=pay/once", "gaps?at=shouting", "scenarios", "scenario?id=pay/loud&all=1"]
PLAINER_VIEWS = ["change?id=port", "search?q=pay", "trend", "scenario?id=pay/cut"]  # checked only on a phone


def test_one_click_leads_from_the_verdict_to_the_first_differing_value(visit):
    page = visit(red())
    expect(page.get_by_role("heading", level=1)).to_have_text("1 of 48 scenarios could not be judged")
    expect(page.locator(".hero")).to_contain_text("Python 1.2.0 and TypeScript 3.4.0")
    page.locator(".cause", has_text="40 scenarios").get_by_role("link", name="pay/bill-0").click()
    expect(page.locator(".finding:focus mark")).to_have_text(["paid", "lost"])
    expect(page.locator(".finding:focus")).to_be_in_viewport()
    page.clock.install()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "parity run pay/bill-0"
    page.clock.run_for(3000)
    expect(page.get_by_role("button", name="Copied")).to_have_count(0)


def test_a_known_finding_stands_beside_its_gap_and_the_raw_outcomes(visit):
    page = visit(green(), "scenario?id=pay/loud")
    expect(page.locator(".aside")).to_contain_text("It calls toUpperCase.")
    page.get_by_text("Raw outcomes").click()
    expect(page.locator(".raw .tree").nth(1)).to_contain_text('"text": "PAID"')
    page.locator(".finding").first.get_by_role("link", name="shouting").click()
    expect(page.locator("#view-gaps .gap[open]:focus-within")).to_contain_text("Says PAID.")


def test_the_matrix_shows_untested_rows_and_what_each_row_rests_on(visit):
    page = visit(green(), "matrix")
    rows = page.locator("#view-matrix summary.cells")
    expect(rows).to_contain_text(["differ, known", "not run", "untested"])
    rows.first.click()
    row = page.locator("details[open]")
    expect(row.locator("a.cells")).to_have_count(2)
    expect(row).to_contain_text("test_pay.py::test_once")
    row.get_by_role("link", name="Pay safely").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Pay safely")


def test_search_filters_and_keys_all_have_addresses(visit):
    page = visit(red(), "scenarios")
    page.get_by_label("Filter scenarios").fill("bill-1")
    expect(page.get_by_role("status")).to_have_text("11 of 48 scenarios")
    expect(page.get_by_role("option", name="diverged")).to_have_text("diverged (11)")
    page.get_by_role("combobox", name="Verdict").select_option("match")
    page.reload()
    expect(page.get_by_text("No scenario fits.")).to_be_visible()
    page.get_by_role("combobox", name="Verdict").select_option("diverged")
    page.get_by_label("Filter scenarios").press("Enter")
    expect(page.locator(".finding:focus")).to_contain_text("hookEvents")
    page.keyboard.press("n")
    expect(page.locator(".finding:focus")).to_contain_text("modelCalls")
    page.keyboard.press("j")
    expect(page).to_have_title("pay/bill-10 · parity")
    page.go_back()
    expect(page).to_have_title("pay/bill-1 · parity")


def test_a_baseline_leads_and_a_partial_run_has_a_banner(visit):
    result = red()
    result.selection, result.scenarios[3].first_seen = "--feature pay", "2026-12-24"
    change = ScenarioChange("pay/bill-0", "diverged", "match", "diverged", True, note="Python moved.")
    result.comparison = Comparison("2027-01-01", result.targets, [], [change])
    page = visit(result)
    expect(page.get_by_role("note")).to_contain_text("Partial run")
    expect(page.get_by_role("heading", level=2).first).to_contain_text("Since the baseline of 2027-01-01")
    page.locator(".cause", has_text="Newly diverged").get_by_role("link", name="pay/bill-0").click()
    expect(page.locator("#view-scenario")).to_contain_text("unexplained findings since 2026-12-24")


def test_text_stays_text(visit):
    page = visit(marked_up())
    page.locator(".cause a.id", has_text="script").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(printable(MARKUP).replace("`", ""))
    page.get_by_text("Raw outcomes").click()
    expect(page.locator(".raw .tree").first).to_contain_text("</script>")
    assert page.locator("img, a[href^=javascript]").count() == 0


def test_numbers_keep_their_digits(visit):
    page = visit(result_of(judged("a", played(state={"n": 2**53 + 1}), played(state={"n": 2**53}))), "scenario?id=a")
    expect(page.locator(".finding mark")).to_have_text(["9007199254740993", "9007199254740992"])
    page.get_by_text("Raw outcomes").click()
    expect(page.locator(".raw .tree").first).to_contain_text("9007199254740993")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_view_is_accessible_and_fits_the_screen(visit, scheme, width):
    few = [one for one in red().scenarios if not one.id.startswith("pay/bill-")]
    trend = [Overview(green()).figures] * 2
    result = result_of(*few, selection="--feature pay", trend=trend)
    page = visit(result, color_scheme=scheme, viewport={"width": width, "height": 800})
    for view in VIEWS + PLAINER_VIEWS * (width < 400):
        go(page, view)
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_five_thousand_scenarios_are_all_within_reach(visit):
    one = judged("pay/a")
    page = visit(result_of(*(msgspec.structs.replace(one, id=f"pay/n{n}", command=f"run {n}") for n in range(5000))))
    page.get_by_role("link", name="5,000 match").first.click()
    expect(page.locator("[data-list] a.cells")).to_have_count(100)
    page.get_by_label("Filter scenarios").fill("n4999")
    page.locator("[data-list] a.cells").click()
    expect(page.locator(".aside .command code")).to_have_text("run 4999")


def test_a_very_long_or_large_scenario_opens_at_its_difference(visit):
    long, large = played(turns=500), "x" * 5_000_000
    long["toolRuns"][480]["input"] = {"late": True}
    result = result_of(
        judged("long", long, played(turns=500)), judged("large", played(f"{large} a"), played(f"{large} b"))
    )
    page = visit(result, "scenario?id=long")
    expect(page.locator(".finding:focus")).to_contain_text("/toolRuns/480/input/late")
    expect(page.locator(".finding:focus")).to_be_in_viewport()
    go(page, "scenario?id=large")
    expect(page.locator(".finding:focus mark")).to_have_text(["a", "b"])


def test_a_value_that_no_sdk_gave_is_marked_as_compared(visit):
    error = {"kind": "other", "class": "ValueError", "message": "No funds"}
    page = visit(result_of(judged("a", played(error=error, state={"n": 1}))), "scenario?id=a")
    expect(page.locator(".line", has_text="error")).to_contain_text("No funds")
    differences = page.locator(".finding", has_text="Differs")
    expect(differences.locator(".path")).to_have_text(["/steps/0/error", "/steps/0/state/n"])
    expect(differences.filter(has_text="as compared").locator(".path")).to_have_text(["/steps/0/error"])


def test_an_opened_line_marks_what_the_other_side_lacks(visit):
    page = visit(green(), "scenario?id=pay/loud")
    page.locator("summary.line").last.press("Enter")
    expect(page.locator(".whole mark")).to_have_text(['"text": "paid"', '"text": "PAID"'])
