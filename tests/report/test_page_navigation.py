"""Getting about the page: history, keys, addresses and a narrow screen."""

import msgspec
from playwright.sync_api import expect

from parity.runners.protocol import Reply
from tests.report.browsing import go
from tests.report.results import green, judged, played, red, result_of, with_many_gaps


def test_back_keeps_the_scroll_position_and_what_was_unfolded(visit):
    one = judged("pay/a")
    page = visit(result_of(*(msgspec.structs.replace(one, id=f"pay/n{n}") for n in range(150))), "scenarios")
    page.get_by_role("button", name="Show more").click()
    row = page.locator("a.cells", has_text="pay/n140")
    row.scroll_into_view_if_needed()
    scroll = page.evaluate("scrollY")
    row.click()
    expect(page).to_have_title("pay/n140 · parity")
    go(page, "scenarios?q=n7")
    page.go_back()
    expect(page).to_have_title("pay/n140 · parity")
    page.go_back()
    expect(row).to_be_in_viewport()
    assert page.evaluate("scrollY") == scroll > 0


def test_j_goes_on_from_where_a_link_led_and_past_show_more(visit):
    page = visit(with_many_gaps(), "gaps")
    fiftieth = page.locator(".gap").nth(49).get_attribute("data-at")
    go(page, f"gaps?at={fiftieth}")
    page.locator(".gap[open] button").first.focus()
    page.keyboard.press("j")
    expect(page.locator(".gap").nth(50).locator("summary")).to_be_focused()


def test_n_steps_into_folded_findings_and_an_address_reaches_them(visit):
    state = dict.fromkeys("abcde", 1)
    page = visit(result_of(judged("a", played(state=state))), "scenario?id=a")
    for key in state:
        expect(page.locator(".finding:focus .path")).to_have_text(f"/steps/0/state/{key}")
        page.keyboard.press("n")
    go(page, "scenario?id=a&at=/steps/0/state/d")
    expect(page.locator(".finding:focus .path")).to_have_text("/steps/0/state/d")


def test_an_unknown_address_says_so_and_the_theme_is_kept(visit):
    page = visit(green(), color_scheme="light")
    for address in ("nowhere", "gaps?at=nothing", "scenario?id=none", "change?id=nobody"):
        page.evaluate("address => location.hash = address", address)
        expect(page.get_by_role("alert")).to_contain_text(address.rpartition("=")[2])
    go(page, "gaps?sdk=ruby")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_role("link", name="sdk ruby")).to_be_visible()
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_what_was_not_compared_is_said_of_the_run_and_not_over_another_scenario(visit):
    lacking = judged("pay/old", Reply(lacks=["snapshot"]))
    lacking.verdict, lacking.breaches[0].gap = "known", "taste"
    page = visit(result_of(lacking, judged("pay/plain")))
    expect(page.get_by_role("note")).to_contain_text("not compared")
    for view in ("scenario?id=pay/plain", "gaps"):
        go(page, view)
        expect(page.get_by_role("note")).to_have_count(0)


def test_a_broken_expectation_stands_in_the_column_of_the_sdk_that_broke_it(visit):
    page = visit(result_of(judged("a", typescript=played(stopReason="maxTokens"))), "scenario?id=a")
    values = page.locator(".finding", has_text="TypeScript breaks expect").locator(".sides > div")
    expect(values).to_have_count(2)
    column = page.locator(".line.head span").last.bounding_box()["x"]
    assert all(abs(value.bounding_box()["x"] - column) < 10 for value in values.all())


def test_raw_outcomes_expand_and_copy_whole(visit):
    page = visit(result_of(judged("a", played(turns=8), played(turns=8))), "scenario?id=a")
    page.get_by_text("Raw outcomes").click()
    panel = page.locator(".raw .tree").first
    panel.get_by_role("button", name="Expand all").click()
    expect(panel).to_contain_text('"toolUseId": "t7"')
    panel.get_by_role("button", name="Copy").click()
    expect(panel.get_by_role("button", name="Copied")).to_be_visible()
    assert len(msgspec.json.decode(page.evaluate("navigator.clipboard.readText()"))["steps"][0]["toolRuns"]) == 8


def test_on_a_phone_every_tab_stays_in_view(visit):
    page = visit(red(), "scenarios", viewport={"width": 360, "height": 640})
    page.locator("[data-list] a.cells").last.scroll_into_view_if_needed()
    for tab in page.locator("nav a").all():
        expect(tab).to_be_in_viewport(ratio=1)


def test_a_green_scenario_opens_at_its_title_and_n_leads_to_what_is_known(visit):
    page = visit(green(), "scenario?id=pay/loud", viewport={"width": 360, "height": 400})
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
    page.keyboard.press("n")
    expect(page.locator(".finding:focus")).to_be_in_viewport()
