"""The ways to write a tool for the Python SDK: under @tool, as a class, or as a module."""

import re
from dataclasses import dataclass
from typing import Any

from parity.export.dialect import Lines
from parity.export.layout import names_in
from parity.export.schemas import PythonTypes, json_schema
from parity.export.syntax import Code, Python
from parity.export.words import NotExportable
from parity.model.outcome import Json

_CONTEXT = 'tool_context = ToolContext(tool_use, invocation_state["agent"], invocation_state)'
_WRAPPER = """\
def {name}(function):
    @wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper

"""

_PROVIDER = """

class {title}(ToolProvider):
    async def load_tools(self, **kwargs):
        return [{name}]

    def add_consumer(self, consumer_id, **kwargs):
        pass

    def remove_consumer(self, consumer_id, **kwargs):
        pass


{name}_provider = {title}()"""
_CONTEXT_ASKED = {"contextNotAsked": False, "contextMisnamed": "ctx", "contextBlank": " "}


@dataclass
class PythonTools:
    syntax: Python
    types: PythonTypes
    called_by_hand: bool  # by a step, which gives each a context

    def definition(self, name: str, spec: Json, body: Lines) -> Lines:
        if body[-1:] == ["return"]:
            body = body[:-1]
        write = self._class if "raw" in spec else self._module if "module" in spec else self._decorated
        lines = write(name, spec, body)
        lines += ["", "", f"{name}.mark_dynamic()"] * ("dynamic" in spec.get("style", ()))
        if "provided" in spec.get("style", ()):
            lines += _PROVIDER.format(name=name, title=f"{name.title().replace('_', '')}Provider").split("\n")
        return lines

    def input(self, spec: Json) -> str:
        if spec.keys() & {"raw", "module"}:
            return 'tool_use["input"]'
        properties = spec["parameters"].get("properties", {})
        given = self.syntax.mapping({name: name for name in properties})
        if all(name in spec["parameters"].get("required", ()) or "default" in one for name, one in properties.items()):
            return given
        was_given = 'one is not None or key in tool_context.tool_use["input"]'
        return f"{{key: one for (key, one) in {given}.items() if {was_given}}}"

    def finish(self, spec: Json, value: Any) -> Lines:
        identified = {"toolUseId": Code('tool_use["toolUseId"]')}
        if "raw" in spec:
            result = isinstance(value, dict) and identified | value
            return [f"yield {self.syntax.literal(result)}"] * bool(result) + ["return"]
        if "returnsModel" in spec.get("style", ()) and isinstance(value, dict):
            value = self.types.instance("result", value, "model")
        code = self.syntax.literal(identified | {"status": "success", "content": value} if "module" in spec else value)
        return [f"yield {code}", "return"] if yields(spec) else [f"return {code}"]

    def _decorated(self, name: str, spec: Json, body: Lines) -> Lines:
        styles = [*spec.get("style", ()), spec.get("mistake", "")]
        if yields(spec) and not any("return" in one or "throw" in one for one in spec["do"] if "calls" not in one):
            body = [*body, "yield None"]
        options, docstring = self._described(name, spec)
        parameters = self.types.parameters(spec["parameters"], styles)
        if "agentParameter" in styles:
            parameters = ["agent", *parameters]
            body = ['tool_context = SimpleNamespace(**vars(tool_context) | {"agent": agent})', *body]
        if "namedContext" in styles:
            options["context"], parameters = "ctx", ["ctx: ToolContext", *parameters]
            body = ["tool_context = ctx", *body]
        elif "tool_context" in names_in(body) or self.called_by_hand or spec.get("mistake") in _CONTEXT_ASKED:
            options["context"], parameters = True, ["tool_context: ToolContext", *parameters]
        if "ownSchema" in styles:
            options["inputSchema"] = {"json": json_schema(spec)}
        options |= ({"typed_input": True} if "typedInput" in styles else {}) | mistaken_options(spec)
        required = [" = " not in one for one in parameters]
        parameters = ["*"] * (required != sorted(required, reverse=True)) + parameters
        parameters += ["**kwargs"] * ("variadic" in styles)
        decorator = f"@tool({self.syntax.arguments(**options)})" if options else "@tool"
        decorators = [] if "undecorated" in styles else [decorator]
        return self._function(name, spec, parameters, [*self.syntax.docstring(docstring), *body], decorators)

    def _described(self, name: str, spec: Json) -> tuple[Json, str]:
        """The decorator's options and the docstring."""
        options: Json = {} if name == spec["name"] else {"name": spec["name"]}
        if "docstring" in spec:
            if options:
                raise NotExportable(f"a `docstring` of a tool named `{spec['name']}`, in Python")
            return options, spec["docstring"]
        summary = spec["description"]
        if not re.fullmatch(r"\w[\w ,.'-]*(?<! )", summary):
            options["description"], summary = summary, "A tool."
        properties = {} if "annotated" in spec.get("style", ()) else spec["parameters"].get("properties", {})
        described = [f"    {key}: {one['description']}" for key, one in properties.items() if "description" in one]
        return options, "\n".join([summary, "", "Args:", *described, ""]) if described else summary

    def _function(self, name: str, spec: Json, parameters: list[str], body: Lines, decorators: Lines) -> Lines:
        if "wrapped" in spec.get("style", ()):
            wrapper = self.syntax.name("logged")
            decorators = [*_WRAPPER.format(name=wrapper).split("\n"), *decorators, f"@{wrapper}"]
        head = f"{'def' if 'sync' in spec else 'async def'} {name}({', '.join(parameters)})"
        return [*decorators, *self.syntax.block(head, body)]

    def _module(self, name: str, spec: Json, body: Lines) -> Lines:
        if yields(spec):
            raise NotExportable("a `module` that yields")
        if not any("return" in one or "throw" in one for one in spec["do"] if "calls" not in one):
            body = [*body, *self.finish(spec, None)]
        function = name if "file" in spec else self.syntax.name("run", name)
        lines = self._function(function, spec, ["tool_use", "**invocation_state"], _with_context(body), [])
        if "file" in spec:
            return lines
        members = {"__file__": None, "TOOL_SPEC": tool_spec(spec), spec["name"]: Code(function)}
        return [
            *lines,
            *("", ""),
            f"{name} = ModuleType({self.syntax.literal(spec['name'])})",
            f"vars({name}).update({self.syntax.literal(members)})",
        ]

    def _class(self, name: str, spec: Json, body: Lines) -> Lines:
        syntax, title = self.syntax, f"{name.title().replace('_', '')}Tool"
        if "yield" not in names_in(body):
            body = [*body, "return", "yield  # makes this a generator"]
        keywords = ", **kwargs" * ("noKeywords" not in spec.get("style", ()))
        members = [
            f"tool_name = {syntax.literal(spec['name'])}",
            f"tool_spec = {syntax.literal(tool_spec(spec))}",
            'tool_type = "python"',
            "",
            *syntax.block(f"async def stream(self, tool_use, invocation_state{keywords})", _with_context(body)),
        ]
        return [*syntax.block(f"class {title}(AgentTool)", members), "", "", f"{name} = {title}()"]


def yields(spec: Json) -> bool:
    return any("yield" in action for action in spec["do"])


def mistaken_options(spec: Json) -> Json:
    """What a tool's `mistake` gives to `tool`."""
    if (mistake := spec.get("mistake")) in _CONTEXT_ASKED:
        return {"context": _CONTEXT_ASKED[mistake]}
    return {"name": [spec["name"]]} if mistake == "nameNotText" else {}


def _with_context(body: Lines) -> Lines:
    return [_CONTEXT, *body] if "tool_context" in names_in(body) else body


def tool_spec(spec: Json) -> Json:
    schema = json_schema(spec) if "bareSchema" in spec.get("style", ()) else {"json": json_schema(spec)}
    return {"name": spec["name"], "description": spec["description"], "inputSchema": schema}
