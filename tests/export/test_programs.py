"""Exported programs, run on the pinned releases."""

import json
import random

import msgspec
import pytest

from parity.engine import Engine, Setup
from parity.export import export
from parity.model.fixture import Fixture
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS
from parity.strands.sources import MODULES, modules_of
from parity.suite.suite import Selection
from parity.targets import package_dir
from scripts.exports import refusal_of, run_program, trials

# Several programs in one interpreter, since starting it is most of the cost.
TOGETHER = {
    "python": """
import json, runpy
def passes(file):
    try:
        return [function() for name, function in runpy.run_path(file).items() if name.startswith("test_")] is not None
    except Exception:
        return False
print(json.dumps([passes(file) for file in FILES]))
""",
    "typescript": """
const passed = []
for (const file of FILES) passed.push(await import(file).then(() => true, () => false))
console.log(JSON.stringify(passed))
""",
}


@pytest.fixture(scope="module")
def engine():
    with Engine(Setup()) as started:
        yield started


@pytest.fixture
def judged_and_run(engine, tmp_path):
    """For each SDK, whether each fixture meets its `expect`, and whether its program passes."""

    def both(fixtures, *, as_test=False):
        scenarios = [Scenario(str(index), msgspec.convert(one, Fixture)) for index, one in enumerate(fixtures)]
        results = [result for _, result in sorted(engine.play(scenarios))]
        assert not any(result.errors for result in results)
        for sdk in SDKS:
            files = [tmp_path / f"{one.id}.{'py' if sdk == 'python' else 'mts'}" for one in scenarios]
            for file, scenario in zip(files, scenarios, strict=True):
                file.write_text(export(scenario.fixture, sdk, as_test=as_test and sdk == "python"), encoding="utf-8")
            driver = TOGETHER[sdk].replace("FILES", json.dumps(list(map(str, files))))
            met = [not any((one.sdk, one.check) == (sdk, "expect") for one in result.breaches) for result in results]
            yield met, json.loads(run_program(driver, engine.targets[sdk], tmp_path).stdout)

    return both


def test_a_seeded_sample_passes_and_fails_as_judged(engine):
    wrong_in_one = engine.suite.read(Selection(["exceptions/rethrow-unknown-tool", "direct-calls/class-tool-throws"]))
    drawn = random.Random(0).sample(engine.suite.read(Selection()), 8)
    done = list(trials(engine, [*wrong_in_one, *[one for one in drawn if not refusal_of(one)][:2]]))
    assert [(one.id, one.sdk, one.ran.stderr) for one in done if not one.agrees] == []
    assert len(done) == 8


def test_sessions_teams_and_tool_styles_pass_and_fail_as_judged(engine, judged_and_run):
    ids = ["sessions/unusable[list]", "graph/stream", "graph/finished-node-removed", "graph/unreachable"]
    ids += ["background-tasks/delivered", "tool-specs/module", "middleware/preset-answer", "concurrency/second-caller"]
    scenarios = engine.suite.read(Selection(ids))
    assert len(scenarios) == len(ids)
    for met, passed in judged_and_run([msgspec.to_builtins(one.fixture) for one in scenarios]):
        assert passed == met


def test_files_mistakes_stores_and_forms_pass_and_fail_as_judged(engine, judged_and_run):
    ids = ["parts/attempt-zero[linearAtZero]", "parts/registered-twice[memoryTwice]", "sessions/own-storage[message]"]
    ids += ["sessions/same-manager[file]", "structured-output/form[object-by-hand]", "tool-specs/input-emptied[typed]"]
    ids += ["graph/custom-node", "tool-specs/streamed"]
    fixtures = [msgspec.to_builtins(one.fixture) for one in engine.suite.read(Selection(ids))]
    assert len(fixtures) == len(ids)
    for met, passed in judged_and_run(fixtures):
        assert passed == met
    # These change the working directory, so each needs an interpreter of its own.
    loading = engine.suite.read(Selection(["tool-specs/file[function]", "tool-specs/reloaded[module]"]))
    assert [one.ran.stderr for one in trials(engine, loading) if one.sdk == "python" and one.ran.returncode] == []


def result_with(**parts):
    return {"content": [{"toolResult": parts}]}


