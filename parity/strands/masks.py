"""An outcome as a record holds it. Only what varies from one play to the next is masked."""

import re
from collections.abc import Mapping
from typing import Any, cast

from parity.model.agents import concurrent_agents
from parity.model.components import WITH_ERRORS
from parity.model.fixture import Fixture
from parity.model.outcome import THROWN_KINDS, Json, Outcome
from parity.strands.normalise import in_call_order

# An object's address, the loopback server's port, and a runner's temporary folder.
_VARYING = re.compile(r"(?<= at 0x)[0-9a-f]+|(?<=127\.0\.0\.1:)\d+|(?:/[\w.-]+)*/parity-\w+(?:/(?:tmp|scene-)\w+)?")


def masked(fixture: Fixture, outcome: Outcome) -> Outcome:
    """Random ids and clock readings are gone from every outcome. This also settles the order of concurrent calls."""
    concurrent = concurrent_agents(fixture)
    result: Json = {**outcome, "steps": [_step(step, None, concurrent) for step in outcome["steps"]]}
    result.pop("places", None)
    if "setupError" in outcome:
        result["setupError"] = _error(outcome["setupError"])
    return cast(Outcome, result)


def _step(step: Mapping[str, Any], name: str | None, concurrent: set[str | None]) -> Json:
    result = _with_error(dict(step))
    result.pop("missedDamage", None)  # it speaks of the fixture
    events = [_with_error(event) for event in step["hookEvents"]]
    runs = [{**run, "invoked": _with_error(run["invoked"])} if "invoked" in run else run for run in step["toolRuns"]]
    result["hookEvents"], result["toolRuns"] = in_call_order(events, runs) if name in concurrent else (events, runs)
    result |= {key: list(map(_with_error, step[key])) for key in WITH_ERRORS if key in step}
    if step.get("warnings"):
        result["warnings"] = [_text(warning) for warning in step["warnings"]]
    if not result.get("deprecations", True):
        del result["deprecations"]
    if "nodes" in step:
        result["nodes"] = {node: _with_error(ending) for node, ending in step["nodes"].items()}
    if "agents" in step:
        result["agents"] = {member: _step(own, member, concurrent) for member, own in step["agents"].items()}
    return result


def _with_error(holder: Json) -> Json:
    return {**holder, "error": _error(holder["error"])} if holder.get("error") else holder


def _error(error: Mapping[str, Any]) -> Json:
    result = {**error, "message": error["message"] if error["kind"] in THROWN_KINDS else _text(error["message"])}
    return {**result, "cause": _error(error["cause"])} if "cause" in error else result


def _text(text: Any) -> Any:
    return _VARYING.sub("<varies>", text) if isinstance(text, str) else text
