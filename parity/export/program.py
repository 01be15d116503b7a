"""What a program has to build, do and keep track of, in no language yet."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from parity.common.components import each_provided
from parity.export import parts
from parity.export.options import with_options_spelt
from parity.export.syntax import Code
from parity.export.words import NotExportable, refuse_unknown_words
from parity.judge.expectations import expect_of
from parity.model.components import COMPONENTS
from parity.model.fixture import Fixture
from parity.model.matchers import MATCHERS
from parity.model.outcome import Json
from parity.model.sdks import Sdk
from parity.runners.script import TEAMS, script_of

_AGENT_POINTS = (
    *("beforeInvocation", "messageAdded", "beforeModelCall", "afterModelCall", "beforeTools", "beforeToolCall"),
    *("afterToolCall", "afterTools", "afterInvocation"),
)
_TEAM_POINTS = ("beforeInvocation", "beforeNodeCall", "afterNodeCall", "afterInvocation")
_SEARCHES = {"$has", "$none"}


@dataclass
class Actor:
    """The scenario's own agent or team, or a member, with what the steps expect of it."""

    spec: Json  # its part of the script
    expects: list[Json]  # one for each step
    members: "list[Actor]"
    variables: dict[str, str] = field(default_factory=dict)  # the printer's names for it and its parts
    options: Json = field(default_factory=dict)  # for its constructor, from its components and plugins
    session: Json = field(default_factory=dict)  # for its session manager, from its components; None takes one away
    additions: dict[str, list[str]] = field(default_factory=dict)  # the lines that add each later tool with a `file`
    session_id: str = "demo"

    @property
    def name(self) -> str:
        return str(self.spec.get("name", ""))

    @property
    def kind(self) -> str:
        return next((kind for kind in TEAMS if kind in self.spec), "agent")

    @property
    def settings(self) -> Json:
        return dict(self.spec["agent"])

    @property
    def own_id(self) -> Any:
        """In both SDKs, if the fixture does not leave it to them."""
        return "shared" if "sameId" in self.settings else self.settings.get("store", {}).get("ownId")

    @property
    def nodes(self) -> "list[Actor]":
        """Of a team: those of its members that it is given, in order."""
        members = {one.name: one for one in self.members}
        return [members[name] for name in self.spec[self.kind].get("nodes", members)]

    def member(self, name: str) -> "Actor":
        return next(one for one in self.with_members() if one.name == name)

    def with_session(self, options: Json) -> Json:
        return {key: one for key, one in (options | self.session).items() if one is not None}

    @property
    def components(self) -> Json:
        return {name: self.spec["agent"][name] for name in COMPONENTS if name in self.spec["agent"]}

    def with_components(self, options: Json) -> Json:
        """Their tools and plugins are added to those in `options`."""
        lists = {key: options[key] + more for key, more in self.options.items() if isinstance(options.get(key), list)}
        return options | self.options | lists

    def background(self) -> Json:
        """The policy for its background tools, in the `form` that the fixture asks for."""
        names, options = self.settings["background"], dict(self.settings.get("backgroundOptions", {}))
        form = options.pop("form", None)
        if form == "tools":
            if not all(f"tool {name}" in self.variables for name in names):
                raise NotExportable('`"form": "tools"` for other than the agent\'s own plain tools')
            names = [Code(self.variables[f"tool {name}"]) for name in names]
        options |= {"colour": "blue"} if form == "unknownKey" else {}
        return {"always": ",".join(names) if form == "text" else names, **options}

    @property
    def callbacks(self) -> list[Json]:
        return [*self.spec["tools"], *self.spec["hooks"]]

    @property
    def actions(self) -> list[Json]:
        return [action for owner in self.callbacks for action in owner["do"]]

    @property
    def retries(self) -> bool:
        """Whether the SDK could wait and call the model again: after throttling, or a turn with no usable tool use."""
        turns = self.spec["model"]
        uses = [[block for block in turn["blocks"] if block.get("id") and block.get("name")] for turn in turns]
        empty = any(turn["stopReason"] == "toolUse" and not some for turn, some in zip(turns, uses, strict=True))
        return "retry" in self.settings or empty or any(turn.get("error") == "throttled" for turn in turns)

    def with_members(self) -> "list[Actor]":
        """Members first, as they must be built."""
        return [*(one for member in self.members for one in member.with_members()), self]

    def watches(self, channel: str) -> bool:
        return any(channel in expect for expect in self.expects)

    def keys(self, channel: str) -> list[str]:
        """What the steps look at in the entries of a list, which is all that the program keeps of them."""
        return list(
            dict.fromkeys(key for expect in self.expects for one in entries(expect.get(channel)) for key in one)
        )

    @property
    def points(self) -> list[str]:
        """The hook events to keep: those that are searched for, or all if they are counted."""
        wanted = [expect["hookEvents"] for expect in self.expects if "hookEvents" in expect]
        named = [entry.get("on") for one in wanted for entry in entries(one)]
        if all(map(only_searches, wanted)) and all(isinstance(point, str) for point in named):
            points = list(dict.fromkeys(map(str, named)))
        else:
            own = [hook["on"] for hook in self.spec["hooks"]]
            points = list(dict.fromkeys([*(_AGENT_POINTS if self.kind == "agent" else _TEAM_POINTS), *own]))
        return points


