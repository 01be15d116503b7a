"""What a fixture's types cannot say: which keys go together, and which words could never take effect."""

import base64
import keyword
import re
from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, Struct, json, structs

from parity.common.components import components_of, provided
from parity.common.errors import suggest
from parity.model.agents import AgentOrTeam, agents_of
from parity.model.fixture import Action, Agent, Fixture, Hook, Schema, Step, Tool
from parity.model.restart import Restart
from parity.model.turns import ToolUse
from parity.suite.document import Document, Place
from parity.suite.expect_rules import check_expects
from parity.suite.fixture_options import check_options
from parity.suite.fixture_team_rules import check_teams, only
from parity.suite.fixture_use_rules import check_uses
from parity.suite.fixture_wire_rules import check_wire
from parity.suite.handover_rules import check_handover
from parity.suite.misspelt_names import LOOKS_UP, check_names
from parity.suite.possible import interrupt_names
from parity.suite.tool_rules import check_combined, check_written

_ENCODED = re.compile(rb'"\$(number|bytes)"')
_WITHOUT_WAITING = ("return", "returnState", "throw", "interrupt", "setState", "deleteState", "cancelAgent", "calls")
_EDITABLE = re.compile(r"/activated|/pending(/.*)?", re.DOTALL)


def check_fixture(document: Document, fixture: Fixture) -> None:
    for part, place, _ in agents_of(fixture):
        _check_part(document, part, place)
    check_teams(document, fixture)
    for index, step in enumerate(fixture.steps):
        _check_step(document, step, fixture.agent, index)
    text = json.encode(document.data)  # a search of it is far quicker than a walk
    if _ENCODED.search(text):
        _check_encodings(document, document.data, ())
    if LOOKS_UP.search(text):
        check_names(document)
    check_uses(document, fixture)
    check_wire(document, fixture)
    check_options(document, fixture)
    check_handover(document, fixture)
    check_expects(document, fixture)
    for index, step in enumerate(fixture.steps):
        _check_answers(document, step, fixture, index)


def _check_part(document: Document, part: AgentOrTeam, place: Place) -> None:
    _check_agent(document, part.agent, (*place, "agent"))
    for name, settings in components_of(part.agent).items():
        if check := provided("suite", name, "check"):
            check(document, settings, part, (*place, "agent", name))
    for index, tool in enumerate(part.tools):
        _check_tool(document, tool, (*place, "tools", index))
        check_written(document, tool, part, (*place, "tools", index))
    for index, hook in enumerate(part.hooks):
        _check_hook(document, hook, (*place, "hooks", index))
    for index, turn in enumerate(part.model):
        _check_threads(document, part, turn.tool_uses, (*place, "model", index, "toolUses"))
        for position, use in enumerate(turn.tool_uses):
            at = (*place, "model", index, "toolUses", position)
            _check_one_of(document, use, ("input", "raw_input"), at, or_none=True)


def _check_one_of(
    document: Document, record: Struct, names: Sequence[str], place: Place, or_none: bool = False
) -> None:
    given = [name for name in names if getattr(record, name) is not UNSET]
    if len(given) > 1 or not (given or or_none):
        keys = {field.name: field.encode_name for field in structs.fields(record)}
        problem = f"has both {' and '.join(keys[name] for name in given)}" if given else "does nothing"
        raise document.error(
            place, problem, f"Give each entry exactly one of: {', '.join(keys[name] for name in names)}."
        )


def _check_agent(document: Document, agent: Agent, place: Place) -> None:
    for sliding in ("window", "truncate_results", "window_options"):
        _check_one_of(document, agent, ("summarize", "keep_all", sliding), place, or_none=True)
    if agent.save_on is not UNSET and agent.session != "snapshot":
        raise document.error((*place, "saveOn"), "needs a snapshot session", 'Add "session": "snapshot".')
    if agent.output is not UNSET:
        _check_object(document, agent.output, (*place, "output"))


def _check_tool(document: Document, tool: Tool, place: Place) -> None:
    _check_actions(document, tool.do, (*place, "do"))
    for other in ("sync", "module"):
        _check_one_of(document, tool, ("raw", other), place, or_none=True)
    if tool.parameters is not UNSET and not (tool.raw or tool.module):
        at = (*place, "parameters")
        _check_object(document, document.typed(Schema, at), at)
    for index, action in enumerate(tool.do if tool.raw and not tool.unreached else ()):
        if action.return_ not in (UNSET, None) and not isinstance(action.return_, dict):
            mend = 'Write the whole result, as in {"status": "success", "content": [{"text": "found"}]}.'
            raise document.error((*place, "do", index, "return"), "is no result of a raw tool", mend)
    for index, action in enumerate(tool.do if tool.sync else ()):
        only(document, action, _WITHOUT_WAITING, (*place, "do", index), "a sync tool")


def _check_threads(document: Document, part: AgentOrTeam, uses: Sequence[ToolUse], place: Place) -> None:
    sync = {tool.name for tool in part.tools if tool.sync}
    if len(uses) > 1 and part.agent.executor != "sequential" and any(use.name in sync for use in uses):
        problem = "runs a sync tool beside another, and Python's threads would decide their order"
        raise document.error(place, problem, 'Ask for one tool in each turn, or add "executor": "sequential".')


def _check_hook(document: Document, hook: Hook, place: Place) -> None:
    _check_actions(document, hook.do, (*place, "do"))
    inputs = [action.set.input for action in hook.do if action.set is not UNSET and action.set.input is not UNSET]
    others = any(one.rename is not UNSET or (one.set is not UNSET and one.set.result is not UNSET) for one in hook.do)
    if hook.edits == "inside" and not (inputs and all(isinstance(one, dict) for one in inputs)):
        raise document.error((*place, "edits"), "has no keys to write into the input", 'Set "input" to an object.')
    if hook.edits and not (inputs or others):
        raise document.error((*place, "edits"), "has no rename, input or result to write", "Remove it.")


