"""Vended tools in a program, with a sandbox that runs nothing and a server on loopback."""

from typing import get_args

from parity.export.components._callbacks import Writer
from parity.export.program import Actor
from parity.export.setup import Setup
from parity.export.syntax import Code, snake_case
from parity.export.words import NotExportable
from parity.model.components.vended import CALLS, SERVER, VendedKind
from parity.model.outcome import Json

KNOWN = {
    "Vended": "tools sandbox=folder sandbox=posix sandbox=docker sandbox=ssh sshOptions files execute pages",
    "VendedTool": " ".join(f"kind={kind}" for kind in get_args(VendedKind))
    + " name description bound maxNotebookSizeBytes maxDuration maxMessageLength mode=markdown mode=agentic maxBytes"
    " maxContentChars",
    "Execution": "stdout stderr exitCode ends=timeout ends=abort ends=silently throw",
    "Page": "status headers body redirect echo",
}
NOT_YET = {
    "Vended": "process port allowUnknownHosts user",
    "VendedTool": "cwd env timeout",
    "Process": "stdout stderr exitCode signal ends",
}
_SDK = "@strands-agents/sdk"
IMPORTS = {
    "python": {
        "posixpath": "normpath",
        "strands.sandbox": "ExecutionResult PosixShellSandbox",
        "strands.sandbox.docker": "DockerSandbox",
        "strands.sandbox.errors": "SandboxAbortError SandboxTimeoutError",
        "strands.sandbox.not_a_sandbox_local_environment": "NotASandboxLocalEnvironment",
        "strands.sandbox.ssh": "SshSandbox",
        "strands.vended_tools": "make_bash make_file_editor make_handoff_to_user make_http_request make_notebook"
        " make_shell make_sleep make_stop make_swarm make_web_fetch",
    },
    "typescript": {
        "node:buffer": "isUtf8",
        "node:events": "once",
        "node:fs": "mkdirSync readdirSync statSync",
        "node:http": "createServer",
        "node:path": "dirname resolve",
        "node:stream/consumers": "buffer",
        _SDK: "PosixShellSandbox SandboxAbortError SandboxTimeoutError",
        f"{_SDK}/experimental/vended-tools/stop": "makeStop",
        f"{_SDK}/sandbox/docker": "DockerSandbox",
        f"{_SDK}/sandbox/ssh": "SshSandbox",
        f"{_SDK}/vended-tools/file-editor": "makeFileEditor",
        f"{_SDK}/vended-tools/handoff-to-user": "makeHandoffToUser",
        f"{_SDK}/vended-tools/http-request": "httpRequest",
        f"{_SDK}/vended-tools/notebook": "makeNotebook",
        f"{_SDK}/vended-tools/shell": "makeBash makeShell",
        f"{_SDK}/vended-tools/sleep": "makeSleep",
        f"{_SDK}/vended-tools/swarm": "makeSwarm",
        f"{_SDK}/vended-tools/web-fetch": "makeWebFetch",
    },
}
_BASES = {"docker": "DockerSandbox", "ssh": "SshSandbox"}
_ON_THE_SANDBOX = {"fileEditor", "shell", "bash", "sandbox"}


def define(setup: Setup, actor: Actor, settings: Json) -> None:
    if actor.name:
        raise NotExportable("`vended` in a member")
    writer, specs = Writer(setup, actor, CALLS), settings.get("tools", [])
    sandbox = None
    if settings.keys() & {"sandbox", "files"} or any(spec["kind"] in _ON_THE_SANDBOX for spec in specs):
        # Also for a bound tool: the agent's own must never be the host.
        sandbox = actor.options["sandbox"] = _sandbox(writer, settings)
    if "pages" in settings:
        _serve(writer, settings["pages"])
    if specs:
        writer.add("tools", *(_tool(writer, spec, sandbox) for spec in specs))


def _sandbox(writer: Writer, settings: Json) -> Code:
    kind, answer, folder = settings.get("sandbox", "folder"), None, None
    if kind in _BASES and writer.setup.dialect.as_test and not writer.in_python:
        raise NotExportable(f"a `{kind}` sandbox in a test, as its module has no index")
    if "execute" in settings:
        seen = {key: (key, key) for key in ("command", "timeout")}
        answer = writer.function("answer", list(seen), writer.replying(settings, "execute", seen))
    if kind == "folder":
        writer.folder(settings.get("files", {}))
        folder = writer.root
    base = _BASES.get(kind, "PosixShellSandbox")
    writer.define("sandbox", base=base, answer=answer, folder=folder, lists=writer.actor.watches("files"))
    if folder:
        writer.actor.variables["files"] = writer.pick("all_files()", "allFiles()")
    places: dict[str, Json] = {"docker": {"container": "box"}, "ssh": {"host": "box.invalid"}}
    options = places[kind] | {"workingDir": "/work"} if kind in places else {}
    return writer.new("ScriptedSandbox", **options, **writer.options(settings, "sshOptions"))


def _serve(writer: Writer, pages: Json) -> None:
    if writer.setup.program.any_step("call"):
        raise NotExportable("`pages`, beside a direct `call`")
    writer.define("pages", pages=pages, words={word for page in pages.values() for word in page})
    replacing = writer.pick("replace", "replaceAll")
    for block in (block for turn in writer.actor.spec["model"] for block in turn["blocks"]):
        if SERVER in block.get("rawInput", ""):
            text = writer.syntax.literal(block["rawInput"])
            block["rawInput"] = writer.call(f"{text}.{replacing}", SERVER, Code("address"))


def _tool(writer: Writer, spec: Json, sandbox: Code | None) -> Code:
    kind, options = spec["kind"], {key: value for key, value in spec.items() if key not in ("kind", "bound")}
    if kind == "sandbox":
        writer.define("sandbox_tool")
        return writer.pick("use_sandbox", "useSandbox")
    if kind == "httpRequest" and not writer.in_python:
        return Code(kind)
    factory = writer.syntax.cased(f"make_{snake_case(kind)}")
    if "bound" not in spec:
        return writer.call(factory, **options)
    return (
        writer.call(factory, sandbox=sandbox, **options)
        if writer.in_python
        else writer.call(factory, sandbox, **options)
    )
