"""The page as a release manager and a port's reviewer use it."""

from playwright.sync_api import expect

from parity.model.matrix import Api
from parity.model.result import ApiResult
from parity.model.surface import Row
from parity.runners.protocol import Reply
from tests.report.browsing import go
from tests.report.results import green, judged, played, result_of, with_many_gaps


def test_the_first_screen_leads_to_the_worst_bugs_of_one_sdk(visit):
    page = visit(with_many_gaps())
    expect(page.get_by_role("heading", level=1)).to_contain_text(
        "differ in 1 of 1 tested behaviour, with 60 known bugs"
    )
    expect(page.locator("#view-overview li.labelled")).to_have_count(5)
    page.get_by_role("link", name="40 in Python").click()
    expect(page.get_by_role("status")).to_have_text("40 of 61 gaps")
    expect(page.locator("#view-gaps")).to_contain_text("60 seen in this run, 1 for other versions")
    expect(page.locator("#view-gaps")).to_contain_text("model-labelled")
    expect(page.locator(".gap .labels :first-child")).to_have_text(["high"] * 20 + ["low"] * 20)
    assert "`" not in page.inner_text("main")

    page.get_by_role("combobox", name="Feature").select_option("sessions")
    page.reload()
    expect(page.get_by_role("status")).to_have_text("1 of 61 gaps")
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    commands = ["parity run --without-gap gap-6", "parity export pay/n6 --sdk python", "parity draft gap-6"]
    expect(page.locator(".gap[open] .command code")).to_have_text(commands)


def test_search_finds_a_port_a_gap_and_a_behaviour_and_nothing_hidden(visit):
    result = green()
    result.scenarios[0].rewrites = {"schema-dialect": "schema-dialect"}
    page = visit(result)
    for words, hits in (("schema", []), ("issues/77", ["TypeScript shouts"]), ("can wait", ["A bill can wait"])):
        page.get_by_label("Search the report").fill(words)
        expect(page.get_by_role("status")).to_contain_text(f"{len(hits)} hit")
        expect(page.locator(".hit")).to_contain_text(hits)
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.type("5628")
    page.keyboard.press("Enter")
    change = page.locator("[data-change=port]")
    expect(change.locator("a.cells")).to_contain_text(["A bill is paid once"])
    expect(change.locator("li")).to_contain_text(["Who pays twice?", "TypeScript shouts"])
    expect(change.locator(".command code")).to_have_text("parity matrix --change port")


def test_public_names_stand_side_by_side_and_say_which_options_a_scenario_sets(visit):
    def option(python, typescript, is_set):
        return Row(
            "agent", "option", "shared", {"python": [python], "typescript": [typescript]}, set_by_scenario=is_set
        )

    rows = [option("Agent(a_b)", "Agent(aB)", True), option("Agent(c_d)", "Agent(cD)", False)]
    result = green()
    result.api = ApiResult([*rows, Row("tools", "class", "port", {"python": ["Lone"]})], [], "digest", "", Api(), {})
    page = visit(result)
    page.get_by_role("link", name="1 only in Python").click()
    shown = page.locator("#view-api td:visible")
    expect(shown).to_have_text(["Lone", "none", "to port class"])
    page.get_by_role("combobox", name="Show").select_option("unset")
    expect(shown).to_have_text(["Agent(c_d)", "Agent(cD)", "shared option, set by no scenario"])
    go(page, "api?at=Agent(a_b)")
    expect(page.locator("tr:focus")).to_contain_text("set by a scenario")


def test_a_behaviour_differs_although_one_of_its_scenarios_was_not_compared(visit):
    lacking = judged("pay/old", Reply(lacks=["snapshot"]))
    lacking.verdict, lacking.breaches[0].gap = "known", "taste"
    page = visit(result_of(lacking, *green().scenarios))
    expect(page.get_by_role("heading", level=1)).to_contain_text("differ in 1 of 1 tested behaviour")


def test_a_gap_offers_only_a_program_that_export_prints(visit):
    def shown(name, **fixture):
        return judged(name, typescript=played("PAID"), **fixture)

    refused = shown("pay/small", agent={"a2a": {"client": "python"}})
    page = visit(result_of(refused, shown("pay/large", why="Larger than the other fixture.")), "gaps?at=shouting")
    expect(page.locator(".gap[open]")).to_contain_text("parity export pay/large --sdk typescript")
    page = visit(result_of(refused), "gaps?at=shouting")
    expect(page.locator(".gap[open]")).to_contain_text("parity export takes no scenario")