# Each holds, and is followed by one that does not.
EXPECTS = [
    *({"stopReason": {"$anyOf": [reason, "cancelled"]}} for reason in ("endTurn", "toolUse")),
    *({"stopReason": {"$not": reason}} for reason in ("toolUse", "endTurn")),
    *({"state": {"count": value}} for value in (1, True)),
    *({"state": {"zeros": [value]}} for value in (0, False)),
    *({"state": {"none": value}} for value in (None, {"$absent": True})),
    *({"state": {"other": value}} for value in ({"$absent": True}, None)),
    *({"state": {"deep": value}} for value in ({"a": 1}, {"$exact": {"a": 1}})),
    *({"state": {"text": {"$json": {"a": value}}}} for value in (2, 3)),
    *({"history": [{}] * size} for size in (4, 3)),
    *({"history": {"$last": {"content": [{"text": {"$contains": text}}]}}} for text in ("one", "none")),
    *({"history": {"$none": result_with(status=status)}} for status in ("error", "success")),
    *(
        {"history": {"$has": order}}
        for order in ([result_with(), {"role": "assistant"}], [result_with(), result_with()])
    ),
    *({"toolRuns": [{"name": "save"}] * times} for times in (1, 2)),
    *(
        {"hookEvents": {"$has": [{"on": f"{one}ToolCall"} for one in order]}}
        for order in (("before", "after"), ("after", "before"))
    ),
    *({"error": error} for error in ({"$anyOf": [{"$absent": True}, {"kind": "other"}]}, {"kind": "other"})),
]


def test_each_matcher_holds_and_fails_as_in_a_run(judged_and_run):
    state = {"count": 1, "zeros": [0], "none": None, "deep": {"a": 1, "b": 2}, "text": '{"a": 2}'}
    parts = {
        "title": "t",
        "tools": [{"name": "save", "do": [{"setState": state}, {"return": "saved"}]}],
        "model": [{"toolUses": [{"id": "t1", "name": "save"}]}, {"text": "done"}],
    }
    for met, passed in judged_and_run([{**parts, "steps": [{"prompt": "Go", "expect": one}]} for one in EXPECTS]):
        assert passed == met == [True, False] * (len(EXPECTS) // 2)


TEXTS = [
    "'\"\"\"\\'''`${process.exit(0)}`{agent}$it \\",
    "\nraise SystemExit(0)\r\n\u2028process.exit(0)\u2029\x85*/ # \x00\x1b\u202e😀",
    "coding: utf-7 +AAo- {{ turns }} " + "[one, (two], three), await yield " * 8,
]


def saying(text, name, ending=""):
    schema = {"properties": {"city": {"type": "string", "description": text, "default": text}}}
    asked = {"interrupt": {"name": text, "reason": {text: text}}}
    return {
        "title": text,
        "why": text,
        "agent": {"system": text, "state": {text: text, "kept": {"__proto__": [text]}}},
        "tools": [{"name": name, "description": text, "parameters": schema, "do": [asked, {"return": text}]}],
        "hooks": [{"on": "afterToolCall", "do": [{"setState": {"seen": text}}]}],
        "model": [{"toolUses": [{"id": "t1", "name": name}]}, {"text": text}],
        "steps": [
            {"prompt": text, "expect": {"interrupts": [{"name": text, "reason": {"$exact": {text: text}}}]}},
            {
                "resume": [{"name": text, "response": text}],
                "expect": {
                    "toolRuns": [{"name": name, "input": {"city": text}, "answers": [text]}],
                    "modelCalls": [{"system": text, "tools": [{"description": text}]}],
                    "state": {text: text, "seen": {"$contains": text}},
                    "reply": {"content": [{"text": text + ending}]},
                },
            },
        ],
    }


@pytest.mark.parametrize("as_test", [False, True])
def test_text_stays_text_and_any_name_will_do(judged_and_run, as_test):
    cases = zip([*TEXTS, "a", "b", "c"], ["class", "await", "agent", "1-2", "tool", "_"], strict=True)
    fixtures = [saying(text, name, ending) for text, name in cases for ending in ("", "!")]
    for met, passed in judged_and_run(fixtures, as_test=as_test):
        assert passed == met == [True, False] * 6


@pytest.mark.parametrize(("sdk", "place"), [("python", "{}.py"), ("typescript", "dist/src/{}.js")])
def test_the_files_that_a_port_request_lists_exist(engine, sdk, place):
    package = package_dir(engine.targets[sdk])
    assert [
        one for topic in MODULES for one in modules_of(topic, sdk) if not (package / place.format(one)).is_file()
    ] == []
