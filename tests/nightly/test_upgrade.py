import pytest

from parity.common.errors import ParityError
from parity.suite.suite import Suite

MATRIX = """\
# Ours.
targets:
  python: "1.70.0"  # what we ship
  typescript: 1.10.0
include: [more.yaml]
gaps:
  # Results.
  - id: mended
    kind: bug
    title: Mended
    reason: >-
      Two
      lines.
    scenarios: [f/a]
    rules:
      - {path: &state /steps/0/state/is, python: wrong, typescript: right}

  # Keep an eye on this.
  - id: halved
    kind: open
    title: Halved
    reason: Why.
    scenarios: [f/b, f/c]  # both
    rules:
      - {path: *state, python: odd, typescript: right}
"""
MORE = "gaps:\r\n  - {id: pinned, kind: lag, title: Pinned, reason: Why.}\r\n# The end.\r\n"
UPGRADE = "upgrade --python 1.71.0"


@pytest.fixture
def aged(parity):
    parity.write("matrix.yaml", MATRIX)
    parity.write("more.yaml", MORE)
    parity.scenario("d")
    parity.release("python", "1.70.0", a="wrong", b="odd", c="odd", d="late")
    parity.release("python", "1.71.0", c="odd")
    parity("run")
    parity("accept f/d --gap pinned")
    return parity


def files(parity):
    paths = [*parity.folder.glob("*.yaml"), *parity.folder.glob("shared_fixtures/*/*.record")]
    return {path.name: path.read_bytes().decode() for path in paths}


def test_the_preview_shows_everything_and_writes_nothing(aged):
    before = files(aged)
    assert aged(UPGRADE) == 0
    assert files(aged) == before
    for told in ("-  - id: mended", "Write 4 record files.", f"parity {UPGRADE} --write"):
        assert told in aged.said


def test_what_is_obsolete_goes_and_all_else_stays_as_written(aged):
    assert aged(f"{UPGRADE} --write") == 0
    start, end = MATRIX.index("  - id: mended"), MATRIX.index("\n  # Keep an eye")
    wanted = (MATRIX[:start] + MATRIX[end:]).replace("1.70.0", "1.71.0").replace("f/b, ", "")
    wanted = wanted.replace("*state", "&state /steps/0/state/is")
    assert files(aged).items() >= {"matrix.yaml": wanted, "more.yaml": "gaps: []\r\n# The end.\r\n"}.items()
    assert (aged.folder / "before-upgrade.bak/matrix.yaml").read_text() == MATRIX
    assert aged(f"{UPGRADE} --write") == 0
    assert "Nothing to move or to clear" in aged.said


def test_bound_gaps_still_explain_the_old_release(aged):
    assert aged(f"{UPGRADE} --bound --write") == 0
    assert [gap.versions for gap in Suite().matrix.gaps] == [{"python": "<1.71.0"}, {}, {"python": "<1.71.0"}]
    aged("run --python 1.70.0")
    assert {one.id: one.gaps for one in aged.result().scenarios}["f/a"] == ["mended"]


def test_a_gap_that_only_changed_shape_waits_for_triage(aged):
    aged.release("python", "1.71.0", a="reworded", c="odd")
    assert aged(f"{UPGRADE} --write") == 1
    assert "Kept mended" in aged.said
    assert [one.id for one in aged.result().scenarios if one.unexplained] == ["f/a"]
    aged("accept f/a --gap halved")
    before = files(aged)
    assert aged(f"{UPGRADE} --write") == 1
    assert "Kept mended: it did not show before the upgrade either" in aged.said
    assert files(aged) == before


def test_a_release_that_shows_an_upcoming_record_promotes_it(aged):
    aged.release("python", "1.70.1", a="wrong", b="odd", c="odd", d="other")
    aged("run --python 1.70.1")
    assert (aged("accept"), "upcoming python" in files(aged)["d.record"]) == (0, True)
    assert aged("upgrade --python 1.70.1 --write") == 0
    assert ("upcoming" in files(aged)["d.record"], '"other"' in files(aged)["d.record"]) == (False, True)


