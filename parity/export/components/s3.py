"""The SDK's S3 storage in a stand-alone program, with a small S3 server of its own on loopback."""

from parity.export.components._sdk import Speller
from parity.export.components._storage import call_storage
from parity.export.program import Actor
from parity.export.setup import Setup
from parity.export.syntax import Code
from parity.export.words import NotExportable
from parity.model.outcome import Json

KNOWN = {
    "S3": "prefix client=given client=region client=both legacyStorage objects pageSize missing deny calls",
    "S3Denial": "ops=read ops=write ops=delete ops=list after",
}
IMPORTS = {
    "python": {
        "boto3": "Session",
        "html": "escape unescape",
        "strands.session": "S3SessionManager",
        "strands.storage": "S3Storage",
        "strands.types.exceptions": "StorageError",
        "urllib.parse": "parse_qsl unquote",
    },
    "typescript": {
        "@aws-sdk/client-s3": "S3Client",
        "@strands-agents/sdk": "StorageError",
        "@strands-agents/sdk/session/s3-storage": "LegacyS3Storage=S3Storage",
        "@strands-agents/sdk/storage": "S3Storage",
        "node:events": "once",
        "node:http": "createServer",
        "node:stream/consumers": "buffer",
    },
}
_BUCKET, _REGION = "bucket", "us-east-1"
_SESSION_ID = "parity"  # as in a run, since a fixture's keys have it
_KEYS = ('[{"key": key} for key in sorted(objects)]', "[...objects.keys()].sort().map((key) => ({ key }))")
_STORED = (
    '[one for (key, saved) in objects.items() if key.endswith("snapshot_latest.json")'
    ' for one in json.loads(saved)["data"]["messages"]]',
    "[...objects].filter(([key]) => key.endsWith('snapshot_latest.json'))"
    ".flatMap(([, saved]) => JSON.parse(`${saved}`).data.messages)",
)


def define(setup: Setup, actor: Actor, settings: Json) -> None:
    speller = Speller(setup, actor)
    if setup.dialect.as_test:
        raise NotExportable("`s3` in a test, as its server and its AWS variables would outlast the test")
    if actor.name or set(actor.keys("s3Objects")) - {"key"}:
        raise NotExportable("`s3` of a member, or the `type` of `s3Objects`")
    _serve(speller, settings)
    actor.variables["s3Objects"] = _KEYS[not speller.python]
    options = _options(speller, settings)
    storage = speller.new("S3Storage", _BUCKET, **options)
    if "session" in actor.settings:
        _keep_session(speller, storage, options, legacy="legacyStorage" in settings)
    if "calls" in settings:
        name = speller.syntax.name("storage")
        setup.before_building.append(speller.say("let", name=name, value=storage))
        call_storage(speller, name, settings["calls"], "s3Calls")


def _serve(speller: Speller, settings: Json) -> None:
    setup, syntax, denial = speller.setup, speller.syntax, settings.get("deny", {})
    if [syntax.name(name) for name in ("objects", "denied")] != ["objects", "denied"]:
        raise NotExportable("a tool named `objects` or `denied`, beside `s3`")
    setup.define(
        "bucket",
        objects=syntax.literal([list(pair) for pair in settings.get("objects", {}).items()]),
        denied=syntax.literal([] if "after" in denial else denial.get("ops", [])),
        page_size=settings.get("pageSize", 1000),
        missing="missing" in settings,
    )
    denying = [speller.say("append", list="denied", value=syntax.literal(op)) for op in denial.get("ops", ())]
    setup.after_checks.append(lambda step: denying if step == denial.get("after") else [])


def _options(speller: Speller, settings: Json) -> Json:
    client, options = settings.get("client", "given"), speller.words(settings, "prefix")
    region = {"region_name" if speller.python else "region": _REGION}
    if client != "region" and speller.python:
        options["boto_session"] = speller.new("Session", **region)
    elif client != "region":
        options["s3Client"] = speller.new("S3Client", **region)
    return options | (region if client != "given" else {})


def _keep_session(speller: Speller, storage: Code, options: Json, *, legacy: bool) -> None:
    actor, in_files = speller.actor, speller.actor.settings["session"] == "file"
    actor.session_id = _SESSION_ID
    actor.session["storage"], actor.variables["stored"] = storage, _STORED[not speller.python]
    if speller.python and in_files:
        manager = actor.variables["manager"] = speller.new("S3SessionManager", _SESSION_ID, _BUCKET, **options)
        agent = speller.syntax.arguments(_SESSION_ID, actor.own_id or "default")
        actor.variables["stored"] = f"[one.to_message() for one in {manager}.list_messages({agent})]"
    elif not speller.python and (in_files or legacy):
        actor.session["storage"] = {"snapshot": speller.new("LegacyS3Storage", bucket=_BUCKET, **options)}
