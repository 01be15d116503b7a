"""How each language spells values, names, conditions and assertions. Nothing here knows an SDK."""

import base64
import builtins
import keyword
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from parity.common.text import camel_case
from parity.export.layout import Prose

_LONG_TEXT, _ONE_LINE = 60, 105


class Code(str):
    """An expression inside a value, which is written as it is and not as text."""


class Computed(Code):
    """An expression that stands for its value, and not for one object."""


class Claim(NamedTuple):
    """One condition, as an expression and as the statement that asserts it."""

    test: str
    statement: str


def snake_case(word: str) -> str:
    return re.sub(r"[A-Z]", lambda capital: f"_{capital[0].lower()}", word)


class Syntax(ABC):
    unit: str  # of indentation
    and_: str
    or_: str
    reserved: frozenset[str]
    quotes: str  # the usual one first
    constants: dict[object, str]
    nothing: str

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = {*self.reserved, *taken}

    def name(self, *words: str, otherwise: str = "") -> str:
        """A new variable. If the words are taken, `otherwise` is added to them, and then a number."""
        stem = "_".join(re.findall(r"[a-z0-9]+", snake_case("_".join(words))))[:40].rstrip("_")
        stems = [stem, f"{stem}_{otherwise}".strip("_")] if stem[:1].isalpha() else [f"{otherwise or 'the'}_{stem}"]
        names = [self.cased(one.rstrip("_")) for one in stems]
        names += [f"{names[-1]}{number}" for number in range(2, len(self._taken) + 3)]
        free = next(name for name in names if name not in self._taken)
        self._taken.add(free)
        return free

    def text(self, text: str) -> str:
        quote = min(self.quotes, key=text.count)
        escapes = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t", quote: f"\\{quote}"}
        return quote + "".join(escapes.get(one, one if one.isprintable() else self.escape(one)) for one in text) + quote

    def literal(self, value: Any) -> str:
        if isinstance(value, Code):
            return value
        if isinstance(value, str):
            repeats = len(value) > _LONG_TEXT and len(set(value)) == 1
            return self.repeated(self.text(value[0]), len(value)) if repeats else self.text(value)
        if value is None or isinstance(value, bool):
            return self.constants[value]
        if isinstance(value, list):
            return f"[{', '.join(map(self.literal, value))}]"
        if not isinstance(value, dict):
            return self.number(value)
        if value.keys() == {"$number"}:
            return self.number(str(value["$number"]))
        if value.keys() == {"$bytes"}:
            return self.binary(value["$bytes"])
        return self.mapping({key: self.literal(item) for key, item in value.items()})

    def indented(self, lines: Iterable[str]) -> list[str]:
        return [
            Prose(self.unit + line) if line and isinstance(line, Prose) else line and self.unit + line for line in lines
        ]

    def all_of(self, tests: Iterable[str]) -> str:
        return self.and_.join(dict.fromkeys(tests)) or self.constants[True]

    def any_of(self, tests: Iterable[str]) -> Claim:
        either = self.or_.join(tests)
        return Claim(f"({either})", self.holds(either).statement)

    @abstractmethod
    def cased(self, snake: str) -> str: ...
    @abstractmethod
    def escape(self, character: str) -> str: ...
    @abstractmethod
    def repeated(self, text: str, times: int) -> str: ...
    @abstractmethod
    def number(self, number: float | str) -> str: ...
    @abstractmethod
    def binary(self, encoded: str) -> str: ...
    @abstractmethod
    def mapping(self, entries: dict[str, str]) -> str: ...
    @abstractmethod
    def arguments(self, /, *given: Any, **options: Any) -> str: ...
    @abstractmethod
    def key(self, code: str, key: str) -> str: ...
    @abstractmethod
    def block(self, head: str, lines: Iterable[str]) -> list[str]: ...
    @abstractmethod
    def when(self, test: str, lines: list[str]) -> list[str]: ...
    @abstractmethod
    def holds(self, test: str) -> Claim: ...
    @abstractmethod
    def equal(self, code: str, value: Any) -> Claim: ...
    @abstractmethod
    def contains(self, code: str, part: str) -> Claim: ...


