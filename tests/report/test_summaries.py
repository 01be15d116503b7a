"""The terminal summary, summary.md and junit.xml."""

from pathlib import Path
from xml.etree import ElementTree

import click
import msgspec
import pytest
from markdown_it import MarkdownIt

from parity.common.text import contrasted, printable
from parity.model.result import Comparison, Edit, Move, ScenarioChange, Shard, TargetInfo
from parity.report.junit import junit_xml
from parity.report.markdown import summary_markdown
from parity.report.markup import code, escaped
from parity.report.overview import Overview
from parity.report.terminal import summary
from parity.report.verdicts import NEXT_STEPS
from tests.report.results import MARKUP, green, judged, marked_up, played, red, result_of, with_many_gaps

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def terminal(result):
    return click.unstyle(summary(result, Path("out")))


def markdown(result):
    return summary_markdown(Overview(result))


def junit(result):
    return ElementTree.fromstring(junit_xml(Overview(result)))


def test_a_green_summary_is_short():
    assert terminal(green()).splitlines() == [
        "Python 1.2.0 and TypeScript 3.4.0, 0.0 s",
        "2 scenarios: 1 match, 1 known",
        "1 of 2 known gaps showed: 1 bug",
        "  shouting (high bug, TypeScript): TypeScript shouts",
        "To see one: parity run --without-gap shouting",
        "Report: out/index.html",
        "✓ Nothing new, but the SDKs differ in 1 of 1 tested behaviour, with 1 known bug",
    ]


def test_a_headline_counts_scenarios_where_behaviours_do_not_stand_for_the_run():
    result = green()
    result.selection = "-k pay"
    assert Overview(result).headline == "Nothing new, but the SDKs differ in 1 of 2 scenarios, with 1 known bug"
    assert Overview(result_of(judged("pay/plain"))).headline == "The SDKs agree"


@pytest.mark.parametrize("draw", [terminal, markdown])
def test_no_command_is_offered_for_a_bundled_gap_that_no_record_names(draw):
    result = green()
    result.matrix = msgspec.structs.replace(result.matrix, bundled_gaps=True)
    assert "--without-gap" in draw(green())
    assert "--without-gap" not in draw(result)


def test_a_green_summary_names_only_the_five_worst_bugs():
    named = [line.split()[0] for line in terminal(with_many_gaps()).splitlines() if line.startswith("  ")]
    assert named == ["gap-0", "gap-10", "gap-12", "gap-14", "gap-16"]
    assert "All of them, worst first: parity gaps" in terminal(with_many_gaps())


@pytest.mark.parametrize("draw", [terminal, markdown])
def test_a_red_summary_names_behaviours_first_and_missing_apis_last(draw):
    text = draw(red())
    order = ["Python 1.2.0 does not meet 1 behaviour", "A bill is paid once", "(40 scenarios)", "Python lacks snapshot"]
    assert sorted(order, key=text.index) == order
    assert text.count("$ parity run pay/") == 7
    assert all(advice in text for verdict, advice in NEXT_STEPS.items() if verdict != "changed")


@pytest.mark.parametrize("draw", [terminal, markdown])
@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"planned": 5, "stopped": "The run was interrupted."}, "4 scenarios not run. The run was interrupted."),
        ({"selection": "--feature pay"}, "Partial run: only --feature pay"),
        ({"shard": Shard(2, 4)}, "only shard 2/4"),
        ({"gaps_applied": False}, "Known gaps were turned off"),
    ],
)
def test_a_run_that_says_less_says_so(draw, fields, said):
    assert said in draw(result_of(judged("pay/a"), **fields))


@pytest.mark.parametrize(
    "result", [result_of(judged("pay/a"), planned=2), result_of(judged("pay/a"), stopped="Stopped."), result_of()]
)
def test_an_incomplete_run_is_green_nowhere(result):
    assert terminal(result).splitlines()[-1].startswith("✗ Incomplete")
    assert "## ❌ Incomplete" in markdown(result)
    assert junit(result).get("errors") == "1"


def test_junit_counts_every_red_verdict_and_skips_nothing():
    root = junit(red())
    assert [root.get(name) for name in ("tests", "failures", "errors")] == ["48", "45", "1"]
    assert {suite.get("skipped") for suite in root} == {"0"}
    assert all(failure.text.splitlines()[-1].startswith("$ parity run") for failure in root.iter("failure"))


@pytest.mark.parametrize("draw", [terminal, markdown])
def test_changes_since_the_baseline_lead_and_old_causes_take_one_line(draw):
    result = red()
    for scenario in result.scenarios:
        scenario.first_seen = "2026-12-24"
    move = Move("python", "/steps/0/stopReason", "endTurn", "maxTokens")
    change = ScenarioChange("pay/cut", "diverged", "match", "diverged", True, ["python"], [move], "Python moved.")
    targets = result.targets | {"python": TargetInfo("1.1.0")}
    result.comparison = Comparison("2027-01-01T00:00:00Z", targets, [], [change], [Edit("gap", "taste", "added")])
    text = draw(result)
    order = ["Python 1.1.0 → 1.2.0", "Gap added.", "Python moved.", "Still open", "40 scenarios, first seen 2026-12-24"]
    assert sorted(order, key=text.index) == order
    assert "bill 0 lost" not in text
    assert text.count("$ parity run pay/cut") == 1


def spelt(number):
    return " ".join(f"{number:03}".translate(str.maketrans("0123456789", "abcdefghij")) + end for end in "vwxyz")


def test_summary_md_fits_a_comment_however_much_is_wrong():
    scenarios = [
        judged(f"pay/{n}", played(state={"key": f"{spelt(n)} " + "é" * 300}), title="long " * 200) for n in range(300)
    ]
    changes = [ScenarioChange(one.id, "changed", note="word " * 100, cause=one.id) for one in scenarios[:150]]
    changes += [ScenarioChange(f"gone/{n}", "removed", note=f"{n} " * 100) for n in range(150)]
    result = result_of(*scenarios, stopped="why " * 50_000)
    result.comparison = Comparison("2027-01-01", result.targets, [], changes)
    text = markdown(result)
    assert len(text.encode()) < 65_536
    assert text.count("did not fit") == 3
    assert text.count("```") % 2 == 0


def test_text_stays_text():
    result = marked_up()
    assert terminal(result).replace("\n", "").isprintable()
    assert printable(f"pay/{MARKUP}") in [case.get("name") for case in junit(result).iter("testcase")]
    html = MARKDOWN.render(markdown(result))
    assert not any(tag in html for tag in ("<img", "</script", "<a ", "<h1", "<strong>b<"))


@pytest.mark.parametrize("text", [MARKUP, "# a", "- a", "1. a", "12) a", "a_b_c ~~d~~ &amp; \\*", "`", "<!-- a"])
def test_escaping_keeps_the_words(text):
    for written in (escaped(text), code(text)):
        opening, inline, _ = MARKDOWN.parse(written)
        assert opening.type == "paragraph_open"
        assert "".join(one.content for one in inline.children if one.type in ("text", "code_inline")) == printable(text)


def test_long_values_are_shown_where_they_part():
    left, right = contrasted("x" * 9000 + "left" + "y" * 9000, "x" * 9000 + "right" + "y" * 9000)
    assert ("left" in left, "right" in right, len(left)) == (True, True, 160)
    assert contrasted(msgspec.UNSET, None) == ("nothing", "null")
