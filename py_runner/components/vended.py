"""The vended tools that both SDKs have."""

import importlib
import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from strands import ToolContext, tool

from py_runner.components._callbacks import WithCallbacks, given
from py_runner.components._control import ask
from py_runner.components._files import Files
from py_runner.components._processes import scripted_processes
from py_runner.components._sandboxes import build_sandbox
from py_runner.errors import ScriptFault
from py_runner.values import Json, plain

_FACTORIES = {"fileEditor": "file_editor", "handoffToUser": "handoff_to_user"}
_FACTORIES |= {"httpRequest": "http_request", "webFetch": "web_fetch"}
_OPTIONS = {
    **{word: word for word in ("name", "description", "mode")},
    "maxNotebookSizeBytes": "max_notebook_size_bytes",
    "maxDuration": "max_duration",
    "maxMessageLength": "max_message_length",
    "maxBytes": "max_bytes",
    "maxContentChars": "max_content_chars",
}


class Played(WithCallbacks):
    channel = "sandboxCalls"
    _patches = ExitStack()

    async def start(self) -> None:
        await super().start()
        self._files = Files(self.scene, "files", self.settings.get("files", {}))
        if "process" in self.settings:
            self._patches = scripted_processes(self._process, lambda: self._calls.append({"on": "kill"}), self._note)
        if "pages" in self.settings:
            script = json.dumps({key: one for key, one in self.scene.script.items() if key != "agent"})
            self.scene.script |= json.loads(script.replace("<server>", self.settings["urls"]["python"]))

    def _note(self, kind: str, value: Any) -> None:
        self.scene.step.setdefault("sandboxOptions", []).append({kind: plain(value)})

    async def close(self) -> None:
        self._patches.close()

    def _process(self, program: str, arguments: list[str]) -> Any:
        return self.reply(self.settings, "process", program=program, arguments=arguments)

    def configure(self, options: Json) -> None:
        specs = self.settings.get("tools", ())
        scripted = build_sandbox(self.settings, self._files, self._answer)
        # A bound tool must not need the agent's sandbox, which is still never the host.
        bound = any("bound" in spec for spec in specs)
        self._sandbox = options["sandbox"] = (
            build_sandbox({"sandbox": "posix"}, self._files, _refuse) if bound else scripted
        )
        options["tools"] += [_tool(spec, scripted) for spec in specs]

    def built(self, agent: Any) -> Any:
        if agent.sandbox is not self._sandbox:
            raise ScriptFault("The agent did not take the scripted sandbox, so its tools could reach the host.")
        return agent

    def _answer(self, command: str, timeout: float | None, options: Json) -> Any:
        if "execute" not in self.settings:
            _refuse()
        self._note("execute", options)
        return self.reply(self.settings, "execute", command=command, timeout=timeout)

    async def observed(self) -> Json:
        root = self._files.root
        seen = await super().observed() | {"masks": {str(root): "<folder>", str(Path.cwd()): "<cwd>"}}
        if "pages" in self.settings:
            seen["masks"][url := self.settings["urls"]["python"]] = "<server>"
            seen["pageRequests"] = ask(f"{url}/_parity")
        if "files" in self.settings:
            files = sorted(file for file in root.rglob("*") if file.is_file())
            seen["files"] = {f"/{file.relative_to(root)}": plain(_content(file.read_bytes())) for file in files}
        return seen


def _refuse(*_given: Any) -> Any:
    raise ScriptFault("This sandbox has no answer to a command.")


def _content(data: bytes) -> str | bytes:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


def _tool(spec: Json, sandbox: Any) -> Any:
    if spec["kind"] == "sandbox":
        return _sandbox_tool(given(spec, cwd="cwd", env="env", timeout="timeout"))
    factory = f"make_{_FACTORIES.get(spec['kind'], spec['kind'])}"
    options = given(spec, **_OPTIONS) | ({"sandbox": sandbox} if "bound" in spec else {})
    return getattr(importlib.import_module("strands.vended_tools"), factory)(**options)


def _sandbox_tool(options: Json) -> Any:
    @tool(name="sandbox", context=True)
    async def use_sandbox(method: str, given: list[str], tool_context: ToolContext) -> str:
        """Calls a method of the sandbox."""
        sandbox = tool_context.agent.sandbox
        match method:
            case "executeCode":
                return str((await sandbox.execute_code(*given, **options)).stdout)
            case "readText":
                return str(await sandbox.read_text(*given))
            case "listFiles":
                return " ".join(one.name + "/" * bool(one.is_dir) for one in await sandbox.list_files(*given))
            case "writeText":
                await sandbox.write_text(given[0], given[1])
            case "removeFile":
                await sandbox.remove_file(*given)
        return "done"

    return use_sandbox
