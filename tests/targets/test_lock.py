import pytest

from parity.common import bundled
from parity.common.errors import InputError, ParityError
from parity.model.dependencies import DependencyChange
from parity.model.result import TargetInfo
from parity.targets import Lock, provision, store
from parity.upkeep.locking import write_lock

PINNED = {"python": "1.0.0", "typescript": "1.0.0"}


@pytest.fixture
def lock(tmp_path):
    def write(text):
        (tmp_path / "ours.lock").write_bytes(text if isinstance(text, bytes) else text.encode())
        return Lock(tmp_path / "ours.yaml")

    return write


@pytest.fixture(params=["python", "typescript"])
def sdk(request):
    """Its release 1.0.0 needs `direct`, which needs `deep` below 2."""
    make = request.getfixturevalue("wheel" if request.param == "python" else "tarball")
    needs = {
        "python": lambda name: {"requires": [f"{name}<2"]},
        "typescript": lambda name: {"dependencies": {name: "<2"}},
    }
    make("1.0.0", **needs[request.param]("direct"))
    for version in ("1.0.0", "1.1.0", "2.0.0"):
        make(version, name="direct", **needs[request.param]("deep"))
        make(version, name="deep")
    return request.param


def test_listed_versions_are_installed_and_no_other_cached_build_is_used(sdk, lock):
    assert provision(sdk, "1.0.0").info.dependencies == {"deep": "1.1.0", "direct": "1.1.0"}
    listed = lock(f"{sdk}: {{1.0.0: {{direct: 1.0.0, deep: 1.0.0}}}}")
    target = provision(sdk, "v1.0", lock=listed)
    assert target.info.dependencies == {"deep": "1.0.0", "direct": "1.0.0"}
    assert provision(sdk, "latest", lock=listed) == target


def test_another_platform_may_need_more_or_fewer(sdk, lock):
    listed = lock(f"{sdk}: {{1.0.0: {{direct: 1.0.0, elsewhere: 1.0.0}}}}")
    assert provision(sdk, "1.0.0", lock=listed).info.dependencies == {"deep": "1.1.0", "direct": "1.0.0"}


@pytest.mark.parametrize("version", ["1.0.5", "2.0.0"], ids=["missing", "out of range"])
def test_a_version_that_cannot_be_had_is_named_with_its_file(sdk, lock, version):
    with pytest.raises(ParityError, match=rf"(?s)ours\.lock.*deep.*{version}.*[Ll]ist"):
        provision(sdk, "1.0.0", lock=lock(f"{sdk}: {{1.0.0: {{direct: 1.0.0, deep: {version}}}}}"))
    assert store.entries() == []


def test_two_versions_of_one_npm_package_keep_their_places(tarball, lock):
    tarball("1.0.0", dependencies={"@strands-agents/direct": "*", "deep": "^2"})
    tarball("1.0.0", name="@strands-agents/direct", dependencies={"deep": "^1"})
    for version in ("1.0.0", "1.1.0", "2.0.0", "2.1.0"):
        tarball(version, name="deep")
    wanted = {"@strands-agents/direct": "1.0.0", "@strands-agents/direct/deep": "1.0.0", "deep": "2.0.0"}
    assert provision("typescript", "1.0.0", lock=lock(f"typescript: {{1.0.0: {wanted}}}")).info.dependencies == wanted


def test_the_bundled_file_serves_releases_that_a_suite_does_not_list(lock, tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "LOCK", tmp_path / "bundled.lock")
    bundled.LOCK.write_text("python: {1.0.0: {a: 1, b: 1}, 1.1.0: {a: 1}}")
    ours = lock("python: {1.0.0: {a: 2}}")
    assert [ours.listed("python", spec).versions for spec in ("1.0", "1.1", "1.2", "./x")] == [
        {"a": "2"},
        {"a": "1"},
        {},
        {},
    ]


def test_writing_lists_releases_only_and_keeps_those_added_by_hand(lock):
    ours = lock("python: {0.9.0: {a: 1}, 1.0.0: {a: 1, elsewhere: 1}}\ntypescript: {1.0.0: {'@a/b': 1.0.0}}")
    builds = {
        "python": TargetInfo("1.0.0", "1.0.0", dependencies={"a": "2.10"}),
        "typescript": TargetInfo("1.0.0", "/sdk.tgz", dependencies={"@a/b": "2.0.0"}),
    }
    assert ours.write(builds, PINNED)
    assert ours.listed("python", "1.0.0").versions == {"a": "2.10", "elsewhere": "1"}
    assert ours.listed("typescript", "1.0.0").versions == {"@a/b": "1.0.0"}
    assert ours.listed("python", "0.9.0").versions == {"a": "1"}
    assert not ours.write(builds, PINNED)


@pytest.mark.parametrize(("text", "is_kept"), [("", False), (" # why", True), ("\n  0.8.0: {a: 1}", True)])
def test_a_moved_pin_drops_the_other_releases_and_backs_up_what_was_added(lock, tmp_path, text, is_kept):
    text = f"python:\n  0.9.0: {{a: 1}}{text}"
    path = lock(text).path
    told = write_lock(tmp_path / "ours.yaml", {"python": TargetInfo("1.0.0", "1.0.0", dependencies={"a": "2"})}, PINNED)
    assert "0.9.0" not in path.read_text()
    assert [one.read_text() for one in tmp_path.glob("*.bak/ours.lock")] == [text] * is_kept
    assert bool(told) == is_kept


def test_drift_is_told_for_other_builds_with_the_largest_step_first(lock):
    ours = lock("python: {1.0.0: {a: 1.0.0, b: 1.0.0, c: 1.0.0, gone: 1}}\ntypescript: {1.0.0: {a: 1.0.0}}")
    now = {"new": "1", "a": "1.0.1", "b": "1.0.0", "c": "2.0.0"}
    builds = {
        "python": TargetInfo("1.1.0", "1.1.0", dependencies=now),
        "typescript": TargetInfo("1.0.0", "1.0.0", dependencies=now),
    }
    changes = [("c", "1.0.0", "2.0.0"), ("a", "1.0.0", "1.0.1"), ("new", None, "1")]
    assert ours.drift(builds, PINNED) == {"python": [DependencyChange(*change) for change in changes]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_is_read_as_people_save_it(lock, encoding):
    text = "# Ours.\r\ntypescript:\r\npython:\r\n  'v1.0':\r\n    Py_YAML: 6.10  # why\r\n\r\n"
    assert lock(text.encode(encoding)).listed("python", "1.0.0").versions == {"py-yaml": "6.10"}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("pyton: {}", "line 1: does not give an SDK"),
        ("python:\n  zod: 1.0.0", "line 2: does not give a release"),
        ("python:\n  1.0.0: [a]", "line 2: does not give a package's name"),
        ("python:\n  1.0.0:\n    --index-url: 1", "line 3: does not give a package's name"),
        ("python:\n  1.0.0:\n    a: '>=1'", "line 3: does not give an exact version"),
        ("python:\n  1.0.0:\n    a: 1\n    a: 2", "line 4: 'a' is a duplicate"),
        ("typescript:\n  1.0.0:\n    @a/b: 1", "line 3: is not valid YAML"),
        (b"# \xe9\n", "is not valid YAML"),
    ],
)
def test_a_fault_is_named_with_its_line(lock, text, problem):
    with pytest.raises(InputError, match=f"ours.lock: {problem}"):
        lock(text).listed("python", "1.0.0")