class Python(Syntax):
    unit, and_, or_, quotes, nothing = "    ", " and ", " or ", "\"'", "None"
    reserved = frozenset([*keyword.kwlist, *dir(builtins)])
    constants = {None: "None", True: "True", False: "False"}

    def cased(self, snake: str) -> str:
        return snake

    def escape(self, character: str) -> str:
        return ascii(character)[1:-1]

    def repeated(self, text: str, times: int) -> str:
        return f"{text} * {times}"

    def number(self, number: float | str) -> str:
        return f"float({self.text(number)})" if isinstance(number, str) else repr(number)

    def binary(self, encoded: str) -> str:
        with suppress(ValueError):
            if (text := base64.b64decode(encoded).decode("ascii")).isprintable():
                return f"b{self.text(text)}"
        return f"base64.b64decode({self.text(encoded)})"

    def mapping(self, entries: dict[str, str]) -> str:
        return "{" + ", ".join(f"{self.text(key)}: {code}" for key, code in entries.items()) + "}"

    def arguments(self, /, *given: Any, **options: Any) -> str:
        return ", ".join([*map(self.literal, given), *(f"{key}={self.literal(one)}" for key, one in options.items())])

    def key(self, code: str, key: str) -> str:
        return f"{code}[{self.text(key)}]"

    def block(self, head: str, lines: Iterable[str]) -> list[str]:
        return [f"{head}:", *self.indented(list(lines) or ["pass"])]

    def when(self, test: str, lines: list[str]) -> list[str]:
        return self.block(f"if {test}", lines)

    def is_word(self, text: str) -> bool:
        return _is_word(text) and not keyword.iskeyword(text)

    def docstring(self, text: str) -> list[str]:
        escaped = "".join(
            f"\\{one}" if one in '"\\' else one if one.isprintable() or one == "\n" else self.escape(one)
            for one in text
        )
        return [Prose(line) for line in f'"""{escaped}"""'.split("\n")]

    def holds(self, test: str) -> Claim:
        return Claim(test, f"assert {test}")

    def equal(self, code: str, value: Any) -> Claim:
        unique = value is None or isinstance(value, bool) or type(value) is Code
        return self.holds(f"{code} {'is' if unique else '=='} {self.literal(value)}")

    def contains(self, code: str, part: str) -> Claim:
        return self.holds(f"{self.literal(part)} in {code}")


class TypeScript(Syntax):
    unit, and_, or_, quotes, nothing = "  ", " && ", " || ", "'\"", "undefined"
    reserved = frozenset(
        re.findall(
            r"\w+",
            """arguments async await break case catch class const continue debugger default delete do else enum eval
            export extends false finally for function if implements import in instanceof interface let new null
            package private protected public return static super switch this throw true try typeof undefined var
            void while with yield""",
        )
    )
    constants = {None: "null", True: "true", False: "false"}
    assertions = {
        "holds": "assert.ok({0})",
        "!==": "assert.notEqual({0}, undefined)",
        "===": "assert.equal({0}, undefined)",
        "is": "assert.equal({0}, {1})",
        "equals": "assert.deepEqual({0}, {1})",
        "contains": "assert.ok({0}.includes({1}))",
    }

    def cased(self, snake: str) -> str:
        return camel_case(snake).replace("_", "")

    def escape(self, character: str) -> str:
        return f"\\u{ord(character):04x}" if ord(character) <= 0xFFFF else f"\\u{{{ord(character):x}}}"

    def repeated(self, text: str, times: int) -> str:
        return f"{text}.repeat({times})"

    def number(self, number: float | str) -> str:
        if isinstance(number, str):
            return number if number in ("NaN", "Infinity", "-Infinity") else f"Number({self.text(number)})"
        return f"{number}n" if isinstance(number, int) and abs(number) >= 2**53 else repr(number)

    def binary(self, encoded: str) -> str:
        return f"new Uint8Array(Buffer.from({self.text(encoded)}, 'base64'))"

    def mapping(self, entries: dict[str, str]) -> str:
        def entry(key: str, code: str) -> str:
            if key == "__proto__":  # bare or quoted, it would set the prototype
                return f"['__proto__']: {code}"
            if not _is_word(key):
                return f"{self.text(key)}: {code}"
            return key if key == code and key not in self.reserved else f"{key}: {code}"

        return f"{{ {', '.join(entry(*one) for one in entries.items())} }}" if entries else "{}"

    def arguments(self, /, *given: Any, **options: Any) -> str:
        return ", ".join(map(self.literal, [*given, options] if options else given))

    def key(self, code: str, key: str) -> str:
        return f"{code}.{key}" if _is_word(key) else f"{code}[{self.text(key)}]"

    def block(self, head: str, lines: Iterable[str]) -> list[str]:
        return [f"{head} {{", *self.indented(lines), "}"]

    def when(self, test: str, lines: list[str]) -> list[str]:
        short = len(lines) == 1 and len(test + lines[0]) < _ONE_LINE
        return [f"if ({test}) {lines[0]}"] if short else self.block(f"if ({test})", lines)

    def holds(self, test: str) -> Claim:
        if exists := re.fullmatch(r"([\w.]+) (!==|===) undefined", test):
            return Claim(test, self.assertions[exists[2]].format(exists[1]))
        return Claim(test, self.assertions["holds"].format(test))

    def equal(self, code: str, value: Any) -> Claim:
        wanted = self.literal(value)
        if isinstance(value, list | dict):
            return Claim(f"isDeepStrictEqual({code}, {wanted})", self.assertions["equals"].format(code, wanted))
        return Claim(f"{code} === {wanted}", self.assertions["is"].format(code, wanted))

    def contains(self, code: str, part: str) -> Claim:
        wanted = self.literal(part)
        return Claim(f"{code}.includes({wanted})", self.assertions["contains"].format(code, wanted))


class Vitest(TypeScript):
    assertions = {
        "holds": "expect({0}).toBe(true)",
        "!==": "expect({0}).toBeDefined()",
        "===": "expect({0}).toBeUndefined()",
        "is": "expect({0}).toBe({1})",
        "equals": "expect({0}).toEqual({1})",
        "contains": "expect({0}).toContain({1})",
    }


def _is_word(text: str) -> bool:
    return text.isascii() and text.isidentifier()
