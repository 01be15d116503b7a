"""The streamed events that both SDKs have, in one form."""

from py_runner.values import Json, plain


def streamed(event: Json) -> Json | None:
    if "data" in event:
        return {"text": plain(event["data"])}
    if "reasoningText" in event:
        return {"reasoning": plain(event["reasoningText"])}
    if "current_tool_use" in event:
        return {"toolInput": plain(event["delta"]["toolUse"]["input"])}
    if "tool_stream_event" in event:
        return {"toolProgress": plain(event["tool_stream_event"]["data"])}
    if event.get("message", {}).get("role") == "assistant":
        return {"message": plain(event["message"])}
    if "result" in event:
        return {"stopReason": event["result"].stop_reason}
    return None
