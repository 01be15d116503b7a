"""Uses of the SDK's public parts that an agent's own loop never makes. Each gives what the user would look at."""

import asyncio
import copy
import importlib
from types import SimpleNamespace
from typing import Any

from strands import Agent, models, tool

from py_runner import bidi
from py_runner.compat import EVENTS, find
from py_runner.errors import ScriptFault
from py_runner.hooks import Hooks
from py_runner.model import ScriptedModel
from py_runner.scene import Scene
from py_runner.values import Json, literal


async def _clean_history(scene: Scene) -> Any:
    cleaned = find("event_loop.streaming", "remove_blank_messages_content_text")(copy.deepcopy(scene.agent.messages))
    return [message["content"] for message in cleaned]


async def _stream_messages(scene: Scene) -> Any:
    stream = find("event_loop.streaming", "stream_messages")(scene.agent.model, None, scene.agent.messages, [])
    stop_reason, message, *_ = [event async for event in stream][-1]["stop"]
    return {"stop": literal(stop_reason), "content": message["content"]}


async def _old_event_names(_scene: Scene) -> Any:
    module = importlib.import_module("strands.experimental.hooks")
    return {name: getattr(module, name).__name__ for name in module.__all__}


async def _unknown_names(_scene: Scene) -> Any:
    modules = ("strands.agent", "strands.experimental", "strands.experimental.hooks")
    return {name: hasattr(importlib.import_module(name), "NoSuchName") for name in modules}


async def _fire_event(scene: Scene) -> Any:
    registry = find("hooks", "HookRegistry")()
    before = registry.has_callbacks()
    registry.add_hook(Hooks(scene, scene.script["hooks"]))
    use = {"toolUseId": "fired", "name": "lookup", "input": {}}
    event = EVENTS["beforeToolCall"](agent=scene.agent, selected_tool=None, tool_use=use, invocation_state={})
    _, interrupts = registry.invoke_callbacks(event)
    return {"hasCallbacks": [before, registry.has_callbacks()], "interrupts": [one.name for one in interrupts]}


async def _copy_state(scene: Scene) -> Any:
    state = copy.deepcopy(scene.agent.state)
    state.set("copied", True)
    return state.get()


async def _typed_blocks(_scene: Scene) -> Any:
    image, source = find("types.media", "ImageBlock"), {"bytes": b"hi"}
    blocks = (
        find("types.content", "TextBlock")("Look"),
        image("png", source),
        image("png", source, "low"),
        find("types.media", "AudioBlock")("wav", source),
        find("types.tools", "ToolResultBlock")("t1", "success", [{"text": "found"}]),
    )
    return [block.to_dict() for block in blocks]


async def _message_metadata(scene: Scene) -> Any:
    return [sorted(find("types.content", "get_message_metadata")(message)) for message in scene.agent.messages]


async def _window_use(scene: Scene) -> Any:
    known = find("models", "ModelInfo")(limits=find("models", "ModelLimits")(context_window=400_000))
    configs: tuple[Json, ...] = ({"context_window_limit": 100_000}, {"model_info": known}, {})
    model: Any = ScriptedModel(scene)
    shares = []
    for config in configs:
        model.config = SimpleNamespace(model_id="scripted", **config)
        shares.append(model.estimate_utilization(50_000))
    return shares


async def _aux_model(scene: Scene) -> Any:
    agent, other = scene.agent, ScriptedModel(scene)
    names = {id(agent.model): "main", id(other): "other"}
    seen = [names.get(id(agent.aux_model))]
    for model in (other, None):
        agent.aux_model = model
        seen.append(names.get(id(agent.aux_model)))
    return seen


async def _handler_for_one_call(scene: Scene) -> Any:
    async def call() -> Json:
        keys: set[str] = set()
        await scene.agent.invoke_async("Go", idempotency_token="a", callback_handler=lambda **event: keys.update(event))
        return {"text": "data" in keys, "result": "result" in keys}

    return await asyncio.gather(call(), call())


async def _nested_call(scene: Scene) -> Any:
    if scene.result is None:
        raise ScriptFault("No step has returned a result.")
    request = scene.result.invocation_context
    result = await scene.agent.invoke_async("Go on", invocation_context=request, limits={"turns": 2})
    turns = [one.usage["turns_taken"] for one in (result.invocation_context, request)]
    return {"stop": literal(result.stop_reason), "ownTurns": turns[0], "requestTurns": turns[1]}


