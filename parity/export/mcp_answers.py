"""What the scripted MCP server would answer, as a table that a program's own few lines of server can look up."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from parity.export.words import NotExportable
from parity.model.components.mcp import McpAction, McpServer, McpUse
from parity.model.outcome import Json
from parity.wire.mcp.answers import ENVELOPE, HANDSHAKE_VERSIONS, MODERN_VERSION, TASKS_EXTENSION, actions_of
from parity.wire.mcp.scripted import Dropped, Refusal, ScriptedServer

_MOST_PAGES = 100
_ENDINGS = {"result", "error"}
_METHODS = {
    "listPrompts": "prompts/list",
    "getPrompt": "prompts/get",
    "listResources": "resources/list",
    "readResource": "resources/read",
    "listResourceTemplates": "resources/templates/list",
    "getTask": "tasks/get",
    "updateTask": "tasks/update",
    "cancelTask": "tasks/cancel",
}


class Answers:
    def __init__(self, script: McpServer, called: Collection[str], uses: Iterable[McpUse], *, older: bool) -> None:
        """`called` has the names under which tools are asked for, perhaps with a prefix.

        An `older` client speaks only the protocol with a handshake.
        """
        _refuse_what_no_table_holds(script)
        self._script, self._server = script, ScriptedServer(script)
        self.table: dict[str, list[Json]] = {}
        self._envelope: Json = {}
        self._add_greeting(modern=script.modern and not older)
        self._add_pages()
        for tool in (tool for tool in script.tools if any(name.endswith(tool.name) for name in called)):
            takes_tasks = (tool.execution or {}).get("taskSupport") in ("optional", "required")
            as_task: Json = {"task": {}} if older and script.client.tasks and takes_tasks else {}
            self._add("tools/call", {"name": tool.name, **as_task}, _calls_singled_out(tool.do) + 1)
        for use in (use for use in uses if use.do in _METHODS):
            self._add(_METHODS[use.do], use.with_)
        if "tasks/get" not in self.table:
            self._add_task()

    def _add(self, method: str, params: Json, times: int = 1) -> Json:
        """Returns the last of its answers."""
        kind = " ".join([method, *filter(None, map(params.get, ("name", "cursor", "requestState")))])
        for _ in range(times):
            self.table.setdefault(kind, []).append(answer := self._answer(method, params))
            if state := answer.get("result", {}).get("requestState"):
                self._add(method, params | {"requestState": state})
        return answer

    def _answer(self, method: str, params: Json) -> Json:
        """With the server's own messages under `before`, and its stray output under `written`."""
        before: list[Json] = []
        written = ""
        with suppress(Dropped):
            for sent in self._server.receive({"id": 0, "method": method, "params": params | self._envelope}):
                if isinstance(sent, Refusal):
                    return {"status": sent.status} | ({"error": sent.error} if sent.error else {})
                if isinstance(sent, str):
                    written += f"{sent}\n"
                    continue
                assert isinstance(sent, dict)
                if "method" not in sent:
                    earlier = {key: one for key, one in {"before": before, "written": written}.items() if one}
                    return earlier | {key: sent[key] for key in sent.keys() & _ENDINGS}
                before.append(sent)
                self._server.receive({"id": sent.get("id"), "result": {}})  # or it would wait
        return {"drop": True}

    def _add_scripted(self, method: str, params: Json, times: int = 1) -> None:
        actions = next((actions for one, actions in self._script.on.items() if one == method), [])
        self._add(method, params, _calls_singled_out(actions) + times)

    def _add_greeting(self, *, modern: bool) -> None:
        if not modern:
            self._add_scripted("initialize", {"protocolVersion": HANDSHAKE_VERSIONS[-1]})
            return
        capabilities: Json = {"extensions": {TASKS_EXTENSION: {}}} if self._script.client.tasks else {}
        meta = {f"{ENVELOPE}protocolVersion": MODERN_VERSION, f"{ENVELOPE}clientCapabilities": capabilities}
        self._envelope = {"_meta": meta}
        self._add_scripted("server/discover", {})
        self.table["subscriptions/listen"] = [{"result": {"resultType": "complete"}}]

    def _add_pages(self) -> None:
        page: Json = {}
        for _ in range(_MOST_PAGES):
            if (cursor := self._add("tools/list", page).get("result", {}).get("nextCursor")) is None:
                return
            page = {"cursor": cursor}

    def _add_task(self) -> None:
        job = {"taskId": "job-1"}
        for task in (action.task for action in actions_of(self._script) if action.task and self._script.client.tasks):
            # With the older protocol, polling stops at a question.
            stops = not self._envelope and "input_required" in task.statuses
            polls = task.statuses.index("input_required") + 1 if stops else len(task.statuses)
            self._add_scripted("tasks/get", job, polls)
            for method in ("tasks/update", "tasks/cancel") if self._envelope else ("tasks/result",):
                self._add(method, job)


def _calls_singled_out(actions: list[McpAction]) -> int:
    return max((call for action in actions for call in action.calls or ()), default=0)


def _refuse_what_no_table_holds(script: McpServer) -> None:
    for action in actions_of(script):
        if script.transport == "sse" and (action.fail or action.status):
            raise NotExportable("a failure of a server over `sse`")
        # What follows depends on the server's state.
        if action.calls and (action.fail == "die" or (action.fail == "expire" and not script.client.auto_reconnect)):
            raise NotExportable(f'`"fail": "{action.fail}"` on only some calls')
    if "subscriptions/listen" in script.on:
        raise NotExportable("actions for `subscriptions/listen`")
    if sum(bool(action.task) for action in actions_of(script)) > 1:
        raise NotExportable("more than one `task` of an MCP server")
