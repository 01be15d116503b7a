"""A table's placeholders are filled in keys too."""

from pathlib import Path

import pytest

from parity.common.errors import InputError
from parity.suite.document import Document
from parity.suite.tables import cases_of


def filled(state, **values):
    (case,) = cases_of(Document(Path("f.json"), {"state": state, "cases": {"one": values}}))
    return case.data["state"]


def test_a_key_is_written_out():
    state = {"${key}": 1, "user_${size}": 2, "$${key}": 3, "${case}": 4}
    assert filled(state, key="", size=5) == {"": 1, "user_5": 2, "${key}": 3, "one": 4}


@pytest.mark.parametrize("state", [{"${key}": 1, "a": 2}, {"a": 1, "${key}": 2}])
def test_two_keys_may_not_become_one(state):
    with pytest.raises(InputError, match=r"case 'one', state.*the key 'a' twice"):
        filled(state, key="a")
