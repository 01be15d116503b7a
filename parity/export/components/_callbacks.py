"""A component's scripted callbacks as plain functions, and the model that it consults."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from parity.export.dialect import Lines
from parity.export.program import Actor
from parity.export.setup import Setup
from parity.export.syntax import Code, snake_case
from parity.export.words import NotExportable
from parity.model.outcome import Json

Both = tuple[str, str]  # in Python, and in TypeScript
TEXT_OF: Both = (
    '"".join(block.get("text", "") for block in {}["content"])',
    "{}.content.map((block: any) => block.text ?? '').join('')",
)
_MASKS = ("<folder>", "<cwd>", "<server>", "<eof>", "<time>")


@dataclass
class Writer:
    setup: Setup
    actor: Actor
    channel: str = ""

    def __post_init__(self) -> None:
        self.syntax, self.say = self.setup.syntax, self.setup.dialect.say
        self.in_python = self.setup.dialect.sdk == "python"
        for mask in (one for one in _MASKS if one in json.dumps(self.actor.expects)):
            raise NotExportable(f"`{mask}`, which stands for a value that each play draws")
        if self.actor.watches(self.channel):
            calls = self.actor.variables[self.channel] = self.syntax.name(self.actor.name, self.channel)
            self.setup.shared.append(self.say("list", name=calls))
            self.setup.per_step[calls] = (self.actor, self.channel)

    def pick(self, python: str, typescript: str) -> Code:
        return Code(python if self.in_python else typescript)

    def options(self, settings: Json, *words: str) -> Json:
        return {word: settings[word] for word in words if word in settings}

    def call(self, name: str, /, *given: Any, **options: Any) -> Code:
        """The options are given by TypeScript's names."""
        cased = {snake_case(key) if self.in_python else key: value for key, value in options.items()}
        return Code(f"{name}({self.syntax.arguments(*given, **cased)})")

    def new(self, name: str, /, *given: Any, **options: Any) -> Code:
        return self.call(self.pick(name, f"new {name}"), *given, **options)

    def named(self, stem: str, value: Any) -> Code:
        name = self.syntax.name(self.actor.name, stem)
        self.setup.definitions.append([self.say("letAny", name=name, value=self.syntax.literal(value))])
        return Code(name)

    def add(self, option: str, *items: Code) -> None:
        self.actor.options.setdefault(option, []).extend(items)

    def after_first_step(self, lines: Lines) -> None:
        if self.actor.name or self.setup.restarts or "prompt" not in self.setup.program.steps[0]:
            raise NotExportable("`later` in a member, beside a `restart`, or without a first prompt")
        self.setup.after_step.append(lambda index: lines * (index == 0))

    def function(self, stem: str, parameters: list[str], body: Lines, *, waits: bool = False) -> Code:
        name = self.syntax.name(self.actor.name, stem)
        typed = ", ".join(f"{one}: any" for one in parameters)
        head = self.pick(f"def {name}({', '.join(parameters)})", f"function {name}({typed})")
        self.setup.definitions.append(self.syntax.block(f"async {head}" if waits else head, body))
        return Code(name)

    def subclass(self, stem: str, base: str, fields: Json, methods: list[Lines]) -> str:
        name = self.syntax.name(stem, "handler").title().replace("_", "")
        members = [
            self.pick(f"{snake_case(key)} = ", f"{key}: any = ") + self.syntax.literal(value)
            for key, value in fields.items()
        ]
        members += [line for method in methods for line in ("", *method)]
        head = self.pick(f"class {name}({base})", f"class {name} extends {base}")
        self.setup.definitions.append(self.syntax.block(head, members))
        return name

    def replying(
        self, owner: Json, word: str, seen: dict[str, Both], statements: Callable[[Any], Lines] | None = None
    ) -> Lines:
        """Notes the call, and gives each reply in turn. `seen` has the expression for each key of its entry."""

        def giving(reply: Any) -> Lines:
            if isinstance(reply, dict) and "throw" in reply:
                return [self.throw(reply["throw"])]
            return statements(reply) if statements else [f"return {self.syntax.literal(reply)}"]

        lines, (*first, last) = self._noting(owner, word, seen), owner[word]
        if first:
            counter = self.syntax.name(owner.get("name", ""), word, "calls")
            self.setup.shared.append(self.say("counter", name=counter))
            lines.append(self.say("let", name="call", value=self.say("count", name=counter)))
        for call, reply in enumerate(first, 1):
            lines += self.syntax.when(self.syntax.equal("call", call).test, giving(reply))
        return [*lines, *giving(last)]

    def throw(self, message: str) -> str:
        return self.say("throw", error=self.say("throw runtime", message=self.syntax.literal(message)))

    def _noting(self, owner: Json, word: str, seen: dict[str, Both]) -> Lines:
        if not self.actor.watches(self.channel):
            return []
        entry: Json = {"of": owner["name"], "on": word} if "name" in owner else {"on": word}
        entry |= {key: self.pick(*both) for key, both in seen.items() if key in self.actor.keys(self.channel)}
        return [self.say("append", list=self.actor.variables[self.channel], value=self.syntax.literal(entry))]

    def judge(self, owner: Json, spelt: Callable[[Json], Json] = dict) -> Code:
        """`spelt` gives a verdict as Python's schema has it."""
        if "messages" in self.actor.keys(self.channel):
            raise NotExportable(f"`messages` in the `expect` of {self.channel}")

        def statements(reply: Json | str) -> Lines:
            verdict = spelt(reply) if self.in_python and isinstance(reply, dict) else reply
            return [f"return {self.syntax.literal(verdict)}"]

        seen = {"system": ("system", "system"), "prompt": ("prompt", "prompt")}
        verdict = self.function("verdict", ["system", "prompt"], self.replying(owner, "judge", seen, statements))
        name = self.syntax.name(self.actor.name, "judge", "model").title().replace("_", "")
        self.define("judge", name=name, verdict=verdict)
        return self.new(name)

    def define(self, template: str, /, **values: Any) -> None:
        text = (Path(__file__).parents[1] / "templates" / f"{template}{self.setup.dialect.suffix}.jinja").read_text()
        environment = jinja2.Environment(trim_blocks=True, undefined=jinja2.StrictUndefined)
        environment.filters["literal"] = self.syntax.literal
        self.setup.definitions.append(environment.from_string(text).render(values).split("\n"))

    def folder(self, files: Json) -> Callable[[str], Code]:
        """Writes the files. Returns the expression for a path among them."""
        folder = self.named("files", Code(self.say("folder")))
        if files:
            self.define("files", folder=folder, files={path.lstrip("/"): one for path, one in files.items()})
        self.root = folder
        joined = self.pick("str(Path({}, {}))", "join({}, {})")
        return lambda path: Code(joined.format(folder, self.syntax.literal(path.lstrip("/"))))
