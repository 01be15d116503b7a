"""What the judge must be told about the SDKs. `parity.strands` supplies it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from parity.model.findings import Breach
from parity.model.fixture import Fixture
from parity.model.outcome import Outcome, View
from parity.model.sdks import Sdk


class MalformedOutcome(Exception):
    """The runner's reply is not an outcome of this scenario."""


@dataclass(frozen=True)
class Views:
    """The two outcomes exactly as they are diffed. The paths of differences point into these."""

    python: View
    typescript: View
    normalisations: list[str]  # those that changed something
    rewrites: list[str]  # likewise


@dataclass(frozen=True)
class Conventions:
    # A runner's reply as an outcome, or else MalformedOutcome.
    read: Callable[[msgspec.Raw, Sdk, Fixture], Outcome]
    broken_rules: Callable[[Outcome, Sdk], Iterator[Breach]]
    # As a record holds it; and whether the two values at a path, within those two objects, are only wording.
    masked: Callable[[Fixture, Outcome], Outcome]
    is_wording: Callable[[str, Any, Any, tuple[Any, Any], Fixture | None], bool]
    # Given what a release is too old for and, for a pair, the rewrites to apply.
    view: Callable[[Fixture, Outcome, Collection[str]], View]
    views: Callable[[Fixture, Mapping[Sdk, Outcome], Collection[str], Collection[str]], Views]
