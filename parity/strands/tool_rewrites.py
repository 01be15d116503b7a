"""Rewrites for the two tools that an SDK writes itself: an agent as a tool, and the structured output tool.

Each acts only on the exact wording that it knows, so that any other wording is still a difference.
"""

import re
from collections.abc import Callable
from typing import Any

from parity.model.equality import same
from parity.model.messages import block_ids
from parity.model.outcome import Json, View
from parity.strands.complaints import neutral_complaint
from parity.strands.setting import Setting

OUTPUT_TOOL = "strands_structured_output"
_OWN_WORDS = "IMPORTANT: This StructuredOutputTool should"  # which tell it from an ordinary tool of that name
_AGENT_INPUT = "The input to send to the agent tool."


def agent_tool_wording(python: View, _typescript: View, _setting: Setting) -> bool:
    """Python's words in the spec of an agent as a tool, and the newline that it puts after the agent's answer."""
    names = {spec["name"] for spec in _specs(python) if _is_agent(spec)}
    if not names:
        return False
    uses = _uses_of(python, names)

    def change(value: Json) -> Json:
        if "inputSchema" in value and _is_agent(value):
            schema = value["inputSchema"]
            described = {
                **schema["properties"]["input"],
                "description": "The natural language input to send to the agent.",
            }
            description = re.sub(r"\A(Use the .* agent) as a tool( by providing)", r"\1\2", value["description"])
            return {**value, "description": description, "inputSchema": {**schema, "properties": {"input": described}}}
        if _is_result(value, uses, "success") and block_ids(value) == ["text"]:
            return {**value, "content": [{"text": value["content"][0]["text"].removesuffix("\n")}]}
        return value

    _change_objects(python, change)
    return True


def _is_agent(spec: Json) -> bool:
    return bool(spec["inputSchema"].get("properties") == {"input": {"type": "string", "description": _AGENT_INPUT}})


def output_tool_wording(python: View, typescript: View, _setting: Setting) -> bool:
    """What each SDK's output tool says of itself, and of the input that it accepts or refuses."""
    if not any(spec["name"] == OUTPUT_TOOL and _OWN_WORDS in spec["description"] for spec in _specs(python)):
        return False
    uses = _uses_of(python, {OUTPUT_TOOL})
    events = [event for step in typescript["steps"] for event in step["hookEvents"]]
    schemas = [spec["inputSchema"] for spec in _specs(typescript) if spec["name"] == OUTPUT_TOOL]

    def from_python(value: Json) -> Json:
        if "inputSchema" in value and value.get("name") == OUTPUT_TOOL:
            text = value["description"].replace(f" <description>{OUTPUT_TOOL} structured output tool</description>", "")
            text = text.replace(_OWN_WORDS, "This tool MUST")
            return {
                **value,
                "description": text.replace(" <description>", "\n<description>"),
                "inputSchema": _untitled(value["inputSchema"]),
            }
        if _is_result(value, uses, "error") and block_ids(value) == ["text"]:
            return {**value, "content": [{"text": neutral_complaint(value["content"][0]["text"])}]}
        return value

    def is_echo(result: Json) -> bool:
        """Of the step's `output`, which is compared, or of the call's input, less what a schema fills in or strips."""
        echo, steps = result["content"][0]["json"], typescript["steps"]
        given = [one.get("input") for one in events if one.get("toolUseId") == result["toolUseId"]]
        return any(same(echo, step.get("output")) for step in steps) or any(
            _agree(echo, one) and _keeps_declared(echo, one, schema) for one in given for schema in schemas
        )

    def from_typescript(value: Json) -> Json:
        if _is_result(value, uses, "success") and block_ids(value) == ["json"] and is_echo(value):
            return {**value, "content": [{"text": f"Successfully validated {OUTPUT_TOOL} structured output"}]}
        return value

    _change_objects(python, from_python)
    _change_objects(typescript, from_typescript)
    return True


def _agree(one: Any, other: Any) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_agree(one[key], other[key]) for key in one.keys() & other.keys())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_agree, one, other))
    return same(one, other)


def _keeps_declared(echo: Any, given: Any, schema: Json) -> bool:
    """A schema strips only the keys that it does not name. The values agree."""
    if isinstance(given, list):
        return all(_keeps_declared(*pair, schema.get("items", {})) for pair in zip(echo, given, strict=True))
    declared = schema.get("properties", {}) if isinstance(given, dict) else {}
    return all(
        key in echo and _keeps_declared(echo[key], given[key], inner) for key, inner in declared.items() if key in given
    )


def _untitled(schema: Json, name: str = "") -> Json:
    """Without the titles and descriptions that Python makes of class and field names."""
    titles = (name.title(), name.title().replace("_", " ").strip()) if name else (OUTPUT_TOOL,)
    made_up = [("description", f"Property {name}"), *(("title", title) for title in titles)]
    plain = {key: value for key, value in schema.items() if (key, value) not in made_up}
    if "properties" in plain:
        plain["properties"] = {name: _untitled(one, name) for name, one in plain["properties"].items()}
    if "items" in plain:
        plain["items"] = _untitled(plain["items"], name)
    return plain


def _specs(view: View) -> list[Json]:
    return [spec for step in view["steps"] for call in step["modelCalls"] for spec in call["tools"]]


def _uses_of(view: View, names: set[str]) -> list[str]:
    return [event["toolUseId"] for step in view["steps"] for event in step["hookEvents"] if event.get("name") in names]


def _is_result(value: Json, uses: list[str], status: str) -> bool:
    return value.get("toolUseId") in uses and value.get("status") == status


def _change_objects(view: View, change: Callable[[Json], Json]) -> None:
    def changed(value: Any) -> Any:
        if isinstance(value, list):
            return [changed(item) for item in value]
        return change({key: changed(item) for key, item in value.items()}) if isinstance(value, dict) else value

    for step in view["steps"]:
        step |= {
            key: changed(step[key])
            for key in ("modelCalls", "hookEvents", "history", "stored", "pending")
            if key in step
        }
