"""moto's S3 on loopback, as a process of its own: `s3_server.py FOLDER`, the folder in which moto is installed.

It prints its port, and ends when its input closes. At /_parity/BUCKET, PUT makes a bucket with a scenario's settings,
POST ends a step and answers with the objects and the headers so far, and DELETE removes the bucket.
"""

import json
import logging
import re
import socket
import sys
from base64 import b64encode
from collections.abc import Iterator
from importlib import import_module
from threading import Thread
from typing import Any
from urllib.parse import urlencode

# The port comes first, so that other scenarios are played during the import. Requests wait for it.
listening = socket.create_server(("127.0.0.1", 0))
print(listening.getsockname()[1], flush=True)

sys.path.insert(0, sys.argv[1])
# By name, since they are not among parity's own dependencies.
web, serving = import_module("werkzeug.wrappers"), import_module("werkzeug.serving")
moto = import_module("moto.moto_server.werkzeug_app").create_backend_app("s3")
backend = import_module("moto.s3.models").s3_backends[import_module("moto.core").DEFAULT_ACCOUNT_ID]["aws"]

_DENIED = "<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>"
_OPS = {"GET": "read", "HEAD": "read", "PUT": "write", "POST": "delete", "DELETE": "delete"}
# What HTTP and the AWS libraries add by themselves. The content type is kept with the object.
_ROUTINE = re.compile(
    r"accept(-encoding)?|authorization|connection|content-(length|type|md5)|expect|host|user-agent|amz-sdk-.*"
    r"|x-amz-(content-sha256|date|user-agent|checksum-.*|sdk-checksum-algorithm)"
)
buckets: dict[str, dict[str, Any]] = {}


def _type_of(stored: Any) -> str | None:
    """None for what each AWS library and the server put in where an SDK names no type."""
    given: str | None = stored.metadata.get("Content-Type")
    return None if given in ("binary/octet-stream", "application/octet-stream") else given


def _unusual(headers: Any) -> Iterator[str]:
    scope = re.search(r"Credential=([\w-]+)/\d+/([\w-]+)/", headers.get("Authorization", ""))
    if not scope or scope.groups() != ("parity", "us-east-1"):
        yield f"signed for {scope[2]} with the key '{scope[1]}'" if scope else "unsigned"
    for name, value in headers.items():
        if not _ROUTINE.fullmatch(name.lower()):
            yield f"{name.lower()}: {value}"


def control(method: str, name: str, body: bytes) -> Any:
    if method == "PUT":
        buckets[name] = json.loads(body) | {"stepsEnded": 0, "headers": set()}
        if "missing" not in buckets[name]:
            backend.create_bucket(name, "us-east-1")
        for key, text in buckets[name].get("objects", {}).items():
            backend.put_object(name, key, text.encode())
        return None
    stored = backend.buckets[name].keys if name in backend.buckets else {}
    if method == "POST":
        buckets[name]["stepsEnded"] += 1
        objects = [
            {"key": key, "type": _type_of(one), "base64": b64encode(one.value).decode()}
            for key, one in sorted(stored.items())
        ]
        return [objects, sorted(buckets[name]["headers"])]
    del buckets[name]
    for key in list(stored):
        backend.delete_object(name, key)
    if name in backend.buckets:
        backend.delete_bucket(name)
    return None


def application(environ: dict[str, Any], start_response: Any) -> Any:
    request = web.Request(environ)
    name, _, key = request.path[1:].partition("/")
    if name == "_parity":
        return web.Response(json.dumps(control(request.method, key, request.data)))(environ, start_response)
    settings = buckets.get(name, {})
    op = "list" if "list-type" in request.args else _OPS[request.method]
    settings.get("headers", set()).update(f"{op} {line}" for line in _unusual(request.headers))
    denial = settings.get("deny", {})
    if op in denial.get("ops", ()) and settings["stepsEnded"] > denial.get("after", -1):
        return web.Response(_DENIED, 403, mimetype="application/xml")(environ, start_response)
    if op == "list" and "pageSize" in settings:  # S3 may always answer with fewer keys than were asked for
        most = min(settings["pageSize"], int(request.args.get("max-keys", 1000)))
        environ["QUERY_STRING"] = urlencode({**request.args, "max-keys": most})
    return moto(environ, start_response)


logging.disable(logging.INFO)
server = serving.make_server("127.0.0.1", 0, application, threaded=True, fd=listening.fileno())
Thread(target=server.serve_forever, daemon=True).start()
sys.stdin.read()
