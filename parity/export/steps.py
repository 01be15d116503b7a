"""The second half of a program: each step, and after it the assertions of its `expect`."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from parity.export.building import Builder
from parity.export.dialect import Lines
from parity.export.layout import names_in
from parity.export.model import names_tasks
from parity.export.operations import Operations, reads_result
from parity.export.program import Actor, entries, is_matcher, may_be_absent
from parity.export.readings import READINGS, Value
from parity.export.sessions import stored_messages
from parity.export.setup import HELD, Setup
from parity.export.streams import is_streamed, reading
from parity.export.syntax import Code, Computed, snake_case
from parity.export.words import NotExportable
from parity.model.components import COMPONENT_OF
from parity.model.outcome import Json

_ABSENT = {"$absent": True}
_SHORT = 5  # statements which, if they assert nothing, share a paragraph with the next step


class Steps:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.dialect, self.syntax, self.say = setup, setup.dialect, setup.syntax, setup.dialect.say
        self.program, self.root = setup.program, setup.program.root
        self.it = self.root.variables["it"]
        self._builder = Builder(setup)
        self._results: list[str] = []  # the variable of each invocation's result so far
        self._begun: list[Code] = []  # the invocations that overlap an earlier step, until their own step
        self._interrupts = ""  # the variable that gathers them, where the last result's would not do
        invoking = [step for step in self.program.steps if not step.keys() & {"restart", "do"}]
        if any("name" in answer for step in invoking[2:] for answer in step.get("resume", ())):
            self._interrupts = self.syntax.name("raised")
            setup.shared.append(self.say("list", name=self._interrupts))
        if self.root.watches("warnings"):
            name = self.root.variables["warnings"] = self.syntax.name("warned")
            setup.shared += self.dialect.keep_warnings(name)
            setup.per_step[name] = (self.root, "warnings")

    def paragraphs(self) -> Iterator[Lines]:
        building, expects = self.setup.construction(), self.root.expects
        models = [] if self.setup.restarts else self.setup.models
        if self.setup.restarts:
            yield self.setup.models
            yield self._builder.function(building)
            building = [self.say("var", name=self.it, value=self._builder.call(self._builder.first))]
        building = [*self.setup.before_building, *building]
        if (failure := expects[0].pop("setupError", _ABSENT)) != _ABSENT:
            if any(expects) or (may_be_absent(failure) and (self.setup.restarts or self.setup.before_building)):
                raise NotExportable("a `setupError` beside other expectations")
            if may_be_absent(failure):
                yield from (models, self._builder.function(building), self._if_built(failure))
            else:
                yield [*models, *self._failing(building, failure)]
            return
        yield from self._steps([*models, *building])

    def _if_built(self, failure: Any) -> Lines:
        """A set-up that may fail, and the steps in case it does not."""
        building = [
            *self.dialect.declare([self.it]),
            *self._failing([f"{self.it} = {self._builder.call({})}"], failure),
        ]
        steps = [line for paragraph in self._steps([]) for line in paragraph]
        return [*building, *self.syntax.when(self.say("exists", it=self.it), steps)]

    def _steps(self, paragraph: Lines) -> Iterator[Lines]:
        expects = self.root.expects
        for index, step in enumerate(self.program.steps):
            if len(paragraph) > _SHORT or (index and expects[index - 1]):
                yield paragraph
                paragraph = []
            paragraph += self._step(index, step)
            if "restart" in step and expects[index].get("error", _ABSENT) != _ABSENT:
                if any(expects[index + 1 :]) or (may_be_absent(expects[index]["error"]) and expects[index + 1 :]):
                    raise NotExportable("steps after a `restart` that may fail")
                break
        yield paragraph

    def _step(self, index: int, step: Json) -> Lines:
        expect = dict(self.root.expects[index])
        expect = self._with_task_ids(expect) if names_tasks(self.program) else expect
        drawn = re.search(r"(direct|task)-\d|<time>", json.dumps(expect))
        if drawn and (self.program.any_step("call") or "background" in self.root.settings):
            raise NotExportable(f"`{drawn[0]}`, which stands for a value that the SDK draws")
        failure = expect.pop("error", _ABSENT)
        fails = failure != _ABSENT and not may_be_absent(failure)
        kind = "callResult" if "call" in step else "result" if self.root.kind == "agent" else "teamResult"
        if fails or "restart" in step:  # there is no result, which goes without saying
            expect = {key: one for key, one in expect.items() if key not in READINGS[kind] or one not in (_ABSENT, [])}
        later = self.program.steps[index + 1 :]
        resumed = any("resume" in one or "resumeCheckpoint" in one or reads_result(one) for one in later) and not fails
        result = Value("", kind, "the result")
        if not step.keys() & {"restart", "do"} and (resumed or READINGS[kind].keys() & expect.keys()):
            result = replace(result, code=self.syntax.name("result") if self.dialect.sdk == "typescript" else "result")
        before, doing = (
            self._builder.restart(step["restart"]) if "restart" in step else self._act(step, expect, result.code)
        )
        begin, finish = ([], []) if "overlaps" in step else self._overlapping(later)
        lines = [*self._cleared(index), *before, *begin]
        declared = result.code and (failure != _ABSENT or is_streamed(step))
        let = "letAny" if expect.keys() & {"output", "interrupts", "reply"} else "let"  # which types leave open
        if declared:
            lines += self.dialect.declare([result.code])
        if result.code and not is_streamed(step):
            doing[-1] = f"{result.code} = {doing[-1]}" if declared else self.say(let, name=result.code, value=doing[-1])
        if result.code and resumed and "call" not in step:
            self._results += [result.code] * (failure == _ABSENT)
            if self._interrupts and any("resume" in one for one in later):
                doing.append(self.say("keepInterrupts", list=self._interrupts, result=result.code))
        if failure != _ABSENT or "leaveAt" in step:
            result = replace(result, there=self.say("exists", it=result.code))
        lines += doing if failure == _ABSENT else self._failing(doing, failure)
        lines += finish
        lines += [line for after in self.setup.after_step for line in after(index)]
        if "leaveAt" in step and expect.get("stopReason") == "left":
            expect["stopReason"] = _ABSENT
        lines += self._assertions(self.root, index, expect, result)
        return lines + [line for after in self.setup.after_checks for line in after(index)]

    def _cleared(self, index: int) -> Lines:
        """An expectation is about its own step, so what earlier ones left in a list has to go."""
        earlier = any("restart" not in step for step in self.program.steps[:index])
        return [
            self.say("clear", list=name)
            for name, (actor, channel) in self.setup.per_step.items()
            if earlier and (channel in actor.expects[index] or channel.startswith(("before", "after", "message")))
        ]

    def _failing(self, doing: Lines, expected: Any) -> Lines:
        error = self.syntax.name("error") if self.dialect.sdk == "typescript" else "error"
        value = Value(error, "error", "`error`", self.say("exists", it=error), optional=True)
        raising = None if may_be_absent(expected) else self.dialect.raising(doing, error)
        lines = raising or [*self.dialect.declare([error]), *self.dialect.catching(doing, f"{error} = caught")]
        if raising and not is_matcher(expected):
            value = replace(value, there=None)
        checks = self.setup.checks(self.root).statements(expected, value)
        # A wrapper has the words of the error inside it, so only a look at anything else would tell them apart.
        beyond_words = names_in(checks) & {"isinstance", "type", *self.setup.checks(self.root).thrown.values()}
        looks_inside = beyond_words or any(entry.keys() & {"class", "cause"} for entry in entries(expected))
        return [*lines, *(self.dialect.unwrap(error) if looks_inside else ()), *checks]

    def _act(self, step: Json, expect: Json, result: str) -> tuple[Lines, Lines]:
        """What must come first, and the step itself."""
        if "call" in step:
            return [], [self.dialect.call(self.it, step["call"])]
        if "do" in step:
            return [], Operations(self.setup, "".join(self._results[-1:])).lines(step["do"], keep="returned" in expect)
        if "overlaps" in step:
            return [], [f"await {self._begun.pop(0)}"]
        before: Lines = []
        options, arguments = self.dialect.invocation(step, self._prompt(step, before))
        before += options
        if not is_streamed(step):
            blocks = "blocking" in step and self.dialect.sdk == "python"
            return before, [f"{self.it}({arguments})" if blocks else self.dialect.invoke(self.it, arguments)]
        body = reading(self.setup, step, expect, result, before)
        return before, self.dialect.stream(self.it, arguments, body, leaves="leaveAt" in step)

    def _overlapping(self, later: list[Json]) -> tuple[Lines, Lines]:
        """Begins the steps that overlap this one, as soon as it waits for anything, and then waits for their end."""
        lines: Lines = []
        for step in takewhile(lambda one: "overlaps" in one, later):
            options, arguments = self.dialect.invocation(step, self._prompt(step, lines))
            self._begun.append(Code(self.syntax.name("overlapping")))
            lines += [
                *options,
                self.say("let", name=self._begun[-1], value=self.say("begin", it=self.it, arguments=arguments)),
            ]
        if not lines:
            return [], []
        settled = self.syntax.name("settled")
        lines.append(self.say("let", name=settled, value=self.say("settled", list=self.syntax.literal(self._begun))))
        return lines, [f"await {settled}"]

    def _with_task_ids(self, expected: Any) -> Any:
        if isinstance(expected, dict):
            return {key: one if key == "agents" else self._with_task_ids(one) for key, one in expected.items()}
        if isinstance(expected, list):
            return list(map(self._with_task_ids, expected))
        if isinstance(expected, str) and (named := re.fullmatch(r"task-(\d+)", expected)):
            return Computed(f"{self.syntax.cased('task_id')}({self.it}.messages, {named[1]})")
        return expected

    def _prompt(self, step: Json, before: Lines) -> list[Any]:
        """The first argument, or none."""
        if "prompt" in step:
            return [] if step["prompt"] is None else [self.dialect.content(step["prompt"])]
        if "resume" in step:
            return [[self._answer(answer, before) for answer in step["resume"]]]
        if isinstance(block := step["resumeCheckpoint"], dict):
            spelt = {key: _in_python(one) for key, one in block.items()} if self.dialect.sdk == "python" else block
            return [{"checkpointResume": spelt}]
        if not self._results:
            raise NotExportable("`resumeCheckpoint` before any invocation that must end well")
        return [Code(self.say("resumeCheckpoint", result=self._results[-1]))]

    def _answer(self, answer: Json, before: Lines) -> Code:
        checks = self.setup.checks(self.root)
        if "id" in answer:
            found = self.syntax.literal(answer["id"])
        elif not self._results:
            raise NotExportable("`resume` by `name` before any invocation that must end well")
        else:
            wanted = {key: answer[key] for key in ("name", "toolUseId") if key in answer}
            among = self.say("interrupts", result=self._results[-1])
            among = self.say("reversed", list=self._interrupts) if self._interrupts else among
            test = checks.test(wanted, Value("one", "interrupt"))
            name = self.syntax.name(answer["name"], otherwise="interrupt")
            before.append(self.say("let", name=name, value=self.say("first", item="one", list=among, test=test)))
            found = f"{name}.id"
        return Code(self.say("answer", id=found, value=self.syntax.literal(answer["response"])))

    def _assertions(self, actor: Actor, index: int, expect: Json, result: Value) -> Lines:
        checks, lines = self.setup.checks(actor), []
        for channel, expected in expect.items():
            if channel != "agents":
                lines += checks.statements(expected, self._channel(actor, channel, result))
            elif is_matcher(expected) or any(map(is_matcher, expected.values())):
                raise NotExportable("a matcher on `agents`")
            else:
                for member in (one for one in self.program.actors if one.name in expected):
                    lines += self._assertions(member, index, member.expects[index], result)
        return lines

    def _channel(self, actor: Actor, channel: str, result: Value) -> Value:
        checks, names = self.setup.checks(actor), actor.variables
        if channel == "modelCalls":
            kind = "requests" if set(self.setup.request_keys) - {"messages"} else "sentLists"
            return Value(f"{names['model']}.requests", kind, "requests")
        if channel == "toolRuns":
            return Value(names[channel], "runs" if set(actor.keys(channel)) - {"name"} else "names", "runs")
        if channel in ("hookEvents", "stream", "warnings", "backoffs"):
            return Value(names[channel], "events" if channel == "hookEvents" else channel, channel)
        if channel in (*COMPONENT_OF, "returned") and channel in names:
            return Value(names[channel], "", channel)
        if channel == "stored":
            return Value(stored_messages(self.dialect, actor), "messages", channel)
        if actor.name and channel in HELD:
            return Value(self.say("last", it=names[f"last {channel}"]), READINGS["agent"][channel].kind, channel)
        if channel in READINGS[result.kind] and result.code:
            part = checks.part(result, channel)
            if channel == "interrupts" and result.there:
                return replace(part, code=self.say("orNone", it=part.code, result=result.code))
            there = self.syntax.all_of(filter(None, [result.there, part.there])) if result.there else part.there
            return replace(part, there=there)
        if actor.kind == "agent" and channel in READINGS["agent"]:
            return checks.part(Value(self.it, "agent"), channel)
        raise NotExportable(f"`{channel}` in this `expect`")


def _in_python(checkpoint: Any) -> Any:
    if not isinstance(checkpoint, dict):
        return checkpoint
    return {snake_case(key): snake_case(str(one)) if key == "position" else one for key, one in checkpoint.items()}
