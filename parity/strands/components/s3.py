"""What a build needs for `s3`, and its outcomes without the names that are drawn at random."""

import re
from collections.abc import Iterator
from typing import Any

from parity.model.fixture import Fixture
from parity.model.outcome import Json
from parity.model.sdks import Sdk
from parity.strands.varying import UUID, masked, numbered

_BUCKET = re.compile(r"bucket-[0-9a-f]{16}")


def needs(_settings: Json) -> Iterator[str]:
    yield from ("extra.s3", "python:S3Storage", "typescript:storage/S3Storage")


def neutral(outcome: Json, _sdk: Sdk, fixture: Fixture) -> Any:
    outcome = masked(outcome, fixture, {"<bucket>": _BUCKET})
    return numbered(outcome, fixture, "id", f"snapshot_({UUID})", UUID)
