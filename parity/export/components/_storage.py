"""Calls of one of the SDK's storages, after the steps."""

from parity.export.components._sdk import Speller
from parity.export.dialect import Lines
from parity.export.syntax import Code
from parity.export.words import NotExportable
from parity.model.outcome import Json

_PYTHON_ATTEMPT = """\
async def attempt(call):
    try:
        value = await call()
    except StorageError:
        return {"failed": True}
    if isinstance(value, list):
        value = [one if isinstance(one, str) else {"key": one.key, "score": one.score} for one in value]
    return {"value": value.decode() if isinstance(value, bytes) else value}"""
_TYPESCRIPT_ATTEMPT = """\
async function attempt(call: () => Promise<any>) {
  try {
    const value = await call()
    return { value: value instanceof Uint8Array ? Buffer.from(value).toString() : (value ?? null) }
  } catch (error) {
    if (error instanceof StorageError) return { failed: true }
    throw error
  }
}"""


def call_storage(speller: Speller, storage: str, calls: list[Json], channel: str) -> None:
    if set(speller.actor.keys(channel)) - {"value", "failed"}:
        raise NotExportable(f"`op` or `key` in the `expect` of `{channel}`")
    speller.setup.dialect.is_async = True
    speller.define(_PYTHON_ATTEMPT, _TYPESCRIPT_ATTEMPT)
    results = speller.channel(channel, "results")
    speller.setup.after_step.append(lambda step: _calls(speller, storage, calls, results, step))


def view_of(speller: Speller, storage: str, namespaces: list[str]) -> str:
    mark = "" if speller.python else "!"  # a view's type leaves namespace() and search() optional
    return storage + "".join(f".namespace{mark}({speller.syntax.text(prefix)})" for prefix in namespaces)


def _calls(speller: Speller, storage: str, calls: list[Json], results: str, step: int) -> Lines:
    lines, syntax = [], speller.syntax
    for call in (one for one in calls if one.get("after", 0) == step):
        view = view_of(speller, storage, call.get("namespace", []))
        if "sandboxed" in call:
            view += f".{speller.word('forSandbox')}({speller.actor.variables['it']}.sandbox)"
        given = [call.get("key", "")]
        if "text" in call:
            text = syntax.text(call["text"])
            given.append(Code(f"{text}.encode()" if speller.python else f"Buffer.from({text})"))
        method = "search!" if call["op"] == "search" and not speller.python else call["op"]
        made = f"await attempt({speller.say('lambda', value=f'{view}.{method}({syntax.arguments(*given)})')})"
        lines.append(speller.say("append", list=results, value=made))
    return lines
