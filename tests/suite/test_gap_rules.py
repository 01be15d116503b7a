import pytest

from parity.model.matrix import Rule
from parity.suite.gap_rules import pattern_fault


@pytest.mark.parametrize(
    "sides",
    [
        {"python": "{a}", "typescript": "x"},
        {"python": "{a}{a}{b}", "typescript": "x"},
        {"python": "{a}{b}", "typescript": "{a}x"},
        {"python": "{a} {b}"},
        {"python": "No {name}", "typescript": "{nmae} is unknown"},
        {"python": "{a:json}"},
        {"python": "{a:invalid-name}{b}", "path": "**/name"},
        {"python": "{a:invalid-name}"},
        {"python": {"role": "{a}", "content": "{b}"}},
        {"python": ["{a}"], "typescript": []},
        {"python": "{a}", "beside": {"text": "{a}"}},
        {"python": "{a}", "beside": {"{a}": 1}},
    ],
    ids=str,
)
def test_a_side_that_fits_anything_is_refused(sides):
    assert "would excuse any value" in pattern_fault(Rule(**{"path": "**/text", **sides}))[0]


@pytest.mark.parametrize(
    "sides",
    [
        {"python": "{a}.pdf", "typescript": "{a}"},
        {"python": "{a:json}", "typescript": {"json": "{a}"}},
        {"python": "Error: {a}", "typescript": ""},
        {"python": {}, "typescript": " "},
        {"python": "{a:invalid-name}", "typescript": "x", "path": "**/name"},
        {"python": None, "typescript": "{a}", "beside": {"name": "{a}"}},
    ],
    ids=str,
)
def test_a_side_that_is_tied_down_is_taken(sides):
    assert pattern_fault(Rule(**{"path": "**/text", **sides})) is None
