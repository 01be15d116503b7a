"""A fixture's JSON Schema as the types that a user would write: annotations and pydantic classes, or zod."""

import keyword
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from parity.export.dialect import Lines
from parity.export.syntax import Code, Python, Syntax
from parity.export.words import NotExportable
from parity.model.outcome import Json

_ANNOTATIONS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_BOUNDS = {"minimum": "ge", "maximum": "le", "minLength": "min_length", "maxLength": "max_length"}
_ZOD = {"string": "string", "integer": "int", "number": "number", "boolean": "boolean", "null": "null"}
OUTPUT_CLASS = "strands_structured_output"  # Python names the tool after the class, and TypeScript always so


@dataclass
class PythonTypes:
    syntax: Python
    used_names: frozenset[str]  # by the generated code, so that a property must not hide them
    classes: dict[str, Lines] = field(default_factory=dict)

    def parameters(self, schema: Json, styles: Collection[str]) -> list[str]:
        """Of a tool's signature. Their descriptions go in its docstring, unless they are `annotated`."""
        return [self._field(*one, styles) for one in self._properties(schema, in_class=False)]

    def model(self, schema: Json, name: str, description: str | None = None) -> str:
        _refuse_lists(schema)
        lines = [self._field(key, one, options) for key, one, options in self._properties(schema, in_class=True)]
        lines = [*self.syntax.docstring(description), "", *lines] if description is not None else lines
        written = self.syntax.block(f"class {name}(BaseModel)", lines)
        written[0] += "  # the output tool takes its name" * (name == OUTPUT_CLASS)
        if self.classes.setdefault(name, written) != written:
            raise NotExportable("two different `output` schemas, or objects of the same name, in Python")
        return name

    def _properties(self, schema: Json, *, in_class: bool) -> Iterator[tuple[str, Json, Json]]:
        for name, one in schema.get("properties", {}).items():
            is_plain = name.isidentifier() and unicodedata.is_normalized("NFKC", name) and not keyword.iskeyword(name)
            if not is_plain or name in self.used_names:
                raise NotExportable(f"a property named `{name}`, in Python")
            options = (
                {"default": one.get("default")} if "default" in one or name not in schema.get("required", ()) else {}
            )
            options |= {option: one[word] for word, option in _BOUNDS.items() if word in one}
            if "description" in one and (in_class or options.keys() - {"default"}):
                options["description"] = one["description"]
            yield name, one, options

    def _field(self, name: str, schema: Json, options: Json, styles: Collection[str] = ()) -> str:
        annotation = self._annotation(schema, name)
        if "annotated" in styles and "description" in schema:
            annotation = f"Annotated[{annotation}, {self.syntax.literal(schema['description'])}]"
        annotated = name if "noHints" in styles else f"{name}: {annotation}"
        if options.keys() - {"default"}:
            return f"{annotated} = Field({self.syntax.arguments(**options)})"
        return f"{annotated} = {self.syntax.literal(options['default'])}" if options else annotated

    def _annotation(self, schema: Json, name: str) -> str:
        declared = schema.get("type")
        if "anyOf" in schema:
            return " | ".join(self._annotation(one, f"{name}{place}") for place, one in enumerate(schema["anyOf"], 1))
        if "enum" in schema:
            return f"Literal{self.syntax.literal(schema['enum'])}"
        if isinstance(declared, list):
            return " | ".join(self._annotation({**schema, "type": one}, name) for one in dict.fromkeys(declared))
        if declared == "array":
            return f"list[{self._annotation(schema.get('items', {}), name)}]"
        if declared == "object" and "properties" in schema:
            if name.title() in self.used_names or keyword.iskeyword(name.title()):
                raise NotExportable(f"an object named `{name}`, in Python")
            return self.model(schema, name.title())
        if declared == "object":
            return f"dict[str, {self._annotation(schema.get('additionalProperties') or {}, name)}]"
        return _ANNOTATIONS[declared] if declared else "Any"


def json_schema(tool: Json) -> Json:
    return {"type": "object", "properties": {}, **tool["parameters"]}


def _refuse_lists(schema: Json) -> None:
    if schema.get("type") == "array":
        raise NotExportable("an `output` that is a list")


def zod_object(schema: Json, syntax: Syntax) -> str:
    _refuse_lists(schema)
    fields = {}
    for name, one in schema.get("properties", {}).items():
        code = _zod(one, syntax) + "".join(f".{word[:3]}({one[word]})" for word in _BOUNDS if word in one)
        if "default" in one:
            code += f".default({syntax.literal(one['default'])})"
        elif name not in schema.get("required", ()):
            code += ".optional()"
        fields[name] = described(code, one, syntax)
    return f"z.object({syntax.mapping(dict(fields))})"


def described(code: str, schema: Json, syntax: Syntax) -> Code:
    return Code(f"{code}.describe({syntax.literal(schema['description'])})" if "description" in schema else code)


def _zod(schema: Json, syntax: Syntax) -> str:
    declared = schema.get("type")
    if "anyOf" in schema:
        return f"z.union([{', '.join(_zod(one, syntax) for one in schema['anyOf'])}])"
    if "enum" in schema:
        return f"z.literal({syntax.literal(schema['enum'])})"
    if isinstance(declared, list):
        return f"z.union([{', '.join(_zod({**schema, 'type': one}, syntax) for one in declared)}])"
    if declared == "array":
        return f"z.array({_zod(schema.get('items', {}), syntax)})"
    if declared == "object" and "properties" in schema:
        return zod_object(schema, syntax)
    if declared == "object":
        return f"z.record(z.string(), {_zod(schema.get('additionalProperties') or {}, syntax)})"
    return f"z.{_ZOD[declared] if declared else 'unknown'}()"