@dataclass
class Program:
    title: str
    why: str
    root: Actor
    steps: list[Json]

    @property
    def actors(self) -> list[Actor]:
        return self.root.with_members()

    @property
    def turns(self) -> list[Json]:
        return [turn for actor in self.actors for turn in actor.spec["model"]]

    def imports(self, sdk: Sdk, own: dict[str, str]) -> dict[str, str]:
        """The names that each module offers: those in `own`, and those that its components and operations may use."""
        merged = dict(own)
        used = dict.fromkeys(name for actor in self.actors for name in actor.components)
        of_parts = [parts.IMPORTS] * self.any_operation("mistake", "usePart")
        for table in (*each_provided("export", used, "IMPORTS"), *of_parts):
            for module, names in table[sdk].items():
                merged[module] = " ".join(sorted({*merged.get(module, "").split(), *names.split()}))
        return merged

    def any_step(self, *words: str) -> bool:
        return any(step.get(word) for step in self.steps for word in words)

    @property
    def operations(self) -> list[Json]:
        return [operation for step in self.steps for operation in step.get("do", ())]

    def any_operation(self, *words: str) -> bool:
        return any(word in operation for operation in self.operations for word in words)

    def any_style(self, style: str) -> bool:
        return any(style in tool.get("style", ()) for actor in self.actors for tool in actor.spec["tools"])

    @property
    def counts_tokens(self) -> bool:
        looked_at = any(map(self.root.watches, ("usage", "metrics", "spans", "instruments")))
        looked_at |= self.any_operation("usePart")
        looked_at |= any(one.get("read") in ("contextSize", "projectedContextSize") for one in self.operations)
        looked_at |= any("context" in actor.settings for actor in self.actors)  # by the context manager
        looked_at |= any("proactive" in str(actor.settings) for actor in self.actors)  # by proactive compression
        return looked_at or any("Tokens" in limit for step in self.steps for limit in step.get("limits", ()))

    @property
    def error_kinds(self) -> list[str]:
        """The kinds of the SDK's own errors that this scenario could bring about."""
        settings = {word for actor in self.actors for word in actor.settings}
        possible = {
            "concurrency": self.any_step("overlaps")
            or any("invoke" in action for actor in self.actors for action in actor.actions),
            "maxTokens": any(turn["stopReason"] == "maxTokens" for turn in self.turns),
            **{kind: any(turn.get("error") == kind for turn in self.turns) for kind in ("overflow", "throttled")},
            "session": "session" in settings or self.any_step("restart"),
            "structuredOutput": "output" in settings or self.any_step("output"),
        }
        return [kind for kind, can in possible.items() if can]


def describe(fixture: Fixture, sdk: Sdk) -> Program:
    refuse_unknown_words(fixture)
    if not fixture.has_expectations:
        raise NotExportable("a scenario with no `expect`, which would assert nothing")
    script = with_options_spelt(fixture, script_of(fixture), sdk)
    expects = [expect_of(step, sdk) for step in fixture.steps]
    return Program(fixture.title, fixture.why or "", _actor(script, expects, sdk), script["steps"])


def _actor(spec: Json, expects: list[Json], sdk: Sdk) -> Actor:
    members = [_actor(member, expects, sdk) for member in spec.get("agents", ())]
    for member in members if "swarm" in spec else ():
        names = [one.name for one in members]
        member.spec["model"] = [one for turn in member.spec["model"] for one in _handing_off(turn, names, sdk)]
    if "name" in spec:
        expects = [expect.get("agents", {}).get(spec["name"], {}) for expect in expects]
    return Actor(spec, expects, members)


def _handing_off(turn: Json, members: list[str], sdk: Sdk) -> Iterator[Json]:
    """A swarm member's turn in the way that its SDK asks for."""

    def calling(tool: str, target: str) -> Json:
        given = {target if key == "to" else key: value for key, value in turn["handoff"].items()}
        use = {"id": "handoff", "name": tool, "rawInput": json.dumps(given, ensure_ascii=False)}
        return {**turn, "blocks": [*turn["blocks"], use], "stopReason": "toolUse"}

    if (handoff := turn.get("handoff")) is None:
        yield turn
    elif sdk == "typescript":
        yield calling("strands_structured_output", "agentId")
    elif "to" not in handoff:
        yield {**turn, "blocks": [*turn["blocks"], {"text": handoff["message"]}]}
    else:
        yield calling("handoff_to_agent", "agent_name")
        if handoff["to"] in members:
            free = dict.fromkeys(("inputTokens", "outputTokens", "totalTokens"), 0)
            yield {"blocks": [{"text": handoff["message"]}], "stopReason": "endTurn", "usage": free}


def is_middleware(point: str) -> bool:
    return point.startswith("around")


def is_matcher(expected: Any) -> bool:
    return isinstance(expected, dict) and bool(expected) and expected.keys() <= MATCHERS.keys()


def only_searches(expected: Any) -> bool:
    """Whether entries that the expectation does not name make no difference to it."""
    return is_matcher(expected) and all(
        name in _SEARCHES or (name in ("$allOf", "$anyOf") and all(map(only_searches, argument)))
        for name, argument in expected.items()
    )


def entries(expected: Any) -> Iterator[Json]:
    """The outermost objects that an expectation states, through any lists and matchers."""
    if isinstance(expected, list) or is_matcher(expected):
        for part in expected if isinstance(expected, list) else expected.values():
            yield from entries(part)
    elif isinstance(expected, dict):
        yield expected


def may_be_absent(expected: Any) -> bool:
    return is_matcher(expected) and (expected.get("$absent") or any(map(may_be_absent, expected.get("$anyOf", ()))))
