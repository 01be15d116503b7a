"""A fixture's JSON Schema as the types that a user would write."""

import inspect
from dataclasses import make_dataclass
from enum import Enum
from typing import Annotated, Any, ForwardRef, Literal, Union

from pydantic import BaseModel, ConfigDict, Field, RootModel, WithJsonSchema, create_model

from py_runner.values import Json

_OUTPUT = "strands_structured_output"
_SIMPLE: dict[str, Any] = {"string": str, "integer": int, "number": float, "boolean": bool, "null": None}
_CONSTRAINTS = {"minimum": "ge", "maximum": "le", "minLength": "min_length", "maxLength": "max_length"}


def _type_of(schema: Json, name: str) -> Any:
    declared = schema.get("type")
    generic: Any
    if "offeredAs" in schema:
        usual = _type_of({key: one for key, one in schema.items() if key != "offeredAs"}, name)
        return Annotated[usual, WithJsonSchema(schema["offeredAs"])]
    if schema.get("form") == "enumClass":
        generic = Enum
        return generic(name.title(), {f"VALUE_{place}": one for place, one in enumerate(schema["enum"])}, type=str)
    if schema.get("form") == "dataclass":
        fields = _fields(schema).items()
        return make_dataclass(name.title(), [(key, Annotated[hint, Field(**given)]) for key, (hint, given) in fields])
    if "$ref" in schema:
        return ForwardRef(_OUTPUT)
    if "anyOf" in schema:
        generic = Union
        return generic[tuple(_type_of(one, f"{name}{place}") for place, one in enumerate(schema["anyOf"], 1))]
    if "enum" in schema:
        generic = Literal
        return generic[tuple(schema["enum"])]
    if isinstance(declared, list):
        generic = Union
        return generic[tuple(_type_of({**schema, "type": one}, name) for one in declared)]
    if declared == "array":
        generic = list
        return generic[_type_of(schema.get("items", {}), name)]
    if declared == "object":
        if "properties" in schema:
            return model_of(schema, name.title())
        generic = dict
        return generic[str, _type_of(schema.get("additionalProperties") or {}, name)]
    return _SIMPLE[declared] if declared else Any


def _fields(schema: Json) -> dict[str, tuple[Any, Json]]:
    """Each property's type, and the arguments of its pydantic Field."""
    fields = {}
    for name, one in schema.get("properties", {}).items():
        options = {option: one[keyword] for keyword, option in _CONSTRAINTS.items() if keyword in one}
        if "description" in one:
            options["description"] = one["description"]
        if "default" in one or name not in schema.get("required", ()):
            options["default"] = one.get("default")
        if one.get("form") == "aliased":
            options["alias"] = name
        fields[f"{name}_" if "alias" in options else name] = (_type_of(one, name), options)
    return fields


def model_of(schema: Json, name: str) -> type[BaseModel]:
    fields: Json = {field: (annotation, Field(**options)) for field, (annotation, options) in _fields(schema).items()}
    if schema.get("form") == "undescribed":
        config = ConfigDict(json_schema_extra=_remove_descriptions)
        return create_model(name, __doc__=schema.get("description"), __config__=config, **fields)
    return create_model(name, **fields)


def _remove_descriptions(schema: Json) -> None:
    for part in (schema, *schema["properties"].values()):
        part.pop("description", None)


def output_model(schema: Json) -> type[BaseModel]:
    """Python names the output tool after the class; TypeScript always gives it this name."""
    if schema.get("type") == "array":
        root: Any = RootModel
        model: type[BaseModel] = create_model(_OUTPUT, __base__=root[_type_of(schema, "item")])
    else:
        model = model_of(schema, _OUTPUT)
    model.__doc__ = schema.get("description")
    return model


def parameters_of(schema: Json) -> list[inspect.Parameter]:
    """The keyword parameters of a tool's signature. Descriptions go in its docstring instead."""
    parameters = []
    for name, (annotation, options) in _fields(schema).items():
        constrained = options.keys() & _CONSTRAINTS.values()
        default = Field(**options) if constrained else options.get("default", inspect.Parameter.empty)
        parameters.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
        )
    return parameters


def docstring_of(schema: Json) -> str:
    properties = schema.get("properties", {})
    lines = [f"    {name}: {one['description']}" for name, one in properties.items() if "description" in one]
    return "\n".join(["A tool.", "", "Args:", *lines])
