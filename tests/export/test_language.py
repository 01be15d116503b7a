"""Export is held to the fixture language: it says each word, or refuses it by name."""

import json
import re
from contextlib import suppress

import msgspec
import pytest

from parity.common.components import provided
from parity.export import NotExportable, export, words
from parity.model.fixture import Fixture, Schema
from parity.model.sdks import SDKS
from parity.suite.suite import Selection, Suite

EXPECTING = {"prompt": "Hi", "expect": {"stopReason": "endTurn"}}


def fixture(**parts):
    return msgspec.convert({"title": "t", "model": [{"text": "a"}], "steps": [EXPECTING], **parts}, Fixture)


def is_refused(owner):
    return not provided("export", owner.__module__.rpartition(".")[2], "KNOWN")


def test_each_word_is_known_or_listed_as_refused():
    language = msgspec.inspect.multi_type_info([Fixture, Schema])
    classes, pending = set(), list(language)
    while pending:
        one = pending.pop()
        if isinstance(one, msgspec.inspect.StructType) and one.cls not in classes:
            classes.add(one.cls)
            pending += [field.type for field in one.fields]
        pending += [*getattr(one, "types", ()), *filter(None, [getattr(one, "item_type", None)])]
        pending += filter(None, [getattr(one, "value_type", None), getattr(one, "type", None)])
    unlisted = [
        (owner.__name__, word, value)
        for owner in classes
        for _, word, _, choices in words.words_of(owner)
        for value in choices or [None]
        if not any(
            words.is_listed(table, owner, word, value) for table in map(words.with_components, ("KNOWN", "NOT_YET"))
        )
        and not (owner.__module__.startswith("parity.model.components.") and is_refused(owner))
    ]
    assert len(classes) > 20
    assert not unlisted, "Teach parity/export these words, or add them to NOT_YET in parity/export/words.py."


@pytest.mark.parametrize(("forgotten", "named"), [("window", "`window`"), ("session=file", '`"session": "file"`')])
def test_a_word_that_export_does_not_know_is_refused(monkeypatch, forgotten, named):
    known = [word for word in words.with_components("KNOWN")["Agent"].split() if word != forgotten]
    monkeypatch.setitem(words.with_components("KNOWN"), "Agent", " ".join(known))
    member = {"name": "m", "agent": {"window": 2, "session": "file"}}
    with pytest.raises(NotExportable, match=f"^{named}$"):
        export(fixture(agents=[member]), "python")


@pytest.mark.parametrize("sdk", SDKS)
@pytest.mark.parametrize(
    ("parts", "named"),
    [
        ({"agent": {"provider": "openai"}}, "provider"),
        ({"steps": [{"prompt": "Hi"}]}, "no `expect`"),
        ({"steps": [{"prompt": "Hi", "expect": {"deprecations": []}}]}, "`deprecations`"),
        ({"steps": [{"prompt": "Hi", "expect": {"error": {"wrappedIn": "ModelError"}}}]}, "`wrappedIn`"),
        ({"steps": [{"prompt": "Hi", "expect": {"modelCalls": [{"unscripted": True}]}}]}, "`unscripted`"),
    ],
)
def test_what_cannot_be_said_is_named(sdk, parts, named):
    with pytest.raises(NotExportable, match=named):
        export(fixture(**parts), sdk)


def test_a_program_reaches_only_its_own_bucket_and_a_test_has_none():
    in_bucket = fixture(agent={"session": "snapshot", "s3": {}})
    for sdk in SDKS:
        assert re.search(r"AWS_ENDPOINT_URL_S3.*http://127\.0\.0\.1:", export(in_bucket, sdk))
        with pytest.raises(NotExportable, match="`s3` in a test"):
            export(in_bucket, sdk, as_test=True)


def test_a_test_does_not_change_its_working_directory():
    with pytest.raises(NotExportable, match="`loader` in a test"):
        export(fixture(agent={"loader": {}}), "python", as_test=True)


def test_options_have_the_name_and_unit_of_each_sdk():
    team = {"agents": [{"name": "m", "model": [{"text": "a"}]}], "model": [], "graph": {"options": {"timeout": 1500}}}
    assert "builder.set_execution_timeout(1.5)" in export(fixture(**team), "python")
    assert "timeout: 1500" in export(fixture(**team), "typescript")
    assert "perTurn: 2" in export(fixture(agent={"windowOptions": {"perTurn": 2}}), "typescript")
    with pytest.raises(NotExportable, match="an option that the pinned releases do not pair"):
        export(fixture(agent={"windowOptions": {"pinFrist": 1}}), "python")


def test_nine_scenarios_in_ten_export_in_both_languages():
    scenarios = [one for one in Suite().read(Selection()) if not one.fixture.agent.provider]
    pairs = []
    for scenario in scenarios:
        with suppress(NotExportable):
            pairs.append([export(scenario.fixture, sdk) for sdk in SDKS])
            compile(pairs[-1][0], scenario.id, "exec")
            assert "from 'vitest'" not in pairs[-1][1], scenario.id
    assert len(pairs) >= 0.9 * len(scenarios)


def test_the_command_prints_one_scenario_and_says_why_not(cli, write):
    one = {"title": "t", "model": [{"text": "${case}"}], "steps": [EXPECTING], "cases": {"a": {}, "b": {}}}
    write("table.json", one)
    assert "Choose one: table[a], table[b]" in cli("export", "table.json", "--sdk", "python").stderr
    write("wire.json", json.dumps({"title": "t", "agent": {"provider": "openai"}, "steps": [EXPECTING]}))
    refused = cli("export", "wire.json", "--sdk", "typescript")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "provider" in refused.stderr
    test = cli("export", "model/limits[turns]", "--sdk", "typescript", "--as", "test").stdout
    assert "from '../index.js'" in test
    assert "expect(result.stopReason).toBe('limitTurns')" in test
