"""A scripted server or process answers whatever it is asked, so it has to note what it was asked. On copies."""

from parity.report.result_file import read_result
from scripts.planting import Fault, planted

SEND = "            response = await active_client.send(request, stream=True)"
FETCH = "const response = await globalThis.fetch(url, fetchOptions);"
STORE = "vended_memory_stores/bedrock_knowledge_base/store.py"
# By the scenario that shows it: the channel, the file, and the edit.
FAULTS = {
    "python": {
        "bedrock/authorization[region]": ("requests", "models/bedrock.py", "boto_session or boto3", "boto3"),
        "openai/mantle-credentials[found]": ("requests", "models/_openai_bedrock.py", '"] = token', '"] = "unused"'),
        "s3/storage[given]": ("s3Headers", "storage/s3_storage.py", "Body=data", "Body=data, ACL='public-read'"),
        "a2a/client-two-prompts[to-python]": ("a2aRequests", "agent/a2a_agent.py", "self._agent_card is not None", "0"),
        "vended-tools/http/request": (
            *("pageRequests", "vended_tools/http_request/http_request.py"),
            *(SEND, f"            await active_client.send(request)\n{SEND}"),
        ),
        "vended-tools/sandbox/process-timeout": (
            "sandboxOptions",
            "sandbox/stream_process.py",
            "signal.SIGKILL)",
            "0)",
        ),
        "memory/kb-results": (
            "storeCalls",
            STORE,
            "self._runtime_client.retrieve,",
            "self._get_agent_client().retrieve,",
        ),
    },
    "typescript": {
        "bedrock/authorization[region]": ("requests", "models/bedrock.js", "{ region: region }", "{}"),
        "gemini/client-given[environment]": ("requests", "models/google/model.js", "y: resolvedApiKey,", "y: 'x',"),
        "s3/storage[given]": ("s3Headers", "storage/s3-storage.js", "Body: data }", "Body: data, ACL: 'private' }"),
        "vended-tools/http/request": (
            *("pageRequests", "vended-tools/http-request/http-request.js"),
            *(FETCH, f"await (await globalThis.fetch(url, fetchOptions)).text(); {FETCH}"),
        ),
        "vended-tools/sandbox/process-timeout": (
            *("sandboxOptions", "sandbox/stream-process.js"),
            *("spawn(command, args);", "spawn(command, args, { shell: true });"),
        ),
    },
}


def test_an_sdk_that_asks_otherwise_has_moved(cli, tmp_path):
    faults = {sdk: [Fault("f", sdk, "", *edit) for _, *edit in own.values()] for sdk, own in FAULTS.items()}
    ids = [f"--id={one}" for own in FAULTS.values() for one in own]
    with planted(*faults["python"]) as python, planted(*faults["typescript"]) as typescript:
        assert cli("run", *ids, *python, *typescript, "--timeout", "120").returncode == 1
    moved = {
        (move.sdk, one.id, move.path.split("/")[3])
        for one in read_result(tmp_path / "reports/latest").scenarios
        for move in one.record.moves
    }
    assert moved >= {(sdk, name, channel) for sdk, own in FAULTS.items() for name, (channel, *_) in own.items()}
