"""Which ways to write a tool go together."""

import re

from msgspec import UNSET

from parity.model.agents import AgentOrTeam
from parity.model.fixture import Fixture, Schema, Tool
from parity.suite.document import Document, Place

# Any other style is for a decorated function only.
_STYLES = {
    "raw": ("bareSchema", "dynamic", "inList", "emptiesInput", "noKeywords", "provided", "temporary"),
    "module": ("bareSchema", "wrapped", "inList", "emptiesInput"),
}
_SCHEMAS = {"voidSchema", "noSchema", "ownSchema"}
_FLAWS_OF_A_MODULE = ("noSpec", "noDescription", "noFunction", "notCallable")


def check_written(document: Document, tool: Tool, part: AgentOrTeam, place: Place) -> None:
    kind = "raw" if tool.raw else "module" if tool.module else None
    styles = tool.style or []
    for index, style in enumerate(styles):
        if (style not in _STYLES[kind]) if kind else style in ("bareSchema", "noKeywords"):
            raise document.error((*place, "style", index), f"does not apply to a {kind or 'typed'} tool", "Remove it.")
    schemas = _SCHEMAS.intersection(styles)
    if len(schemas) > 1 or (schemas - {"ownSchema"} and tool.parameters is not UNSET):
        mend = 'Use one of voidSchema, noSchema and ownSchema, and "parameters" only with the last.'
        raise document.error((*place, "style"), "gives the tool two schemas", mend)
    if "temporary" in styles and not (tool.later and tool.file is UNSET and {"inList", "provided"}.isdisjoint(styles)):
        mend = 'Add "later": true, and remove any file, inList or provided.'
        raise document.error((*place, "style"), "is temporary only for a lone tool that is added later", mend)
    for word in ("docstring", "mistake"):
        if kind and getattr(tool, word) is not UNSET:
            raise document.error((*place, word), f"does not apply to a {kind} tool", "Remove it.")
    if tool.sync and (tool.cleanup is not UNSET or "wrapped" in styles):
        raise document.error((*place, "sync"), "does not go with cleanup or wrapped", "Remove it.")
    _check_file(document, tool, part, (*place, "file"))


def _check_file(document: Document, tool: Tool, part: AgentOrTeam, place: Place) -> None:
    if (file := tool.file) is UNSET:
        return
    if part.agent.loader is UNSET or not isinstance(part, Fixture):
        raise document.error(place, "needs the loader of the fixture's own agent", 'Add "agent": {"loader": {}}.')
    if tool.raw or tool.plugin is not UNSET:
        raise document.error(place, "holds no raw tool and no plugin", "Remove one of them.")
    if not re.fullmatch(r"[A-Za-z_]\w{0,63}", tool.name if file.name is UNSET else file.name, re.ASCII):
        raise document.error(place, "has no name that a module can have", 'Give a "name" of letters, digits and _.')
    if file.flaw in _FLAWS_OF_A_MODULE and not tool.module:
        raise document.error((*place, "flaw"), "is a flaw of a module tool", 'Add "module": true to the tool.')
    if file.by in ("reload", "filepath", "homePath") and not tool.later:
        raise document.error((*place, "by"), "loads into a built agent", 'Add "later": true, and an "addTool".')
    if file.by is UNSET and tool.later:
        raise document.error(place, "does not say how it is loaded later", 'Add "by".')


def check_combined(document: Document, schema: Schema, place: Place) -> None:
    """The keywords that stand for a whole type."""
    keywords = {"anyOf": schema.any_of, "$ref": schema.ref}
    given = [word for word, value in keywords.items() if value is not UNSET]
    if given and (len(given) > 1 or schema.type is not UNSET or schema.enum is not UNSET):
        raise document.error((*place, given[0]), "does not go with another type", "Give one of type, anyOf and $ref.")
    _check_form(document, schema, place)
    if schema.ref is not UNSET and not _is_in_an_output(place):
        raise document.error((*place, "$ref"), "only an `output` can hold itself", 'Write the schema on a "raw" tool.')


def _check_form(document: Document, schema: Schema, place: Place) -> None:
    is_top = place[-1] in ("parameters", "output") and place[-2] != "properties"
    if is_top and (schema.form or schema.offered_as is not UNSET):
        raise document.error(place, "is always written as a signature or a model", "Put form and offeredAs on a part.")
    if schema.form == "enumClass" and not (schema.enum and all(isinstance(one, str) for one in schema.enum)):
        raise document.error((*place, "form"), "needs an enum of text", "Give one, or remove it.")
    if schema.form == "dataclass" and not (schema.properties and set(schema.required) == set(schema.properties)):
        raise document.error((*place, "form"), "needs properties that are all required", "Give those, or remove it.")
    if schema.form == "undescribed" and not (schema.properties and _is_in_an_output(place)):
        raise document.error((*place, "form"), "applies only to an object with properties in an `output`", "Remove it.")
    if schema.form == "aliased" and not (place[-2] == "properties" and _is_in_an_output(place)):
        raise document.error((*place, "form"), "applies only to a property of an `output`", "Remove it.")


def _is_in_an_output(place: Place) -> bool:
    return next(key for key in place if key in ("parameters", "output")) == "output"
