"""Optional packages are at their listed versions only where the build allows those."""

import json

import pytest

from parity.targets import extras, provision
from parity.targets.declared import is_plainly_within


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    both = {"python": {"client": "1.0.0"}, "typescript": {"client": "1.0.0"}}
    monkeypatch.setattr(extras, "_listed", lambda: {"gemini": both, "mcp-1": {"python": {"mcp": "1.30.0"}}})
    extras._folder.cache_clear()
    yield
    extras._folder.cache_clear()


def test_python_gets_the_listed_version_only_if_its_extra_allows_it(wheel):
    for version in ("1.0.0", "1.5.0", "2.0.0"):
        wheel(version, name="client")
    wheel("1.0.0", name="added")

    def installed(version, *asked):
        build = wheel(version, requires=[f"{one}; extra == 'gemini'" for one in asked])
        folder = extras.extra_folder("python", "gemini", provision("python", str(build)))
        return sorted(path.stem for path in folder.glob("*.dist-info"))

    assert installed("1.0.0", "client>=1") == ["client-1.0.0"]
    assert installed("1.1.0", "Client>=1.2,<2") == ["client-1.5.0"]
    assert installed("1.2.0", "client>=1", "added") == ["added-1.0.0", "client-1.0.0"]


def test_typescript_gets_the_listed_version_only_if_its_peer_range_allows_it(tarball):
    for version in ("1.0.0", "1.5.0", "2.0.0"):
        tarball(version, name="client")

    def installed(version, allowed):
        peers = {"peerDependencies": {"client": allowed}, "peerDependenciesMeta": {"client": {"optional": True}}}
        build = provision("typescript", str(tarball(version, **peers)))
        folder = extras.extra_folder("typescript", "gemini", build)
        return json.loads((folder / "node_modules/client/package.json").read_bytes())["version"]

    assert installed("1.0.0", "^1.2.0") == "1.5.0"
    assert installed("1.1.0", ">=1 <3") == "1.0.0"


def test_a_build_is_not_given_a_version_of_mcp_that_it_excludes(wheel):
    wheel("2.0.0", name="mcp")
    both, later = (wheel(version, requires=[asked]) for version, asked in [("1.0.0", "mcp>=1"), ("1.1.0", "mcp>=2")])
    assert extras.ruled_out(provision("python", str(both)), "mcp-1") == []
    assert extras.ruled_out(provision("python", str(later)), "mcp-1") == ["mcp 1.30.0"]


@pytest.mark.parametrize(
    ("version", "allowed", "within"),
    [
        ("2.10.0", "^2.6.0", True),
        ("2.5.9", "^2.6.0", False),
        ("3.0.0", "^2.6.0", False),
        ("0.3.14", "^0.3.10", True),
        ("0.4.0", "^0.3.10", False),
        ("0.0.4", "^0.0.3", False),
    ],
)
def test_caret_ranges(version, allowed, within):
    assert is_plainly_within(version, allowed) == within
