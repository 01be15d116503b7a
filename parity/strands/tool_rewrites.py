"""Rewrites for the two tools that an SDK writes itself: an agent as a tool, and the structured output tool.

Each acts only on the exact wording that it knows, so that any other wording is still a difference.
"""

import re
from collections.abc import Callable
from typing import Any

from parity.model.equality import same
from parity.model.messages import blocks_of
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
        if _is_result(value, uses, "success") and _only_block(value, "text"):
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
        if _is_result(value, uses, "error") and _only_block(value, "text"):
            return {**value, "content": [{"text": neutral_complaint(value["content"][0]["text"])}]}
        return value

    def is_echo(result: Json) -> bool:
        given = [one.get("input") for one in events if one.get("toolUseId") == result["toolUseId"]]
        return any(_is_parsed(result["content"][0]["json"], one, schema) for one in given for schema in schemas)

    def from_typescript(value: Json) -> Json:
        if _is_result(value, uses, "success") and _only_block(value, "json") and is_echo(value):
            return {**value, "content": [{"text": f"Successfully validated {OUTPUT_TOOL} structured output"}]}
        return value

    _change_objects(python, from_python)
    _change_objects(typescript, from_typescript)
    return True


def _is_parsed(echo: Any, given: Any, schema: Any) -> bool:
    """Whether it is what the schema makes of the input: with its defaults, and without the keys that it strips."""
    if not isinstance(schema, dict):
        return same(echo, given)
    if options := schema.get("anyOf"):
        return any(_is_parsed(echo, given, option) for option in options)
    if isinstance(echo, list) and isinstance(given, list):
        items = schema.get("items")
        return len(echo) == len(given) and all(_is_parsed(*pair, items) for pair in zip(echo, given, strict=True))
    if not (isinstance(echo, dict) and isinstance(given, dict)):
        return same(echo, given)
    # By now, `schema-dialect` may have dropped an `additionalProperties` that is false.
    declared, others = schema.get("properties", {}), schema.get("additionalProperties", "properties" not in schema)
    whole = {key: one["default"] for key, one in declared.items() if "default" in one}
    whole |= {key: one for key, one in given.items() if key in declared or others is not False}
    return echo.keys() == whole.keys() and all(
        _is_parsed(echo[key], one, declared.get(key, others)) for key, one in whole.items()
    )


def _only_block(result: Json, kind: str) -> bool:
    return [[*block] for block in blocks_of(result)] == [[kind]] and len(result["content"]) == 1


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
