"""A step's `do`: what a user does to an agent between invocations."""

from string import Template
from typing import Any

from parity.export.callbacks import cancel_options, registry_change
from parity.export.dialect import Lines
from parity.export.parts import MISTAKES, USES
from parity.export.python import PythonDialect
from parity.export.python_tools import yields
from parity.export.setup import Setup
from parity.export.syntax import Code, snake_case
from parity.export.words import NotExportable
from parity.model.outcome import Json

_VALUES = {"takeSnapshot": "fields", "listSnapshots": "listed", "restoreSnapshot": "restored", "listTools": "names"}
_OF_A_RESULT = ({"read": "contextSize"}, {"read": "projectedContextSize"}, {"usePart": "nestedCall"})


def reads_result(step: Json) -> bool:
    return any(operation in _OF_A_RESULT for operation in step.get("do", ()))


class Operations:
    def __init__(self, setup: Setup, result: str) -> None:
        """`result` is the variable of the latest one."""
        dialect, actor = setup.dialect, setup.program.root
        self._setup, self._result = setup, result
        self.dialect, self.syntax, self.say, self.actor = dialect, dialect.syntax, dialect.say, actor
        self.it, self.names = actor.variables["it"], actor.variables
        self._lines: Lines = []
        self._ids = ""  # the variable with the session's snapshots, until they may have changed

    def lines(self, operations: list[Json], *, keep: bool) -> Lines:
        """With `keep`, they end in a list of what each operation returned."""
        returned = []
        for operation in operations:
            ((word, given),) = operation.items()
            if operation in _OF_A_RESULT and not self._result:
                raise NotExportable(f"`{given}` before any invocation that must end well")
            value = self._operation(word, given, keep=keep)
            if value and keep:
                returned.append(self._let(_VALUES.get(word, "value"), value))
            else:
                self._lines += [value] if value and word not in ("takeSnapshot", "shutdown") else []
                returned.append(Code(self.syntax.literal(None)))
        if keep:
            self.names["returned"] = self._let("returned", self.syntax.literal(returned))
        return self._lines

    def _let(self, stem: str, value: str) -> Code:
        name = self.syntax.name(stem)
        self._lines.append(self.say("let", name=name, value=value))
        return Code(name)

    def _operation(self, word: str, given: Any, *, keep: bool) -> str | None:
        """Adds its statements. If it has a value, the expression is returned and not added."""
        say, literal, it, lines = self.say, self.syntax.literal, self.it, self._lines
        match word:
            case "setState":
                lines += [say("do setState", it=it, key=literal(key), value=literal(given[key])) for key in given]
            case "cancelAgent":
                lines.append(say("do cancelAgent", it=it, value=cancel_options(self.dialect, given)))
            case "setExecutor":
                lines.append(say(word, it=it, name=f"{given.title()}ToolExecutor", value=literal(given)))
            case "listTools":
                return say(word, it=it)
            case "describeTool":
                return say(word, tool=say("registered", it=it, name=literal(given)))
            case "setToolSpec":
                tool = say("registered", it=it, name=literal(given["name"]))
                lines.append(say(word, tool=tool, value=literal(given["spec"])))
            case "invokeTool":
                return self._invoked(given)
            case "streamTool":
                return self._streamed(given)
            case "readToolSpec":
                spec = say("specOf", tool=say("registered", it=it, name=literal(given)))
                return say("unwrapped", it=self._let("spec", spec))
            case "normalizeSpec":
                return say(word, value=literal(given))
            case "convertOutput":
                described = [given["description"]] if "description" in given and "deprecated" not in given else []
                arguments = self.syntax.arguments(self.dialect.output_type(given["output"]), *described)
                spec = say(word + " deprecated" * ("deprecated" in given), arguments=arguments)
                return say("unwrapped", it=self._let("spec", spec))
            case "addTool" if given in self.actor.additions:
                lines += self.actor.additions[given]
            case "mistake":
                lines += self._fixed(MISTAKES[given])
            case "usePart":
                lines += self._fixed(USES[given])
                return lines.pop()
            case "teamState" if given == "save":
                self.names["teamState"] = self._let("saved", say("teamState save", it=it))
            case "teamState":
                lines.append(say("teamState load", it=it, name=self.names["teamState"]))
            case "structuredOutput":
                self.dialect.is_async |= "blocking" not in given
                prompt = [given["prompt"]] if "prompt" in given else []
                arguments = self.syntax.arguments(self.dialect.output_type(given["output"]), *prompt)
                return say(word + " blocking" * ("blocking" in given), it=it, arguments=arguments)
            case "shutdown" if given in ("with", "asyncWith"):
                self.dialect.is_async |= given == "asyncWith"
                name = self.syntax.name("entered")
                lines += say(f"shutdown {given}", it=it, name=name).split("\n")
                return self.syntax.equal(name, Code(it)).test
            case "shutdown":
                self.dialect.is_async |= given == "async"
                lines.append(say(f"shutdown {given}", it=it))
            case "cutSession":
                lines += say(word, folder=self.names["folder"]).split("\n")
            case "read":
                self.dialect.is_async |= given == "historyTokens"
                return say(f"read {given}", it=it, result=self._result)
            case "takeSnapshot":
                taken = say("do takeSnapshot", it=it, value=self.dialect.snapshot_fields(given))
                self.names["snapshot"] = self._let("snapshot", taken)
                return say("snapshotKeys", name=self.names["snapshot"])
            case "loadSnapshot":
                name = self.names["snapshot"]
                for key, one in given.items():
                    lines.append(say("header", name=name, key=self.syntax.cased(snake_case(key)), value=literal(one)))
                lines.append(say("loadSnapshot", it=it, name=name))
            case "deleteSession":
                kind, session_id = self.actor.settings["session"], literal(self.actor.session_id)
                lines.append(say(f"{word} {kind}", session=self.names["session"], id=session_id))
                self._ids = ""
            case "saveSnapshot":
                lines.append(say(word, session=self.names["session"], it=it, value=literal(given == "latest")))
                self._ids = ""
            case "listSnapshots":
                options = {"limit": given["limit"]} if "limit" in given else {}
                options |= {"start_after": self._id(given["startAfter"])} if "startAfter" in given else {}
                if not keep:
                    return self._ask(word, options)
                every = self._all()
                return say("places", it=f"({self._ask(word, options)})" if options else every, list=every)
            case "restoreSnapshot":
                return self._ask(word, {} if given == "latest" else {"snapshot_id": self._id(given)})
            case _:
                lines.append(registry_change(self.dialect, self.actor, it, word, given))
        return None

    def _fixed(self, both: tuple[str, str]) -> Lines:
        text = Template(both[self.dialect.sdk != "python"])
        if "CustomNode" in text.template:
            self._setup.define("custom_node")
        if "session" in text.get_identifiers() and "session" not in self.names:
            raise NotExportable("this `mistake` without a `session`")
        known = {"it": self.it, "result": self._result, "session": self.names.get("session")}
        names = {name: known.get(name) or self.syntax.name(name) for name in text.get_identifiers()}
        return text.substitute(names).split("\n")

    def _streamed(self, call: Json) -> str:
        """As a tool that wraps another runs it, with no executor between them."""
        self.dialect.is_async = True
        literal, name = self.syntax.literal, self.syntax.name
        tool = self._let("streaming", self.say("registered", it=self.it, name=literal(call["name"])))
        given = {key: self._as_object(key, one, call.get("objects")) for key, one in call.get("input", {}).items()}
        use = self._let("use", literal({"toolUseId": "streamed", "name": call["name"], "input": given}))
        names = {"it": self.it, "tool": tool, "use": use, "events": name("events"), "name": name("last")}
        self._lines += self.say("streamTool", **names).split("\n")
        given_now = self.syntax.key(use, "input")
        return self.say(
            "streamed", **names, input=self.say("plainCopy", it=given_now) if "objects" in call else given_now
        )

    def _as_object(self, name: str, value: Any, kind: str | None) -> Any:
        if not (kind and isinstance(value, dict) and isinstance(self.dialect, PythonDialect)):
            return value
        return self.dialect.types.instance(name, value, kind)

    def _invoked(self, call: Json) -> str:
        """As a unit test calls a tool: with a context of its own making."""
        specs = [one for one in self.actor.spec["tools"] if one.get("name") == call["name"]]
        if len(specs) != 1 or specs[0].keys() & {"agent", "raw", "module"}:
            raise NotExportable("`invokeTool` of other than one decorated tool")
        tool = self.say("registered", it=self.it, name=self.syntax.literal(call["name"]))
        code = self.say("invokeTool", it=self.it, tool=tool, value=self.syntax.literal(call.get("input", {})))
        self.dialect.is_async = True
        if self.dialect.sdk == "python" and yields(specs[0]):
            return f"[one async for one in {code}][-1]"
        return code if self.dialect.sdk == "python" and "sync" in specs[0] else f"await {code}"

    def _ask(self, word: str, options: Json) -> str:
        syntax, agent = self.syntax, Code(self.it)
        options = {syntax.cased(key): one for key, one in options.items()}
        python = self.dialect.sdk == "python"
        arguments = syntax.arguments(agent, **options) if python else syntax.arguments(target=agent, **options)
        return self.say(word, session=self.names["session"], arguments=arguments)

    def _all(self) -> str:
        self._ids = self._ids or self._let("ids", self._ask("listSnapshots", {}))
        return self._ids

    def _id(self, given: int | str) -> str:
        """A number is a place among the session's snapshots."""
        return Code(f"{self._all()}[{given - 1}]") if isinstance(given, int) else given
