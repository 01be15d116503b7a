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
_OPEN = 'model_config = ConfigDict(extra="allow")'
_REMOVE_DESCRIPTIONS = [
    "def remove_descriptions(schema):",
    '    for part in (schema, *schema["properties"].values()):',
    '        part.pop("description", None)',
]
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
        if schema.get("form") == "undescribed":
            self.classes["remove_descriptions"], description = _REMOVE_DESCRIPTIONS, schema.get("description")
            lines.insert(0, "model_config = ConfigDict(json_schema_extra=remove_descriptions)")
        lines = [*self.syntax.docstring(description), "", *lines] if description is not None else lines
        written = self.syntax.block(f"class {name}(BaseModel)", lines)
        written[0] += "  # the output tool takes its name" * (name == OUTPUT_CLASS)
        return self._declared(name, written)

    def instance(self, name: str, value: Json, kind: str) -> Code:
        """The object as a `model`, an `openModel` with only extra fields, or a `dataclass`."""
        schema, title = {"properties": {key: {} for key in value}, "required": list(value)}, self._title(name)
        if not all(map(self.syntax.is_word, value)):
            raise NotExportable("an object whose keys cannot be fields, in Python")
        if kind == "openModel":
            self._declared(title, self.syntax.block(f"class {title}(BaseModel)", [_OPEN]))
        else:
            (self._dataclass if kind == "dataclass" else self.model)(schema, title)
        return Code(f"{title}({self.syntax.arguments(**value)})")

    def _dataclass(self, schema: Json, name: str) -> str:
        lines = []
        for key, one, options in self._properties(schema, in_class=True):
            hint = self._annotation(one, key)
            lines.append(
                f"{key}: {_annotated(hint, f'Field({self.syntax.arguments(**options)})') if options else hint}"
            )
        return self._declared(name, ["@dataclass", *self.syntax.block(f"class {name}", lines)])

    def _title(self, name: str) -> str:
        if name.title() in self.used_names or keyword.iskeyword(name.title()):
            raise NotExportable(f"an object named `{name}`, in Python")
        return name.title()

    def _declared(self, name: str, written: Lines) -> str:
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
        marks = ["object()"] * ("markedHints" in styles)
        if "fieldInAnnotated" in styles:
            marks = [f"Field({self.syntax.arguments(description=schema.get('description'))})"]
        elif "annotated" in styles and "description" in schema:
            marks.append(self.syntax.literal(schema["description"]))
        annotation = _annotated(annotation, *marks) if marks else annotation
        annotated = name if "noHints" in styles else f"{name}: {annotation}"
        if options.keys() - {"default"}:
            return f"{annotated} = Field({self.syntax.arguments(**options)})"
        return f"{annotated} = {self.syntax.literal(options['default'])}" if options else annotated

    def _annotation(self, schema: Json, name: str) -> str:
        declared = schema.get("type")
        if "offeredAs" in schema:
            usual = self._annotation(_as_checked(schema), name)
            return _annotated(usual, f"WithJsonSchema({self.syntax.literal(schema['offeredAs'])})")
        if schema.get("form") == "enumClass":
            members = [f"VALUE_{place} = {self.syntax.literal(one)}" for place, one in enumerate(schema["enum"])]
            return self._declared(self._title(name), self.syntax.block(f"class {name.title()}(str, Enum)", members))
        if "anyOf" in schema:
            options = [self._annotation(one, f"{name}{place}") for place, one in enumerate(schema["anyOf"], 1)]
            # As in a run, since the SDK looks for such a model's descriptions in a `Union` and not behind a `|`.
            undescribed = any(one.get("form") == "undescribed" for one in schema["anyOf"])
            return f"Union[{', '.join(options)}]" if undescribed else " | ".join(options)
        if "enum" in schema:
            return f"Literal{self.syntax.literal(schema['enum'])}"
        if isinstance(declared, list):
            return " | ".join(self._annotation({**schema, "type": one}, name) for one in dict.fromkeys(declared))
        if declared == "array":
            return f"list[{self._annotation(schema.get('items', {}), name)}]"
        if declared == "object" and "properties" in schema:
            return (self._dataclass if schema.get("form") == "dataclass" else self.model)(schema, self._title(name))
        if declared == "object":
            return f"dict[str, {self._annotation(schema.get('additionalProperties') or {}, name)}]"
        return _ANNOTATIONS[declared] if declared else "Any"


def _annotated(*parts: str) -> str:
    return f"Annotated[{', '.join(parts)}]"


def _as_checked(schema: Json) -> Json:
    return {key: one for key, one in schema.items() if key != "offeredAs"}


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
    if "offeredAs" in schema:
        check = f"(value) => {_zod(_as_checked(schema), syntax)}.safeParse(value).success"
        return f"z.unknown().refine({check}).meta({syntax.literal(schema['offeredAs'])})"
    if schema.get("form") == "enumClass":
        return f"z.enum({syntax.literal(schema['enum'])})"
    if schema.get("form") == "undescribed":
        return described(zod_object(schema, syntax), schema, syntax)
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
