import msgspec
import pytest

from parity.api.rows import rows_of
from parity.common.errors import InputError
from parity.model.matrix import Api
from parity.model.surface import Item
from parity.strands.counterparts import Pairing
from parity.strands.surface_changes import changes
from parity.suite.surface_file import SurfaceRecord, read_surface_record, surface_text


def export(kind="class", file="agent/agent.py", **more):
    return Item(kind, file, **{"modules": ["sdk"]} | more)


def option(default=None, **more):
    return Item("option", "agent/agent.py", default=default, **more)


PYTHON = {"Agent": export(), "Agent(max_steps)": option(20), "Agent(timeout)": option(2), "Solo": export()}
TYPESCRIPT = {"Agent": export(), "Agent(maxSteps)": option(20), "Agent(timeoutMs)": option(2000)}
STATED = {"counterparts": [{"python": "Agent(timeout)", "typescript": "Agent(timeoutMs)", "scale": 1000}]}


def pairing(python=PYTHON, typescript=TYPESCRIPT, stated=STATED):
    surfaces = {"python": python, "typescript": typescript}
    kept = {sdk: {name: item for name, item in surface.items() if item} for sdk, surface in surfaces.items()}
    return Pairing(kept, msgspec.convert(stated, Api))


def standings(paired):
    return {next(iter(row.names.values()))[0]: row.standing for row in rows_of(paired, ())}


@pytest.mark.parametrize(
    ("python", "typescript", "expected"),
    [
        ({}, {}, []),
        ({"Agent(sort_tools)": option()}, {}, [("added", "Agent(sort_tools)", True)]),
        (
            {"Agent(a_b)": option()},
            {"Agent(aB)": option()},
            [("both", "Agent(a_b)", False), ("both", "Agent(aB)", False)],
        ),
        ({}, {"Solo": export(), "Solo.run": Item("method")}, [("ported", "Solo", False)]),
        ({"Solo.run": Item("method")}, {}, [("added", "Solo.run", False)]),
        ({"Agent(timeout)": None}, {}, [("removed", "Agent(timeout)", False)]),
        ({"Agent(max_steps)": option(21)}, {}, [("default", "Agent(max_steps)", True)]),
        ({"Agent(max_steps)": option()}, {}, [("default", "Agent(max_steps)", True)]),
        ({"Agent": export(deprecated=True)}, {}, [("deprecated", "Agent", False)]),
        ({"Agent": export(modules=["sdk.agent"])}, {}, [("unexported", "Agent", False)]),
        ({"Agent": export(bases=["ValueError"])}, {}, [("bases", "Agent", False)]),
        ({"Solo": export(modules=[], minor=True)}, {}, [("removed", "Solo", False)]),
        ({"Agent": export(file="core/agent.py", modules=["sdk", "sdk.core"])}, {}, []),
        ({"Config": export("type", minor=True), "Config.size": Item("field")}, {}, []),
        ({"Agent(retry.jitter)": option("none", minor=True)}, {}, []),
        ({"Agent.cache": Item("attribute", minor=True)}, {}, []),
    ],
)
def test_what_is_a_finding(python, typescript, expected):
    found = changes({"python": PYTHON, "typescript": TYPESCRIPT}, pairing(PYTHON | python, TYPESCRIPT | typescript))
    assert [(one.what, one.name, one.to_port) for one in found] == expected


def test_a_suggestion_is_not_a_link():
    rows = {row.names.get("python", [""])[0]: row for row in rows_of(pairing(stated={}), ())}
    assert (rows["Agent(timeout)"].standing, rows["Agent(timeout)"].perhaps) == ("port", "Agent(timeoutMs)")


@pytest.mark.parametrize(
    ("python", "typescript", "standing"),
    [
        (2, 2000, "shared"),
        (2, 2, "differs"),
        (2, "<unlimited>", "differs"),
        (2, None, "shared"),
        (True, 1000, "differs"),
    ],
)
def test_defaults_are_compared_in_one_unit(python, typescript, standing):
    paired = pairing(PYTHON | {"Agent(timeout)": option(python)}, TYPESCRIPT | {"Agent(timeoutMs)": option(typescript)})
    assert standings(paired)["Agent(timeout)"] == standing


