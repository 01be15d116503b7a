"""On the pinned releases. A record that lacks a name stands for an SDK that has gained it."""

import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import msgspec
import pytest

from parity.api.accepting import accept_surface
from parity.api.comparing import held_to
from parity.common import bundled
from parity.model.surface import Item
from parity.report.junit import junit_xml
from parity.report.overview import Overview
from parity.report.result_file import read_result
from parity.strands.counterparts import Pairing
from parity.strands.surface_changes import changes
from parity.suite.suite import Suite
from parity.suite.surface_file import read_surface_record, surface_path

RECORD = surface_path(bundled.FIXTURES).read_text()
GAINED = "Python gains the option Agent(sort_tools), which TypeScript lacks"
HELLO = {"title": "Hello", "model": [{"text": "Hi"}], "steps": [{"prompt": "Hello"}]}


@pytest.fixture
def suite(write):
    write("shared_fixtures/talk/hello.json", HELLO)
    return write("matrix.yaml", "format: 2\nbundledGaps: true\n")


@pytest.fixture
def behind(suite, write):
    return write("shared_fixtures/api/sdks.surface", RECORD.replace("py option Agent(sort_tools) = false\n", ""))


def test_the_bundled_record_is_current_and_shows_the_known_differences(cli):
    done = cli("api", "--json")
    assert done.returncode == 0, done.stdout[:2000] + done.stderr
    rows = {name: row for row in json.loads(done.stdout)["rows"] for name in row["names"].get("python", ())}
    assert rows["MessageUpdatedEvent"]["standing"] == rows["Agent(aux_model)"]["standing"] == "port"
    assert rows["Swarm(max_iterations)"]["defaults"] == {"python": 20, "typescript": "<unlimited>"}
    assert rows["ExponentialBackoff(max_delay)"]["standing"] == rows["DockerSandbox"]["standing"] == "shared"
    assert rows["SlidingWindowConversationManager(window_size)"]["setByScenario"] is True
    assert rows["SshSandbox(port)"]["defaults"] == {"python": 22, "typescript": 22}
    assert rows["Agent.as_tool(preserve_context)"]["defaults"]["python"] is False
    assert rows["CacheConfig.strategy"]["defaults"]["python"] == "auto"
    assert rows["Agent(trace_attributes)"]["setByScenario"] is True
    assert rows["SshSandbox(identity_file)"]["setByScenario"] is False


def test_a_suite_without_a_record_reads_no_names_until_it_accepts_them(cli, suite, tmp_path):
    assert cli("run").returncode == 0
    assert read_result(tmp_path / "reports/latest").api is None
    assert [cli(command).returncode for command in ("api", "accept")] == [0, 0]
    assert surface_path(tmp_path / "shared_fixtures").read_text() == RECORD


def test_without_a_record_no_other_build_passes(cli, suite, tmp_path):
    cli("api")
    result = read_result(tmp_path / "reports/latest")
    result.pinned = ["typescript"]
    assert result.exit_status == 2
    assert b'errors="1"' in junit_xml(Overview(result))


def test_a_finding_is_red_in_every_report_until_it_is_accepted(cli, behind, tmp_path):
    assert cli("run", "--feature", "talk").returncode == 0
    assert [cli("run", "--shard", f"{n}/2", "--out", f"s{n}").returncode for n in (1, 2)] == [1, 0]
    done, out = cli("merge", "s2", "s1", "--out", "red"), tmp_path / "red"
    assert done.returncode == 1
    (draft,) = out.glob("*/api-agent-*.md")
    assert "strands-py/src/strands/agent/agent.py" in draft.read_text()
    (failure,) = ElementTree.parse(out / "junit.xml").iter("failure")
    for text in (done.stdout, failure.text, (out / "summary.md").read_text(), (out / "index.html").read_text()):
        assert GAINED in text
    tested = subprocess.run([sys.executable, "-m", "pytest", "--parity"], cwd=tmp_path, capture_output=True, text=True)
    assert (tested.returncode, GAINED in tested.stdout, "1 failed, 1 passed" in tested.stdout) == (1, True, True)

    assert GAINED in cli("accept", "--result", "red").stdout
    assert behind.read_text() == RECORD
    assert cli("run", "--out", "green").returncode == 0
    shutil.copytree(out, tmp_path / "too")
    assert [cli("diff", *pair).returncode for pair in (("green", "red"), ("red", "too"), ("red", "green"))] == [1, 0, 0]


def test_the_whole_suite_given_by_its_path_is_held_to_the_names_too(cli, behind):
    assert GAINED in cli("run", "shared_fixtures").stdout


def test_an_upgrade_tells_and_records_it(cli, behind):
    assert GAINED in cli("upgrade", "--python", Suite(bundled.MATRIX).targets["python"], "--write").stdout
    assert behind.read_text() == RECORD


def test_a_stated_name_that_does_not_exist_is_an_error(cli, behind, suite):
    suite.write_text("format: 2\napi:\n  counterparts:\n    - {python: Agent(agent_idd), typescript: Agent(id)}\n")
    done = cli("run")
    assert done.returncode == 2
    assert "'Agent(agent_idd)' is not a name in the Python SDK\n  Did you mean 'Agent(agent_id)'?" in done.stderr


def test_a_branch_and_the_pinned_release_can_both_be_green(cli, suite, write, tmp_path):
    path = write("shared_fixtures/api/sdks.surface", RECORD)
    cli("api")
    api = read_result(tmp_path / "reports/latest").api
    release = api.decoded()
    branch = release | {"typescript": release["typescript"] | {"Agent(sortTools)": Item("option")}}

    def found(surfaces, pinned):
        return changes(held_to(read_surface_record(path), surfaces, pinned), Pairing(surfaces, api.stated))

    def accept(pinned, older=()):
        api.surfaces = {sdk: msgspec.Raw(msgspec.json.encode(surface)) for sdk, surface in branch.items()}
        return accept_surface(Suite(suite), api, pinned, older).write()

    api.findings = found(branch, ["python"])
    assert [one.what for one in api.findings] == ["ported"]
    assert not accept(["python"], older=["typescript"])
    accept(["python"])
    assert path.read_text() == RECORD + "upcoming ts option Agent(sortTools)\n"
    assert found(branch, ["python"]) == found(release, ["python"]) == found(release, list(release)) == []
    assert found(branch, list(release))
    accept(list(release))
    assert "upcoming" not in path.read_text()
    assert found(branch, list(release)) == []
