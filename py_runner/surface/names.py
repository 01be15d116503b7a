"""Prints the names in the SDK whose folder is given. It only reads source, so it runs in parity's own environment."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import griffe  # type: ignore[import-not-found]  # the types are checked in the SDK's environment

Json = dict[str, Any]
_TYPES_ONLY = {"TypedDict", "Protocol"}
_SERIALISERS = {"to_dict", "from_dict"}
_DATA = {"TypedDict", "BaseModel", "NamedTuple"}


def _resolved(found: Any) -> Any:
    """What a name finally stands for, or None if that is not in the SDK."""
    try:
        return found.final_target if found.is_alias else found
    except (griffe.AliasResolutionError, griffe.CyclicAliasError):
        return None


def _modules(module: Any) -> Iterator[Any]:
    yield module
    for name, child in sorted(module.members.items()):
        if not child.is_alias and child.is_module and not name.startswith("_"):
            yield from _modules(child)


def _listed(module: Any) -> Iterator[tuple[str, Any]]:
    """In `__all__`; or imported by a package as itself, or on demand in its `__getattr__`."""
    names = [str(name) for name in module.exports or ()]
    if module.is_init_module and module.exports is None:
        names += re.findall(r"\b(\w+) as \1\b", module.source)
    for name in filter(module.members.__contains__, names):
        found = module.members[name]
        # `from .sleep import sleep` hides the module of that name.
        yield name, found.members.get(name, found) if not found.is_alias and found.is_module else found
    if module.is_init_module and "__getattr__" in module.functions:
        for node in ast.walk(ast.parse(module["__getattr__"].source)):
            if isinstance(node, ast.ImportFrom) and node.level == 1 and node.module:
                inner = module.members
                for part in node.module.split("."):
                    inner = inner[part].members if part in inner and not inner[part].is_alias else {}
                yield from ((one.name, inner[one.name]) for one in node.names if one.name in inner)


def _exports(package: Any) -> dict[str, tuple[Any, list[str]]]:
    """Each object by its name here, with the modules that list it. One that none lists can still be imported."""
    found: dict[tuple[str, str], tuple[Any, list[str]]] = {}
    for module in _modules(package):
        own = [(name, one) for name, one in module.members.items() if not one.is_alias]
        listed = list(_listed(module))
        if module.path == "strands.types.exceptions":  # the guides import from it, though it lists nothing
            listed += own
        for name, one in [*own, *listed]:
            if (target := _resolved(one)) is not None and not target.is_module and not name.startswith("_"):
                modules = found.setdefault((name, target.path), (target, []))[1]
                if any(one is other for _, other in listed) and module.path not in modules:
                    modules.append(module.path)
    exports: dict[str, tuple[Any, list[str]]] = {}
    for (name, _), (target, modules) in sorted(found.items(), key=lambda one: _nearness(*one[1])):
        if modules or target.is_class or target.is_function or name[0].isupper():
            where = min(modules or [target.module.path], key=len).removeprefix("strands.").replace(".", "/")
            exports[f"{where}/{name}" if name in exports else name] = target, modules
    return exports


def _nearness(target: Any, modules: list[str]) -> tuple[Any, ...]:
    return not modules, min(path.count(".") for path in modules or [target.path]), target.path


def _lineage(cls: Any) -> list[Any]:
    return [cls, *cls.mro()]


def _base_names(cls: Any) -> set[str]:
    return {str(base).partition("[")[0].rpartition(".")[2] for one in _lineage(cls) for base in one.bases}


def _caught_as(cls: Any) -> list[str]:
    return sorted(name for name in _base_names(cls) if name[0] != "_" and name.endswith(("Error", "Exception")))


def _is_deprecated(found: Any) -> bool:
    decorators = [one.callable_path for one in getattr(found, "decorators", ())]
    said = found.docstring.value if found.docstring else ""
    return any(path.endswith("deprecated") for path in decorators) or said.lower().startswith("deprecated")


def _literals(annotation: Any) -> list[str]:
    lists = re.findall(r"\bLiteral\[([^\]]*)\]", str(annotation))
    return [value for values in lists for value in re.findall(r"'([^']*)'", values)]


def _unpacked(parameter: Any, function: Any) -> Any:
    """The TypedDict in `**options: Unpack[...]`."""
    if "Unpack[" not in str(parameter.annotation):
        return None
    try:
        return _resolved(function.modules_collection[parameter.annotation.slice.canonical_path])
    except (KeyError, AttributeError):
        return None


class Reader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.items: Json = {}
        self.exports = _exports(griffe.load("strands", search_paths=[folder.parent], allow_inspection=False))
        self.public = {target.path for target, modules in self.exports.values() if modules}
        for name, (target, modules) in self.exports.items():
            self.export(name, target, modules)

    def add(self, name: str, kind: str, found: Any, **more: Any) -> None:
        file = found.filepath.relative_to(self.folder).as_posix()
        self.items.setdefault(name, {"kind": kind, "file": file, "deprecated": _is_deprecated(found)} | more)

    def values(self, owner: str, annotation: Any, found: Any) -> None:
        for value in _literals(annotation):
            self.add(f"{owner}={value}", "value", found, deprecated=False)

    def export(self, name: str, found: Any, modules: list[str]) -> None:
        if found.is_class:
            kind = "type" if _is_type(found) else "class"
            self.add(name, kind, found, modules=modules, minor=kind == "type" or not modules, bases=_caught_as(found))
            self.members(name, found)
        elif found.is_function:
            self.add(name, "function", found, modules=modules, minor=not modules)
            if modules:
                self.options(name, found, every=False)
        elif re.fullmatch("[A-Z][A-Za-z0-9]*", found.name):
            self.add(name, "type", found, modules=modules, minor=True)
            self.values(name, found.value, found)
        else:
            self.add(name, "constant", found, modules=modules, minor=not modules)

    def members(self, owner: str, cls: Any) -> None:
        lineage, bases = _lineage(cls), _base_names(cls)
        if "Enum" in bases or "StrEnum" in bases:
            for name, member in cls.attributes.items():
                value = str(member.value)
                self.add(f"{owner}={value[1:-1] if value.startswith(chr(39)) else name}", "value", member)
            return
        is_data = bool(bases & _DATA) or any("dataclass" in one.labels for one in lineage)
        constructor = next((one.members["__init__"] for one in lineage if "__init__" in one.members), None)
        if constructor and not (is_data or _is_type(cls) or owner.endswith(("Error", "Exception"))):
            self.options(owner, constructor, every=True)
        # What a public base class has is compared there. A protocol only describes its implementations.
        told = [one for one in lineage[1:] if one.path in self.public and _is_type(one) == _is_type(cls)]
        inherited = {name for one in told for name in one.members}
        written = {name for one in lineage if _is_type(one) == _is_type(cls) for name in one.members}
        for name, member in (pair for one in lineage for pair in one.members.items()):
            if member.is_alias or member.is_class or name.startswith("_") or f"{owner}.{name}" in self.items:
                continue
            if member.is_function:
                kind = "method"
            elif "property" in member.labels:
                kind = "attribute" if f"{owner}({name})" in self.items else "property"
            else:
                kind = "field" if (is_data or _is_type(cls)) and member.annotation else "attribute"
            if name in inherited or name not in written or name in _SERIALISERS or kind == "attribute":
                self.add(f"{owner}.{name}", "attribute", member, minor=True)
                continue
            self.add(f"{owner}.{name}", kind, member)
            if kind == "method" and owner == "Agent":
                self.options(f"{owner}.{name}", member, every=False)
            elif kind == "field":
                self.values(f"{owner}.{name}", member.annotation, member)

    def options(self, owner: str, function: Any, *, every: bool) -> None:
        """Outside a constructor, one that must be given needs no counterpart: a caller seldom writes its name."""
        for parameter in function.parameters:
            if config := _unpacked(parameter, function):
                for name, field in (pair for one in _lineage(config) for pair in one.attributes.items()):
                    self.add(f"{owner}({name})", "option", field)
                    self.values(f"{owner}({name})", field.annotation, field)
            elif parameter.name != "self" and parameter.name[0] != "_" and "variadic" not in parameter.kind.value:
                minor = not (every or parameter.default is not None or parameter.kind.value == "keyword-only")
                said = function.docstring.value if function.docstring else ""
                deprecated = bool(re.search(rf"(?mi)^\s*{parameter.name}:(.*[.(])?\W*deprecated", said))
                self.add(f"{owner}({parameter.name})", "option", function, deprecated=deprecated, minor=minor)
                self.values(f"{owner}({parameter.name})", parameter.annotation, function)


def _is_type(cls: Any) -> bool:
    """A class that implements a protocol is not one."""
    own = {str(base).partition("[")[0].rpartition(".")[2] for base in cls.bases}
    return "TypedDict" in _base_names(cls) or bool(own & _TYPES_ONLY)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(json.dumps(Reader(Path(sys.argv[1])).items))
