"""A user's mistakes with the SDK's classes. Each is one call that should be refused."""

import gc
from types import SimpleNamespace
from typing import Any

from strands import Agent

from py_runner import bidi
from py_runner.compat import EVENTS, find
from py_runner.model import ScriptedModel
from py_runner.scene import Scene

_OF_AN_AGENT = (
    *("sandboxAsText", "auxModelAsNumber", "stateAsList", "hookAsText", "contextManagerAsPlugin", "memoryTwice"),
    *("unknownLimit", "foreignContext", "ownContext", "noEvents", "textAsEvent", "readOnlyField"),
    *("nullKey", "numberAsKey", "negativeWait", "constantAtZero", "linearAtZero", "exponentialAtZero"),
)
_OF_A_TEAM = (
    *("teamPluginTwice", "nodeOfOtherGraph", "agentInTwoNodes", "nodeWithSession", "textAsNode"),
    *("silentTeamNode", "silentAgentNode", "saveCustomNode", "loadCustomNode", "hookOnCustomNode"),
    *("sharedNullKey", "sharedNumberAsKey", "sharedNonJson", "teamResultAsAgents", "agentResultAsTeams"),
)
_OF_A_PART = ("namelessToolUse", "callerOutlivesAgent", "callWhileConnected", "regionAndSession", "agentOnlyManager")
NAMES = (*_OF_AN_AGENT, *_OF_A_TEAM, *_OF_A_PART)


async def make(scene: Scene, name: str) -> None:
    how = _with_a_team if name in _OF_A_TEAM else _with_a_part if name in _OF_A_PART else _with_an_agent
    await how(scene, name)


def _another(scene: Scene, **options: Any) -> Any:
    return Agent(model=ScriptedModel(scene), callback_handler=None, **options)


async def _with_an_agent(scene: Scene, name: str) -> None:
    agent = scene.agent
    match name:
        case "sandboxAsText":
            _another(scene, sandbox="docker")
        case "auxModelAsNumber":
            _another(scene, aux_model=4)
        case "stateAsList":
            _another(scene, state=["user", "ann"])
        case "hookAsText":
            _another(scene, hooks=["audit"])
        case "contextManagerAsPlugin":
            _another(scene, plugins=[find("context_manager", "ContextManager")()])
        case "memoryTwice":
            store = SimpleNamespace(name="notes", description="Notes", writable=False, extraction=None)
            plugin = find("memory", "MemoryManager")([store])
            _another(scene, plugins=[plugin], memory_manager={"stores": [store]})
        case "unknownLimit":
            await agent.invoke_async("Go", limits={"steps": 1})
        case "foreignContext":
            await agent.invoke_async("Go", invocation_context={"user": "ann"})
        case "ownContext":
            find("agent", "InvocationContext")()
        case "noEvents" | "textAsEvent":
            agent.add_hook(lambda _event: None, [] if name == "noEvents" else ["beforeToolCall"])
        case "readOnlyField":
            agent.add_hook(lambda event: setattr(event, "message", None), EVENTS["messageAdded"])
            await agent.invoke_async("Go")
        case "nullKey" | "numberAsKey":
            agent.state.set(None if name == "nullKey" else 7, "ann")
        case "negativeWait":
            find("retry", "RetryDecision")(retry=True, wait=-1)
        case _:
            backoff = find("retry", f"{name.removesuffix('AtZero').title()}Backoff")()
            backoff.next_delay(find("retry", "BackoffContext")(attempt=0, elapsed=0))


async def _with_a_team(scene: Scene, name: str) -> None:
    from py_runner.teams import CustomNode

    agent, builder = scene.agent, find("multiagent", "GraphBuilder")().set_max_node_executions(1)
    match name:
        case "teamPluginTwice":
            plugin = type("Audit", (find("plugins", "MultiAgentPlugin"),), {"name": "audit"})
            builder.add_node(agent, "first")
            builder.set_plugins([plugin(), plugin()]).build()
        case "nodeOfOtherGraph":
            builder.add_edge(builder.add_node(agent, "first"), type(builder)().add_node(_another(scene), "second"))
        case "agentInTwoNodes" | "nodeWithSession":
            ids = ("first", "second") if name == "agentInTwoNodes" else ("first",)
            nodes = {one: find("multiagent.graph", "GraphNode")(one, agent) for one in ids}
            find("multiagent.graph", "Graph")(nodes, set(), {nodes["first"]})
        case "textAsNode" | "silentTeamNode" | "silentAgentNode":
            builder.add_node(_unfit(name, CustomNode(agent)), "first")
            await builder.build().invoke_async("Go")
        case "saveCustomNode":
            CustomNode(agent).serialize_state()
        case "loadCustomNode":
            CustomNode(agent).deserialize_state({})
        case "hookOnCustomNode":
            CustomNode(agent).add_hook(lambda _event: None, EVENTS["beforeInvocation"])
        case "teamResultAsAgents":
            find("agent", "AgentResult").from_dict(find("multiagent", "MultiAgentResult")().to_dict())
        case "agentResultAsTeams":
            find("multiagent", "MultiAgentResult").from_dict((await agent.invoke_async("Go")).to_dict())
        case _:
            swarm = find("multiagent", "Swarm")([agent])
            entry = {"sharedNullKey": (None, 1), "sharedNumberAsKey": (7, 1), "sharedNonJson": ("seen", {1})}[name]
            swarm.shared_context.add_context(swarm.nodes[agent.name], *entry)


async def _with_a_part(scene: Scene, name: str) -> None:
    match name:
        case "namelessToolUse":
            find("tools.tools", "validate_tool_use")({"toolUseId": "t1", "input": {}})
        case "callerOutlivesAgent":
            caller = _another(scene).tool
            gc.collect(0)
            caller.lookup()
        case "callWhileConnected":
            await bidi.call_while_connected(scene)
        case "regionAndSession":
            import boto3  # type: ignore[import-untyped]

            session = boto3.Session(aws_access_key_id="parity", aws_secret_access_key="parity")
            find("models", "BedrockModel")(region_name="us-east-1", boto_session=session)
        case _:
            base = find("session", "SessionManager")
            manager = type("AgentOnly", (base,), dict.fromkeys(base.__abstractmethods__, lambda *_given: None))()
            find("multiagent", "Swarm")([scene.agent], session_manager=manager)


def _unfit(name: str, team: Any) -> Any:
    async def stream_async(*_given: Any, **_options: Any) -> Any:
        yield {"data": "Working"}

    if name == "textAsNode":
        return "researcher"
    if name == "silentAgentNode":
        return type("Silent", (find("agent", "AgentBase"),), {"stream_async": stream_async})()
    team.stream_async = stream_async
    return team
