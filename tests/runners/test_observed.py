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
    assert "/steps/1/history/0/content/1/image/source/bytes/$bytes" in [one.path for one in result.unexplained]