def test_a_name_that_is_taken_twice_is_paired_by_its_module():
    typescript = {"Store": export(file="session/store.ts"), "storage/Store": export(file="storage/store.ts")}
    assert pairing({"Store": export(file="storage/store.py")}, typescript).links["python"] == {
        "Store": ["storage/Store"]
    }


def test_a_deliberate_name_needs_no_port_and_its_port_is_still_seen():
    stated = STATED | {"deliberate": [{"python": "So*", "note": "Only here."}]}
    assert standings(pairing(stated=stated))["Solo"] == "deliberate"
    ported = pairing(typescript=TYPESCRIPT | {"Solo": export()}, stated=stated)
    assert [one.what for one in changes({"python": PYTHON, "typescript": TYPESCRIPT}, ported)] == ["ported"]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", " \n")])
def test_the_record_reads_back(write, encoding, newline):
    odd = {
        'Agent(timeout)=a "b" in c': Item("value", "agent/agent.py"),
        "Agent(x)": option("é = \n"),
        "Agent(y)": option(0),
    }
    upcoming = {"python": {"Solo": None, "Agent(z)": option(False)}, "typescript": {}}
    record = SurfaceRecord({"python": PYTHON | odd, "typescript": TYPESCRIPT}, upcoming)
    read = read_surface_record(write("a", surface_text(record).replace("\n", newline).encode(encoding)))
    assert (read.current, read.upcoming) == (record.current, upcoming)


def test_a_merge_conflict_in_the_record_is_named(write):
    with pytest.raises(InputError, match="line 2: is not a line"):
        read_surface_record(write("a", "py class Agent in agent.py\n<<<<<<< HEAD\n"))


def test_values_that_move_to_a_named_type_are_not_lost():
    named = PYTHON | {"Agent.mode": Item("field"), "Mode": export("type", minor=True), "Mode=a": Item("value")}
    before = {
        "python": named | {"Agent.mode=a": Item("value"), "Agent.mode=b": Item("value")},
        "typescript": TYPESCRIPT,
    }
    assert [(one.what, one.name) for one in changes(before, pairing(named))] == [("removed", "Agent.mode=b")]


def test_a_builders_setter_is_a_field_of_the_other_sdks_options():
    stated = {"counterparts": [{"python": "Solo", "typescript": "SoloOptions", "members": False}]}
    typescript = TYPESCRIPT | {"SoloOptions": export("type", minor=True), "SoloOptions.maxSize": Item("field")}
    gained = PYTHON | {"Solo.set_max_size": Item("method"), "Solo.set_colour": Item("method")}
    found = changes({"python": PYTHON, "typescript": typescript}, pairing(gained, typescript, stated))
    assert [(one.what, one.name) for one in found] == [("added", "Solo.set_colour"), ("ported", "Solo.set_max_size")]


def test_the_nested_defaults_of_a_ported_option_are_not_told_beside_it():
    retry = {"Agent(retry)": option(), "Agent(retry.jitter)": option("none", minor=True)}
    found = changes({"python": PYTHON, "typescript": TYPESCRIPT | retry}, pairing(PYTHON | retry, TYPESCRIPT | retry))
    assert [(one.what, one.name) for one in found] == [("ported", "Agent(retry)")]


@pytest.mark.parametrize(
    ("was", "now", "found"),
    [("property", "method", ["removed"]), ("method", "property", ["removed"]), ("property", "field", [])],
)
def test_a_member_that_must_now_be_called_or_no_longer_can_be_is_a_finding(was, now, found):
    before, after = (pairing(PYTHON | {"Agent.is_busy": Item(kind)}) for kind in (was, now))
    assert [one.what for one in changes(before.surfaces, after)] == found
