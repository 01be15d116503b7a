"""Keeps the agent's session in a bucket, and calls the SDK's S3 storage."""

import base64
import os
import shutil
from functools import cache
from typing import Any

import boto3  # type: ignore[import-untyped]

from py_runner import compat
from py_runner.components import Component
from py_runner.components._control import ask
from py_runner.components._storage import call_storage
from py_runner.values import Json


class Played(Component):
    async def start(self) -> None:
        self._place: Json = self.settings["python"]
        self._step = 0
        self.scene.bucket = self
        os.environ["AWS_ENDPOINT_URL_S3"] = self._place["url"]  # S3Storage has no option for it

    def session_manager(self, session_id: str) -> Any:
        settings = self.scene.script["agent"]
        if settings["session"] == "file":
            return compat.find("session", "S3SessionManager")(session_id, self._place["bucket"], **self._options())
        return compat.session_manager(settings, session_id, "", self._new_storage())

    def configure(self, options: Json) -> None:
        if "calls" in self.settings:
            self._storage = self._new_storage()

    async def observed(self) -> Json:
        due = [call for call in self.settings.get("calls", ()) if call.get("after", 0) == self._step]
        results = [await call_storage(self.scene, self._storage, call) for call in due]
        self._step += 1
        objects, headers = ask(f"{self._place['url']}/_parity/{self._place['bucket']}")
        if "session" in self.scene.script["agent"]:
            self._copy_to_folder(objects)
        stored = [{"key": one["key"], "type": one["type"]} for one in objects]
        return {"s3Objects": stored, "s3Calls": results} | ({"s3Headers": headers} if headers else {})

    async def close(self) -> None:
        os.environ.pop("AWS_ENDPOINT_URL_S3", None)

    def _options(self) -> Json:
        client = self.settings.get("client", "given")
        options = {"prefix": self.settings["prefix"]} if "prefix" in self.settings else {}
        options |= {"boto_session": _boto_session()} if client != "region" else {}
        return options | ({"region_name": "eu-west-1"} if client != "given" else {})

    def _new_storage(self) -> Any:
        return compat.find("storage", "S3Storage")(self._place["bucket"], **self._options())

    def _copy_to_folder(self, objects: list[Json]) -> None:
        """What the SDK wrote is read from there, as for a session in files."""
        copy = self.scene.folder / "bucket"
        shutil.rmtree(copy, ignore_errors=True)
        for one in objects:
            file = copy / one["key"].strip("/")
            if one["key"] not in self.settings.get("objects", ()) and file.suffix == ".json" and ".." not in file.parts:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(base64.b64decode(one["base64"]))


@cache
def _boto_session() -> Any:
    """A new one reads S3's description again, which takes longer than a scenario."""
    return boto3.Session(aws_access_key_id="parity", aws_secret_access_key="parity", region_name="us-east-1")
