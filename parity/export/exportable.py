"""Whether a scenario has a program, so that no report offers a command that would refuse."""

import msgspec

from parity.export import parts_of
from parity.model.fixture import Fixture
from parity.model.sdks import Sdk


def can_export(fixture: bytes | msgspec.Raw, sdk: Sdk) -> bool:
    try:
        parts_of(msgspec.json.decode(fixture, type=Fixture), sdk)
    except Exception:  # besides a refusal: an older result's words or a bug here must not cost a run its reports
        return False
    return True
