import json

import pytest

from parity.common.errors import ParityError
from parity.export.exportable import can_export
from parity.report.features_used import features_used
from parity.report.overview import Overview
from tests.nightly.conftest import parity  # noqa: F401

GAPS = """features: [{id: sessions, title: Sessions}]
gaps:
  - {id: taste, kind: open, severity: low, title: "A | taste", reason: Nobody knows.}
  - {id: shared, kind: bug, sdk: both, severity: medium, title: Both err, reason: They do.}
  - {id: grave, kind: bug, sdk: python, severity: high, title: Python errs, reason: It does.}
"""


@pytest.fixture
def suite(parity):  # noqa: F811
    parity.matrix(GAPS)
    parity.scenario("b", expect="right", why="Longer than the others, but only this one fails for the gap.")
    parity.release("python", "1.70.0", a="odd", b="wrong", c="other")
    parity("run")
    parity("accept f/a f/b --gap grave")
    parity("accept f/c --gap taste")
    return parity


def listed(suite, options=""):
    suite(f"gaps --json {options}")
    return {gap["id"]: gap for gap in json.loads(suite.said)}


def test_it_lists_from_the_records_what_the_page_lists_from_a_run(suite):
    gaps = listed(suite)
    assert list(gaps) == ["grave", "shared", "taste"]
    assert gaps["grave"]["commands"]["program"] == {"python": "parity export f/b --sdk python"}
    suite("run")
    in_the_page = [(item.gap.id, item.program_commands(can_export)) for item in Overview(suite.result()).backlog]
    assert in_the_page == [(name, gap["commands"]["program"]) for name, gap in gaps.items()]


def test_filters_narrow_it_and_a_name_gives_the_commands(suite):
    assert list(listed(suite, "--sdk python")) == ["grave", "shared"]
    assert list(listed(suite, "--severity low --severity high -k nobody")) == ["taste"]
    suite("gaps --feature sessions")
    assert suite.said == "None of the 3 known gaps fits.\n"
    suite("gaps grave")
    assert "parity run --without-gap grave" in suite.said
    suite("gaps --kind open --markdown")
    assert "| `taste` | open | undecided | A \\| taste |" in suite.said
    with pytest.raises(ParityError, match="Did you mean 'sessions'"):
        suite("gaps --feature session")


def test_bundled_gaps_that_show_nowhere_in_a_suite_are_not_its_backlog(suite):
    suite.matrix(f"bundledGaps: true\n{GAPS}")
    assert list(listed(suite)) == ["grave", "shared", "taste"]


def test_a_feature_takes_in_the_gaps_of_scenarios_in_other_folders(cli):
    assert "paused-swarm-bytes-unsaved" in cli("gaps", "--feature", "sessions", "--sdk", "python").stdout


def test_help_groups_every_command_by_its_reader(cli):
    said = cli("--help").stdout
    order = ["Run it:", "\n  run ", "Fix a bug:", "\n  gaps ", "Keep the nightly job:", "\n  trend ", "Review a port:"]
    assert sorted(order, key=said.index) == order


def test_a_component_counts_for_the_feature_that_covers_it():
    assert {"goals", "interventions"} <= features_used({"agent": {"goal": {}, "steering": {}}})
