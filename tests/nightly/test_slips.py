"""Slips on the command line or in the matrix that would make a check pass whatever the SDKs do."""

import click
import pytest

from parity.common.errors import ParityError
from parity.model.result import TargetInfo
from parity.targets.spec import locate


@pytest.fixture(autouse=True)
def suite(parity):
    parity.scenario("one")
    parity.release("python", "1.71.0", one="wrong")


@pytest.mark.parametrize(
    "line",
    [
        "run --python 1.71.0 --python=1.70.0",
        "run --provider bedrock --provider openai",
        "run --only python --only typescript",
        "run --shard 1/2 --shard 2/2",
        "accept --gap a --gap b",
        "sweep --sdk python --sdk typescript",
    ],
)
def test_an_option_of_one_value_refuses_two(parity, line):
    with pytest.raises(click.UsageError, match="takes one value"):
        parity(line)


def test_a_runner_does_not_silently_take_the_place_of_another_build(parity):
    with pytest.raises(ParityError, match="would not be played"):
        parity("run --python 1.71.0 --runner python=mine")
    with pytest.raises(click.UsageError, match="one command"):
        parity("run --runner python=mine --runner python=yours")


def test_a_refused_run_leaves_no_green_report(parity):
    assert parity("run") == 0
    with pytest.raises(click.UsageError):
        parity("run --python 1.71.0 --python 1.70.0")
    assert not (parity.folder / "reports/latest/result.json").exists()


def test_the_same_value_or_a_wrappers_setting_may_be_given_again(parity):
    assert parity("run --python 1.71.0 --python 1.71.0 --timeout 30 --timeout 60 --id f/one --id f/*") == 1


@pytest.mark.parametrize("old", ["reports/latest", "reports/latest/baseline.json"])
def test_a_red_run_is_not_compared_with_itself(parity, old):
    parity("run")
    assert parity("run --python 1.71.0 --baseline reports/latest") == 1
    with pytest.raises(ParityError, match="the same run"):
        parity(f"diff {old} reports/latest")


def test_an_empty_ref_does_not_stand_for_the_working_tree(tmp_path):
    with pytest.raises(ParityError, match="no ref"):
        locate("python", f"{tmp_path}@")
    (tmp_path / "odd@").mkdir()
    assert locate("python", f"{tmp_path}/odd@") == (tmp_path / "odd@", None)


def test_records_do_not_stand_in_for_a_release_that_was_pinned_by_hand(parity):
    parity.builds |= {one: TargetInfo(one, one, dependencies={"zod": "4.0.0"}) for one in ("1.10.0", "1.11.0")}
    assert (parity("run"), parity("accept"), parity("run --only python")) == (0, 0, 0)
    parity.write("matrix.yaml", "targets: {python: 1.70.0, typescript: 1.11.0}\n")
    with pytest.raises(ParityError, match=r"records are of TypeScript 1\.10\.0"):
        parity("run --only python")
    assert (parity("run"), parity("accept"), parity("run --only python")) == (0, 0, 0)
