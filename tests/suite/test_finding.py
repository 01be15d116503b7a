"""The whole of the right suite is played, or nothing is."""

import os
from pathlib import Path

import pytest

from parity.cli import watch
from parity.common import bundled
from parity.common.errors import ParityError
from parity.engine import Setup
from parity.suite.suite import Selection, Suite

PLAIN = {"title": "Pays", "steps": [{"prompt": "hi"}]}
PART = "features: [{id: pay, title: P, behaviours: [{id: b, title: B, scenarios: [pay/one]}]}]"


@pytest.fixture(autouse=True)
def _suite(write, tmp_path, monkeypatch):
    write("own/matrix.yaml", "include: [shared_fixtures/*/matrix.yaml]")
    write("own/shared_fixtures/pay/matrix.yaml", PART)
    write("own/shared_fixtures/pay/one.json", PLAIN)
    write("own/shared_fixtures/ship/two.json", PLAIN)
    monkeypatch.chdir(tmp_path / "own")


def selected(*paths, **filters):
    return [one.id for one in Suite().select(Selection(paths, **filters))]


def refusal(*paths, **filters):
    with pytest.raises(ParityError) as caught:
        selected(*paths, **filters)
    return str(caught.value)


@pytest.mark.parametrize("name", ["matrix.yaml", "matrix.yml"])
@pytest.mark.parametrize("folder", [".", "shared_fixtures/ship", "shared_fixtures/pay"])
def test_the_suite_is_found_from_any_of_its_folders(monkeypatch, name, folder):
    matrix = Path("matrix.yaml").rename(name).resolve()
    monkeypatch.chdir(folder)
    assert selected() == ["pay/one", "ship/two"]
    assert Path(Suite().name).resolve() == matrix


def test_a_suite_within_a_suite_is_its_own(write, monkeypatch):
    write("own/inner/cases/a/b.json", PLAIN)
    monkeypatch.chdir(write("own/inner/matrix.yaml", "fixtures: cases").parent)
    write("own/matrix.yaml", "[")
    assert selected() == ["a/b"]


def test_a_broken_matrix_is_told_from_beside_one_of_its_parts(write, monkeypatch):
    write("own/matrix.yaml", "includes: []")
    monkeypatch.chdir("shared_fixtures/pay")
    assert "../../matrix.yaml" in refusal()


def test_only_outside_any_suite_is_the_bundled_one_used(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert (Suite().path, Suite().name) == (bundled.MATRIX, "the one that ships with parity")


def test_a_doubtful_matrix_never_gives_way_to_the_bundled_one(write):
    write("own/matrix.yml", "format: 1")
    assert "lies beside matrix.yml" in refusal()
    Path("matrix.yml").unlink()
    Path("matrix.yaml").rename("matrix.yaml.txt")
    assert "has no matrix.yaml beside it" in refusal()
    assert selected("shared_fixtures") == ["pay/one", "ship/two"]
    Path("matrix.yaml").symlink_to("gone.yaml")
    assert "matrix.yaml: is a link to nothing" in refusal()


def test_a_dangling_link_to_the_fixtures_is_an_error(write):
    write("own/matrix.yaml", "format: 1")
    Path("shared_fixtures").rename("moved")
    Path("shared_fixtures").symlink_to("gone")
    assert "is not a folder" in refusal()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_strangers_matrix_above_is_not_obeyed(monkeypatch):
    os.chown("matrix.yaml", 4321, -1)
    monkeypatch.chdir("shared_fixtures")
    assert "another user" in refusal()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonc", "// later"),
        ("a.JSON5", "{}"),
        ("a.json.txt", PLAIN),
        ("a.yaml", "title: t\nsteps:\n  - prompt: hi"),
        ("a", PLAIN),
        ("a.json.bak", PLAIN),
        ("a.txt", '{"title": "t", "steps": []}'.encode("utf-16")),
    ],
)
def test_a_misnamed_fixture_is_refused(write, name, content):
    write(f"own/shared_fixtures/pay/{name}", content)
    assert f"{name}: looks like a fixture" in refusal()


def test_other_files_may_lie_beside_fixtures(write):
    for name in ("one.record", "one.json~", "one.json.orig", "README.md", ".draft.yaml"):
        write(f"own/shared_fixtures/pay/{name}", PLAIN)
    write("own/shared_fixtures/pay/notes.txt", "Next steps: refunds")
    assert selected() == ["pay/one", "ship/two"]


def test_linked_folders_give_each_fixture_once(write, tmp_path):
    outside = write("common/three.json", PLAIN).parent
    links = {"alias": "pay", "ship/loop": "..", "common": outside, "common-again": outside, "common/back": "."}
    for name, target in links.items():
        Path("shared_fixtures", name).symlink_to(target)
    assert selected() == ["common/three", "pay/one", "ship/two"]
    assert selected("shared_fixtures/common", "shared_fixtures/alias") == ["common/three", "pay/one"]
    Path("shared_fixtures/up").symlink_to(tmp_path)
    assert "up: is a link to a folder that holds" in refusal("shared_fixtures")
    Path("shared_fixtures/up").unlink()
    Path("shared_fixtures/lost").symlink_to("gone")
    assert "lost: is a link to nothing" in refusal()


def test_a_lost_fixture_stops_whatever_should_have_played_it():
    Path("shared_fixtures/pay/one.json").rename("shared_fixtures/pay/other.json")
    said = [refusal(), refusal(features=["pay"]), *map(refusal, ("shared_fixtures", "shared_fixtures/pay"))]
    assert all("'pay/one' names no scenario" in one for one in said)
    assert selected(features=["ship"]) == selected("shared_fixtures/ship") == selected("ship/two") == ["ship/two"]


def test_an_id_of_another_feature_is_not_suggested_for_itself():
    assert "is not in the feature pay" in refusal(features=["pay"], ids=["ship/two"])


def test_a_features_matrix_that_nothing_includes_is_refused(write):
    write("own/matrix.yaml", "targets: {python: 1.72.0}")
    assert 'include: ["shared_fixtures/*/matrix.yaml"]' in refusal()
    assert "is not included" in refusal(features=["pay"])


def test_a_matrix_further_down_is_not_passed_over_by_a_run_or_a_trace(write, cli, tmp_path):
    write("own/shared_fixtures/ship/air/matrix.yaml", "gaps: []")
    assert 'include: ["shared_fixtures/*/*/matrix.yaml"]' in refusal()
    done = cli("trace", "--python-junit", write("py.xml", "<testsuites/>"), cwd=tmp_path / "own")
    assert (done.returncode, "is not included" in done.stderr) == (2, True)


def test_a_record_whose_fixture_is_gone_is_seen_in_a_linked_folder(write, tmp_path):
    write("elsewhere/kept.json", PLAIN)
    write("elsewhere/lost.record", "")
    (tmp_path / "own/shared_fixtures/linked").symlink_to(tmp_path / "elsewhere")
    assert "record of a fixture that is gone" in refusal()
    assert tmp_path / "elsewhere" in [path.resolve() for path in watch._read_by(Setup(), Selection())]