@pytest.mark.parametrize(("answer", "left"), [("right", []), ("wrong", ["ends"])])
def test_a_gap_whose_versions_end_goes_only_if_it_is_gone(parity, answer, left):
    parity.matrix("""gaps:
- {id: ends, kind: lag, title: T, reason: R, versions: {python: "<1.71.0"}, scenarios: [f/a],
   rules: [{path: /steps/0/state/is, python: wrong, typescript: right}]}
- {id: history, kind: lag, title: T, reason: R, versions: {python: "<1.2.0"}, scenarios: [f/a]}
""")
    parity.release("python", "1.70.0", a="wrong")
    parity.release("python", "1.71.0", a=answer)
    assert parity(f"{UPGRADE} --write") == len(left)
    assert [gap.id for gap in Suite().matrix.gaps] == [*left, "history"]


@pytest.mark.parametrize(
    ("spec", "complaint"), [("1.72.0", "Not every scenario"), ("1.2.0", "is older"), ("./checkout", "not a release")]
)
def test_nothing_changes_when_the_upgrade_cannot_be_trusted(aged, spec, complaint):
    aged.release("python", "1.72.0", a="crashes")
    before = files(aged)
    with pytest.raises(ParityError, match=complaint):
        aged(f"upgrade --python {spec} --write")
    assert files(aged) == before


def test_an_edit_that_would_reach_further_is_refused(aged):
    aged.write(
        "matrix.yaml",
        MATRIX.replace("[f/b, f/c]", "&both [f/b, f/c]") + "features: [{id: f, title: F, decisions: *both}]\n",
    )
    before = files(aged)
    with pytest.raises(ParityError, match="cannot be edited"):
        aged(f"{UPGRADE} --write")
    assert files(aged) == before


@pytest.mark.parametrize("recorded", [True, False])
def test_a_bug_that_the_other_sdk_has_taken_on_is_not_removed(parity, recorded):
    rule = "rules: [{path: /steps/0/state/is, python: wrong, typescript: right}]"
    parity.matrix(f"gaps:\n- {{id: g, kind: bug, sdk: python, title: T, reason: R, scenarios: [f/a], {rule}}}\n")
    parity.release("python", "1.70.0", a="wrong")
    parity.release("typescript", "1.11.0", a="wrong")
    if recorded:
        assert (parity("run"), parity("accept")) == (0, 0)
    assert parity("upgrade --typescript 1.11.0 --write") == 1
    assert "Kept g: it is not fixed" in parity.said
    assert [gap.id for gap in Suite().matrix.gaps] == ["g"]


def test_a_gap_goes_with_its_last_record_although_the_plain_run_did_not_show_it(aged):
    aged.write("more.yaml", MORE.replace("# The end.", "  - {id: stale, kind: lag, title: Stale, reason: Why.}"))
    aged("accept")
    record = aged.folder / "shared_fixtures/f/a.record"
    record.write_text(record.read_text().replace("gap mended\n", "gap mended\ngap stale\n"))
    assert aged(f"{UPGRADE} --write") == 0
    assert [gap.id for gap in Suite().matrix.gaps] == ["halved"]


def test_a_bug_that_the_other_sdk_has_taken_on_in_one_scenario_is_kept_there(parity):
    rule = "rules: [{path: /steps/0/state/is, python: wrong, typescript: right}]"
    parity.matrix(f"gaps:\n- {{id: g, kind: bug, sdk: python, title: T, reason: R, scenarios: [f/a, f/b], {rule}}}\n")
    parity.release("python", "1.70.0", a="wrong", b="wrong")
    parity.release("typescript", "1.11.0", a="wrong")
    assert parity("upgrade --typescript 1.11.0 --write") == 1
    assert Suite().matrix.gaps[0].scenarios == ["f/a", "f/b"]


def test_a_fix_that_brings_a_difference_elsewhere_passes_neither_diff_nor_upgrade(parity):
    parity.matrix("gaps: [{id: g, kind: bug, sdk: python, title: T, reason: R}]")
    parity.scenario("a", expect="right")
    parity.release("python", "1.70.0", a="wrong")
    parity.release("python", "1.71.0", a="right+")
    parity("run")
    parity("accept --gap g")
    assert (parity("run --out old"), parity("run --python 1.71.0"), parity("diff old reports/latest")) == (0, 1, 1)
    assert parity("upgrade --python 1.71.0") == 1
    assert "Kept g: its fix came with differences" in parity.said
