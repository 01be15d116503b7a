"""Holds the server's checks to the providers' published types, on the requests that the SDKs really send."""

import re
from functools import cache

import pytest

from parity.common import bundled
from parity.judge.record_lines import lacks_of
from parity.judge.recording import played_in, requests_of
from parity.suite.record_file import read_record_file
from parity.suite.records import record_files
from parity.wire.providers import DIALECTS, violations
from tests.wire.published import agrees, fits

# Below these, a request holds the user's own JSON.
FREE = ("json", "parameters", "input_schema", "args", "response", "parametersJsonSchema", "parameters_json_schema")
FREE += ("properties",)
# The server lets pass a word that it does not know here, since providers keep adding kinds.
TAGS = ("type",)
# Where the server and the types are meant to part.
EXCEPTIONS = (
    r"/include:/\*: 'odd'|(web_search_\d+|server_tool_use)/name: 'odd'",  # more words that keep being added
    r"/(data|thoughtSignature): 'odd'",  # pydantic is stricter about base64 than protocol buffers' JSON
    r"text/cache_control|reasoning/type: ",  # the types fall back on a reply's block, or on a reference to an item
)


@cache
def on_the_wire():
    files = (path for path in record_files(bundled.FIXTURES) if "request {" in path.read_text(encoding="utf-8"))
    records = (own[None] for path in files for own in read_record_file(path).values())
    return [played_in(side) for record in records for side in record.current.values() if not lacks_of(side.lines)]


@cache
def recorded(provider):
    return [body for one in on_the_wire() if one.get("provider") == provider for _, body in requests_of(one)]


def spoilt(value, place=""):
    """Copies with one key dropped or one value changed, each with a name that says what kind of change it is."""
    label = value.get("type") or value.get("role") or "" if isinstance(value, dict) else ""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        here = f"{place}{label}/{'*' if isinstance(key, int) else key}:"
        changes = [(f"{here} {other!r}", other) for other in (None, 7, "odd") if other != "odd" or key not in TAGS]
        if isinstance(item, dict | list) and key not in FREE and (key != "input" or not place):
            changes += spoilt(item, here)
        for name, other in changes:
            yield name, {**value, key: other} if isinstance(value, dict) else [*value[:key], other, *value[key + 1 :]]
        if isinstance(value, dict):
            yield f"{here} dropped", {name: one for name, one in value.items() if name != key}


@pytest.mark.parametrize("provider", DIALECTS)
def test_the_server_judges_each_recorded_request_as_the_types_do(provider):
    assert len(recorded(provider)) > 20
    assert [one for one in recorded(provider) if not agrees(provider, one)] == []


@pytest.mark.filterwarnings("ignore:odd is not a valid")
@pytest.mark.parametrize("provider", DIALECTS)
def test_and_each_with_one_thing_changed(provider):
    # A fixture's options can add any parameter, and the server lets pass one that its shape does not name.
    named = {key.removesuffix("?") for key in DIALECTS[provider].shape}
    requests = ({key: one for key, one in request.items() if key in named} for request in recorded(provider))
    # Without its header, a request for a beta feature does not fit the types.
    sound = (request for request in requests if not violations(provider, request) and fits(provider, request))
    changed = dict(one for request in sound for one in spoilt(request))
    assert sum(not fits(provider, one) for one in changed.values()) > 100
    parted = [name for name, one in changed.items() if not agrees(provider, one)]
    assert [name for name in parted if not re.search("|".join(EXCEPTIONS), name)] == []
