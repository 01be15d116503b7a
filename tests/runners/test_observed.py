"""What a user would see go wrong although every call returns as before. On copies of the pinned SDKs."""

from parity.report.result_file import read_result
from scripts.planting import Fault, planted

LOOP = "        while current_messages is not None:\n"
SLIPS = """\
        import asyncio as aio, logging as log, warnings as warn
        async def lost(): raise KeyError("lost")
        aio.ensure_future(lost())
        await aio.sleep(0)
        aio.sleep(0)
        warn.warn("going away", FutureWarning)
        log.warning("on the root logger")
"""
EVENT = "const beforeInvocationEvent = new"
NOISY = Fault("noisy", "python", "", "agent/agent.py", LOOP, SLIPS + LOOP)
CONSOLE = Fault("console", "typescript", "", "agent/agent.js", EVENT, f"console.warn('past its logger'); {EVENT}")
UNDECODED = Fault("undecoded", "python", "", "types/session.py", 'return base64.b64decode(obj["data"])', "return obj")
LEAKS = """\
        import asyncio as aio, threading as th
        self.kept = aio.create_task(aio.Event().wait()), aio.create_task(aio.sleep(0.01))
        aio.get_running_loop().call_soon(lambda: 1 / 0)
        await aio.sleep(0)
        th.Timer(1000, print).start()
        failing = th.Thread(target=lambda: {}["lost"])
        failing.start(), failing.join()
"""
TIMERS = """
setTimeout(() => {}, 1e6); setInterval(() => {}, 5); setTimeout(() => {}, 10); setTimeout(() => {}, 2e6).unref();
clearTimeout(setTimeout(() => {}, 3e6)); process.emitWarning('going away');
this.messages.push({ role: 'user', content: [], extra: new Map([['a', 1]]) }); throw 'text';
"""
IMAGE = {"image": {"format": "png", "source": {"bytes": {"$bytes": "aGk="}}}}


def test_lost_errors_stray_warnings_and_undecoded_bytes_are_differences(cli, write, tmp_path):
    steps = [{"prompt": [{"text": "See"}, IMAGE]}, {"restart": {"from": "session"}}]
    write("a.json", {"title": "t", "agent": {"session": "snapshot"}, "model": [{"text": "Hi"}], "steps": steps})
    with planted(NOISY, UNDECODED) as python, planted(CONSOLE) as typescript:
        assert cli("run", "a.json", *python, *typescript, "--timeout", "120").returncode == 1
    (result,) = read_result(tmp_path / "reports/latest").scenarios
    assert result.outcome("python")["steps"][0]["warnings"] == [
        "coroutine 'sleep' was never awaited",
        "going away",
        "on the root logger",
        "Task exception was never retrieved: KeyError('lost')",
    ]
    assert result.outcome("typescript")["steps"][0]["warnings"] == ["past its logger"]
    assert [result.outcome(sdk)["steps"][0]["loggedAs"] for sdk in ("python", "typescript")] == [
        ["root logger", "warnings.warn", "warnings.warn"],
        ["console.warn"],
    ]
    assert "/steps/1/history/0/content/1/image/source/bytes/$bytes" in [one.path for one in result.unexplained]


def test_what_is_left_running_or_fails_on_the_side_is_a_difference(cli, write, tmp_path):
    write("a.json", {"title": "t", "model": [{"text": "Hi"}], "steps": [{"prompt": "Go"}]})
    leaks = Fault("leaks", "python", "", "agent/agent.py", LOOP, LEAKS + LOOP)
    timers = Fault("timers", "typescript", "", "agent/agent.js", EVENT, TIMERS + EVENT)
    with planted(leaks) as python, planted(timers) as typescript:
        assert cli("run", "a.json", *python, *typescript, "--timeout", "120").returncode == 1
    (result,) = read_result(tmp_path / "reports/latest").scenarios
    (python,), (typescript,) = (result.outcome(sdk)["steps"] for sdk in ("python", "typescript"))
    assert python["leftRunning"] == ["task Event.wait", "thread Timer"]
    assert python["warnings"] == [
        "Exception in a callback: ZeroDivisionError('division by zero')",
        "Exception in a thread: KeyError('lost')",
    ]
    assert typescript["leftRunning"] == ["setInterval 5 ms", "setTimeout 1000000 ms"]
    assert typescript["warnings"] == ["going away"]
    assert (typescript["error"]["class"], typescript["history"][0]["extra"]) == ("string", {"$object": "Map"})
    assert any(one.path.startswith("/steps/0/leftRunning") for one in result.unexplained)


def test_what_an_sdk_prints_is_a_difference(cli, write, tmp_path):
    write("a.json", {"title": "t", "model": [{"text": "Hi"}], "steps": [{"prompt": "Go"}]})
    prints = "        import pprint, sys; print('here', 1); pprint.pprint([2], sys.stderr)\n"
    writes = "console.log('there'); process.stderr.write('and there');"
    with (
        planted(Fault("prints", "python", "", "agent/agent.py", LOOP, prints + LOOP)) as python,
        planted(Fault("writes", "typescript", "", "agent/agent.js", EVENT, writes + EVENT)) as typescript,
    ):
        assert cli("run", "a.json", *python, *typescript, "--timeout", "120").returncode == 1
    (result,) = read_result(tmp_path / "reports/latest").scenarios
    steps = [result.outcome(sdk)["steps"][0] for sdk in ("python", "typescript")]
    assert [(step["warnings"], step["loggedAs"]) for step in steps] == [
        (["[2]", "here 1"], ["stderr", "stdout"]),
        (["there", "and there"], ["console.log", "stderr"]),
    ]


def test_a_module_that_is_broken_is_not_taken_for_one_that_the_release_lacks(cli, write, tmp_path):
    agent = {"session": "snapshot", "executor": "concurrent"}
    write("a.json", {"title": "t", "agent": agent, "model": [{"text": "Hi"}], "steps": [{"prompt": "Go"}]})
    broken = Fault("broken", "typescript", "", "storage/index.js", "/**", "import 'undeclared'\n/**")
    with planted(broken) as typescript:
        done = cli("run", "a.json", *typescript, "--timeout", "120")
    assert (done.returncode, "undeclared" in done.stdout + done.stderr) == (2, True)


def test_a_direct_call_that_returns_only_the_data_of_its_result_is_red(cli, write, tmp_path):
    write("a.json", {"title": "t", "tools": [{"name": "look"}], "steps": [{"call": {"name": "look"}}]})
    data = Fault(
        "data", "typescript", "", "agent/tool-caller.js", "return result.value;", "return result.value.toJSON();"
    )
    with planted(data) as typescript:
        assert cli("run", "a.json", *typescript, "--timeout", "120").returncode == 1
    (result,) = read_result(tmp_path / "reports/latest").scenarios
    assert result.outcome("typescript")["steps"][0]["toolResult"] == {"$object": "Object"}
