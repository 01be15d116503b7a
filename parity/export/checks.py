"""An `expect` as plain assertions. Each matcher becomes what a person would write in its place."""

import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from string import Template
from typing import Any, Literal

from msgspec import UNSET

from parity.export.layout import without_text
from parity.export.phrases import say
from parity.export.program import is_matcher
from parity.export.readings import ITEMS, KEYS, READINGS, TO_JSON, VALUES, Value
from parity.export.syntax import Claim, Code, Syntax, snake_case
from parity.export.words import NotExportable
from parity.model.outcome import THROWN_KINDS, Json
from parity.model.sdks import SDKS, Sdk

_WORTH_A_NAME = 44  # characters that a variable would save
_EVENTS_WITH = {"node": "NodeCall", "name": "ToolCall", "toolUseId": "ToolCall"}  # how their names end
_ENCODINGS = ({"$bytes"}, {"$number"}, {"$object"}, {"$illFormed"})


@dataclass
class Checks:
    sdk: Sdk
    syntax: Syntax
    thrown: dict[tuple[str, str], str]  # the variable of each error that the fixture throws, by kind and message
    failures: list[str]  # the words of each error that a model is to raise
    error_kinds: list[str]  # of the SDK's own errors, those that the scenario could bring about
    events: dict[str, str]  # the class of each hook event that is kept
    # Inside a choice, a search or a negation, a value that does not fit must not raise.
    guarded: Literal["", "choice", "search"] = ""

    def statements(self, expected: Any, value: Value) -> list[str]:
        return [claim.statement for claim in self._claims(expected, value)]

    def test(self, expected: Any, value: Value, *, choice: bool = False) -> str:
        inside = replace(self, guarded="choice" if choice and self.guarded != "search" else "search")
        return self.syntax.all_of(claim.test for claim in inside._claims(expected, value))

    def part(self, value: Value, key: str) -> Value:
        if value.kind in READINGS:
            if not (reading := READINGS[value.kind].get(key)):
                raise NotExportable(f"`{key}` in the `expect` of {value.name}")
            code = Template(reading[SDKS.index(self.sdk)]).substitute(it=value.code)  # type: ignore[arg-type]
            there = self._say("exists", it=code) if reading.optional else None
            return Value(code, reading.kind, key, there, optional=reading.optional)
        if value.kind in ("request", "run") and key not in {one.rstrip("?") for one in KEYS[value.kind]}:
            raise NotExportable(f"`{key}` in the `expect` of a {value.kind}")
        keys, code, text = KEYS.get(value.kind, {}), self.syntax.key(value.code, key), self.syntax.text(key)
        if key in keys:
            return Value(code, keys[key], key)
        kind = keys.get(f"{key}?") or VALUES.get(value.kind, "data")
        lenient = self._say("get", it=value.code, key=text, plain=code)
        name = kind if value.kind in VALUES else key
        return Value(code, kind, name, self._say("hasKey", it=value.code, key=text), lenient)

    def _say(self, phrase: str, **parts: object) -> str:
        return say(self.sdk, phrase, **parts)

    def _claims(self, expected: Any, value: Value) -> Iterator[Claim]:
        if expected is None and value.optional:
            expected = {"$absent": True}
        if (whole := self._whole(expected, value.kind)) is not UNSET:
            value = yield from self._named(value, 1)
            lenient = self.guarded and value.lenient and whole is not None
            yield from () if lenient or not self.guarded else self._there(value)
            yield self.syntax.equal(value.lenient if lenient and value.lenient else self._data(value, whole), whole)
        elif is_matcher(expected):
            value = yield from self._named(value, len(expected.get("$allOf", expected)))
            for name, argument in expected.items():
                yield from self._matcher(name, argument, value)
        else:
            if self.guarded or not expected or (value.optional and not _is_thrown(expected)):
                yield from self._there(value)
            value = replace(value, code=self._data(value, expected), there=None, lenient=None)
            yield from self._list(expected, value) if isinstance(expected, list) else self._object(expected, value)

    def _there(self, value: Value) -> Iterator[Claim]:
        if value.there:
            yield self.syntax.holds(value.there)

    def _data(self, value: Value, expected: Any) -> str:
        """Python's structured output is a pydantic model, in which None stands for a field that was left out."""
        if (value.kind, self.sdk) != ("output", "python"):
            return value.code
        return f"{value.code}.model_dump({'' if 'None' in repr(expected) else 'exclude_none=True'})"

    def _named(self, value: Value, uses: int) -> Generator[Claim, None, Value]:
        """Gives a long expression a variable, and returns the value to go on with."""
        is_short = value.code.isidentifier() or len(value.code) * max(uses - 1, 0.5) < _WORTH_A_NAME
        if self.guarded or value.there or is_short:
            return value
        name = self.syntax.name(value.name)
        yield Claim("", self._say("letAny", name=name, value=re.sub(r"^\(([^()]*)\)$", r"\1", value.code)))
        return replace(value, code=name)

    def _object(self, expected: Json, value: Value) -> Iterator[Claim]:
        if value.kind == "event":
            expected = self._of_event(expected)
        if value.kind == "block" and self.sdk == "typescript":
            expected = in_typescript(expected)
        value = yield from self._named(value, len(expected))
        for key, wanted in expected.items():
            if (value.kind, key) == ("error", "kind"):
                yield from self._error_kind(wanted, value.code)
            elif (value.kind, key, wanted) == ("error", "scripted", True):
                message = self.part(value, "message").code
                said = [self.syntax.contains(message, text) for text in self.failures]
                yield said[0] if len(said) == 1 else self.syntax.any_of([one.test for one in said] or [self._never])
            elif (value.kind, key) == ("interrupt", "toolUseId") and isinstance(wanted, str):
                yield self.syntax.contains(f"{value.code}.id", f":{wanted}:")
            else:
                yield from self._claims(wanted, self.part(value, key))

    def _of_event(self, expected: Json) -> Json:
        """Its type comes first, since the other keys depend on it, and goes without saying if only one is kept."""
        rest = {key: wanted for key, wanted in expected.items() if key != "on"}
        if rest and "on" not in expected and self.guarded:
            ending = next((_EVENTS_WITH[key] for key in rest if key in _EVENTS_WITH), None)
            if not (points := [point for point in self.events if ending and point.endswith(ending)]):
                raise NotExportable("a search of `hookEvents` without `on`")
            return {"on": {"$anyOf": points}, **rest}
        return {"on": expected["on"], **rest} if "on" in expected and len(self.events) > 1 else rest

    def _error_kind(self, kind: Any, code: str) -> Iterator[Claim]:
        if isinstance(kind, dict) and kind.keys() == {"$anyOf"}:
            yield from self._matcher("$anyOf", [{"kind": one} for one in kind["$anyOf"]], Value(code, "error"))
            return
        if not isinstance(kind, str):
            raise NotExportable("a matcher on an error's `kind`")
        own = [self.syntax.equal(code, Code(name)) for (one, _), name in self.thrown.items() if kind in (one, "other")]
        if kind == "other":
            typed = [self._say(f"is {one}", it=code) for one in self.error_kinds]
            for test in [*(claim.test for claim in own), *typed]:
                yield self.syntax.holds(self._negated(test))
        elif kind in THROWN_KINDS:
            yield own[0] if len(own) == 1 else self.syntax.any_of([claim.test for claim in own] or [self._never])
        elif kind == "crash":
            raise NotExportable("an error of the kind `crash`")
        else:
            yield self.syntax.holds(self._say(f"is {kind}", it=code))

    @property
    def _never(self) -> str:
        return self.syntax.literal(False)

    def _negated(self, test: str) -> str:
        if re.fullmatch(r"[\w.]+\([\w., ]*\)", test):
            return self._say("none", test=test)
        if simple := re.fullmatch(
            r"""([\w.]+|["'][\w$]+["'](?= in)) (is not|is|===|!==|==|in) ([\w.'"\[\]-]+)""", test
        ):
            opposites = {"is not": "is", "is": "is not", "===": "!==", "!==": "===", "==": "!=", "in": "not in"}
            if simple[2] != "in" or self.sdk == "python":
                return f"{simple[1]} {opposites[simple[2]]} {simple[3]}"
        return self._say("not", test=test)

    def _list(self, expected: list[Any], value: Value) -> Iterator[Claim]:
        kind, name = ITEMS.get(value.kind, ("data", "item"))
        rest, columns = (expected, []) if self.guarded else self._columns(expected, Value(name, kind, name))
        if len(expected) == 1 and (len(columns) != 1 or rest != [{}]):
            rest, columns = expected, []
        value = yield from self._named(value, (len(columns) or 1) + sum(one != {} for one in rest))
        for code, wanted in columns:
            yield self.syntax.equal(self._say("each", value=code, item=name, list=value.code), wanted)
        if not columns:
            yield self.syntax.equal(self._say("length", it=value.code), len(expected))
        for index, wanted in enumerate(rest):
            yield from self._claims(wanted, Value(f"{value.code}[{index}]", kind, name))

    def _columns(self, items: list[Any], item: Value) -> tuple[list[Any], list[tuple[str, list[Any]]]]:
        """Takes out what every item states in full, since one assertion can check that for the whole list."""
        if not all(isinstance(one, dict) and not is_matcher(one) for one in items):
            return items, []
        rest, columns = [dict(one) for one in items], []
        known = {key.rstrip("?") for key in (*READINGS.get(item.kind, ()), *KEYS.get(item.kind, ()))}
        for key in [key for key in items[0] if key in known and all(key in one for one in items)]:
            if (part := self.part(item, key)).optional:
                continue
            wanted = [self._whole(one[key], part.kind) for one in items]
            if any(one is UNSET for one in wanted):
                left, found = self._columns([one[key] for one in items], part)
            else:
                left, found = [{}] * len(items), [(part.code, wanted)]
            columns += found
            for one, unchecked in zip(rest, left, strict=True) if found else ():
                one[key] = unchecked
                if unchecked == {}:
                    del one[key]
        return rest, columns

    def _matcher(self, name: str, argument: Any, value: Value) -> Iterator[Claim]:
        if name == "$absent":
            if not value.there:
                raise NotExportable(f"`$absent` on `{value.name}`")
            yield self.syntax.holds(self._negated(value.there) if argument else value.there)
        elif name == "$allOf":
            for wanted in argument:
                yield from self._claims(wanted, value)
        elif name == "$anyOf":
            yield self.syntax.any_of(self._options(argument, value))
        else:
            if self.guarded or value.optional or name == "$not":
                yield from self._there(value)
            yield from self._of_present(name, argument, replace(value, there=None, lenient=None))

    def _options(self, options: list[Any], value: Value) -> Iterator[str]:
        for wanted in options:
            test = self.test(wanted, value, choice=True)
            yield f"({test})" if self.syntax.and_ in without_text(test) else test
            if wanted == {"$absent": True}:
                value = replace(value, there=None)  # or this option would have held

    def _of_present(self, name: str, argument: Any, value: Value) -> Iterator[Claim]:
        kind, item = ITEMS.get(value.kind, ("data", "item"))
        if name == "$not":
            yield self.syntax.holds(self._negated(self.test(argument, value)))
        elif name == "$contains":
            yield self.syntax.contains(value.code, argument)
        elif name == "$length":
            counted = value.code.removesuffix(TO_JSON)
            yield self.syntax.equal(self._say("length" if value.kind in ITEMS else "size", it=counted), argument)
        elif name == "$json" and self.guarded != "search":
            yield from self._claims(argument, Value(self._say("parse", it=value.code), name="parsed"))
        elif name == "$last":
            if self.guarded or argument == {}:
                yield self.syntax.holds(f"{self._say('length', it=value.code)} > 0")
            yield from self._claims(argument, Value(self._say("last", it=value.code), kind, item))
        elif name == "$none":
            yield self.syntax.holds(self._say("none", test=self._search(argument, value)))
        elif name == "$has" and len(argument) > 1 and self.guarded:
            rest = self.syntax.name("rest")
            tests = self.syntax.and_.join(self._search(wanted, replace(value, code=rest)) for wanted in argument)
            yield self.syntax.holds(self._say("in order", name=rest, test=tests, list=value.code))
        elif name == "$has":
            if len(argument) > 1:
                rest = self.syntax.name("rest")
                yield Claim("", self._say("iterator", name=rest, list=value.code))
                value = replace(value, code=rest)
            yield from (self.syntax.holds(self._search(wanted, value)) for wanted in argument)
        elif name == "$exact" and value.kind in ("message", "toolMetrics", *VALUES) and isinstance(argument, dict):
            yield from self._of_present("$length", len(argument), value) if value.kind in VALUES else ()
            yield from self._object({key: {"$exact": part} for key, part in argument.items()}, value)
        elif name == "$exact" and value.kind == "messages" and isinstance(argument, list):
            yield from self._list([{"$exact": one} for one in argument], value)
        else:
            raise NotExportable(f"`{name}` on `{value.name}`" + " inside another matcher" * bool(self.guarded))

    def _search(self, expected: Any, value: Value) -> str:
        kind, item = ITEMS.get(value.kind, ("data", "item"))
        item = f"inner_{item}" if re.match(rf"{item}\b", value.code) else item
        item = self.syntax.cased(item)
        return self._say("some", test=self.test(expected, Value(item, kind, item)), item=item, list=value.code)

    def _whole(self, expected: Any, kind: str) -> Any:
        """The SDK's own value, if the expectation leaves no part of it open. Otherwise UNSET."""
        if isinstance(expected, list):
            if self.sdk == "python" and any(isinstance(one, bool) for one in expected):
                return UNSET  # since [False] == [0]
            items = [self._whole(one, ITEMS.get(kind, ("data",))[0]) for one in expected]
            return UNSET if any(one is UNSET for one in items) else items
        if not isinstance(expected, dict) or expected.keys() in _ENCODINGS:
            return self._native(expected, kind)
        if expected.keys() == {"$exact"}:
            objects = (
                "message",
                "messages",
                "request",
                "requests",
                "run",
                "runs",
                "events",
                "interrupts",
                "nodes",
                "toolsMetrics",
            )
            plain = not isinstance(expected["$exact"], dict | list) or expected["$exact"] == []
            return self._native(expected["$exact"], kind) if plain or kind not in (*objects, *READINGS) else UNSET
        if kind in ("sent", "ran") and expected.keys() == READINGS[kind].keys():
            ((key, reading),) = READINGS[kind].items()
            return self._whole(expected[key], reading.kind)
        # A block has one key, and a tool result no others than these. Anything else may have more than is stated.
        if (kind == "block" and len(expected) == 1 and not is_matcher(expected)) or (
            kind == "toolResult" and expected.keys() == KEYS[kind].keys()
        ):
            parts = {key: self._whole(one, self.part(Value("", kind), key).kind) for key, one in expected.items()}
            return UNSET if any(one is UNSET for one in parts.values()) else self._native(parts, "data")
        return UNSET

    def _native(self, value: Any, kind: str) -> Any:
        if isinstance(value, list):
            return [self._native(one, "data") for one in value]
        if isinstance(value, dict):
            if value.keys() == {"$bytes"}:
                return value if self.sdk == "python" else value["$bytes"]  # as toJSON writes them
            if value.keys() in _ENCODINGS:
                raise NotExportable(f"`{next(iter(value))}` in an `expect`")
            value = in_typescript(value) if self.sdk == "typescript" else value
            return {key: self._native(one, "data") for key, one in value.items()}
        if kind == "point":
            name = self.events[value]
            return Code(name) if self.sdk == "python" else name[0].lower() + name[1:]
        if isinstance(value, str) and (kind, self.sdk) == ("stopReason", "python"):
            return snake_case(value)
        return value.upper() if isinstance(value, str) and (kind, self.sdk) == ("status", "typescript") else value


def in_typescript(block: Json) -> Json:
    """TypeScript takes and writes blocks in the Converse form, but for citations, cache points and reasoning."""
    if "citationsContent" in block:
        if "location" in repr(block):
            raise NotExportable("the `location` of a citation in a block")
        return {"citations": block["citationsContent"]}
    if isinstance(point := block.get("cachePoint"), dict):
        return {"cachePoint": {"cacheType" if key == "type" else key: one for key, one in point.items()}}
    if not isinstance(reasoning := block.get("reasoningContent"), dict):
        return block
    parts = [reasoning, reasoning.get("reasoningText", {})]
    if any(map(is_matcher, parts)):
        if reasoning == {"$absent": True}:
            return {"reasoning": reasoning}
        raise NotExportable("a matcher on `reasoningContent`")
    return {"reasoning": {key: one for part in parts for key, one in part.items() if key != "reasoningText"}}


def _is_thrown(expected: Any) -> bool:
    """An error that the fixture throws is compared by identity, which also says that there is one."""
    return isinstance(expected, dict) and expected.get("kind") in THROWN_KINDS
