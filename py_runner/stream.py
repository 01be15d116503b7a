"""The streamed events that both SDKs have, in one form."""

from py_runner.scene import Scene
from py_runner.values import Json, literal, plain


def streamed(scene: Scene, event: Json) -> Json | None:
    if scene.is_team:
        return _of_team(scene, event)
    if "data" in event:
        return {"text": plain(event["data"])}
    if "reasoningText" in event:
        return {"reasoning": plain(event["reasoningText"])}
    if "current_tool_use" in event:
        return {"toolInput": plain(event["delta"]["toolUse"]["input"])}
    if "tool_stream_event" in event:
        return _of_tool(scene, event["tool_stream_event"])
    if event.get("message", {}).get("role") == "assistant":
        return {"message": plain(event["message"])}
    if "result" in event:
        return {"stopReason": literal(event["result"].stop_reason)}
    return None


def _of_tool(scene: Scene, progress: Json) -> Json | None:
    for spec in scene.script["tools"]:
        if "agent" in spec and spec["name"] == progress["tool_use"]["name"]:
            return _of_member(scene.below[spec["agent"]], progress["data"])
    return {"toolProgress": plain(progress["data"])}


def _of_member(member: Scene, event: Json) -> Json | None:
    inner = streamed(member, event)
    return inner and {"agent": member.name, **inner}


def _of_team(scene: Scene, event: Json) -> Json | None:
    kind = event.get("type")
    if kind == "multiagent_node_start":
        return {"nodeStart": event["node_id"]}
    if kind == "multiagent_node_stream":
        return _of_member(scene.below[event["node_id"]], event["event"])
    if kind == "multiagent_node_stop":
        return {"nodeStop": event["node_id"], "status": event["node_result"].status.value}
    if kind == "multiagent_node_cancel":
        return {"nodeCancel": event["node_id"], "reason": event["message"]}
    if kind == "multiagent_handoff":
        return {"from": event["from_node_ids"], "to": event["to_node_ids"]}
    if kind == "multiagent_result":
        return {"stopReason": event["result"].status.value}
    return None
