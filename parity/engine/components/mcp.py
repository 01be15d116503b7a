"""Gives each SDK its own copy of a scenario's MCP servers, and tells the runners where they are."""

from collections.abc import Iterator, Sequence

import msgspec

from parity.model.components.mcp import Mcp, McpAuth
from parity.model.outcome import Json
from parity.model.sdks import Sdk
from parity.runners.protocol import Job, Player, Reply
from parity.runners.script import parts_of
from parity.strands.mcp_config import configuration
from parity.wire.mcp.answers import actions_of
from parity.wire.mcp.scripted import ScriptedServer
from parity.wire.mcp.transports import McpServers

# The milliseconds between polls of a task that a runner skips. A longer pause is there to be cut short.
_SHORTEST_SKIPPED, _USUAL_POLL = 100, 1000


def play(player: Player, jobs: Sequence[Job]) -> Iterator[tuple[int, dict[Sdk, Reply]]]:
    servers = McpServers()
    try:
        keys: list[list[str]] = [[] for _ in jobs]
        placed = [_placed(job, list(player.targets), servers, own) for job, own in zip(jobs, keys, strict=True)]
        for index, replies in player.play(placed):
            for key in keys[index]:
                servers.remove(key)
            yield index, replies
    finally:
        servers.close()


def _placed(job: Job, sdks: Sequence[Sdk], servers: McpServers, keys: list[str]) -> Job:
    if "component.mcp" not in job.needs:
        return job
    script = msgspec.json.decode(job.script)
    script["reaches"] = [*script.get("reaches", ()), servers.url]
    for settings in (part["agent"]["mcp"] for part in parts_of(script) if "mcp" in part["agent"]):
        mcp = msgspec.convert(settings, Mcp)
        for sdk in sdks:
            places = [_started(mcp, index, servers, keys) for index in range(len(mcp.servers))]
            settings[sdk] = {"places": places, "configuration": configuration(mcp, places, sdk) if mcp.load else None}
    return msgspec.structs.replace(job, script=msgspec.Raw(msgspec.json.encode(script)))


def _started(mcp: Mcp, index: int, servers: McpServers, keys: list[str]) -> Json:
    """`url` or `command` is for the SDK's client, and `control` for the runner."""
    script = mcp.servers[index]
    keys.append(key := servers.add(ScriptedServer(script, changes=mcp.changes_tools(index))))
    control = f"{servers.url}/{key}"
    actions = list(actions_of(script))
    intervals = [action.task.poll_interval_ms or _USUAL_POLL for action in actions if action.task]
    place = {
        "control": control,
        "cancels": any(action.cancel_agent for action in actions),
        "holds": any(action.wait_for for action in actions),
        "polls": [interval for interval in intervals if _SHORTEST_SKIPPED <= interval <= _USUAL_POLL],
    }
    if script.client.auth:
        place["auth"] = _credentials(script.client.auth, control)
    if script.transport == "stdio":
        command, *arguments = servers.command(key)
        return place | {"command": command, "args": arguments}
    return place | {"url": f"{control}/{'sse' if script.transport == 'sse' else 'mcp'}"}


def _credentials(auth: McpAuth, control: str) -> Json:
    given: Json = msgspec.to_builtins(auth)
    issuers = {"own": control, "other": f"{control}/other", "noScheme": "/issuer"}
    return given | ({"issuer": issuers[auth.issuer]} if auth.issuer else {})
