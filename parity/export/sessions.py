"""Where a program finds what a session has saved."""

from parity.export.dialect import Dialect
from parity.export.program import Actor
from parity.export.words import NotExportable


def state_file(dialect: Dialect, actor: Actor) -> str:
    folder, kind = actor.variables["folder"], actor.settings["session"]
    inside = f"session/{actor.session_id}" if kind == "snapshot" else actor.session_id
    path = f"{inside}/scopes/agent/{actor.own_id or actor.name or 'agent'}/snapshots/snapshot_latest.json"
    return dialect.say(f"file of {kind}", folder=folder, latest=f"join({folder}, {dialect.syntax.literal(path)})")


def stored_messages(dialect: Dialect, actor: Actor) -> str:
    if "stored" in actor.variables:
        return actor.variables["stored"]
    folder, kind, literal = actor.variables["folder"], actor.settings["session"], dialect.syntax.literal
    may_be_empty = actor.settings.get("saveOn") == "trigger" or dialect.program.any_operation("deleteSession")
    if (may_be_empty or "store" in actor.settings) and (kind, dialect.sdk) != ("file", "python"):
        return dialect.say("stored anywhere", folder=folder)
    if may_be_empty:
        raise NotExportable("`stored` of a `file` session that may be gone")
    saved = dialect.say("readJson", file=state_file(dialect, actor))
    session, agent = literal(actor.session_id), literal(actor.own_id or "default")
    return dialect.say(f"stored {kind}", folder=folder, id=session, agent=agent, saved=saved)
