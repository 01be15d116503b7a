"""Calls of a file session as the repository that it also is."""

from typing import Any

from strands.types.exceptions import SessionException
from strands.types.session import Session, SessionType

from py_runner import saved
from py_runner.scene import Scene
from py_runner.values import Json, plain, revived


class Repository:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._created: dict[object, str] = {}

    def call(self, call: Json) -> Json:
        try:
            return {"value": plain(self._value(call))}
        except (SessionException, ValueError) as error:
            return {"failed": type(error).__name__}

    def _value(self, call: Json) -> Any:
        manager, agent = self._scene.session, self._scene.agent
        place = (saved.session_id(self._scene), agent.agent_id)
        match call["op"]:
            case "createSession":
                return manager.create_session(Session(call["id"], SessionType.AGENT)).session_id
            case "readAgent":
                found = manager.read_agent(*place)
                return found and {"state": found.state, **self._age("agent", found)}
            case "readMessage":
                found = manager.read_message(*place, call["id"])
                return found and {"content": found.to_message()["content"], **self._age(call["id"], found)}
            case "listMessages":
                page = {key: call[key] for key in call.keys() & {"limit", "offset"}}
                return [one.message_id for one in manager.list_messages(*place, **page)]
        return manager.redact_latest_message(revived(call["message"]), agent)

    def _age(self, name: object, record: Any) -> Json:
        return {"sameCreatedAt": self._created.setdefault(name, record.created_at) == record.created_at}