async def _inherited_plugin(scene: Scene) -> Any:
    ran: list[str] = []

    def noting(name: str) -> Any:
        def method(self: Any, event: Any) -> None:
            ran.append(name)

        method.__annotations__ = {"event": EVENTS["beforeInvocation"]}
        return find("plugins", "hook")(method)

    def connection(self: Any) -> None:
        raise RuntimeError("Not connected yet")

    own = {"name": "audit", "kept": noting("parent's"), "connection": property(connection), "changed": noting("old")}
    parent = type("Parent", (find("plugins", "Plugin"),), own)
    child = type("Child", (parent,), {"added": noting("child's"), "changed": noting("override")})
    await Agent(model=ScriptedModel(scene), callback_handler=None, plugins=[child()]).invoke_async("Go")
    return ran


async def _team_plugin_init(scene: Scene) -> Any:
    given: list[Any] = []

    async def init_multi_agent(self: Any, team: Any) -> None:
        given.append(team)

    own = {"name": "audit", "init_multi_agent": init_multi_agent}
    plugin = type("Audit", (find("plugins", "MultiAgentPlugin"),), own)()
    swarm = find("multiagent", "Swarm")([scene.agent], plugins=[plugin])
    return [team is swarm for team in given]


async def _call_custom_node(scene: Scene) -> Any:
    from py_runner.teams import CustomNode

    node: Any = CustomNode(scene.agent)
    results = (node("Go", {"user": "ann"}), node("Again", user="bob", limits={"turns": 1}))
    return [literal(result.results[scene.agent.name].result.stop_reason) for result in results]


async def _idle_swarm(scene: Scene) -> Any:
    swarm = find("multiagent", "Swarm")([scene.agent, Agent(model=ScriptedModel(scene), name="other")])
    scene.agent.tool_registry.registry["handoff_to_agent"]("other", "Yours")
    return swarm.serialize_state()["context"]


async def _compare_nodes(scene: Scene) -> Any:
    seen = {}
    for kind in ("graph", "swarm"):
        node = find(f"multiagent.{kind}", f"{kind.title()}Node")
        first, others = node("first", scene.agent), (node("first", scene.agent), node("second", scene.agent), "first")
        seen[kind] = [first == other for other in others]
    return seen


async def _optional_providers(_scene: Scene) -> Any:
    def found(name: str) -> str:
        try:
            provider = getattr(models, name)
        except ImportError as error:
            return f"needs {error.name}"
        except AttributeError:
            return "unknown"
        return str(provider.__name__)

    vendors = ("LiteLLM", "LlamaAPI", "LlamaCpp", "Mistral", "Ollama", "SageMakerAI", "Writer", "NoSuch")
    return {vendor: found(f"{vendor}Model") for vendor in vendors}


async def _method_tool(_scene: Scene) -> Any:
    class Shop:
        stock = 3

        @tool
        def count(self) -> int:
            return self.stock

    shop: Any = Shop
    return {"name": shop.count.tool_name, "value": shop().count()}


async def _agent_of_tool(scene: Scene) -> Any:
    return scene.agent.as_tool(name="ask").agent is scene.agent


async def _reload_into_config(scene: Scene) -> Any:
    registry = scene.agent.tool_registry
    old = [{"toolSpec": {**spec, "description": "Old"}} for spec in registry.get_all_tool_specs()]
    registry.tool_config = {"tools": old}
    for name in sorted(registry.discover_tool_modules()):
        registry.reload_tool(name)
    return [entry["toolSpec"] for entry in registry.tool_config["tools"]]


USES = {
    "cleanHistory": _clean_history,
    "streamMessages": _stream_messages,
    "oldEventNames": _old_event_names,
    "unknownNames": _unknown_names,
    "fireEvent": _fire_event,
    "copyState": _copy_state,
    "typedBlocks": _typed_blocks,
    "messageMetadata": _message_metadata,
    "windowUse": _window_use,
    "auxModel": _aux_model,
    "handlerForOneCall": _handler_for_one_call,
    "nestedCall": _nested_call,
    "inheritedPlugin": _inherited_plugin,
    "teamPluginInit": _team_plugin_init,
    "callCustomNode": _call_custom_node,
    "idleSwarm": _idle_swarm,
    "compareNodes": _compare_nodes,
    "optionalProviders": _optional_providers,
    "methodTool": _method_tool,
    "agentOfTool": _agent_of_tool,
    "reloadIntoConfig": _reload_into_config,
    "bidiSession": bidi.call_and_connect,
}
