import re

import msgspec
import pytest

from parity.common.errors import InputError
from parity.engine.jobs import jobs_for
from parity.model.result import TargetInfo
from parity.model.surface import Item
from parity.model.target import Target
from parity.report.result_file import read_result
from parity.suite.scenario import read_scenarios

HELLO = {"title": "Hello", "model": [{"text": "Hi"}], "steps": [{"prompt": "Hello"}]}
MEMBERS = {"title": "Team", "agents": [{"name": "a", "model": [{"text": "Hi"}]}], "steps": [{"prompt": "Hello"}]}


@pytest.fixture
def job(write):
    def job_of(fixture, targets=None):
        return jobs_for(read_scenarios(write("a.json", fixture), "a", in_suite=False), targets or {})[0]

    return job_of


def spelt(job, *keys):
    found = msgspec.json.decode(job.script)
    for key in keys:
        found = found[key]
    return found


def test_each_sdk_gets_its_own_name_unit_and_keys(job):
    swarm = job(MEMBERS | {"swarm": {"options": {"timeout": 1500, "traceAttributes": {"myKey": None}}}})
    assert spelt(swarm, "swarm", "options") == {
        "python": {"execution_timeout": 1.5, "trace_attributes": {"myKey": None}},
        "typescript": {"timeout": 1500, "traceAttributes": {"myKey": None}},
    }
    window = job(HELLO | {"agent": {"windowOptions": {"proactiveCompression": {"compressionThreshold": 0.5}}}})
    assert spelt(window, "agent", "windowOptions", "python") == {
        "proactive_compression": {"compression_threshold": 0.5}
    }


@pytest.mark.parametrize(
    ("agent", "said"),
    [
        ({"windowOptions": {"pinFrist": 1}}, "agent.windowOptions.pinFrist: 'pinFrist' is not an option"),
        ({"window": 2, "windowOptions": {"windowSize": 1}}, "is set by 'window' too"),
        ({"options": {"state": {}}}, "Use TypeScript's name and unit: appState"),
        ({"provider": "bedrock", "providerOptions": {"guardrailTrace": "a"}}, "is BedrockModel(guardrailConfig) in"),
        ({"sessionOptions": {"saveLatestOn": "message"}}, "needs a snapshot session"),
        ({"options": {"tools": ["a"]}}, "cannot name code"),
        ({"options": {"loadToolsFromDirectory": True}}, "cannot name code"),
        ({"options": {"auxModel": "a"}}, "cannot name code"),
        ({"options": {"description": {"$new": ["a", "b"]}}}, "cannot name code"),
        ({"provider": "bedrock", "providerOptions": {"endpointUrl": "a"}}, "cannot name code"),
        ({"provider": "openai", "providerOptions": {"params": {"base_url": "a"}}}, "cannot name code"),
        ({"provider": "bedrock", "providerOptions": {"modelId": "../a"}}, "reads as a path"),
    ],
)
def test_a_bad_option_is_named(job, agent, said):
    with pytest.raises(InputError, match=re.escape(said)):
        job(HELLO | {"agent": agent})


def test_a_checkout_is_read_only_for_an_option_that_the_record_lacks(job, monkeypatch, tmp_path):
    read = []
    gained = {"Agent": Item("class"), "Agent(sortTools)": Item("option")}
    monkeypatch.setattr("parity.engine.options.names_of_build", lambda target: read.append(target) or gained)
    edited = {"typescript": Target("typescript", TargetInfo("99.0.0", commit="a" * 40), [], folder=tmp_path)}
    assert not any(job(HELLO | {"agent": {"windowOptions": {"pinFirst": 1}}}, edited).lacks.values())
    assert not read
    ported = job(HELLO | {"agent": {"options": {"sortTools": True}}}, edited)
    assert spelt(ported, "agent", "options") == {"python": {"sort_tools": True}, "typescript": {"sortTools": True}}


def test_options_reach_the_sdks(cli, write, tmp_path):
    throttled = {"model": [{"error": "throttled"}, {"text": "Hi", "unreached": True}]}
    throttled["steps"] = [{"prompt": "Hello", "expect": {"error": {"kind": "throttled"}}}]
    write("in/null.json", HELLO | throttled | {"agent": {"options": {"retryStrategy": None}}})
    write("in/retry.json", HELLO | throttled | {"agent": {"retry": {"options": {"maxAttempts": 1}}}})
    write("in/sorted.json", HELLO | {"agent": {"options": {"sortTools": True}}})
    write("in/graph.json", MEMBERS | {"graph": {"options": {"nodeTimeout": 60_000}}})
    cached = {"provider": "bedrock", "providerOptions": {"temperature": 0.25, "cacheConfig": {"strategy": "auto"}}}
    write("in/wire.json", HELLO | {"agent": cached})
    cli("run", "in", "--out", "out")
    null, retry, lacking, graph, wire = (
        next(one for one in read_result(tmp_path / "out").scenarios if one.id.endswith(name))
        for name in ("null", "retry", "sorted", "graph", "wire")
    )
    assert not null.breaches + retry.breaches
    assert (lacking.verdict, list(lacking.outcomes)) == ("unsupported", ["python"])
    assert [one["steps"][0]["stopReason"] for one in graph.decoded_outcomes().values()] == ["completed"] * 2
    for outcome in wire.decoded_outcomes().values():
        (request,) = outcome["steps"][0]["requests"]
        assert (request["inferenceConfig"]["temperature"], "cachePoint" in str(request)) == (0.25, True)
    assert wire.compared


def test_check_finds_a_misspelt_option(cli, write):
    done = cli("check", write("a.json", HELLO | {"agent": {"options": {"sortTool": True}}}))
    assert (done.returncode, "Did you mean 'sortTools'?" in done.stderr) == (2, True)
