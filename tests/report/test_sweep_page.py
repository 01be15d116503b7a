"""A sweep's page, in Chromium."""

from itertools import pairwise

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from parity.history.sweep_outputs import publish
from parity.history.sweep_record import Behaviour, Cell, Column, ScenarioRow, Sweep
from parity.model.result import TargetInfo

CELLS = {"+": Cell("holds"), "x": Cell("breaks", "It paid twice"), "k": Cell("breaks", "It paid late", "late")}


@pytest.fixture
def swept(open_page, tmp_path):
    """Each row is a scenario with a mark for each release. Returns the page, and what the terminal is told."""

    def visit(*rows, **options):
        versions = [f"1.{minor}.0" for minor in range(len(rows[0]))]
        marks = {f"f/s{number}": row for number, row in enumerate(rows)}
        sweep = Sweep(
            format=2,
            sdk="python",
            releases=versions,
            against=TargetInfo("3.4.0"),
            plan="",
            scenarios={name: ScenarioRow("A `bill`", f"parity run {name}") for name in marks},
            behaviours=[Behaviour("`Paying`", name, f"<b> pays `{name}`", [name]) for name in marks],
            gaps=[],
            columns=[
                Column(version, scenarios={name: CELLS[row[index]] for name, row in marks.items()})
                for index, version in enumerate(versions)
            ],
        )
        said, _ = publish(sweep, tmp_path)
        return open_page(tmp_path, **options), said

    return visit


@pytest.mark.parametrize(
    ("rows", "headline"),
    [
        (["x++"], "No regressions"),
        (["+x+", "+kk"], "2 regressions: 1 known, 1 since fixed"),
        (["++x"], "1 regression: 1 unexplained; 1 scenario broken on 1.2.0 with no known gap"),
    ],
)
def test_the_headline_counts_every_regression(swept, rows, headline):
    page, _ = swept(*rows)
    expect(page.get_by_role("heading", level=1)).to_have_text(headline)


def test_all_that_makes_it_red_is_named_once_with_its_command(swept):
    page, said = swept("++x", "xxx", "kkk")
    commands = ["parity run f/s0 --python 1.2.0", "parity run f/s1 --python 1.2.0"]
    expect(page.locator(".command:visible")).to_have_text(commands)
    assert [said.count(command) for command in commands] == [1, 1]
    assert "`" not in page.inner_text("main")
    expect(page.locator("summary.release-row").first).to_contain_text("<b> pays f/s0")


@pytest.mark.parametrize("releases", [20, 68, 130])
def test_on_a_phone_the_versions_stay_in_view_and_a_row_opens_to_its_own(swept, releases):
    page, _ = swept(*["x" * (releases - 1) + "+"] * 30, viewport={"width": 360, "height": 640})
    page.locator("summary.release-row").nth(20).press("Enter")
    newest = f"1.{releases - 1}.0"
    expect(page.locator("details[open] .notes")).to_contain_text(["It paid twice", f"{newest}: holds"])

    labels = page.locator(".versions b:visible:not(:empty)")
    expect(labels.last).to_have_text(newest)
    expect(labels.last).to_be_in_viewport(ratio=1)
    boxes = labels.evaluate_all("labels => labels.map(label => label.getBoundingClientRect().toJSON())")
    tabs = page.locator("header").bounding_box()
    assert len(boxes) >= 12
    assert all(box["top"] >= tabs["y"] + tabs["height"] for box in boxes)
    assert all(left["right"] <= right["left"] for left, right in pairwise(boxes))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_it_is_accessible(swept):
    page, _ = swept("+x+", "++x", "xxx", "+kk", bypass_csp=True)
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()
