"""Mutations that call vended tools."""

from parity.common.text import camel_case
from parity.fuzz.choices import Choices
from parity.fuzz.components._callbacks import THROWS, in_turn, replies, some_of
from parity.fuzz.mutations import insert, mutation
from parity.fuzz.one_agent import tool_use
from parity.model.outcome import Json

# Each web tool builds an HTTP client, which costs ten scenarios. The suite's own scenarios bring these words.
LEFT_OUT = {"Vended.pages", "Vended.ssh_options", "VendedTool.mode", "VendedTool.max_bytes"}
LEFT_OUT |= {"VendedTool.max_content_chars", "VendedTool.max_duration"}
LEFT_OUT |= {f"Page.{word}" for word in ("status", "headers", "body", "redirect", "echo")}
# A scripted process has no place beside MCP, and a random one may never end.
LEFT_OUT |= {f"Vended.{word}" for word in ("process", "port", "allow_unknown_hosts", "user")}
LEFT_OUT |= {f"VendedTool.{word}" for word in ("cwd", "env", "timeout")}
LEFT_OUT |= {f"Process.{word}" for word in ("stdout", "stderr", "exit_code", "signal", "ends")}
can_play = in_turn
_TEXTS = ["", "a", "a\nb\na", "\tb\r\n", "$&", "é😀"]


def _call(rng: Choices, fixture: Json, tool: Json, inputs: list[Json], **settings: object) -> None:
    tool = {"name": "vended", **tool} | some_of(rng, {"description": "Mine."})
    fixture["agent"] |= {"executor": "sequential", "vended": {"tools": [tool], **settings}}
    for given in inputs:
        insert(rng, fixture["model"], {"toolUses": [tool_use(fixture, "vended") | {"input": given}]})


def _changes(rng: Choices) -> Json:
    return some_of(rng, {"old_str": rng.choice(_TEXTS), "new_str": rng.choice(_TEXTS), "insert_line": rng.below(5) - 1})


@mutation("vended-tools")
def _keep_notes(rng: Choices, fixture: Json) -> None:
    inputs = [{"mode": rng.choice(["create", "write", "write", "read", "list"])} | _changes(rng) for _ in range(3)]
    spelt = [given | {camel_case(key): value for key, value in given.items()} for given in inputs]
    _call(rng, fixture, {"kind": "notebook"} | some_of(rng, {"maxNotebookSizeBytes": 6}), spelt)


@mutation("vended-tools")
def _edit_a_file(rng: Choices, fixture: Json) -> None:
    commands = rng.choices(["view", "str_replace", "insert"], k=2)
    inputs = [{"command": command, "path": "/a.txt"} | _changes(rng) for command in commands]
    tool = {"kind": "fileEditor"} | some_of(rng, {"bound": True})
    _call(rng, fixture, tool, inputs, files={"/a.txt": rng.choice(_TEXTS)})


@mutation("vended-tools")
def _use_the_shell(rng: Choices, fixture: Json) -> None:
    answers = [{"stdout": rng.choice(_TEXTS)}, {"stderr": "no", "exitCode": 2}, {"ends": "timeout"}, THROWS]
    _call(rng, fixture, {"kind": "shell"}, [{"command": "greet Ada"}], sandbox="posix", execute=replies(rng, answers))


@mutation("vended-tools")
def _stop_or_hand_off(rng: Choices, fixture: Json) -> None:
    tool = rng.pick([{"kind": "stop", "maxMessageLength": 4}, {"kind": "handoffToUser"}])
    _call(rng, fixture, tool, [{"message": rng.choice(_TEXTS)}])