def _check_actions(document: Document, actions: Sequence[Action], place: Place) -> None:
    ended: set[int] | None = set()  # the calls that an earlier action has ended; None for all of them
    for index, action in enumerate(actions):
        words = [name for name in action.__struct_fields__ if name not in ("calls", "unreached")]
        _check_one_of(document, action, words, (*place, index))
        if ended is None or (action.calls is not UNSET and ended.issuperset(action.calls)):
            mend = 'Move it before that action or remove it, or limit that action with "calls".'
            raise document.error((*place, index), "is never reached: an earlier return or throw ends the call", mend)
        if any(getattr(action, name, UNSET) is not UNSET for name in ("throw", "return_", "return_state")):
            ended = None if action.calls is UNSET else ended.union(action.calls)


def _check_object(document: Document, schema: Schema, place: Place) -> None:
    if schema.type not in (UNSET, "object") and (schema.type, place[-1]) != ("array", "output"):
        raise document.error(
            (*place, "type"), "is not an object", 'Write "object", with the values under "properties".'
        )
    _check_schema(document, schema, place, is_property=False)


def _check_schema(document: Document, schema: Schema, place: Place, *, is_property: bool) -> None:
    numeric = schema.minimum is not UNSET or schema.maximum is not UNSET
    sized = schema.min_length is not UNSET or schema.max_length is not UNSET
    fits = (not numeric or schema.type in ("integer", "number")) and (not sized or schema.type == "string")
    if (numeric or sized) and not (fits and is_property and schema.enum is UNSET):
        mend = "Put minimum and maximum on a number property, and minLength and maxLength on a string property."
        raise document.error(place, "has a bound that does not fit its type", mend)
    properties = schema.properties or {}
    for name in schema.required:
        if name not in properties:
            raise document.error((*place, "required"), f"'{name}' is not a property", suggest(name, properties))
    for name, one in properties.items():
        if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("_") or name == "tool_context":
            raise document.error((*place, "properties", name), "cannot be a Python parameter", "Choose another name.")
        _check_schema(document, one, (*place, "properties", name), is_property=True)
    if schema.items is not UNSET:
        _check_schema(document, schema.items, (*place, "items"), is_property=False)
    for index, one in enumerate(schema.any_of or ()):
        _check_schema(document, one, (*place, "anyOf", index), is_property=False)
    if isinstance(schema.additional_properties, Schema):
        _check_schema(document, schema.additional_properties, (*place, "additionalProperties"), is_property=False)
    check_combined(document, schema, place)


def _check_step(document: Document, step: Step, agent: Agent, index: int) -> None:
    place = ("steps", index)
    _check_one_of(document, step, ("prompt", "resume", "resume_checkpoint", "call", "restart", "do"), place)
    if not step.invokes:
        only(document, step, ("restart", "call", "do", "metrics", "expect"), place, "a step that invokes nothing")
    if step.output is not UNSET:
        _check_object(document, step.output, (*place, "output"))
    for position, operation in enumerate(step.do or ()):
        with_output = {"structuredOutput": operation.structured_output, "convertOutput": operation.convert_output}
        for word in (word for word, given in with_output.items() if given is not UNSET):
            at = (*place, "do", position, word, "output")
            _check_object(document, document.typed(Schema, at), at)
    for position, answer in enumerate(step.resume or ()):
        _check_one_of(document, answer, ("name", "id"), (*place, "resume", position))
    if step.restart is not UNSET:
        _check_restart(document, step.restart, agent, (*place, "restart"))


def _check_answers(document: Document, step: Step, fixture: Fixture, index: int) -> None:
    for position, answer in enumerate(step.resume or ()):
        names = interrupt_names(fixture)
        if answer.name is not UNSET and answer.name not in names:
            mend = f'{suggest(answer.name, names)} To send the SDK an answer that it never asked for, give an "id".'
            problem = f"no tool or hook raises an interrupt named '{answer.name}'"
            raise document.error(("steps", index, "resume", position, "name"), problem, mend)


def _check_restart(document: Document, restart: Restart, agent: Agent, place: Place) -> None:
    if restart.from_ == "session" and agent.session is UNSET:
        raise document.error((*place, "from"), "the agent has no session", 'Add "agent": {"session": "snapshot"}.')
    for index, edit in enumerate(restart.edit):
        if not _EDITABLE.fullmatch(edit.path):
            mend = "Use /activated, /pending, or a pointer below /pending."
            raise document.error((*place, "edit", index, "path"), f"'{edit.path}' is not a neutral pointer", mend)
        if edit.op != "remove" and edit.value is UNSET:
            raise document.error((*place, "edit", index), "'value' is missing", "Add it.")


def _check_encodings(document: Document, value: Any, place: Place) -> None:
    for key, item in _members(value):
        if key == "$number" and item not in ("NaN", "Infinity", "-Infinity"):
            raise document.error((*place, key), "is not a number that JSON lacks", "Use NaN, Infinity or -Infinity.")
        if key == "$bytes":
            try:
                base64.b64decode(item, validate=True)
            except (TypeError, ValueError):
                raise document.error((*place, key), "is not base64", "Encode the bytes as base64 text.") from None
        if isinstance(item, dict | list):
            _check_encodings(document, item, (*place, key))


def _members(value: Any) -> Any:
    return value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
